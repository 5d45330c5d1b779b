// A game's drawings, each with its title and its artist.

import { h } from "../dom.js";
import { sketch } from "../sketch.js";

/** @param {import("../../types/messages").Gallery} given */
export function gallery({ exhibits, names }) {
  const framed = exhibits.map(({ seat, drawing, title, note, emoji }) =>
    h("li", sketch(drawing), h("b", emoji && h("span", { "aria-hidden": "true" }, emoji, " "), h("bdi", title)), h("bdi", names[seat]), h("span.dim", note)),
  );
  return h("ul.gallery", framed);
}
