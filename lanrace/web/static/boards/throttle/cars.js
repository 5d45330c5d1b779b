// The six cars. Each is a shape on wheels, so that its colour is never needed. throttle.css has the colours.

import { h } from "../../kit.js";

/** @type {Record<string, string>} By the car's letter, each within 15 units of its centre. */
export const SHAPES = {
  R: "M0 14C-21 1-15-14-6.5-13C-3-12.6-1-10 0-7.5C1-10 3-12.6 6.5-13C15-14 21 1 0 14Z",
  W: "M-13 0a13 13 0 1 0 26 0a13 13 0 1 0-26 0Z",
  G: "M0-15L15 12H-15Z",
  P: "M-5-14H5V-5H14V5H5V14H-5V5H-14V-5H-5Z",
  B: "M-12-12H12V12H-12Z",
  Y: "M0-15L4.6-5.4L15-4L7.4 3.4L9.3 14L0 8.8L-9.3 14L-7.4 3.4L-15-4L-4.6-5.4Z",
};

/**
 * A car for use inside an SVG picture, 36 units square about its centre.
 * @param {string} letter
 * @param {object} [props]
 */
export function carShape(letter, props = {}) {
  return h(
    `g.car.paint-${letter}`,
    { "data-letter": letter, ...props },
    h("path.chassis", { d: "M-14 10.5H14" }),
    [-11, 11].map((cx) => h("circle.wheel", { cx, cy: 13, r: 3.6 })),
    h("path.body", { d: SHAPES[letter], transform: "translate(0 -2.5)" }),
  );
}

/** @param {string} letter */
export const carPicture = (letter) => h("svg.car-picture", { viewBox: "-19 -19 38 38", "aria-hidden": "true" }, carShape(letter));

/**
 * A car's shape without its wheels.
 * @param {string} letter
 */
export function emblem(letter) {
  return h(`svg.car-shape.paint-${letter}`, { viewBox: "-17 -17 34 34", "aria-hidden": "true" }, h("path.body", { d: SHAPES[letter] }));
}
