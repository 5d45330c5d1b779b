// A cart on the road: a small canvas, which is painted again only when the cart has rolled or turned.

import { paintAvatar } from "../../avatars.js";
import { seatAvatar, seatPaint } from "../../kit.js";
import { blot, brushFor, INK, STEAM, wipe } from "./brush.js";
import { DRIVER, FRAME, paintCart, seen } from "./steam-cart.js";

/** @import { Place } from "./course.js" */
/** @import { Runner } from "./runner.js" */

const HEADING_STEP = Math.PI / 24;
const ASKEW = 0.7;
const HEAD = 0.32;
/** From afar a cart is mostly its driver, so that every face in a pack can be seen. */
const AFAR = { body: 0.8, head: 0.38, seat: 0.72 };
const NEARBY = { body: 1, head: HEAD, seat: 1 };
/** One's own cart stands out of a pack: it is on top, and never small. */
const LEAST_OWN_PX = 30;

export class Toy {
  /** @param {HTMLCanvasElement} canvas @param {number} unit the pixels to a space at which it is mostly seen. */
  constructor(canvas, unit) {
    this.canvas = canvas;
    this.unit = unit;
    this.seat = Number(canvas.dataset.seat);
    this.shape = Number(canvas.dataset.shape);
    this.isOwn = canvas.classList.contains("own");
    this.colour = seatPaint(this.seat);
    this.sharpness = unit * Math.min(2, devicePixelRatio) * 1.25;
    this.brush = brushFor(canvas, FRAME.side * this.sharpness, FRAME.side * this.sharpness);
    this.head = this.paintedHead();
    this.painted = "";
    this.layer = 0;
    canvas.style.setProperty("--unit", `${unit}px`);
  }

  paintedHead() {
    const radius = HEAD * this.sharpness;
    const brush = brushFor(document.createElement("canvas"), 2 * radius + 2, 2 * radius + 2);
    blot(brush, radius + 1, radius + 1, radius, INK);
    blot(brush, radius + 1, radius + 1, 0.9 * radius, this.colour);
    paintAvatar(brush, seatAvatar(this.seat), radius + 1, radius + 1, 1.65 * radius);
    return brush.canvas;
  }

  /** A change of layer is dear to the browser, so it is made only when carts pass. @param {number} layer */
  stack(layer) {
    if (layer !== this.layer) this.canvas.style.zIndex = String(layer);
    this.layer = layer;
  }

  /** @param {Runner} runner @param {Place} place @param {string} moved a CSS translation. @param {number} sizePx @param {boolean} isFar */
  pose({ pos, spin, legs, cart, isAskew }, place, moved, sizePx, isFar) {
    const { brush, sharpness } = this;
    const scale = Math.max(sizePx, this.isOwn ? LEAST_OWN_PX : 0) / this.unit;
    this.canvas.style.transform = `${moved} scale(${scale.toFixed(3)})`;
    const heading = Math.round((place.heading + spin + (isAskew ? ASKEW : 0)) / HEADING_STEP) * HEADING_STEP;
    const isSmall = isFar && !this.isOwn;
    const puffs = legs.length > 0 || cart.status || isSmall ? 0 : cart.gear;
    const spokes = Math.abs(Math.round(pos * 1.5)) % 2;
    const look = `${heading} ${spokes} ${puffs} ${isSmall}`;
    if (look === this.painted) return;
    this.painted = look;
    wipe(brush);
    brush.setTransform(sharpness, 0, 0, sharpness, FRAME.x * sharpness, FRAME.y * sharpness);
    if (this.isOwn) {
      blot(brush, 0, 0.1, 0.74, INK, 0.52);
      blot(brush, 0, 0.1, 0.68, STEAM, 0.5);
    }
    const { body, head, seat } = isSmall ? AFAR : NEARBY;
    brush.save();
    brush.scale(body, body);
    paintCart(brush, { shape: this.shape, colour: this.colour, heading, spokes, puffs });
    brush.restore();
    const { x, y } = seen(DRIVER, heading);
    brush.drawImage(this.head, seat * x - head, seat * y - head, 2 * head, 2 * head);
  }
}
