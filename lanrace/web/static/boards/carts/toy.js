// A cart's element on the road: its small canvas, and its driver's badge.

import { brushFor, wipe } from "./brush.js";
import { DRIVER, FRAME, paintCart, seen } from "./steam-cart.js";

/** @import { Place } from "./course.js" */
/** @import { Runner } from "./runner.js" */

const HEADING_STEP = Math.PI / 24;
/** Carts are stacked by how far down the picture they are. This keeps every figure above zero. */
const FIRST_LAYER = 1000;
/** One's own cart stands out of a pack: it is on top, and never small. */
const LEAST_OWN_PX = 30;

export class Toy {
  /** @param {HTMLElement} element @param {number} unit the pixels to a space at which it is painted. */
  constructor(element, unit) {
    this.element = element;
    this.unit = unit;
    this.seat = Number(element.dataset.seat);
    this.shape = Number(element.dataset.shape);
    this.colour = getComputedStyle(element).getPropertyValue("--seat").trim();
    this.driver = /** @type {HTMLElement} */ (element.querySelector(".driver"));
    this.sharpness = unit * Math.min(2, devicePixelRatio) * 1.3;
    const side = FRAME.side * this.sharpness;
    this.brush = brushFor(/** @type {HTMLCanvasElement} */ (element.querySelector("canvas")), side, side);
    this.painted = "";
    element.style.setProperty("--unit", `${unit}px`);
  }

  get isOwn() {
    return this.element.classList.contains("own");
  }

  /** @param {number} unit */
  fits(unit) {
    return unit === this.unit && Number(this.element.dataset.shape) === this.shape;
  }

  /** @param {Runner} runner @param {Place} place @param {string} moved a CSS translation. @param {number} sizePx */
  pose({ pos, spin, legs, cart }, place, moved, sizePx) {
    const { element, brush, sharpness, unit } = this;
    element.style.transform = `${moved} scale(${(Math.max(sizePx, this.isOwn ? LEAST_OWN_PX : 0) / unit).toFixed(3)})`;
    element.style.zIndex = String(this.isOwn ? 2 * FIRST_LAYER : FIRST_LAYER + Math.round(place.y * 3));
    const askew = cart.status === "skid" ? 0.7 : 0;
    const heading = Math.round((place.heading + spin + askew) / HEADING_STEP) * HEADING_STEP;
    const puffs = legs.length > 0 || cart.status ? 0 : cart.gear;
    const rolled = Math.round(pos * 5) / 5;
    const look = `${heading} ${rolled} ${puffs}`;
    if (look === this.painted) return;
    this.painted = look;
    wipe(brush);
    brush.setTransform(sharpness, 0, 0, sharpness, FRAME.x * sharpness, FRAME.y * sharpness);
    paintCart(brush, { shape: this.shape, colour: this.colour, heading, rolled, puffs });
    const head = seen(DRIVER, heading);
    this.driver.style.transform = `translate(${(head.x * unit).toFixed(1)}px, ${(head.y * unit).toFixed(1)}px)`;
  }
}
