// What just happened in a game, as cues for animation and sound. Each is handed on once.

import { redraw } from "./redraw.js";

/** @import { Playing, ShownCue } from "../types/messages" */
/** @typedef {ShownCue & { at_ms: number }} HeardCue `at_ms` is `performance.now()` when it came. */

const SLOW_FRAME_MS = 45;
const FRAMES_TO_JUDGE = 40;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
/** @type {number[]} */
let frameTimes = [];
let isSlow = false;

/** Whether this person wants reduced motion. A moment is then a still picture and its caption. */
export const calm = () => stillness.matches;

/** Whether this device has proved slow, so that effects should be simpler. CSS sees it as `html.plain`. */
export const plain = () => isSlow;

/**
 * An animation loop reports the time between each two frames that it drew, and `plain()` follows from that.
 * @param {number} frameMs
 */
export function frameTook(frameMs) {
  if (isSlow || frameTimes.push(frameMs) < FRAMES_TO_JUDGE) return;
  isSlow = frameTimes.filter((each) => each > SLOW_FRAME_MS).length > FRAMES_TO_JUDGE / 2;
  frameTimes = [];
  if (isSlow) document.documentElement.classList.add("plain");
}

export class Cues {
  game = "";
  heard = 0;
  /** @type {HeardCue[]} Those whose `duration_ms` has not yet passed, oldest first. */
  running = [];

  /**
   * The cues that are new. There are none for a page that has just loaded, is hidden or missed some.
   * @param {Playing | null} playing
   * @param {boolean} isFirst whether this is the first screen on its socket.
   * @returns {HeardCue[]}
   */
  take(playing, isFirst) {
    const game = playing?.fingerprint ?? "";
    if (game !== this.game) Object.assign(this, { game, heard: 0, running: [] });
    const cues = playing?.cues ?? [];
    const news = cues.filter(({ number }) => number > this.heard);
    const follows = news[0]?.number === this.heard + 1;
    this.heard = cues[cues.length - 1]?.number ?? 0;
    if (isFirst || document.hidden || !follows) return [];
    const fresh = news.map((cue) => ({ ...cue, at_ms: performance.now() }));
    this.running = [...this.running, ...fresh.filter((cue) => cue.duration_ms > 0)];
    for (const duration of new Set(fresh.map((cue) => cue.duration_ms))) {
      const ending = fresh.filter((cue) => cue.duration_ms === duration);
      if (duration > 0) setTimeout(() => this.end(ending), duration);
    }
    return fresh;
  }

  /** @param {HeardCue[]} ended */
  end(ended) {
    this.running = this.running.filter((cue) => !ended.includes(cue));
    redraw();
  }
}
