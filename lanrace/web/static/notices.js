// What the page has to tell its person, and for how long each thing stays.

import { redraw, thenRedraw } from "./redraw.js";

/** @typedef {{text: string, kind: "you" | "alarm" | "refusal" | "chat" | "offer", act?: () => void}} Notice */

const LEAST_MS = 5000;
const READING_MS_PER_CHAR = 55;
const MOST_WAITING = 4;
const ROOM_FOR_TWO_PX = 700;

export class Notices {
  /** @type {Notice[]} What befell this person, oldest first. Each waits for its time on the screen. */
  own = [];
  /** @type {Notice | null} The latest refusal, chat line or offer, which the next one replaces. */
  passing = null;
  /** @type {Map<Notice, number>} */
  timers = new Map();

  /** @param {Notice} notice */
  add(notice) {
    if (notice.kind !== "you" && notice.kind !== "alarm") this.passing = notice;
    else if (this.own.every(({ text }) => text !== notice.text)) this.own.push(notice);
    // The log still has what a long queue drops.
    if (this.own.length > MOST_WAITING) this.own.splice(room(), 1);
  }

  /**
   * The lines of a log that are new to this page. Those that came together are told together.
   * @param {import("../types/messages").Line[]} lines
   * @param {boolean} chatInView
   */
  addFromLog(lines, chatInView) {
    const own = lines.filter((line) => line.notice && line.kind !== "alarm").slice(-MOST_WAITING);
    if (own.length > 0) this.add({ text: own.map((line) => line.text).join(" "), kind: "you" });
    for (const { text, kind } of lines) {
      if (kind === "alarm" || (kind === "chat" && !chatInView)) this.add({ text, kind });
    }
  }

  /** A refusal is about the last thing that was tried, so it goes when the next is. */
  forgetRefusal() {
    if (this.passing?.kind === "refusal") this.passing = null;
  }

  /** @param {Notice} notice */
  dismiss(notice) {
    this.own = this.own.filter((each) => each !== notice);
    if (this.passing === notice) this.passing = null;
    redraw();
  }

  /** Those to draw now. A notice's time runs only while it is drawn on a page that is in view. */
  show() {
    const shown = this.own.slice(0, room());
    if (this.passing && (shown.length < room() || this.passing.kind === "refusal")) shown.push(this.passing);
    const running = document.hidden ? [] : shown;
    for (const [notice, timer] of this.timers) {
      if (running.includes(notice)) continue;
      clearTimeout(timer);
      this.timers.delete(notice);
    }
    for (const notice of running.filter((each) => !this.timers.has(each))) {
      const stayMs = Math.max(LEAST_MS, READING_MS_PER_CHAR * notice.text.length);
      this.timers.set(notice, setTimeout(() => this.dismiss(notice), stayMs));
    }
    return shown;
  }
}

/** In a game of races the words keep one height, so that the maze never moves. */
const room = () => (innerHeight < ROOM_FOR_TWO_PX || document.querySelector(".game.racing") ? 1 : 2);

const REFUSAL_MS = 3000;
const ANSWER_MS = 300;

/** A screen keeps a refusal until the next press. The page shows it for a moment, and again if it is earned again. */
export class Refusal {
  given = "";
  text = "";
  timer = 0;

  /** @param {string} given */
  set(given) {
    if (given === this.given) return;
    this.given = given;
    this.show();
  }

  pressed() {
    clearTimeout(this.timer);
    if (this.given) this.timer = setTimeout(thenRedraw(() => this.show()), ANSWER_MS);
  }

  show() {
    clearTimeout(this.timer);
    this.text = this.given;
    if (this.text) this.timer = setTimeout(thenRedraw(() => (this.text = "")), REFUSAL_MS);
  }
}
