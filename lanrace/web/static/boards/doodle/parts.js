// What doodle's stages have in common.

import { h, keyHint, pressing, seatBadge, seatName } from "../../kit.js";
import { _, _n } from "../../words.js";

/** @import { BoardView } from "../../../types/app" */
/** @import { Board, Thing } from "../../../types/doodle" */
/** @typedef {BoardView<Board>} View */

/**
 * A thing's picture, which fills its box.
 * @param {Thing} thing
 */
export const emoji = ({ picture, name }) => h("svg.emoji", { viewBox: "0 0 20 20", role: "img", "aria-label": name }, h("text", { x: 10, y: 15.5 }, picture));

/**
 * @param {unknown} picture
 * @param {string} [key] another one makes the picture arrive anew.
 */
export const easel = (picture, key) => h("div.easel", { key }, picture);

/** @param {number} columns */
export const tiled = (columns) => ({ style: { "--columns": String(columns) } });

/**
 * @param {View} view
 * @param {{ columns?: number, marked?: number | null, pressable?: boolean }} [how]
 */
export function thingCards(view, { columns = 2, marked = null, pressable = false } = {}) {
  const cards = view.board.things.map((thing, at) => {
    const props = { class: { marked: at === marked }, style: { "--nth": String(at) } };
    const face = [h("span.face", emoji(thing)), h("span.word", thing.name)];
    if (!pressable) return h("div.thing", props, face);
    return h("button.thing", { ...props, type: "button", ...pressing(view, `thing ${at}`) }, face, keyHint(view.action(`thing ${at}`)));
  });
  return h("div.things", { ...tiled(columns), "data-columns": columns }, cards);
}

/**
 * Everyone's points, the best first, with who is still busy and what an answer has just given.
 * @param {View} view
 */
export function scores(view) {
  const { points, busy, gains, stage } = view.board;
  const most = Math.max(1, ...points);
  const ranked = points.map((_points, seat) => seat).sort((a, b) => points[b] - points[a]);
  const rows = ranked.map((seat) => {
    const done = ["draw", "wait"].includes(stage) && busy.length > 0 && !busy.includes(seat);
    const label = _("{label}: {value}", { label: view.seats[seat].name, value: _n("{count} point", "{count} points", points[seat]) });
    return h(
      "li",
      { key: seat, class: { leads: points[seat] === most, own: seat === view.seat, done, gains: gains[seat] > 0 }, "aria-label": label },
      view.tv ? seatName(view, seat) : seatBadge(seat),
      view.tv && gains[seat] > 0 && h("i.earned-now", `+${gains[seat]}`),
      done && h("i.is-done", "✓"),
      h("b", points[seat]),
    );
  });
  return h("ol.tally", tiled(Math.min(points.length, 6)), rows);
}
