// When a finished cup's podium fills the page. A phone goes there by a button, and a TV by itself.

/** @import { Screen } from "../types/messages" */

const TV_RESULT_MS = 9000;
const TV_PODIUM_MS = 90_000;

export class Ceremony {
  /**
   * @param {boolean} tv
   * @param {(begun: boolean) => void} changed
   */
  constructor(tv, changed) {
    this.tv = tv;
    this.changed = changed;
    this.showing = false;
    /** Whether the cup that has just ended is still to be celebrated here. */
    this.due = false;
    this.timer = 0;
  }

  /**
   * Call with each screen, before it is drawn.
   * @param {Screen | null} before
   * @param {Screen} screen
   */
  follow(before, screen) {
    const over = isOver(screen);
    if (!over || !before) {
      clearTimeout(this.timer);
      this.showing = this.due = false;
    }
    if (over && (before ? !isOver(before) : this.tv || screen.result?.in_cup)) {
      this.due = true;
      if (this.tv) this.timer = setTimeout(() => this.begin(), TV_RESULT_MS);
    }
    if (this.due && !screen.result) this.begin();
  }

  begin() {
    clearTimeout(this.timer);
    Object.assign(this, { showing: true, due: false });
    if (this.tv) this.timer = setTimeout(() => this.end(), TV_PODIUM_MS);
    this.changed(true);
  }

  end() {
    this.showing = false;
    this.changed(false);
  }
}

/**
 * The table may know the standings while this screen is still showing the last moves.
 * @param {Screen} screen
 */
function isOver({ lobby, briefing, playing, result }) {
  return Boolean(lobby.cup?.over) && !briefing && (!playing || result !== null);
}
