// The bots' race that a TV shows while nobody is there. The laptop plays it, one moment for each request.

import { fitted } from "./commentary.js";
import { calm, Cues } from "./cues.js";
import { ask } from "./laptop.js";

/** @import { ExhibitionReply, Playing, Screen } from "../types/messages" */

/** With reduced motion the race is a slow run of stills. */
const CALM_HOLD_MS = 3000;

/**
 * The laptop's own player may be there, waiting for the first guest.
 * @param {Screen} screen
 */
export function nobodyIsThere({ lobby, briefing, playing, result }) {
  const { people, cup, scores } = lobby;
  const waitsAlone = people.length === 1 && !people[0].phone && !cup && scores.every(({ games }) => games === 0);
  return !briefing && !playing && !result && (waitsAlone || !people.some(({ present }) => present));
}

export class Exhibition {
  cues = new Cues();
  /** @type {Playing | null} */
  playing = null;
  commentary = "";
  running = false;
  timer = 0;

  /** @param {(cues: import("./cues.js").HeardCue[], playing: Playing) => void} cued Given the cues that are new. */
  constructor(cued) {
    this.cued = cued;
  }

  /** @param {boolean} wanted */
  run(wanted) {
    if (this.running === (wanted && !document.hidden)) return;
    this.running = !this.running;
    this.playing = null;
    clearTimeout(this.timer);
    if (this.running) this.fetch();
  }

  fetch() {
    ask("exhibition", () => ({ do: "exhibition" }), (reply) => this.running && !("why" in reply) && this.received(reply));
  }

  /** @param {ExhibitionReply} reply */
  received({ playing, lines, hold_ms }) {
    const cues = this.cues.take(playing, this.playing === null);
    this.playing = playing;
    if (lines.length > 0) this.commentary = fitted(lines);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.fetch(), Math.max(hold_ms, calm() ? CALM_HOLD_MS : 0));
    this.cued(cues, playing);
  }
}
