// The race in words, for large print and for a screen reader.

import { _, _n, ordinal } from "../words.js";

/** @import { BoardView, Description } from "../../types/app" */
/** @import { Board, Card } from "../../types/carts" */

/**
 * @param {BoardView<Board>} view
 * @returns {Description}
 */
export function describe(view) {
  const { own, market, standings, sky } = view.board;
  const [hand, dial] = [own?.hand ?? [], own?.dial ?? []];
  /** @param {{action: string}[]} things */
  const actionsOf = (things) => things.map(({ action }) => action);
  /** @param {Card} card */
  const noteOf = (card) => [card.action, card.kind === "pace" ? "" : card.words];
  return {
    brief: ownCart(view),
    groups: [
      { heading: _("Gear"), actions: actionsOf(dial) },
      { heading: _("Your hand"), actions: actionsOf(hand) },
      { heading: _("The Workshop"), actions: actionsOf(market) },
    ],
    notes: Object.fromEntries([
      ...[...hand, ...market].map(noteOf),
      ...dial.map(({ action, cost }) => [action, cost > 0 ? _n("Costs {count} ember.", "Costs {count} embers.", cost) : ""]),
    ]),
    spare: ["gear-up", "gear-down"],
    passages: [
      { heading: _("Standings"), lines: standings.map((seat) => standing(view, seat)) },
      { heading: _("Sky"), lines: sky ? [sky.words] : [] },
    ],
  };
}

/** @param {BoardView<Board>} view */
function ownCart({ board, seat }) {
  const cart = board.carts.find((each) => each.seat === seat);
  if (!cart || cart.finished) return [];
  const { next_bend: bend, to_finish: finish } = board;
  return [
    _n("You are {place}, in gear {gear}, with {count} ember.", "You are {place}, in gear {gear}, with {count} embers.", cart.boiler, { place: ordinal(cart.place), gear: cart.gear }),
    bend
      ? _n("A bend with limit {limit} is {count} space ahead.", "A bend with limit {limit} is {count} spaces ahead.", bend.distance, { limit: bend.plate.limit })
      : _n("The finish is {count} space ahead.", "The finish is {count} spaces ahead.", finish),
    bend?.plate.token_words ?? "",
  ].filter(Boolean);
}

/**
 * @param {BoardView<Board>} view
 * @param {number} seat
 */
function standing({ board, seats, seat: own }, seat) {
  const cart = board.carts[seat];
  const who = { place: ordinal(cart.place), name: seats[seat].name };
  const lead = cart.pos - board.carts[own ?? board.standings[0]].pos;
  if (cart.finished) return _("{place}: {name}, finished", who);
  if (lead > 0) return _n("{place}: {name}, {count} space ahead", "{place}: {name}, {count} spaces ahead", lead, who);
  if (lead < 0) return _n("{place}: {name}, {count} space behind", "{place}: {name}, {count} spaces behind", -lead, who);
  return _("{place}: {name}", who);
}
