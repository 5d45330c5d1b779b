// What can be laid over the road: the Workshop, one cart's cards, and the sky and road tokens.

import { h, seatName } from "../../kit.js";
import { _, ordinal } from "../../words.js";
import { embers, pressable } from "./controls.js";
import { face, smallFace } from "./faces.js";
import { icon } from "./icons.js";

/** @import { Board, Racer, Stack } from "../../../types/carts" */
/** @import { View } from "./controls.js" */

const MANY_WARES = 9;

/** @param {View} view */
export function market(view) {
  const { market: cards } = view.board;
  const wares = cards.map((card) => pressable(view, card, h("span.about", h("b", card.name), " ", h("span", card.words))));
  return h("div.tray.market", { tabindex: 0, class: { many: cards.length > MANY_WARES } }, h("h2", _("The Workshop")), h("div.wares", wares));
}

/** @param {(sum: { count: number }) => string} heading @param {Stack[]} stacks */
function piles(heading, stacks) {
  const count = stacks.reduce((sum, stack) => sum + stack.count, 0);
  return [h("h2", heading({ count })), h("ul.piles", stacks.filter((stack) => stack.count > 0).map((stack) => h("li", smallFace(stack), stack.count > 1 && `×${stack.count}`)))];
}

/** @param {() => void} close */
const closer = (close) => h("button.closer", { "aria-label": _("Close"), onclick: close }, icon("close"));

/** All that anyone may know of a cart, and one's own deck. @param {View} view @param {Racer} cart @param {() => void} close */
export function cartTray(view, cart, close) {
  const { own, circuit } = view.board;
  const { seat, place, gear, lap, boiler, veteran, upgrades, handicap } = cart;
  const deck = seat === view.seat && own?.deck.map(({ card, count }) => ({ ...card, count }));
  return h(
    "div.tray",
    { key: `cart ${seat}`, tabindex: 0 },
    closer(close),
    h("p.driver-line", seatName(view, seat)),
    h(
      "p.facts",
      h("b", ordinal(place)),
      circuit.laps > 1 && h("span", _("Lap {lap}", { lap })),
      !veteran && [h("span", _("Gear {gear}", { gear })), h("span", _("Boiler"), " ", h("b", boiler)), embers({ boiler, boiler_size: 0, spending: 0, cooling: 0 })],
    ),
    !veteran && piles((sum) => _("Discards: {count}", sum), cart.discards),
    deck && piles((sum) => _("Left to draw: {count}", sum), deck),
    handicap && h("p.true", _("Handicap: {helps}", { helps: handicap })),
    upgrades.map((card) => h("p.upgrade-line", face(card), h("span", h("b", card.name), " ", card.words))),
  );
}

/** @param {Board} board @param {() => void} close */
export function skyTray({ sky, circuit }, close) {
  const tokens = circuit.bends.filter((bend) => bend.token);
  return h(
    "div.tray.conditions",
    { tabindex: 0 },
    closer(close),
    sky && h("p", h("b", sky.name), " ", sky.words),
    tokens.map(({ name, token_label, token_words }) => h("p", name && [h("b", name), " "], h("span.token", token_label), " ", token_words)),
  );
}
