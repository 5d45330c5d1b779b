// An effect for each kind of cue, for each `Beat.sound`, and for the page's own moments.

import { pitchOf } from "./band.js";

/** @import { Band, Voice } from "./band.js" */
/** @typedef {(band: Band, at: number, cue: Sounded) => void} Effect */
/** @typedef {{kind: string, duration_ms?: number, figures?: number[]}} Sounded A cue, or as much of one as there is. */

/**
 * Notes one after another. `-` holds the last, and `+` joins those that sound together.
 * @param {Voice} voice
 * @param {string} notes
 * @param {number} stepS
 * @returns {Effect}
 */
function tune(voice, notes, stepS, level = 0.26) {
  const steps = notes.split(" ");
  return (band, at) =>
    steps.forEach((step, index) => {
      if (step === "-" || step === ".") return;
      let length = 1;
      while (steps[index + length] === "-") length++;
      const names = step.split("+");
      const stroke = { at: at + index * stepS, seconds: (length - 0.2) * stepS, level: level / Math.sqrt(names.length) };
      for (const name of names) band[voice](pitchOf(name), stroke);
    });
}

/** @type {(...effects: Effect[]) => Effect} */
const together = (...effects) => (band, at, cue) => effects.forEach((effect) => effect(band, at, cue));

/** @type {(delayS: number, effect: Effect) => Effect} */
const after = (delayS, effect) => (band, at, cue) => effect(band, at + delayS, cue);

/** @type {(count: number, gapS: number, effect: Effect) => Effect} */
const repeated = (count, gapS, effect) => together(...Array.from({ length: count }, (_unused, n) => after(n * gapS, effect)));

/** @type {(fromHz: number, toHz: number, seconds: number, level?: number) => Effect} */
const steam = (fromHz, toHz, seconds, level = 0.6) => (band, at) => band.steam(fromHz, toHz, { at, seconds, level });

/** @type {(from: string, to: string, seconds: number, level?: number, type?: OscillatorType) => Effect} */
const slide = (from, to, seconds, level = 0.22, type = "triangle") => (band, at) =>
  band.slide(pitchOf(from), pitchOf(to), { at, seconds, level }, type);

/** @type {(note: string, level?: number) => Effect} */
const knock = (note, level = 0.45) => (band, at) => band.tick(at, level, pitchOf(note));

/** @type {Effect} */
const thump = (band, at) => band.drum(at, 0.5);

/** @type {(count: number) => Effect} */
const roll = (count) => (band, at) => {
  for (let n = 0; n < count; n++) band.snare(at + n * 0.055, 0.2 + (0.4 * n) / count);
};

/** @type {Effect} The engine puffs for as long as the cart moves. */
const chuff = (band, at, { duration_ms = 0 }) => {
  const puffs = Math.max(3, Math.min(10, Math.round(duration_ms / 110)));
  for (let n = 0; n < puffs; n++) band.steam(n % 2 ? 700 : 1100, 450, { at: at + n * 0.11, seconds: 0.1, level: n % 2 ? 0.6 : 0.9 });
};

/** @type {Effect} Three lamps and then the start, spread over the cue's time. */
const lights = (band, at, cue) => {
  const gapS = (cue.duration_ms || 1600) / 4000;
  together(repeated(3, gapS, tune("organ", "G4", 0.2)), after(3 * gapS, tune("whistle", "G5+C6+E6 - -", 0.17, 0.34)))(band, at, cue);
};

/** @type {Effect} A beat for each of the last seconds before the cards appear, and a whistle as they do. */
const countdown = (band, at, cue) => {
  const goS = (cue.figures?.[0] ?? 2000) / 1000;
  const beats = [3, 2, 1].filter((left) => left <= goS).map((left) => after(goS - left, together(tune("organ", "E4", 0.18), knock("E5"))));
  together(...beats, after(goS, tune("whistle", "E5+B5 -", 0.13, 0.32)))(band, at, cue);
};

const cymbal = steam(7000, 4000, 0.7, 0.3);
const flick = steam(2500, 5000, 0.08, 0.8);
const fanfare = together(
  tune("organ", "G4 C5 E5 G5+E5 - E5 G5+C6+E5 - - - -", 0.13, 0.3),
  tune("tuba", "C3 . . G2 - . C3 - - - -", 0.13),
  after(0.78, together(thump, cymbal, tune("box", "C6 E6 G6 C7", 0.08, 0.12))),
);
const chime = tune("box", "C5 E5 G5 C6", 0.075);
const sadTuba = together(tune("tuba", "Bb3 A3 Ab3 G3 - -", 0.3, 0.32), after(0.9, tune("organ", "G3+Bb3+D4 - -", 0.3, 0.14)));
const tada = together(tune("organ", "D5+G5 G5+B5+D6 - -", 0.13, 0.3), cymbal);
const groan = tune("tuba", "Eb3 A2 -", 0.16, 0.34);

/** @type {Record<string, Effect | undefined>} */
export const EFFECTS = {
  // A game with no cues names one of these in its beats.
  turn: tune("box", "E5 A5", 0.11, 0.3),
  reveal: together(repeated(3, 0.06, flick), after(0.18, tune("organ", "G4+C5+E5", 0.22))),
  move: chuff,
  good: chime,
  bad: groan,
  finish: together(tune("whistle", "E5+G5 . E5+G5+C6 - -", 0.11, 0.3), after(0.22, cymbal)),

  // The page's own.
  tick: knock("B5"),
  joined: tune("box", "G5 D6", 0.08),
  reaction: slide("C5", "C6", 0.08, 0.16, "sine"),
  place: together(thump, tune("tuba", "G3", 0.14)),
  drumroll: roll(16),
  award: together(tune("box", "G5 B5 D6 G6", 0.06, 0.2), steam(5000, 8000, 0.3, 0.15)),
  standings: together(repeated(6, 0.07, knock("E5", 0.3)), after(0.45, tune("box", "C6+E6", 0.2))),

  // The cart race.
  lights,
  toll: together(tune("box", "B5 F#5", 0.07, 0.16), steam(3000, 1500, 0.3, 0.4)),
  stoke: together(flick, steam(250, 900, 0.5, 1), after(0.1, repeated(3, 0.09, knock("D7", 0.12)))),
  wake: together(steam(500, 3500, 0.55), slide("G4", "G5", 0.45, 0.1, "sine")),
  overtake: tune("whistle", "A5+C#6 . A5+E6 -", 0.08, 0.28),
  "near-miss": together(slide("E6", "G6", 0.22, 0.07, "sawtooth"), after(0.3, slide("C6", "F5", 0.35, 0.2, "sine"))),
  skid: together(
    slide("A6", "C6", 0.45, 0.08, "sawtooth"),
    steam(3500, 1200, 0.5),
    after(0.45, together(thump, steam(1500, 400, 0.19, 1), tune("box", "F#5+G5 C#5 . A4+Bb4", 0.09, 0.18))),
  ),
  choke: together(tune("tuba", "G2 . F#2 . . F2 -", 0.09, 0.34), repeated(3, 0.2, steam(500, 250, 0.12, 0.9))),
  cool: steam(6000, 2500, 0.6, 0.35),
  "last-lap": repeated(5, 0.16, tune("box", "A5+F6", 0.15, 0.22)),
  win: fanfare,

  // Throttle.
  countdown,
  snatch: together(flick, thump, slide("C5", "A5", 0.07)),
  drive: together(chuff, slide("C3", "G3", 0.4, 0.07, "sawtooth")),
  "win-card": together(tune("organ", "E5 G#5 B5+E6 -", 0.09), after(0.18, tune("box", "E6 B6", 0.07, 0.14))),
  miss: together(slide("G4", "C4", 0.35, 0.2), after(0.3, tune("tuba", "F#2 -", 0.12, 0.34))),

  // Paradox.
  lay: together(flick, after(0.04, knock("G4"))),
  burn: together(steam(300, 1400, 0.45, 0.9), after(0.1, repeated(4, 0.07, knock("D7", 0.1)))),
  clear: together(tune("box", "D5 F#5 A5 D6 F#6 A6", 0.06, 0.2), after(0.3, tune("organ", "D5+F#5+A5 -", 0.2, 0.2))),
  jump: together(slide("D4", "D7", 0.6, 0.13, "sine"), slide("A3", "A6", 0.65, 0.1), steam(400, 6000, 0.7, 0.4), after(0.65, thump)),
  "turn-up": together(flick, after(0.08, tune("box", "A4+Eb5", 0.25))),
  "pile-low": together(repeated(2, 0.6, tune("box", "D4+Ab4", 0.6, 0.32)), repeated(2, 0.6, thump)),
  won: fanfare,
  lost: sadTuba,

  // Doodle.
  theme: tune("box", "G4 B4 D5 E5 G5 B5", 0.13),
  "guess-start": tune("whistle", "D5 . C#5 A5 -", 0.1),
  "draw-start": together(slide("G4", "G5", 0.2), after(0.22, tune("box", "B5 D6", 0.09))),
  "stroke-reveal": together(repeated(2, 0.2, steam(2600, 3800, 0.12, 0.7)), after(0.1, steam(3800, 2400, 0.1, 0.6))),
  "wrong-guess": together(slide("E4", "B4", 0.1), after(0.12, slide("B4", "G3", 0.3))),
  answer: together(roll(6), after(0.36, (band, at, cue) => (cue.figures?.[0] === 0 ? sadTuba : tada)(band, at, cue))),
  gallery: together(tune("whistle", "B4 D5 E5 G5 - B5 - -", 0.14), tune("tuba", "G2 . D3 . . G3 - -", 0.14)),
};
