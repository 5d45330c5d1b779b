// The worked example: two cards, and the bend that their speed crosses.

import { FIGURE, withFigure } from "../../figure.js";
import { h } from "../../kit.js";
import { _ } from "../../words.js";
import { face } from "./faces.js";
import { ember } from "./icons.js";

function cartPicture() {
  return h(
    "svg.pawn",
    { viewBox: "0 0 32 26", "aria-hidden": "true" },
    h("path.brass", { d: "M21 11V6l-2-4h8l-2 4v5Z" }),
    h("path.paint", { d: "M2 6h10v4h14a4.5 4.5 0 0 1 0 9H2Z" }),
    h("circle", { cx: 9, cy: 19, r: 6 }),
    h("circle", { cx: 24, cy: 21, r: 4 }),
  );
}

/** @param {import("../../../types/carts").CartExample} example */
export function example({ cards, speed, bend, limit, toll }) {
  /** @param {number} space */
  const road = (space) =>
    h(
      "span.space",
      { class: { start: space === 0, stop: space === speed, past: space === bend } },
      space === bend && h("span.limit", limit),
      space || cartPicture(),
    );
  return [
    h("p.adding", cards.map((each, index) => [index > 0 && "+", face(each)]), h("span", withFigure(_("= speed {speed}", { speed: FIGURE }), h("b", speed)))),
    h("div.strip", Array.from({ length: speed + 1 }, (_, space) => road(space))),
    h("p.adding", _("{speed} − {limit} = pay", { speed, limit }), Array.from({ length: toll }, () => ember())),
  ];
}
