// The pad: a finger draws a loop on it, and then drags bends along the road.

import { h } from "../../kit.js";
import { redraw, thenRedraw } from "../../redraw.js";
import { lengthOf } from "../../strokes.js";
import { _ } from "../../words.js";
import { circuitPicture, fitCircuit } from "../carts/portrait.js";
import { testers } from "./testers.js";

/** @import { App } from "../../../types/app" */
/** @import { Circuit } from "../../../types/messages" */
/** @typedef {[number, number]} Spot */
/** @typedef {PointerEvent & {currentTarget: SVGElement}} Touch */

/** These two are `PAD` and `MOST_POINTS` in stroke.py. */
const PAD = 1000;
const MOST_POINTS = 300;
const REACH_PX = 26;
const TAP_PX = 8;

/** @type {{pointer: number, from: Spot, stroke: Spot[], bend: number | null, at: number | null} | null} What the finger is doing. */
let finger = null;

/** @param {App} app */
export function pad(app) {
  const { draft, sketching } = app.editor;
  const circuit = sketching ? null : draft?.circuit;
  if (!document.querySelector(".drawing-board")) finger = null; // A game may have closed the editor under it.
  const handlers = {
    onpointerdown: (/** @type {Touch} */ event) => press(app, event),
    onpointermove: (/** @type {Touch} */ event) => slide(app, event),
    onpointerup: (/** @type {Touch} */ event) => lift(app, event),
    // Otherwise a quick stroke counts as a fling, and the browser spends the next tap on stopping it.
    ontouchstart: (/** @type {Event} */ event) => event.preventDefault(),
    onpointercancel: thenRedraw(() => (finger = null)),
  };
  const [width, height] = [app.boardSize.width, app.boardSize.height].map((size) => size * Math.min(devicePixelRatio, 2));
  return h("div.board.drawing-board", circuit && circuitPicture(circuit, width, height), h("svg.over", handlers, circuit ? road(app, circuit) : sketch(app)));
}

/** @param {App} app */
function sketch({ editor, boardSize }) {
  const scale = Math.max(boardSize.width, boardSize.height) / PAD;
  const stroke = finger?.stroke ?? editor.stroke;
  const spot = !finger && editor.unfit?.spot;
  const [x, y] = [boardSize.width / 2, boardSize.height / 2];
  return [
    stroke.length === 0 && h("ellipse.ghost", { cx: x, cy: y, rx: 0.7 * x, ry: 0.7 * y }),
    h("g", { transform: `scale(${scale})` }, h("polyline.ink", { points: stroke.join(" ") })),
    spot && h("circle.fault", { cx: spot[0] * scale, cy: spot[1] * scale, r: REACH_PX }),
  ];
}

/**
 * Where the road is, in pixels, so many spaces past the middle of its first one.
 * @param {App} app
 * @param {Circuit} circuit
 * @returns {(pos: number) => Spot}
 */
function placer({ boardSize }, circuit) {
  const { scale, left, top } = fitCircuit(circuit, boardSize.width, boardSize.height);
  const { points } = circuit;
  return (pos) => {
    const whole = Math.floor(pos);
    const [a, b] = [whole, whole + 1].map((n) => points[((n % points.length) + points.length) % points.length]);
    return [left + (a.x + (b.x - a.x) * (pos - whole)) * scale, top + (a.y + (b.y - a.y) * (pos - whole)) * scale];
  };
}

/**
 * @param {App} app
 * @param {Circuit} circuit
 */
function road(app, circuit) {
  const { editor } = app;
  const place = placer(app, circuit);
  const moving = finger ?? (editor.edit?.edit === "move" ? editor.edit : null);
  const handles = circuit.bends.map(({ space, limit, name }, bend) => {
    const at = (moving?.bend === bend && moving.at) || space;
    const onclick = (/** @type {MouseEvent} */ event) => {
      if (event.detail > 0) return; // A finger or a mouse has chosen it already.
      editor.bend = bend;
      redraw();
    };
    const label = _("{bend} (limit {limit})", { bend: name || bend + 1, limit });
    return h(
      "g.handle",
      { role: "button", tabindex: 0, "aria-label": label, "aria-pressed": String(editor.bend === bend), transform: `translate(${place(at - 0.5)})`, onclick },
      h("circle.halo", { r: 22 }),
      h("circle", { r: 14 }),
      h("text", { y: 6 }, limit),
    );
  });
  const [from, to] = [place(0.5), place(1.5)];
  const heading = (Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI;
  return [h("path.way", { d: "M-4-6L5 0L-4 6z", transform: `translate(${to}) rotate(${heading})` }), handles, testers(editor, place)];
}

/** @param {Touch} event @returns {Spot} */
function spotOf({ currentTarget, clientX, clientY }) {
  const { left, top, width, height } = currentTarget.getBoundingClientRect();
  return [Math.max(0, Math.min(clientX - left, width)), Math.max(0, Math.min(clientY - top, height))];
}

/** @param {Spot} a @param {Spot} b */
const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/**
 * Which of these lines of the road is nearest to a spot, if any is within reach.
 * @param {App} app
 * @param {Circuit} circuit
 * @param {number[]} lines
 * @param {Spot} spot
 */
function nearest(app, circuit, lines, spot, reach = REACH_PX) {
  const place = placer(app, circuit);
  const distances = lines.map((at) => apart(place(at - 0.5), spot));
  const least = Math.min(...distances);
  return least <= reach ? distances.indexOf(least) : null;
}

/** @param {Circuit} circuit */
const everyLine = ({ points }) => points.map((_point, at) => at);

/**
 * @param {App} app
 * @param {Touch} event
 */
function press(app, event) {
  if (!event.isPrimary || event.button !== 0) return;
  const { editor } = app;
  const circuit = editor.sketching ? null : editor.draft?.circuit;
  const from = spotOf(event);
  const bend = circuit ? nearest(app, circuit, circuit.bends.map(({ space }) => space), from) : null;
  event.currentTarget.setPointerCapture(event.pointerId);
  finger = { pointer: event.pointerId, from, stroke: [], bend, at: null };
  if (bend !== null) Object.assign(editor, { bend, unfit: null });
  slide(app, event);
  redraw();
}

/**
 * @param {App} app
 * @param {Touch} event
 */
function slide(app, event) {
  if (finger?.pointer !== event.pointerId) return;
  const { editor, boardSize } = app;
  const spot = spotOf(event);
  if (editor.sketching) {
    const scale = PAD / Math.max(boardSize.width, boardSize.height);
    finger.stroke.push(/** @type {Spot} */ (spot.map((value) => Math.min(PAD, Math.round(value * scale)))));
    // The ink follows the finger without the whole page being drawn.
    event.currentTarget.querySelector(".ink")?.setAttribute("points", finger.stroke.join(" "));
  } else if (editor.draft && finger.bend !== null && (finger.at !== null || apart(spot, finger.from) > TAP_PX)) {
    const at = nearest(app, editor.draft.circuit, everyLine(editor.draft.circuit), spot, Infinity);
    if (at === finger.at) return;
    finger.at = at;
    redraw();
  }
}

/**
 * @param {App} app
 * @param {Touch} event
 */
function lift(app, event) {
  if (finger?.pointer !== event.pointerId) return;
  const { editor } = app;
  const { from, stroke, bend, at } = finger;
  finger = null;
  if (editor.sketching) editor.drew(thinned(stroke));
  else if (bend !== null && at !== null) editor.change(() => ({ edit: "move", bend, at }));
  else if (bend === null && editor.draft && apart(spotOf(event), from) <= TAP_PX) {
    const line = nearest(app, editor.draft.circuit, everyLine(editor.draft.circuit), from);
    if (line === null) editor.bend = null;
    else editor.change(() => ({ edit: "add", at: line }));
  }
  redraw();
}

/**
 * Few enough points for one message. They are dropped where they crowd, as when a finger rests.
 * @param {Spot[]} stroke
 */
function thinned(stroke) {
  const gap = Math.max(1, lengthOf(stroke) / (MOST_POINTS - 2));
  const kept = stroke.slice(0, 1);
  for (const point of stroke) if (apart(point, kept[kept.length - 1]) >= gap) kept.push(point);
  return kept;
}
