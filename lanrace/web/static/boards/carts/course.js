// Where things lie on a circuit. One unit is the length of a space, whatever the track's own scale.

/** @import { Circuit } from "../../../types/carts" */
/** @typedef {{ x: number, y: number }} Spot */
/** @typedef {Spot & { heading: number }} Place `heading` is in radians. */
/** @typedef {{ left: number, top: number, right: number, bottom: number }} Bounds */

/** The width of one of the road's two lanes. */
export const LANE = 0.8;
const SIGN_DISTANCE = LANE + 0.7;

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** @type {(from: number, to: number, share: number) => number} */
export const mix = (from, to, share) => from + (to - from) * share;

/** @type {(a: Spot, b: Spot) => number} */
export const gap = (a, b) => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);

/** @param {Spot[]} spots @returns {Bounds} */
export function boundsOf(spots) {
  const [xs, ys] = [spots.map(({ x }) => x), spots.map(({ y }) => y)];
  return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
}

export class Course {
  /** @param {Circuit} circuit @param {number} [turn] how far the whole circuit is turned, in degrees. */
  constructor(circuit, turn = 0) {
    this.circuit = circuit;
    this.turn = turn;
    this.length = circuit.points.length;
    this.cos = Math.cos((turn * Math.PI) / 180);
    this.sin = Math.sin((turn * Math.PI) / 180);
    this.points = circuit.points.map(({ x, y }) => this.turned({ x: x / circuit.pitch, y: y / circuit.pitch }));
  }

  /** @param {Spot} spot on the unturned circuit. @returns {Spot} */
  turned({ x, y }) {
    return { x: x * this.cos - y * this.sin, y: x * this.sin + y * this.cos };
  }

  /**
   * The place `inward` of the middle of the road at `pos`, which may lie between two spaces.
   * @param {number} pos
   * @returns {Place}
   */
  at(pos, inward = 0) {
    const whole = Math.floor(pos);
    const t = pos - whole;
    // A cubic B-spline irons out the rounding of the points.
    const weights = [(1 - t) ** 3, 3 * t ** 3 - 6 * t ** 2 + 4, -3 * t ** 3 + 3 * t ** 2 + 3 * t + 1, t ** 3];
    const slopes = [-((1 - t) ** 2), 3 * t ** 2 - 4 * t, -3 * t ** 2 + 2 * t + 1, t ** 2];
    let [x, y, across, down] = [0, 0, 0, 0];
    for (let n = 0; n < 4; n++) {
      const point = this.points[(((whole + n - 1) % this.length) + this.length) % this.length];
      x += (weights[n] * point.x) / 6;
      y += (weights[n] * point.y) / 6;
      across += slopes[n] * point.x;
      down += slopes[n] * point.y;
    }
    const heading = Math.atan2(down, across);
    const right = this.circuit.clockwise ? inward : -inward;
    return { x: x - right * Math.sin(heading), y: y + right * Math.cos(heading), heading };
  }

  /** Where a cart stands. @param {number} pos @param {number} spot */
  parked(pos, spot) {
    return this.at(pos, (0.5 - spot) * LANE);
  }

  /** Places along the road, `each` of them to a space. @param {number} from @param {number} to */
  stretch(from, to, inward = 0, each = 1) {
    const steps = Math.max(1, Math.ceil(Math.abs(to - from) * each));
    return Array.from({ length: steps + 1 }, (_, n) => this.at(mix(from, to, n / steps), inward));
  }

  /** The line along the road, for a canvas. @param {number} from @param {number} to */
  path(from, to, inward = 0) {
    return pathThrough(this.stretch(from, to, inward, 4));
  }

  /** The line across the road. @param {number} pos */
  across(pos, reach = LANE) {
    return pathThrough([this.at(pos, -reach), this.at(pos, reach)]);
  }

  /** How far a spot is from the middle of the nearest road. @param {Spot} spot */
  room(spot) {
    let least = Infinity;
    for (const point of this.points) least = Math.min(least, gap(point, spot));
    return least;
  }

  /** Whether the loop runs round a spot. @param {Spot} spot */
  encloses({ x, y }) {
    const crossings = this.points.filter((a, n) => {
      const b = this.points[(n + 1) % this.length];
      return a.y > y !== b.y > y && x < mix(a.x, b.x, (y - a.y) / (b.y - a.y));
    });
    return crossings.length % 2 === 1;
  }

  /** How far inward a bend's sign stands: outside the bend, where a turn leaves the most room. @param {number} space */
  signSide(space) {
    const [inside, outside] = [2, -2].map((side) => this.room(this.at(space - 0.5, side * SIGN_DISTANCE)));
    return inside > outside + 0.1 ? SIGN_DISTANCE : -SIGN_DISTANCE;
  }
}

/** @param {Spot[]} spots */
export function pathThrough(spots) {
  const path = new Path2D();
  for (const { x, y } of spots) path.lineTo(x, y);
  return path;
}
