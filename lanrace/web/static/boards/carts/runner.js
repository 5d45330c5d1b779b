// One cart as it is seen, which lags behind where the race has put it while it drives there.

import { FULL_TURN } from "./brush.js";
import { clamp, mix } from "./course.js";

/** @import { Motion, Racer } from "../../../types/carts" */
/** @typedef {{ by: string, from: number, fromSpot: number, to: number, toSpot: number, ms: number, done: number }} Leg */

const WIND_UP = 0.9;

/** It draws back a little, surges, overshoots a little and settles. @param {number} t @param {number} spaces */
function eased(t, spaces) {
  const surge = t < 0.5 ? 2 * t * t : 1 - 2 * (1 - t) ** 2;
  return surge - (WIND_UP / Math.max(spaces, 2)) * Math.sin(FULL_TURN * t) * Math.abs(1 - 2 * t) ** 2;
}

export class Runner {
  /** @param {Racer} cart */
  constructor(cart) {
    this.cart = cart;
    this.pos = cart.pos;
    this.spot = cart.spot;
    this.spin = 0;
    /** @type {Leg[]} */
    this.legs = [];
  }

  /** It has skidded, and no earlier move is still being shown. */
  get isAskew() {
    return this.cart.status === "skid" && this.legs.every(({ by }) => by === "skid");
  }

  /** @param {Racer} cart @param {Motion | null} motion the latest, if the cart's change of place is to be shown. */
  follow(cart, motion) {
    const before = this.cart;
    this.cart = cart;
    if (before.pos === cart.pos && before.spot === cart.spot) return;
    if (!motion) {
      Object.assign(this, { pos: cart.pos, spot: cart.spot, spin: 0, legs: [] });
      return;
    }
    const by = motion.seat === cart.seat ? motion.by : "cards";
    const ms = motion.duration_ms * (by === "skid" ? 2 : clamp(0.9 + 0.1 * Math.abs(cart.pos - before.pos), 1, 1.9));
    this.legs.push({ by, from: before.pos, fromSpot: before.spot, to: cart.pos, toSpot: cart.spot, ms, done: 0 });
  }

  /** A cart with more moves waiting hurries through them. @param {number} ms */
  advance(ms) {
    const [leg] = this.legs;
    if (!leg) return;
    leg.done = Math.min(1, leg.done + (ms * this.legs.length) / leg.ms);
    const slid = 1 - (1 - leg.done) ** 2;
    this.pos = mix(leg.from, leg.to, leg.by === "skid" ? slid : eased(leg.done, Math.abs(leg.to - leg.from)));
    this.spot = mix(leg.fromSpot, leg.toSpot, slid);
    this.spin = leg.by === "skid" ? 2 * FULL_TURN * slid : 0;
    if (leg.done < 1) return;
    Object.assign(this, { pos: leg.to, spot: leg.toSpot, spin: 0 });
    this.legs.shift();
  }
}
