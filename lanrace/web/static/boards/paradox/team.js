// What the team has: its seats, and the cards that are left.

import { h, seatName } from "../../kit.js";
import { _, _n } from "../../words.js";

/** @import { BoardView } from "../../../types/app" */
/** @import { Board } from "../../../types/paradox" */

/**
 * @param {BoardView<Board>} view
 * @param {boolean} roomy
 */
export function seats(view, roomy) {
  const { players, turn } = view.board;
  const each = players.map(({ cards }, seat) =>
    h(
      "li.seat",
      { class: { turn: seat === turn, you: seat === view.seat }, "aria-current": seat === turn && "true" },
      seatName(view, seat, roomy),
      h("span.held", { role: "img", "aria-label": _n("{count} card", "{count} cards", cards) }, Array.from({ length: cards }, () => h("i"))),
    ),
  );
  return h("ul.seats", { "aria-label": _("Players") }, each);
}

/**
 * A stack with an edge for each card. Those that the paradoxes are sure to need glow as embers.
 * @param {BoardView<Board>} view
 */
export function pile({ board, cues }) {
  const { deck, cards_left: left, needed, low, to_clear: toClear } = board;
  const kinds = { low, warning: cues.some(({ kind }) => kind === "pile-low"), spending: cues.some(({ kind }) => kind === "lay" || kind === "burn") };
  const edges = Array.from({ length: deck }, (_edge, place) => h("i", { class: { gone: place >= left, needed: place < needed, spent: place === left } }));
  return h(
    "div.pile",
    { class: kinds },
    h("span.spoken", _n("{count} card left", "{count} cards left", left)),
    h("span.spoken", _n("{count} to clear", "{count} to clear", toClear)),
    h("span.edges", { "aria-hidden": "true" }, edges),
    h("b.left", { key: left, "aria-hidden": "true" }, left),
    h("span.unit", { "aria-hidden": "true" }, _n("card", "cards", left)),
  );
}
