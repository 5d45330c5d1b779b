// The faces of cards, and the ember.

import { h } from "../../kit.js";
import { _ } from "../../words.js";

const FLAME = "M6 0C7 4 12 6 12 10.5A6 5.5 0 0 1 0 10.5C0 8 1.5 7 2.5 5 3 6 3.5 6.5 4.2 6.8 5.5 5 5 2 6 0Z";

export function ember(kind = "") {
  return h("svg.flame", { class: kind, viewBox: "-1 -1 14 18", role: "img", "aria-label": _("ember") }, h("path", { d: FLAME }));
}

export function card({ kind, name, value, symbols }) {
  return h(
    "span.face",
    { class: kind },
    h("b", kind === "ember" ? ember() : value),
    kind !== "pace" && h("span.title", name),
    symbols.map((symbol) => h("span.symbol", symbol)),
  );
}
