// The cars at the end of the last card. Touching one is the same as taking it from the row below.

import { h } from "../kit.js";
import { EDGE, ROWS } from "./throttle-maze.js";

/**
 * @param {import("../../types/app").BoardView<import("../../types/throttle").Board>} view
 * @param {{height: number, cell: number}} size
 */
export function finishLine(view, { height, cell }) {
  const { mazes, cars } = view.board;
  const marginPx = EDGE * cell - (height - 2 * EDGE * cell) / (ROWS - 1);
  const style = { top: `${marginPx}px`, bottom: `${marginPx}px`, width: `${2.6 * cell}px` };
  /** @param {string} letter */
  const car = (letter) => {
    const name = cars.find((each) => each.letter === letter)?.name ?? "";
    return h("i", { "data-car": name, onpointerdown: () => view.press(name) });
  };
  return view.action("pass") && h("div.finish", { style, "aria-hidden": "true" }, [...mazes[mazes.length - 1].right].map(car));
}
