// A figure drawn in a style of its own, wherever a translated phrase puts it.

/** Stands for the figure in a phrase. */
export const FIGURE = "\ufffc";

/**
 * @template T
 * @param {string} phrase
 * @param {T} figure
 */
export function withFigure(phrase, figure) {
  const [before = "", after = ""] = phrase.split(FIGURE);
  return [before, figure, after];
}
