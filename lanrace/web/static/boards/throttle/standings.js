// Each seat's cards, and its part in this round. Where names have no room, a seat is its avatar.

import { h, seatBadge, seatName } from "../../kit.js";
import { swipeList } from "../../swipe.js";
import { _, _n, _p } from "../../words.js";
import { emblem } from "./cars.js";

/** @import { BoardView } from "../../../types/app" */
/** @import { Board, Racer } from "../../../types/throttle" */

/**
 * @param {BoardView<Board>} view
 * @param {boolean} named
 */
export function standings(view, named) {
  const { racers } = view.board;
  const props = { class: { named, tokens: !named, few: racers.length <= 6 } };
  return swipeList("racers", _("Cards won"), props, racers.map((racer, seat) => standing(view, racer, seat, named)));
}

/**
 * @param {BoardView<Board>} view
 * @param {Racer} racer
 * @param {number} seat
 * @param {boolean} named
 */
function standing(view, racer, seat, named) {
  const { prizes_to_win: toWin, win, ahead } = view.board;
  const moments = view.cues.filter((cue) => cue.seat === seat).map((cue) => cue.kind);
  const kinds = {
    winner: win?.seat === seat,
    leading: ahead.includes(seat),
    you: seat === view.seat,
    out: racer.status === "passed" || racer.status === "late",
    snatching: moments.includes("snatch"),
    missing: moments.includes("miss"),
  };
  const won = _n("{won} of {count} card", "{won} of {count} cards", toWin, { won: racer.prizes });
  return h(
    "li.racer",
    { key: seat, class: kinds, "data-follow": seat === (win?.seat ?? view.seat) },
    named ? seatName(view, seat, true) : [seatBadge(seat), h("span.spoken", seatName(view, seat))],
    kinds.leading && crown(),
    racer.head_start_s > 0 && h("span.head-start", { title: _("Head start") }, _("+{seconds}s", { seconds: racer.head_start_s })),
    part(view.board, racer),
    h(
      "span.prizes",
      { role: "img", "aria-label": won },
      Array.from({ length: toWin }, (_prize, number) => h("i", { class: { won: number < racer.prizes } })),
    ),
  );
}

const crown = () => h("svg.in-front", { viewBox: "0 0 24 16", "aria-hidden": "true" }, h("path", { d: "M3 15L1 3L7.5 8L12 1L16.5 8L23 3L21 15Z" }));

/**
 * @param {Board} board
 * @param {Racer} racer
 */
function part(board, { status, car }) {
  if (status === "looking") return h("span.part.looking", board.phase === "race" && eyes());
  if (status === "snatched") {
    const colour = board.cars.find(({ letter }) => letter === car)?.colour;
    return h("span.part.held", { role: "img", "aria-label": colour }, emblem(car));
  }
  return h("span.part", { role: "img", "aria-label": status === "late" ? _p("a racer", "late") : _p("a racer", "pass") }, passSign());
}

function eyes() {
  const eye = (/** @type {number} */ cx) => [h("ellipse", { cx, cy: 12, rx: 5, ry: 6.5 }), h("circle", { cx: cx - 1.8, cy: 12, r: 2.6 })];
  return h("svg.eyes", { viewBox: "0 0 24 24", "aria-hidden": "true" }, eye(6.5), eye(17.5));
}

export function passSign() {
  return h("svg.pass-sign", { viewBox: "0 0 24 24", "aria-hidden": "true" }, h("circle", { cx: 12, cy: 12, r: 9 }), h("path", { d: "M6 18L18 6" }));
}
