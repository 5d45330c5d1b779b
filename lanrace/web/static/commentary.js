// What a TV makes of the log: a line of commentary, an alarm while there is one, and remarks that float up.

/** @import { Line } from "../types/messages" */

const MOST_CHARS = 64;
const ALARM_MS = 15_000;
/** As long as the animation `float` in show.css. */
const FLOAT_MS = 5000;
const MOST_FLOATING = 12;

export class Commentary {
  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    /** @type {Line[]} The latest lines that came together, or as many of the last as fit. */
    this.lines = [];
    /** @type {Line | null} */
    this.alarm = null;
    /** @type {(Line & {lane: number})[]} */
    this.floating = [];
    this.remarks = 0;
    this.alarmTimer = 0;
  }

  /**
   * @param {Line[]} log
   * @param {Line[]} news The lines that have come while this page looked on.
   */
  follow(log, news) {
    const told = (/** @type {Line} */ { text, kind, aside }) => text && !aside && (kind === "game" || kind === "table");
    const stands = this.lines.length > 0 && log.some(({ number }) => number === this.lines[0].number);
    if (news.some(told)) this.lines = fitting(news.filter(told));
    else if (!stands) this.lines = log.filter(told).slice(-1);
    for (const line of news) {
      if (line.kind === "alarm") this.raise(line);
      if (line.kind === "chat") this.float(line);
    }
  }

  /** @param {Line} alarm */
  raise(alarm) {
    this.alarm = alarm;
    clearTimeout(this.alarmTimer);
    this.alarmTimer = setTimeout(() => {
      this.alarm = null;
      this.changed();
    }, ALARM_MS);
  }

  /** @param {Line} line */
  float(line) {
    const remark = { ...line, lane: this.remarks++ };
    this.floating = [...this.floating, remark].slice(-MOST_FLOATING);
    setTimeout(() => {
      this.floating = this.floating.filter((each) => each !== remark);
      this.changed();
    }, FLOAT_MS);
  }
}

/**
 * @template {{text: string}} T
 * @param {T[]} lines
 */
function fitting(lines) {
  const length = (/** @type {number} */ from) => lines.slice(from).reduce((sum, { text }) => sum + text.length, 0);
  return lines.slice(lines.findIndex((_line, from) => length(from) <= MOST_CHARS));
}

/** As many of the last sentences as fit, as one text. @param {string[]} texts */
export function fitted(texts) {
  return fitting(texts.map((text) => ({ text }))).map(({ text }) => text).join(" ");
}
