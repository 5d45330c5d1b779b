// The two ways to take a car: from the row under the cards, or by touching it at the end of the last card.

import { h, keyHint, pressing, seatBadge } from "../../kit.js";
import { carPicture } from "./cars.js";
import { measures } from "./layout.js";
import { EDGE, ROWS } from "./maze.js";
import { passSign } from "./standings.js";

/** @import { BoardView } from "../../../types/app" */
/** @import { Board, Car } from "../../../types/throttle" */
/** @import { CardSize } from "./maze.js" */

/** About the width of a letter of small bold text, in rem. */
const LETTER_REM = 0.6;
const LAST_LATIN_LETTER = "\u052f";

/** @param {BoardView<Board>} view */
export function bays(view) {
  return h("div.bays", view.board.cars.map((car) => bay(view, car)), passButton(view));
}

/**
 * @param {BoardView<Board>} view
 * @param {Car} car
 */
function bay(view, car) {
  const { racers, verdict, leaders } = view.board;
  const own = view.seat === null ? undefined : racers[view.seat];
  const kinds = {
    gone: car.holder !== null,
    chosen: car.reaching || (own?.status === "snatched" && own.car === car.letter),
    winning: Boolean(verdict) && leaders.endsWith(car.letter),
  };
  const face = [carPicture(car.letter), car.holder !== null && seatBadge(car.holder)];
  if (view.tv) return h("div.bay", { class: kinds }, face);
  const props = { ...pressing(view, car.name, { instant: true }), "aria-label": null, class: kinds };
  return h("button.bay", props, face, h("span.spoken", car.colour), keyHint(view.action(car.name)));
}

/**
 * Its word gives way to a sign where the cars leave too little room.
 * @param {BoardView<Board>} view
 */
function passButton(view) {
  const action = view.action("pass");
  if (!action) return null;
  const { rem, besideBays } = measures(view);
  const letters = [...action.label].reduce((sum, letter) => sum + (letter > LAST_LATIN_LETTER ? 2 : 1), 0);
  const face = letters * LETTER_REM * rem <= besideBays ? [action.label, keyHint(action)] : passSign();
  return h("button.button.pass", pressing(view, "pass", { instant: true }), face);
}

/**
 * @param {BoardView<Board>} view
 * @param {CardSize} size
 */
export function finishLine(view, { height, cell }) {
  const { mazes, cars } = view.board;
  const marginPx = EDGE * cell - (height - 2 * EDGE * cell) / (ROWS - 1);
  const style = { top: `${marginPx}px`, bottom: `${marginPx}px`, width: `${2.6 * cell}px` };
  /** @param {string} letter */
  const target = (letter) => {
    const name = cars.find((car) => car.letter === letter)?.name ?? "";
    return h("i", { "data-car": name, onpointerdown: () => view.press(name) });
  };
  return !view.tv && h("div.finish", { style, "aria-hidden": "true" }, [...(mazes[mazes.length - 1]?.right ?? "")].map(target));
}
