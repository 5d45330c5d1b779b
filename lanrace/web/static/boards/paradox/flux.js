// Flux cards, in the hand and on a paradox. Each colour has its shape, so that the colour is never needed.

import { h, keyHint, pressing } from "../../kit.js";
import { _ } from "../../words.js";

/** @import { BoardView } from "../../../types/app" */
/** @import { Board, Card } from "../../../types/paradox" */

/** @type {Record<string, string>} */
const SHAPES = { red: "M1 10a9 9 0 1 0 18 0a9 9 0 1 0-18 0Z", blue: "M2 2H18V18H2Z", yellow: "M10 1L19 18H1Z" };
export const COLOURS = Object.keys(SHAPES);

/** @param {number} value */
export const figure = (value) => String(value).replace("-", "−");

/** @param {number} value */
export const signed = (value) => (value > 0 ? `+${value}` : figure(value));

/** @param {string} colour */
export const pip = (colour) => h(`svg.pip.${colour}`, { viewBox: "0 0 20 20", "aria-hidden": "true" }, h("path", { d: SHAPES[colour] }));

/**
 * A card that counts double has two pips.
 * @param {Card} card
 */
const face = ({ colour, value, doubled }) => [h("span.pips", pip(colour), doubled && pip(colour)), h("b", signed(value))];

/**
 * @param {Card} card
 * @param {object} props
 * @param {unknown} [more]
 */
export const chip = (card, props, more) => h(`span.chip.${card.colour}`, props, face(card), more);

/** @param {BoardView<Board>} view */
export function hand(view) {
  const cards = view.board.hand.map((card, place) =>
    h(
      `button.flux.${card.colour}`,
      { key: card.action, ...pressing(view, card.action), "aria-label": null, class: { starred: card.starred }, style: { "--place": place } },
      h("span.spoken", view.action(card.action)?.label ?? `${card.colour_name} ${signed(card.value)}`),
      card.starred && h("span.pointer", { role: "img", "aria-label": _("starred") }, "★"),
      h("span.print", { "aria-hidden": "true" }, face(card)),
      card.doubled && h("small", "×2"),
      keyHint(view.action(card.action)),
    ),
  );
  return cards.length > 0 && h("div.hand", { role: "group", "aria-label": _("Your cards") }, cards);
}
