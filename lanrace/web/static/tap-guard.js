// Keeps a tap that was meant for one thing from landing on a control that has only just appeared.
// A control has appeared if it is new, if a cover has left it, or if it now answers another question.

/** @import { Playing } from "../types/messages" */

/** Longer than the gap in a double tap, and shorter than anyone takes to read a label. */
const UNSEEN_MS = 350;
/** A player may still be tapping at the last move when the result comes, or at whatever stood where a game's Start now is. */
const UNSEEN_LONGER_MS = 1000;
const LONGER = ".result *, .lobby footer *, .briefing footer :not(.primary)";
const CONTROLS = "button, a, select, summary, label, [data-action], .cover";

export class TapGuard {
  constructor() {
    /** Whether the game has only just asked something else. No press counts then, by key or by finger. */
    this.deaf = false;
    this.deafTimer = 0;
    this.question = "";
    /** @type {Element | undefined} The topmost sheet or veil. */
    this.cover = undefined;
    /** @type {Set<Element | string>} A game's action is known by its id, since a board may draw it afresh. */
    this.shown = new Set();
    /** @type {Map<Element | string, number>} The timer of each control that is too new to take a tap. */
    this.unseen = new Map();
    // The style sheet turns fingers away. This stops the clicks that keys make, and those beside a sheet.
    addEventListener(
      "click",
      (event) => {
        const control = event.target instanceof Element ? event.target.closest(CONTROLS) : null;
        const endsTyping = event.detail === 0 && document.activeElement instanceof HTMLInputElement;
        if (!control?.hasAttribute("data-unseen") || endsTyping) return;
        event.preventDefault();
        event.stopPropagation();
      },
      { capture: true },
    );
  }

  /**
   * Call once the page is drawn.
   * @param {Playing | null} playing The game whose board is on the page.
   */
  drawn(playing) {
    const question = playing ? `${playing.resting} ${playing.race ?? `choice ${playing.question}`}` : "";
    const asksAnew = question !== this.question;
    const cover = [...document.querySelectorAll(".sheet, .veil")].pop();
    const uncovered = cover !== this.cover;
    const controls = [...document.querySelectorAll(CONTROLS)];
    for (const control of controls) {
      const name = nameOf(control);
      if (!this.shown.has(name)) this.hold(name, control.matches(LONGER) ? UNSEEN_LONGER_MS : UNSEEN_MS);
      else if (!this.unseen.has(name) && (uncovered || (asksAnew && name !== control))) this.hold(name, UNSEEN_MS);
    }
    if (asksAnew) this.deafen();
    Object.assign(this, { question, cover, shown: new Set(controls.map(nameOf)) });
    this.mark();
  }

  /**
   * @param {Element | string} name
   * @param {number} delayMs
   */
  hold(name, delayMs) {
    clearTimeout(this.unseen.get(name));
    const release = () => {
      this.unseen.delete(name);
      const controls = name instanceof Element ? [name] : document.querySelectorAll(`[data-action="${CSS.escape(name)}"]`);
      for (const control of controls) control.removeAttribute("data-unseen");
    };
    this.unseen.set(name, setTimeout(release, delayMs));
  }

  mark() {
    for (const control of document.querySelectorAll(`${CONTROLS}, [data-unseen]`)) {
      control.toggleAttribute("data-unseen", this.unseen.has(nameOf(control)));
    }
  }

  deafen() {
    this.deaf = true;
    clearTimeout(this.deafTimer);
    this.deafTimer = setTimeout(() => (this.deaf = false), UNSEEN_MS);
  }
}

/** @param {Element} control */
const nameOf = (control) => control.getAttribute("data-action") ?? control;
