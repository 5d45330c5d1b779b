// The line of text or the drawing that an action asks for. The browser keeps it for a reload, and the laptop
// is told of it as it grows, so that it can be sent when time runs out.

import { BASE } from "./dial.js";
import { h } from "./dom.js";
import { send } from "./laptop.js";
import { recall, remember } from "./memory.js";
import { Pad } from "./pad.js";
import { readDrawing, writeDrawing } from "./strokes.js";

/** @import { Action, Entered, Playing } from "../types/messages" */
/** @import { Stroke } from "./strokes.js" */

const SAVE_MS = 250;
const KEPT = `input ${BASE}`;

export class Inputs {
  constructor() {
    /** @type {{ action: Action, question: number } | null} */
    this.asked = null;
    this.key = "";
    this.text = "";
    /** @type {Pad | null} */
    this.pad = null;
    this.timer = 0;
    addEventListener("pagehide", () => this.timer && this.save());
  }

  /**
   * Call with each screen.
   * @param {Playing | null} playing
   * @param {boolean} isFirst whether it is the first on its socket, so that the laptop may have missed some.
   */
  follow(playing, isFirst) {
    const action = playing?.scene.actions.find(({ input, enabled }) => input && enabled);
    const wasAsked = this.asked !== null;
    this.asked = action && playing?.entered && playing.question !== null ? { action, question: playing.question } : null;
    if (!this.asked || !playing?.entered) return this.pad?.lift();
    const key = `${playing.entered.key} ${playing.seat}`;
    if (key !== this.key) this.begin(key, playing.entered);
    if (isFirst || !wasAsked) this.changed();
  }

  /**
   * @param {string} key
   * @param {Entered} entered
   */
  begin(key, entered) {
    /** @type {{ key?: string, text: string, strokes: Stroke[] }} */
    const kept = JSON.parse(recall(KEPT) || "{}");
    const { text, strokes } = kept.key === key ? kept : { text: entered.text, strokes: readDrawing(entered.drawing) };
    Object.assign(this, { key, text, pad: new Pad(strokes, () => this.changed()) });
  }

  changed() {
    this.timer ||= setTimeout(() => this.save(), SAVE_MS);
  }

  save() {
    clearTimeout(this.timer);
    this.timer = 0;
    remember(KEPT, JSON.stringify({ key: this.key, text: this.text, strokes: this.pad?.strokes }));
    if (this.asked) send({ do: "input", question: this.asked.question, ...this.carriedBy(this.asked.action.id) });
  }

  /**
   * The fields that a press of this action carries.
   * @param {string} id
   */
  carriedBy(id) {
    const input = this.asked?.action.id === id ? this.asked.action.input : null;
    if (input?.is === "text") return { text: this.text };
    return input && this.pad ? { drawing: writeDrawing(this.pad.strokes, input.most_bytes) } : {};
  }

  /** The pad, while a drawing is asked for. */
  get openPad() {
    return this.asked?.action.input?.is === "drawing" ? this.pad : null;
  }

  /**
   * The field to type in, while text is asked for.
   * @param {string} label
   * @param {(action: string) => void} press
   */
  field(label, press) {
    const action = this.asked?.action;
    if (action?.input?.is !== "text") return null;
    const oninput = (/** @type {{ target: HTMLInputElement }} */ { target }) => {
      this.text = target.value;
      this.changed();
    };
    const onkeydown = (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && !event.isComposing && press(action.id);
    const typing = { type: "text", value: this.text, maxlength: action.input.most_chars, autocomplete: "off", enterkeyhint: "send", dir: "auto" };
    return h("input.answer", { key: this.key, "aria-label": label, ...typing, oninput, onkeydown });
  }
}
