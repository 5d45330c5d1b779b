// What stands before the first card: the die, and then the roller, the clock, the route so far or the winner.

import { h, seatName } from "../../kit.js";
import { _, _p } from "../../words.js";
import { carPicture, emblem } from "./cars.js";
import { pager } from "./pages.js";

/** @import { BoardView } from "../../../types/app" */
/** @import { Board, Win } from "../../../types/throttle" */

const HURRY_S = 5;
const LIGHTS = 3;
const LONG_NAME = 14;

/**
 * @param {BoardView<Board>} view
 * @param {boolean} faceUp
 * @param {number} clockMs
 */
export function lead(view, faceUp, clockMs) {
  const { board } = view;
  const pages = pager(view);
  if (board.win) return h("div.lead.won", { class: { champion: board.win.of_the_game, paged: pages } }, headline(view, board.win), pages);
  return h("div.lead", die(board, faceUp), h("div.news", news(view, faceUp, clockMs)), pages);
}

/**
 * @param {Board} board
 * @param {boolean} faceUp
 */
function die(board, faceUp) {
  if (!faceUp) return h("span.die", { class: { rolling: board.phase === "race" }, "aria-hidden": "true" }, "?");
  const car = board.cars.find(({ letter }) => letter === board.die)?.colour ?? "";
  return h("span.die", { role: "img", "aria-label": _("The die shows {car}", { car }) }, emblem(board.die));
}

/**
 * @param {BoardView<Board>} view
 * @param {boolean} faceUp
 * @param {number} clockMs
 */
function news(view, faceUp, clockMs) {
  const { board } = view;
  if (board.phase === "ready") return h("b.call", _("Get ready"));
  if (!faceUp) return [lights(board.reveal_ms - clockMs), h("span.roller", seatName(view, board.roller), h("span", _p("after a name", "rolls")))];
  if (board.phase === "race") return timeLeft(board, clockMs);
  return [leaders(board), board.verdict && h("b.call.nobody", board.verdict)];
}

/** @param {number} leftMs */
function lights(leftMs) {
  const lit = LIGHTS + 1 - Math.ceil(leftMs / 1000);
  return h("span.lights", Array.from({ length: LIGHTS }, (_light, number) => h("i", { class: { lit: number < lit } })));
}

/**
 * @param {Board} board
 * @param {number} clockMs
 */
function timeLeft(board, clockMs) {
  const seconds = Math.max(0, Math.ceil((board.limit_ms - clockMs) / 1000));
  const part = (Math.max(0, seconds - 1) * 1000) / (board.limit_ms - board.reveal_ms);
  return h(
    "div.time",
    { class: { hurry: seconds <= HURRY_S } },
    h("span.fuse", h("span", { style: { transform: `scaleX(${part})` } })),
    h("b", _("{seconds} s", { seconds })),
  );
}

/** @param {Board} board */
function leaders(board) {
  const cars = [...board.leaders.slice(1)];
  return h("div.leaders", cars.map((letter, number) => h("span", { style: { "--number": number } }, carPicture(letter))));
}

/**
 * @param {BoardView<Board>} view
 * @param {Win} win
 */
function headline(view, win) {
  const { leaders: cars } = view.board;
  return [
    h("div.winner-words", h("p.headline", { class: { long: (view.seats[win.seat]?.name.length ?? 0) > LONG_NAME } }, seatName(view, win.seat), h("span.prize", win.prize)), win.margin && h("p.margin", win.margin)),
    h("span.stopwatch", carPicture(cars.charAt(cars.length - 1)), h("b", win.time)),
  ];
}
