// Nobody presses a TV, so it goes to a finished cup's podium by itself, and leaves it after a while.

/** @import { Screen } from "../types/messages" */

const RESULT_MS = 9000;
const PODIUM_MS = 90_000;

export class Ceremony {
  /** @param {(open: boolean) => void} showPodium */
  constructor(showPodium) {
    this.showPodium = showPodium;
    this.celebrated = false;
    this.timer = 0;
  }

  /** @param {Screen} screen */
  follow({ lobby, briefing, playing, result }) {
    // The table may know the final standings while this screen is still showing the last moves.
    const busy = briefing !== null || (playing !== null && result === null);
    if (busy || !lobby.cup?.over) clearTimeout(this.timer);
    if (!lobby.cup?.over) this.celebrated = false;
    if (busy || !lobby.cup?.over || this.celebrated) return;
    this.celebrated = true;
    if (result && !result.in_cup) return;
    const begin = () => {
      this.timer = setTimeout(() => this.showPodium(false), PODIUM_MS);
      this.showPodium(true);
    };
    this.timer = setTimeout(begin, result ? RESULT_MS : 0);
  }
}
