// The worked example: three cards laid in turn, until the paradox clears.

import { h } from "../kit.js";

/** @param {import("../../types/paradox").ParadoxExample} example */
export function example({ words, lays }) {
  /** @param {import("../../types/paradox").ExampleLay} lay */
  const step = ({ card, total, needs }) =>
    h(
      "li",
      h(`span.flux.${card.colour}`, h("b", card.value < 0 ? `−${-card.value}` : `+${card.value}`), h("small", card.colour)),
      h("b", `sum ${total}`),
      needs ? h("span.dim", `needs ${needs}`) : h("span.true", "✓ Cleared"),
    );
  return h("div.worked", h("p", h("span.letter", "A"), words), h("ol", lays.map(step)));
}
