// When a finished cup's podium fills the page. A phone goes there by a button, and a TV by itself.
// The page keeps the cup until a game begins, so that a quick organiser robs nobody of the ending.

/** @import { CupTable, Screen } from "../types/messages" */

const TV_RESULT_MS = 9000;
const TV_PODIUM_MS = 90_000;
/** Once the table has gone on to something else. */
const TV_LAST_LOOK_MS = 12_000;

export class Ceremony {
  /**
   * @param {boolean} tv
   * @param {(begun: boolean) => void} changed
   */
  constructor(tv, changed) {
    this.tv = tv;
    this.changed = changed;
    /** @type {CupTable | null} */
    this.cup = null;
    /** Whether `cup` is still the lobby's. */
    this.current = false;
    /** Whether it is still to be celebrated here. */
    this.due = false;
    this.showing = false;
    this.timer = 0;
  }

  /**
   * Call with each screen, before it is drawn.
   * @param {Screen | null} before
   * @param {Screen} screen
   */
  follow(before, { lobby, briefing, playing, result }) {
    // The table may know the final standings while this screen is still showing the last moves.
    const busy = briefing !== null || (playing !== null && result === null);
    if (busy || !before) {
      clearTimeout(this.timer);
      Object.assign(this, { cup: null, current: false, due: false, showing: false });
    }
    const wasCurrent = this.current;
    this.current = !busy && Boolean(lobby.cup?.over);
    if (this.current) this.cup = lobby.cup;
    if (this.current && !wasCurrent && (before || this.tv || result?.in_cup)) {
      this.due = true;
      this.onTv(TV_RESULT_MS, () => this.begin());
    }
    if (wasCurrent && !this.current && this.showing) this.onTv(TV_LAST_LOOK_MS, () => this.end());
    if (this.due && !result) this.begin();
  }

  begin() {
    Object.assign(this, { showing: true, due: false });
    this.onTv(this.current ? TV_PODIUM_MS : TV_LAST_LOOK_MS, () => this.end());
    this.changed(true);
  }

  end() {
    this.showing = false;
    this.changed(false);
  }

  /**
   * @param {number} delayMs
   * @param {() => void} act
   */
  onTv(delayMs, act) {
    clearTimeout(this.timer);
    if (this.tv) this.timer = setTimeout(act, delayMs);
  }
}
