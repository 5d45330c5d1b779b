// Plays a piece a bar at a time. It changes as it goes round, and tightens when the end is near.

import { Band, pitchOf } from "./band.js";

/** @import { Piece } from "./pieces.js" */

const TIGHT_PACE = 0.84;
const TIGHT_SEMITONES = 2;
const LOWEST_BASS = pitchOf("F2");
const LOWEST_CHORD = pitchOf("G3");
const AHEAD_S = 0.4;
const FADE_S = 0.4;

/**
 * @param {Piece} piece
 * @returns {{chord: string, steps: string[], strain: number}[]} One time through.
 */
export function barsOf({ form, strains }) {
  return [...form].flatMap((name, strain) =>
    strains[name].map((bar) => {
      const [chord, tune] = bar.split(": ");
      return { chord, steps: tune.split(" "), strain };
    }),
  );
}

/**
 * @param {string} name such as `F`, `Bbm` or `C7`.
 * @returns {number[]} Its notes as semitones above C, the root first.
 */
export function chordOf(name) {
  const root = pitchOf(`${name.replace(/[m7]$/, "")}0`) % 12;
  const shape = name.endsWith("m") ? [0, 3, 7] : name.endsWith("7") ? [0, 4, 7, 10] : [0, 4, 7];
  return shape.map((interval) => root + interval);
}

/**
 * The same note, in the octave that starts at `lowest`.
 * @param {number} note
 * @param {number} lowest
 */
const above = (note, lowest) => lowest + ((((note - lowest) % 12) + 12) % 12);

/**
 * @param {number[]} chord
 * @param {string} sign `1`, `3`, `5` or `8`.
 */
const intervalOf = (chord, sign) => (sign === "8" ? 12 : chord[(Number(sign) - 1) / 2] - chord[0]);

/**
 * @param {Band} band
 * @param {Piece} piece
 * @param {{number: number, at: number, tight: boolean}} bar `number` counts on through every repeat.
 * @returns {number} When the next bar starts.
 */
export function playBar(band, piece, { number, at, tight }) {
  const bars = barsOf(piece);
  const { chord: name, steps, strain } = bars[number % bars.length];
  const turn = Math.floor(number / bars.length) * piece.form.length + strain;
  const shift = tight ? TIGHT_SEMITONES : 0;
  const [chord, next] = [name, bars[(number + 1) % bars.length].chord].map((each) => chordOf(each).map((note) => note + shift));
  const stepS = piece.step_s * (tight ? TIGHT_PACE : 1);
  const backing = tight ? piece.tight : piece.easy;

  /**
   * Calls `play` for each sign that starts a sound.
   * @param {Iterable<string>} part
   * @param {number} level
   * @param {(sign: string, stroke: import("./band.js").Stroke) => void} play
   */
  const follow = (part, level, play) => {
    const signs = [...part];
    const timeOf = (/** @type {number} */ step) => at + stepS * (step + (step % 2) * (piece.swing ?? 0));
    signs.forEach((sign, step) => {
      if (sign === "." || sign === "-") return;
      let end = step + 1;
      while (signs[end] === "-") end++;
      play(sign, { at: timeOf(step), seconds: timeOf(end) - timeOf(step) - stepS * 0.3, level: level * (step === 0 ? 1 : 0.85) });
    });
  };

  const lead = piece.leads[turn % piece.leads.length];
  follow(steps, 0.17, (sign, stroke) => {
    const pitch = pitchOf(sign) + shift;
    band[lead](pitch, stroke);
    // A second voice joins every other strain, on the chord's nearest note that lies at least a third below.
    const under = Math.max(...chord.map((note) => above(note, pitch - 14)));
    if (tight || turn % 2 === 1) band.box(under, { ...stroke, level: stroke.level * 0.4 });
  });
  follow(backing.bass, 0.17, (sign, stroke) => {
    const root = above(chord[0], LOWEST_BASS);
    const led = next[0] === chord[0] ? root : above(next[0], LOWEST_BASS) - 1;
    band.tuba(sign === ">" ? led : root + intervalOf(chord, sign), stroke);
  });
  follow(backing.chords, 0.04, (sign, stroke) => {
    if (sign === "x") band.chord(chord.map((note) => above(note, LOWEST_CHORD)), stroke);
    else band.box(above(chord[0], LOWEST_CHORD) + intervalOf(chord, sign), { ...stroke, level: stroke.level * 1.6 });
  });
  follow(backing.drums, 0.13, (sign, stroke) => {
    if (sign === "d") band.drum(stroke.at, stroke.level * 1.6);
    else if (sign === "s") band.snare(stroke.at, stroke.level);
    else band.tick(stroke.at, stroke.level * 0.7, sign === "t" ? 86 : 79);
  });
  return at + stepS * steps.length;
}

/** One piece, from when it is made until `stop`. It wakes the page once a bar. */
export class Performance {
  /**
   * @param {AudioContext} audio
   * @param {AudioNode} out
   * @param {Piece} piece
   */
  constructor(audio, out, piece) {
    this.audio = audio;
    this.piece = piece;
    this.fader = new GainNode(audio);
    this.fader.connect(out);
    this.band = new Band(audio, this.fader);
    this.tight = false;
    this.number = 0;
    this.at = audio.currentTime + FADE_S;
    this.timer = setTimeout(() => this.playOn());
  }

  playOn() {
    // After a stall the tune goes on from now, or all its late notes would sound together.
    const at = Math.max(this.at, this.audio.currentTime + 0.02);
    this.at = playBar(this.band, this.piece, { number: this.number++, at, tight: this.tight });
    this.timer = setTimeout(() => this.playOn(), 1000 * (this.at - this.audio.currentTime - AHEAD_S));
  }

  stop() {
    clearTimeout(this.timer);
    this.fader.gain.setTargetAtTime(0, this.audio.currentTime, FADE_S / 4);
    setTimeout(() => this.fader.disconnect(), 2000 * FADE_S);
  }
}
