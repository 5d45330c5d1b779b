// The worked example: three cards laid in turn, until the paradox clears.

import { h } from "../kit.js";
import { _, _p } from "../words.js";

/** @param {import("../../types/paradox").ParadoxExample} example */
export function example({ words, lays }) {
  /** @param {import("../../types/paradox").ExampleLay} lay */
  const step = ({ card, total, needs }) =>
    h(
      "li",
      h(`span.flux.${card.colour}`, h("b", card.value < 0 ? `−${-card.value}` : `+${card.value}`), h("small", card.colour_name)),
      h("b", _("sum {total}", { total })),
      needs ? h("span.dim", _("needs {needs}", { needs })) : h("span.true", "✓ ", _p("a paradox", "Cleared")),
    );
  return h("div.worked", h("p", h("span.letter", "A"), h("span.asked", words)), h("ol", lays.map(step)));
}
