// Shows a drawing on its paper, all at once or stroke by stroke.

import { h } from "./dom.js";
import { INKS, SIDE, lengthOf, readDrawing } from "./strokes.js";

/** @import { Point, Stroke } from "./strokes.js" */

const THIN = 4;
const WIDE = 12;
/** How far from a point its corner starts to be rounded. */
const ROUNDING = 7;
/** Lifting the pen takes as long as drawing a line of this length. */
const LIFT = 40;
/** More strokes than this appear in bunches, so that no drawing can keep a screen busy. */
const MOST_ANIMATED = 60;
const KEPT_SKETCHES = 80;

/** @type {Map<string, unknown>} The same description is not drawn again. */
const described = new Map();

/**
 * A square picture that fills its box.
 * @param {string} drawing as a move carried it, in base64.
 * @param {number} [revealMs] how long it takes to appear, stroke by stroke.
 */
export function sketch(drawing, revealMs = 0) {
  const name = `${revealMs} ${drawing}`;
  if (!described.has(name)) {
    if (described.size >= KEPT_SKETCHES) described.clear();
    const strokes = readDrawing(drawing);
    described.set(name, paper(revealMs ? appearing(strokes, revealMs) : strokes.map((stroke) => h("path", strokeLook(stroke)))));
  }
  return described.get(name);
}

/** @param {unknown[]} marks */
export function paper(...marks) {
  return h("svg.sketch", { viewBox: `0 0 ${SIDE} ${SIDE}`, "aria-hidden": "true" }, h("rect", { width: SIDE, height: SIDE, rx: 10 }), h("svg", { width: SIDE, height: SIDE }, marks));
}

/**
 * The attributes of a stroke's path.
 * @param {Stroke} stroke
 */
export const strokeLook = ({ points, ink, wide }) => ({ d: pathThrough(points), stroke: INKS[ink], "stroke-width": wide ? WIDE : THIN });

/**
 * @param {Stroke[]} strokes
 * @param {number} revealMs
 */
function appearing(strokes, revealMs) {
  const size = Math.ceil(strokes.length / MOST_ANIMATED);
  const bunches = Array.from({ length: Math.ceil(strokes.length / size) }, (_unused, n) => strokes.slice(n * size, (n + 1) * size));
  const lengths = bunches.map((bunch) => bunch.reduce((sum, { points }) => sum + lengthOf(points) + LIFT, 0));
  const total = lengths.reduce((sum, length) => sum + length, 0);
  let startMs = 0;
  return bunches.map((bunch, n) => {
    const timeMs = (revealMs * lengths[n]) / total;
    const style = { "animation-delay": `${Math.round(startMs)}ms`, "animation-duration": `${Math.ceil(timeMs)}ms` };
    startMs += timeMs;
    if (size === 1) return h("path.traced", { ...strokeLook(bunch[0]), pathLength: 1, style });
    return h("g.bunch", { style }, bunch.map((stroke) => h("path", strokeLook(stroke))));
  });
}

/** @param {Point[]} points */
function pathThrough(points) {
  const corners = points.slice(1, -1).map((point, n) => `L${towards(point, points[n])}Q${point} ${towards(point, points[n + 2])}`);
  return `M${points[0]}${corners.join("")}L${points[points.length - 1]}l.01 0`;
}

/**
 * @param {Point} from
 * @param {Point} to
 */
function towards([x, y], [x1, y1]) {
  const part = Math.min(0.5, ROUNDING / Math.hypot(x1 - x, y1 - y));
  return `${(x + (x1 - x) * part).toFixed(1)},${(y + (y1 - y) * part).toFixed(1)}`;
}
