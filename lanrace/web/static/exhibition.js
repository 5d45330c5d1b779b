// The bots' race that a TV shows while nobody is there. The laptop plays it, one moment for each request.

import { fitted } from "./commentary.js";
import { calm, Cues } from "./cues.js";

/** @import { ExhibitionReply, Request, Screen } from "../types/messages" */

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
  /**
   * @param {(request: Request) => void} send
   * @param {() => void} redraw
   */
  constructor(send, redraw) {
    this.send = send;
    this.cues = new Cues(redraw);
    /** @type {ExhibitionReply["playing"] | null} */
    this.playing = null;
    this.commentary = "";
    this.running = false;
    this.timer = 0;
    document.addEventListener("visibilitychange", redraw);
  }

  /** @param {boolean} wanted */
  run(wanted) {
    if (this.running === (wanted && !document.hidden)) return;
    this.running = !this.running;
    this.playing = null;
    clearTimeout(this.timer);
    if (this.running) this.send({ do: "exhibition" });
  }

  /**
   * @param {ExhibitionReply} reply
   * @returns The cues that are new.
   */
  received({ playing, lines, hold_ms }) {
    if (!this.running) return [];
    const cues = this.cues.take(playing, this.playing === null);
    this.playing = playing;
    if (lines.length > 0) this.commentary = fitted(lines);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.send({ do: "exhibition" }), Math.max(hold_ms, calm() ? CALM_HOLD_MS : 0));
    return cues;
  }
}
