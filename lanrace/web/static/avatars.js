// An avatar by its number, as an element or on a canvas.

import { DRAWINGS } from "./avatar-drawings.js";
import { h } from "./dom.js";

const SIDE = 48;
const OUTLINE = 1.7;

/** @param {number} index */
const wrapped = (index) => index % DRAWINGS.length;

/** The same description each time, so that a redraw passes over it. */
const described = DRAWINGS.map((shapes) =>
  h("g", { "stroke-width": OUTLINE, "stroke-linejoin": "round", "stroke-linecap": "round" }, shapes.map((shape) => h("path", shape))),
);

/**
 * It fills its box. Inside another SVG, give it `x`, `y`, `width` and `height`.
 * @param {number} index
 * @param {Record<string, unknown>} [attributes]
 */
export function avatar(index, attributes = {}) {
  const viewBox = `${-SIDE / 2} ${-SIDE / 2} ${SIDE} ${SIDE}`;
  return h("svg.avatar", { viewBox, "aria-hidden": "true", "data-avatar": wrapped(index), ...attributes }, described[wrapped(index)]);
}

/**
 * Paints it `size` across, centred on x and y. For use in every frame, paint it once on a canvas of its own.
 * @param {CanvasRenderingContext2D} pen
 * @param {number} index
 * @param {number} x
 * @param {number} y
 * @param {number} size
 */
export function paintAvatar(pen, index, x, y, size) {
  pen.save();
  pen.translate(x, y);
  pen.scale(size / SIDE, size / SIDE);
  Object.assign(pen, { lineWidth: OUTLINE, lineJoin: "round", lineCap: "round" });
  for (const { d, fill, stroke } of DRAWINGS[wrapped(index)]) {
    const path = new Path2D(d);
    Object.assign(pen, { fillStyle: fill, strokeStyle: stroke });
    if (fill !== "none") pen.fill(path);
    if (stroke !== "none") pen.stroke(path);
  }
  pen.restore();
}
