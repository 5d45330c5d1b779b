// A steam cart, built from a few solids so that it can be seen from any side. Each of twelve has a shape of its own.
//
// Its own measures are spaces: x runs forwards, y to the side and z up.

import { blot, BRASS, FULL_TURN, INK, line, STEAM } from "./brush.js";
import { pathThrough } from "./course.js";

/** @import { Brush } from "./brush.js" */
/** @import { Spot } from "./course.js" */
/** @typedef {[x: number, y: number, z: number]} Corner */
/** @typedef {{ ends: [Corner[], Corner[]], side: string, end: string, layer: number, isWheel?: boolean }} Solid */

/** The side of the square that a cart is painted in, and where its middle touches the road. */
export const FRAME = { side: 1.9, x: 0.95, y: 1.35 };
/** @type {Corner} */
export const DRIVER = [-0.3, 0, 0.76];
/** @type {Corner} */
export const CHIMNEY = [0.3, 0, 0.95];
const FORESHORTENING = 0.7;
const IRON = "#4a3c36";
const PAINT = "paint";

/** @param {number} radius @param {(a: number, b: number) => Corner} corner */
const ring = (radius, corner) => Array.from({ length: 12 }, (_, n) => corner(radius * Math.cos((n * FULL_TURN) / 12), radius * Math.sin((n * FULL_TURN) / 12)));

/** A solid that lies along the cart. @type {(back: number, front: number, radii: number[], side: string, end: string) => Solid} */
const barrel = (back, front, [first, last], side, end) => ({
  ends: [ring(first, (y, z) => [back, y, 0.38 + z]), ring(last, (y, z) => [front, y, 0.38 + z])],
  side,
  end,
  layer: 1,
});

/** A solid that stands. @type {(x: number, heights: number[], radii: number[], side: string, end: string, layer?: number) => Solid} */
const pipe = (x, [foot, top], [first, last], side, end, layer = 2) => ({
  ends: [ring(first, (a, y) => [x + a, y, foot]), ring(last, (a, y) => [x + a, y, top])],
  side,
  end,
  layer,
});

/** @type {(back: number, front: number, half: number, z: number) => Corner[]} */
const slab = (back, front, half, z) => [[back, -half, z], [front, -half, z], [front, half, z], [back, half, z]];

/** @type {(x: number, y: number, radius: number) => Solid} */
const wheel = (x, y, radius) => ({
  ends: [ring(radius, (a, z) => [x + a, 0.78 * y, radius + z]), ring(radius, (a, z) => [x + a, y, radius + z])],
  side: IRON,
  end: "#f6dfa8",
  layer: 1,
  isWheel: true,
});

/** @type {Solid[][]} */
const BODIES = [
  [barrel(-0.1, 0.18, [0.2, 0.2], PAINT, PAINT), barrel(0.18, 0.26, [0.21, 0.21], BRASS, BRASS), barrel(0.26, 0.5, [0.2, 0.2], PAINT, BRASS)],
  [pipe(0.22, [0.18, 0.42], [0.24, 0.28], PAINT, PAINT, 1), pipe(0.22, [0.42, 0.58], [0.28, 0.15], PAINT, BRASS, 1.5)],
  [barrel(-0.1, 0.34, [0.22, 0.19], PAINT, PAINT), barrel(0.34, 0.64, [0.19, 0.02], BRASS, BRASS)],
];

/** @type {Solid[][]} */
const CHIMNEYS = [
  [pipe(0.28, [0.55, 0.86], [0.07, 0.07], IRON, IRON), pipe(0.28, [0.86, 0.94], [0.11, 0.11], BRASS, INK, 3)],
  [pipe(0.28, [0.55, 0.66], [0.06, 0.06], IRON, IRON), pipe(0.28, [0.66, 0.9], [0.06, 0.17], BRASS, INK, 3)],
  [pipe(0.32, [0.53, 0.9], [0.06, 0.07], BRASS, INK), pipe(0.14, [0.55, 0.8], [0.06, 0.07], BRASS, INK)],
  [pipe(0.28, [0.55, 0.76], [0.05, 0.15], IRON, IRON), pipe(0.28, [0.76, 0.92], [0.15, 0.06], PAINT, INK, 3)],
];

/** @type {Solid[]} */
const CHASSIS = [
  { ends: [slab(-0.5, 0.44, 0.2, 0.14), slab(-0.5, 0.44, 0.2, 0.2)], side: IRON, end: IRON, layer: 0 },
  { ends: [slab(-0.48, -0.1, 0.22, 0.2), slab(-0.54, -0.08, 0.24, 0.52)], side: PAINT, end: BRASS, layer: 1 },
  ...[-0.33, 0.33].flatMap((y) => [wheel(-0.28, y, 0.24), wheel(0.3, y, 0.16)]),
];

/** Where a corner of the cart is seen, from the spot that it stands on. @param {Corner} corner @param {number} heading */
export function seen([x, y, z], heading) {
  const facing = Math.atan2(Math.sin(heading) / FORESHORTENING, Math.cos(heading));
  const [cos, sin] = [Math.cos(facing), Math.sin(facing)];
  const nearness = x * sin + y * cos;
  return { x: x * cos - y * sin, y: nearness * FORESHORTENING - z + 0.15, nearness, z };
}

/**
 * @param {Brush} brush whose unit is a space, with its origin under the cart.
 * @param {{ shape: number, colour: string, heading: number, spokes: number, puffs: number }} cart
 */
export function paintCart(brush, { shape, colour, heading, spokes, puffs }) {
  blot(brush, 0.03, 0.17, 0.42 + 0.16 * Math.abs(Math.cos(heading)), "#00000040", 0.62);
  const solids = [...CHASSIS, ...BODIES[shape % BODIES.length], ...CHIMNEYS[shape % CHIMNEYS.length]].map((solid) => {
    const ends = solid.ends.map((corners) => corners.map((corner) => seen(corner, heading)));
    const [first, last] = ends.map((corners) => mean(corners.map(({ nearness, z }) => nearness + z * FORESHORTENING)));
    // A wheel is wholly before or behind the body, whichever end of the cart it is at.
    const aside = solid.isWheel ? seen([0, solid.ends[1][0][1], 0], heading).nearness : 0;
    const order = solid.layer + (solid.isWheel ? (aside > 0.05 ? 0.8 : -1.8) : 0) + mean(ends.flat().map(({ nearness }) => nearness)) / 4;
    return { solid, ends, facing: ends[last > first ? 1 : 0], order };
  });
  for (const { solid, ends, facing } of solids.sort((a, b) => a.order - b.order)) {
    paintFace(brush, hull(ends.flat()), solid.side === PAINT ? colour : solid.side);
    paintFace(brush, facing, solid.end === PAINT ? colour : solid.end);
    if (solid.isWheel) paintSpokes(brush, facing, spokes);
  }
  const top = seen(CHIMNEY, heading);
  for (let n = 0; n < puffs; n++) {
    blot(brush, top.x - 0.13 * n * Math.cos(heading), top.y - 0.08 - 0.08 * n, 0.07 + 0.03 * n, `${STEAM}dd`);
  }
}

/** @param {number[]} values */
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** @param {Brush} brush @param {Spot[]} corners @param {string} colour */
function paintFace(brush, corners, colour) {
  const face = pathThrough(corners);
  face.closePath();
  brush.fillStyle = colour;
  brush.fill(face);
  line(brush, face, INK, 0.035);
}

/** @param {Brush} brush @param {Spot[]} rim @param {number} first 0 or 1, by turns as the wheel rolls. */
function paintSpokes(brush, rim, first) {
  const spokes = new Path2D();
  for (let n = first; n < rim.length / 2; n += 2) {
    spokes.addPath(pathThrough([rim[n], rim[n + rim.length / 2]]));
  }
  line(brush, spokes, "#a5482c", 0.035);
}

/** The outline of a convex solid, by Andrew's monotone chain. @param {Spot[]} spots */
function hull(spots) {
  const sorted = [...spots].sort((a, b) => a.x - b.x || a.y - b.y);
  /** @param {Spot[]} run */
  const half = (run) => {
    /** @type {Spot[]} */
    const kept = [];
    for (const spot of run) {
      while (kept.length > 1 && !turnsLeft(kept[kept.length - 2], kept[kept.length - 1], spot)) kept.pop();
      kept.push(spot);
    }
    return kept.slice(0, -1);
  };
  return [...half(sorted), ...half(sorted.reverse())];
}

/** @type {(a: Spot, b: Spot, c: Spot) => boolean} */
const turnsLeft = (a, b, c) => (b.x - a.x) * (c.y - a.y) > (b.y - a.y) * (c.x - a.x);
