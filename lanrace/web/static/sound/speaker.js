// This device's sound: its two volumes, and the piece that it plays. A browser allows sound only after a touch or key.

import { recall, remember } from "../memory.js";
import { thenRedraw } from "../redraw.js";
import { Band, limiter } from "./band.js";
import { EFFECTS } from "./effects.js";
import { Performance } from "./music.js";
import { PIECES } from "./pieces.js";

/** @typedef {"music" | "effects"} Channel */
/** @typedef {{piece: string, tight: boolean}} Music */

export const LOUDEST = 10;
const USUAL = { music: 6, effects: 9 };
const BUZZ_MS = 60;

export class Speaker {
  constructor() {
    this.muted = recall("muted") === "yes";
    /** Whether to play the music although another screen does. */
    this.insists = recall("music here") === "yes";
    this.volumes = { music: recalled("music"), effects: recalled("effects") };
    /** @type {{audio: AudioContext, music: GainNode, effects: GainNode, band: Band} | null} */
    this.rig = null;
    /** @type {Music | null} */
    this.wanted = null;
    /** @type {Performance | null} */
    this.performance = null;
    for (const gesture of ["click", "keydown"]) addEventListener(gesture, () => this.wake(), { capture: true });
    document.addEventListener("visibilitychange", () => this.settle());
  }

  get allowed() {
    return this.rig?.audio.state === "running";
  }

  wake() {
    if (typeof AudioContext === "undefined") return;
    if (!this.rig) {
      const audio = new AudioContext();
      const out = limiter(audio);
      const [music, effects] = [new GainNode(audio), new GainNode(audio)];
      music.connect(out);
      effects.connect(out);
      this.rig = { audio, music, effects, band: new Band(audio, effects) };
      audio.onstatechange = thenRedraw(() => this.settle());
      this.setLevels();
    }
    // A device with no loudspeaker refuses, and the page is then as good without.
    if (!this.allowed) this.rig.audio.resume().catch(() => {});
  }

  toggle() {
    this.muted = !this.muted;
    remember("muted", this.muted ? "yes" : "");
    this.setLevels();
    this.play("turn");
  }

  /** @param {boolean} insists */
  insist(insists) {
    this.insists = insists;
    remember("music here", insists ? "yes" : "");
  }

  /**
   * @param {Channel} channel
   * @param {number} volume from 0 to `LOUDEST`.
   */
  setVolume(channel, volume) {
    this.volumes[channel] = volume;
    remember(`volume ${channel}`, String(volume));
    this.setLevels();
  }

  setLevels() {
    for (const channel of /** @type {Channel[]} */ (["music", "effects"])) {
      // The ear hears the square as even steps.
      if (this.rig) this.rig[channel].gain.value = this.muted ? 0 : (this.volumes[channel] / LOUDEST) ** 2;
    }
    this.settle();
  }

  /**
   * @param {string} kind
   * @param {import("./effects.js").Sounded} cue
   */
  play(kind, cue = { kind }) {
    if (!this.rig || !this.allowed || this.muted) return;
    if (kind === "turn") navigator.vibrate?.(BUZZ_MS);
    if (this.volumes.effects > 0) EFFECTS[kind]?.(this.rig.band, this.rig.audio.currentTime + 0.01, cue);
  }

  /** @param {Music | null} music */
  want(music) {
    this.wanted = music;
    this.settle();
  }

  settle() {
    const heard = this.allowed && !this.muted && this.volumes.music > 0 && !document.hidden;
    const piece = heard && this.wanted ? (PIECES[this.wanted.piece] ?? PIECES.lobby) : undefined;
    if (this.performance?.piece !== piece) {
      this.performance?.stop();
      this.performance = piece && this.rig ? new Performance(this.rig.audio, this.rig.music, piece) : null;
    }
    if (this.performance && this.wanted) this.performance.tight = this.wanted.tight;
  }
}

/** @param {Channel} channel */
function recalled(channel) {
  const volume = parseInt(recall(`volume ${channel}`), 10);
  return volume >= 0 && volume <= LOUDEST ? volume : USUAL[channel];
}
