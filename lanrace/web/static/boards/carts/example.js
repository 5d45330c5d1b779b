// The worked example: two cards, and the bend that their speed crosses.

import { FIGURE, withFigure } from "../../figure.js";
import { h } from "../../kit.js";
import { _ } from "../../words.js";
import { card, ember } from "./cards.js";

/** @param {import("../../../types/carts").CartExample} example */
export function example({ cards, speed, bend, limit, toll }) {
  /** @param {number} space */
  const road = (space) =>
    h(
      "span.space",
      { class: { start: space === 0, stop: space === speed, past: space === bend } },
      space === bend && h("span.limit", limit),
      space || h("i.pawn"),
    );
  return [
    h("p.adding", cards.map((each, index) => [index > 0 && "+", card(each)]), h("span", withFigure(_("= speed {speed}", { speed: FIGURE }), h("b", speed)))),
    h("div.strip", Array.from({ length: speed + 1 }, (_, space) => road(space))),
    h("p.adding", _("{speed} − {limit} = pay", { speed, limit }), Array.from({ length: toll }, () => ember())),
  ];
}
