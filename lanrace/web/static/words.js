// The page's own sentences, in the language of the catalogue that the laptop sent. They match `lanrace.words`.
// Call these while drawing and not while a script loads, as the catalogue comes after that.

/** @import { PageCatalogue } from "../types/messages" */
/** @typedef {Record<string, string | number>} Arguments */

/** @type {PageCatalogue} */
let catalogue = { language: "en", forms: {}, plurals: [], languages: [] };

/** @param {PageCatalogue} sent */
export function useCatalogue(sent) {
  catalogue = sent;
  document.documentElement.lang = sent.language.replace("_", "-");
}

/** The language in use, and those that the laptop has. */
export const languages = () => ({ current: catalogue.language, all: catalogue.languages });

/**
 * @param {string} pattern
 * @param {Arguments} values
 */
const filled = (pattern, values) => pattern.replace(/\{(\w+)\}/g, (placeholder, name) => String(values[name] ?? placeholder));

/**
 * A whole sentence or label, with its arguments by name.
 * @param {string} sentence
 * @param {Arguments} [values]
 */
export function _(sentence, values = {}) {
  return filled(catalogue.forms[sentence]?.[0] ?? sentence, values);
}

/**
 * A sentence whose form depends on a number, which is also its argument `count`.
 * @param {string} singular
 * @param {string} plural
 * @param {number} count
 * @param {Arguments} [values]
 */
export function _n(singular, plural, count, values = {}) {
  const size = Math.abs(count);
  const form = catalogue.plurals[size < 100 ? size : 100 + (size % 100)] ?? 0;
  return filled(catalogue.forms[singular]?.[form] ?? (count === 1 ? singular : plural), { count, ...values });
}

/**
 * Words that English uses for several things.
 * @param {string} context
 * @param {string} sentence
 * @param {Arguments} [values]
 */
export function _p(context, sentence, values = {}) {
  return filled(catalogue.forms[`${context}\u0004${sentence}`]?.[0] ?? sentence, values);
}

/**
 * `Ana, Ben and Cy`. Empty if there are no items.
 * @param {string[]} items
 */
export function listed(items) {
  if (items.length < 2) return items[0] ?? "";
  const others = items.slice(0, -1).reduce((earlier, later) => _p("a list", "{earlier}, {later}", { earlier, later }));
  return _("{others} and {last}", { others, last: items[items.length - 1] ?? "" });
}

/**
 * `1st`, `2nd` and so on.
 * @param {number} place
 */
export function ordinal(place) {
  if (place === 1) return _("1st");
  const last = [11, 12, 13].includes(place % 100) ? 0 : place % 10;
  if (last === 1) return _("{place}st", { place });
  if (last === 2) return _("{place}nd", { place });
  return last === 3 ? _("{place}rd", { place }) : _("{place}th", { place });
}
