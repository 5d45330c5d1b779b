// What a TV makes of the log: a line of commentary, an alarm while there is one, and remarks that float up.

import { thenRedraw } from "./redraw.js";

/** @import { Line } from "../types/messages" */

const MOST_CHARS = 64;
const ALARM_MS = 15_000;
/** As long as the animation `float` in show.css. */
const FLOAT_MS = 5000;
const MOST_FLOATING = 12;

export class Commentary {
  /** The latest lines that came together, or as many of the last as fit. */
  text = "";
  /** @type {number | undefined} The number of the last of them. */
  told = undefined;
  /** @type {(Line & {lane: number})[]} The alarms and remarks whose time is still running. */
  passing = [];
  remarks = 0;

  get alarm() {
    return this.passing.filter(({ kind }) => kind === "alarm").pop();
  }

  get floating() {
    return this.passing.filter(({ kind }) => kind === "chat").slice(-MOST_FLOATING);
  }

  /**
   * @param {Line[]} log
   * @param {Line[]} news The lines that have come while this page looked on.
   */
  follow(log, news) {
    const isTold = (/** @type {Line} */ { text, kind, aside }) => text && !aside && (kind === "game" || kind === "table");
    if (news.some(isTold)) this.tell(news.filter(isTold));
    else if (log.every(({ number }) => number !== this.told)) this.tell(log.filter(isTold).slice(-1));
    for (const line of news) {
      if (line.kind === "alarm") this.showFor(ALARM_MS, { ...line, lane: 0 });
      if (line.kind === "chat") this.showFor(FLOAT_MS, { ...line, lane: this.remarks++ });
    }
  }

  /** @param {Line[]} lines */
  tell(lines) {
    this.text = fitted(lines.map(({ text }) => text));
    this.told = lines[lines.length - 1]?.number;
  }

  /**
   * @param {number} timeMs
   * @param {Line & {lane: number}} line
   */
  showFor(timeMs, line) {
    this.passing.push(line);
    setTimeout(thenRedraw(() => (this.passing = this.passing.filter((each) => each !== line))), timeMs);
  }
}

/** As many of the last sentences as fit, as one text. @param {string[]} texts */
export function fitted(texts) {
  return texts.slice(texts.findIndex((_text, from) => texts.slice(from).join("").length <= MOST_CHARS)).join(" ");
}
