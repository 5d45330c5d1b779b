// The drawing pad: paper, eight inks, two widths and undo.

import { h } from "./dom.js";
import { redraw } from "./redraw.js";
import { paper, strokeLook } from "./sketch.js";
import { INKS, SIDE, simplified } from "./strokes.js";
import { _, _p } from "./words.js";

/** @import { Point, Stroke } from "./strokes.js" */

/** A finger's tremble is smaller than this. */
const TREMBLE = 0.3;
const GAP_PX = 6;
const LEAST_TOOL_PX = 40;
const MOST_TOOL_PX = 60;
/** The tools stand in two lines of seven places, of which a board's corner takes four. */
const TOOLS_ALONG = 7;

const inkNames = () => [
  _p("an ink", "Black"),
  _p("an ink", "Red"),
  _p("an ink", "Orange"),
  _p("an ink", "Yellow"),
  _p("an ink", "Green"),
  _p("an ink", "Blue"),
  _p("an ink", "Pink"),
  _p("an ink", "Brown"),
];

export class Pad {
  /**
   * @param {Stroke[]} strokes
   * @param {() => void} changed is called whenever the drawing changes, even in mid-stroke.
   */
  constructor(strokes, changed) {
    this.finished = strokes;
    this.changed = changed;
    this.ink = 0;
    this.wide = false;
    /** @type {{ pointer: number, width: number, stroke: Stroke } | null} The stroke under the finger. */
    this.wet = null;
    /** @type {WeakMap<Stroke, unknown>} */
    this.paths = new WeakMap();
  }

  get strokes() {
    return this.wet ? [...this.finished, this.wet.stroke] : this.finished;
  }

  /**
   * What a key does, if anything.
   * @param {string} key
   */
  meaning(key) {
    if (key === "u") return () => this.undo();
    if (key === "w") return () => this.choose(this.ink, !this.wide);
    return /^[1-8]$/.test(key) ? () => this.choose(Number(key) - 1, this.wide) : null;
  }

  undo() {
    this.lift();
    this.finished = this.finished.slice(0, -1);
    this.changed();
    redraw();
  }

  /**
   * @param {number} ink
   * @param {boolean} wide
   */
  choose(ink, wide) {
    Object.assign(this, { ink, wide });
    redraw();
  }

  /** @param {PointerEvent} event */
  touch(event) {
    if (event.button !== 0) return;
    // A hand that only rests on the paper gives way to the finger that draws.
    if (this.wet && this.wet.stroke.points.length > 1 && !event.isPrimary) return;
    if (!event.isPrimary) this.wet = null;
    this.lift();
    const sheet = /** @type {HTMLElement} */ (event.currentTarget);
    sheet.setPointerCapture(event.pointerId);
    this.wet = { pointer: event.pointerId, width: innerWidth, stroke: { points: [], ink: this.ink, wide: this.wide } };
    this.move(event);
  }

  /** @param {PointerEvent} event */
  move(event) {
    if (this.wet?.pointer !== event.pointerId) return;
    if (this.wet.width !== innerWidth) return this.lift(); // The phone has turned under the finger.
    const sheet = /** @type {HTMLElement} */ (event.currentTarget);
    const box = sheet.getBoundingClientRect();
    const { points } = this.wet.stroke;
    const between = event.getCoalescedEvents?.() ?? [];
    for (const { clientX, clientY } of between.length > 0 ? between : [event]) {
      /** @type {Point} */
      const point = [onPaper((clientX - box.left) / box.width), onPaper((clientY - box.top) / box.height)];
      if (points.length === 0 || String(point) !== String(points[points.length - 1])) points.push(point);
    }
    // Only this one path changes, so a stroke never waits for the page to be drawn.
    for (const [name, value] of Object.entries(strokeLook(this.wet.stroke))) sheet.querySelector(".wet")?.setAttribute(name, String(value));
    this.changed();
  }

  lift() {
    if (!this.wet) return;
    const { stroke } = this.wet;
    this.finished = [...this.finished, { ...stroke, points: simplified(stroke.points, TREMBLE) }];
    this.wet = null;
    this.changed();
    redraw();
  }

  /**
   * @param {number} width
   * @param {number} height of the room for it, in CSS pixels.
   * @param {unknown} [corner] stands among the tools.
   */
  draw(width, height, corner) {
    const [short, long] = [Math.min(width, height), Math.max(width, height)];
    const tool = Math.floor(Math.max(LEAST_TOOL_PX, Math.min(short / TOOLS_ALONG, (long - short - GAP_PX) / 2, MOST_TOOL_PX)));
    const side = Math.floor(Math.min(short, long - 2 * tool - GAP_PX));
    const lift = (/** @type {PointerEvent} */ event) => this.wet?.pointer === event.pointerId && this.lift();
    const sheet = h(
      "div.pad-paper",
      {
        role: "img",
        "aria-label": _("Your drawing"),
        onpointerdown: (/** @type {PointerEvent} */ event) => this.touch(event),
        onpointermove: (/** @type {PointerEvent} */ event) => this.move(event),
        onpointerup: lift,
        onpointercancel: lift,
        // Otherwise a quick stroke counts as a fling, and the browser swallows the tap that follows it.
        ontouchstart: (/** @type {Event} */ event) => event.preventDefault(),
        oncontextmenu: (/** @type {Event} */ event) => event.preventDefault(),
      },
      paper(
        this.finished.map((stroke) => this.pathOf(stroke)),
        h("path.wet", { key: `wet ${this.finished.length}` }),
      ),
    );
    const style = { "--side": `${side}px`, "--tool": `${tool}px` };
    return h("div.pad", { class: { sideways: width > height }, style }, sheet, h("div.pad-tools", corner && h("div.pad-corner", corner), this.tools()));
  }

  /** @param {Stroke} stroke */
  pathOf(stroke) {
    if (!this.paths.has(stroke)) this.paths.set(stroke, h("path", strokeLook(stroke)));
    return this.paths.get(stroke);
  }

  tools() {
    /**
     * @param {string} label
     * @param {boolean | null} chosen
     * @param {() => void} onclick
     * @param {unknown[]} marks
     */
    const tool = (label, chosen, onclick, ...marks) =>
      h("button.pad-tool", { type: "button", "aria-label": label, "aria-pressed": chosen === null ? null : String(chosen), onclick }, h("svg", { viewBox: "0 0 40 40", "aria-hidden": "true" }, marks));
    const inks = inkNames().map((name, ink) =>
      tool(name, ink === this.ink, () => this.choose(ink, this.wide), h("circle.pad-ink", { cx: 20, cy: 20, r: ink === this.ink ? 16 : 12, fill: INKS[ink] })),
    );
    const plate = h("rect.pad-plate", { x: 2, y: 2, width: 36, height: 36, rx: 9 });
    const line = h("path", { d: "M10 27Q15 9 20 20T30 13", stroke: INKS[this.ink], "stroke-width": this.wide ? 8 : 2.5 });
    const arrow = h("path", { d: "M17 10L10 17L17 24M11 17H23A7 7 0 0 1 23 31H19", stroke: INKS[0], "stroke-width": 3.5 });
    const width = tool(_("Wide pen"), this.wide, () => this.choose(this.ink, !this.wide), plate, line);
    return [...inks, width, tool(_("Undo"), null, () => this.undo(), plate, arrow)];
  }
}

/** @param {number} part of the paper's side. */
const onPaper = (part) => Math.round(10 * Math.min(Math.max(part * SIDE, 0), SIDE - 1)) / 10;
