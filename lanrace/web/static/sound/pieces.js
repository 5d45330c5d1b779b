// The scores. A bar is its chord, a colon, and the tune's steps: a note, `-` to hold it, or `.` to rest.

/** @import { Voice } from "./band.js" */

/**
 * Each part has a sign for each step of a bar.
 * @typedef {object} Backing
 * @property {string} bass The chord's root `1`, third `3`, fifth `5` or octave `8`. `>` leads to the next bar's root.
 * @property {string} chords `x` strikes the chord, `-` holds it, and a digit plays that note of it on the music box.
 * @property {string} drums `d` is the drum, `s` the snare, `t` a wood block and `k` a lower one.
 */

/**
 * @typedef {object} Piece
 * @property {number} step_s
 * @property {number} [swing] How much of a step every second one comes late.
 * @property {Voice[]} leads They take turns at the tune, a strain each.
 * @property {Record<string, string[]>} strains
 * @property {string} form The order of the strains.
 * @property {Backing} easy
 * @property {Backing} tight For when the end is near.
 */

/** @type {Piece} A waltz in F. */
const lobby = {
  step_s: 0.215,
  leads: ["box", "organ", "whistle"],
  form: "ABCB",
  strains: {
    A: [
      "F: A4 - C5 - F5 -", "F: E5 - - F5 A5 -", "Gm: G5 - - - D5 -", "C7: E5 - - - C5 -",
      "Gm: Bb4 - D5 - G5 -", "C7: F5 - - E5 D5 E5", "F: F5 - C5 - A4 -", "C7: G4 - - - . .",
    ],
    B: [
      "F: A4 - C5 - F5 -", "F7: Eb5 - - F5 A5 -", "Bb: Bb5 - - - F5 -", "Bbm: Db5 - - - F5 -",
      "F: C5 - A5 - F5 -", "C7: G5 - - F5 E5 -", "F: F5 - - - - -", "F: . . . . . .",
    ],
    C: [
      "Dm: D5 - - - A5 -", "A7: G5 F5 E5 - C#5 -", "Dm: D5 - F5 - A5 -", "Dm: A5 - - - . .",
      "G7: B4 - - - G5 -", "G7: F5 E5 D5 - B4 -", "C: C5 - E5 - G5 -", "C7: Bb5 - G5 - E5 -",
    ],
  },
  easy: { bass: "1-....", chords: "..x.x.", drums: "......" },
  tight: { bass: "1-..5.", chords: "..x.x.", drums: "d.s.ss" },
};

/** @type {Piece} A galop in C, with a trio in F. */
const carts = {
  step_s: 0.2,
  leads: ["organ", "whistle", "organ", "box", "organ"],
  form: "ABCDAB",
  strains: {
    A: [
      "C: G4 C5 E5 G5 - E5 G5 .", "C: A5 G5 F#5 G5 E5 - C5 .", "G7: D5 F5 B4 D5 G5 - F5 .", "C: E5 D#5 E5 C5 G4 - . .",
      "C: G4 C5 E5 G5 - E5 G5 .", "Am: C6 B5 A5 E5 A5 - E5 .", "D7: F#5 A5 D5 F#5 C5 D5 E5 F#5", "G7: G5 . G4 . G5 - . .",
    ],
    B: [
      "C: G4 C5 E5 G5 - E5 G5 .", "C7: Bb5 A5 G5 E5 C5 - E5 .", "F: F5 A5 C6 A5 F5 - A5 .", "Fm: Ab5 G5 F5 C5 Ab4 - . .",
      "C: G4 C5 E5 G5 C6 - G5 .", "A7: A5 G5 E5 C#5 A4 - E5 .", "G7: D5 E5 F5 A5 G5 F5 D5 B4", "C: C5 . G4 . C5 - . .",
    ],
    C: [
      "F: A5 - - - G5 - F5 -", "F: C5 - - - - - F5 G5", "C7: G5 - - - F5 - E5 -", "C7: Bb4 - - - - - . .",
      "Gm: Bb5 - - - A5 - G5 -", "C7: E5 - - - C5 - D5 E5", "F: F5 - A5 - C6 - A5 -", "C7: G5 - - - . . . .",
    ],
    D: [
      "F: A5 - - - G5 - F5 -", "A7: E5 - - - C#5 - E5 -", "Dm: D5 - F5 - A5 - - -", "Bb: Bb5 - - - F5 - D5 -",
      "Am: C5 E5 A5 . C5 E5 A5 .", "D7: D5 F#5 A5 . D5 F#5 C6 .", "G: B5 . G5 . D5 . B4 .", "G7: G5 F5 E5 D5 C5 B4 A4 .",
    ],
  },
  easy: { bass: "1.5.1.5>", chords: ".x.x.x.x", drums: "d...d.s." },
  tight: { bass: "1155113>", chords: ".x.x.x.x", drums: "dsdsdsss" },
};

/** @type {Piece} A chase on tiptoe in E minor, which leaves room to think. */
const throttle = {
  step_s: 0.205,
  leads: ["whistle", "box", "organ"],
  form: "ABCB",
  strains: {
    A: [
      "Em: E5 . . G5 . . B5 Bb5", "Em: B5 . G5 . E5 . . .", "Am: A4 . . C5 . . E5 D#5", "B7: F#5 . D#5 . B4 . . .",
      "Em: E5 . . G5 . . B5 Bb5", "G: B5 . D6 . B5 . G5 .", "C: E5 G5 . E5 C5 . E5 .", "B7: D#5 - - - . . B4 .",
    ],
    B: [
      "Em: E5 . . G5 . . B5 Bb5", "E7: B5 . G#5 . E5 . D5 .", "Am: C5 . . E5 . . A5 G#5", "Am: A5 . E5 . C5 . . .",
      "Em: B4 E5 G5 . B5 . G5 .", "C: G5 . E5 . C5 . E5 .", "B7: F#5 G5 A5 F#5 D#5 . B4 .", "Em: E5 . B4 . E5 . . .",
    ],
    C: [
      "C: G5 - - E5 - - C5 -", "D: A5 - - F#5 - - D5 -", "G: B5 - - G5 D5 . G5 .", "Em: E5 - - - . . . .",
      "Am: A5 - - E5 - - C5 -", "F: A5 - - F5 - - C5 -", "B7: B4 . D#5 . F#5 . A5 .", "B7: B5 A5 G5 F#5 . . . .",
    ],
  },
  easy: { bass: "1..5..8>", chords: "..x...x.", drums: "t.k.t.kk" },
  tight: { bass: "1151158>", chords: ".x.x.x.x", drums: "dtstdtss" },
};

/** @type {Piece} A clockwork lullaby in D minor. */
const paradox = {
  step_s: 0.29,
  leads: ["box", "whistle", "box"],
  form: "ABCB",
  strains: {
    A: [
      "Dm: A5 - - F5 - E5", "Dm: D5 - - - - A4", "G: B4 - D5 G5 - B5", "Dm: A5 - - - - .",
      "Bb: Bb5 - - F5 - D5", "F: C5 - F5 A5 - -", "Gm: G5 - Bb5 A5 - G5", "A7: E5 - - - . .",
    ],
    B: [
      "Dm: A5 - - F5 - E5", "Dm: D5 - F5 A5 - D6", "C: C6 - - G5 - E5", "F: A5 - - - - .",
      "Gm: Bb5 - G5 D5 - G5", "Dm: F5 - E5 D5 - A4", "A7: C#5 - E5 G5 F5 E5", "Dm: D5 - - - . .",
    ],
    C: [
      "Bb: D5 F5 Bb5 D6 - -", "Gb: Db6 - Bb5 Gb5 - -", "Bb: D5 F5 Bb5 D6 - -", "D: D6 - A5 F#5 - -",
      "Gm: G5 - - Bb5 - D6", "Eb: Eb6 - Bb5 G5 - -", "A: E5 - A5 C#6 - -", "A7: A5 G5 F5 E5 D5 C#5",
    ],
  },
  easy: { bass: "1--...", chords: "135853", drums: "t..k.." },
  tight: { bass: "1.15.>", chords: "x-3x-5", drums: "dtkdts" },
};

/** @type {Piece} A strolling rag in G. */
const doodle = {
  step_s: 0.25,
  swing: 0.3,
  leads: ["whistle", "box", "organ"],
  form: "ABCB",
  strains: {
    A: [
      "G: B4 D5 E5 G5 - E5 D5 .", "G: . . A#4 B4 D5 - . .", "E7: G#4 B4 D5 E5 - D5 B4 .", "E7: . . G5 G#5 E5 - . .",
      "A7: C#5 E5 G5 A5 - G5 E5 .", "D7: F#5 - A5 F#5 D5 - C5 -", "G: B4 - G5 - D5 - B4 .", "D7: A4 - - - . . . .",
    ],
    B: [
      "G: B4 D5 E5 G5 - E5 D5 .", "G7: . . A#5 B5 F5 - D5 .", "C: E5 G5 A5 C6 - A5 G5 .", "Cm: . . G5 Eb5 C5 - . .",
      "G: D5 G5 B5 G5 D5 - E5 -", "A7: C#5 - E5 G5 - E5 C#5 .", "D7: D5 E5 F#5 A5 - F#5 D5 .", "G: G5 - D5 . G4 . . .",
    ],
    C: [
      "B7: F#5 - - D#5 B4 - . .", "B7: . A5 . A5 F#5 - D#5 -", "Em: G5 - - E5 B4 - . .", "Em: . B5 . B5 G5 - E5 -",
      "A7: E5 - - C#5 A4 - . .", "A7: . G5 . G5 E5 - C#5 -", "D: D5 . F#5 . A5 . D6 .", "D7: C6 A5 F#5 D5 C5 A4 . .",
    ],
  },
  easy: { bass: "1...5..>", chords: "..x...x.", drums: "..t...tk" },
  tight: { bass: "1.3.5.8>", chords: "..xx..x.", drums: "d.std.ss" },
};

/** @type {Record<string, Piece>} By game. A game that has none gets the lobby's. */
export const PIECES = { lobby, carts, throttle, paradox, doodle };
