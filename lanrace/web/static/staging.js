// Tells a result a step at a time: last place to first, the awards, and then the standings shifting.
// It only veils parts of the page. Every button works throughout, and a page that loads later sees the end.

import { calm } from "./cues.js";
import { redraw, thenRedraw } from "./redraw.js";

/** @import { Screen } from "../types/messages" */
/** @typedef {{act: "place", place: number} | {act: "drumroll" | "winner" | "standings"} | {act: "award", index: number}} Step */

const PODIUM_PLACES = 3;
const FIELD_MS = 3600;
const PLACE_MS = 900;
const DRUMROLL_MS = 1000;
const WINNER_MS = 2200;
const AWARD_MS = 2200;
const STANDINGS_MS = 700;
const SHIFT_MS = 800;

export class Staging {
  /** @param {(effect: string) => void} sound */
  constructor(sound) {
    this.sound = sound;
    /** @type {Screen | null} */
    this.screen = null;
    /** @type {Step | null} None when all is told. */
    this.step = null;
    /** @type {Map<string, {points: number, place: number}> | null} The standings as this game found them, best first. */
    this.before = null;
    this.timer = 0;
  }

  /**
   * @param {Screen} screen
   * @param {boolean} isFirst whether this is the first screen on its socket.
   */
  follow(screen, isFirst) {
    const was = isFirst ? null : this.screen;
    const { playing, result } = screen;
    const wasPlaying = Boolean(was?.playing && !was.result && was.playing.fingerprint === playing?.fingerprint);
    this.screen = screen;
    if (!playing || isFirst) this.before = null;
    if (playing && !result && !wasPlaying) this.before = standingsOf(screen);
    if (!result || isFirst || result.ok === false) this.stop();
    else if (wasPlaying && (result.won !== null || result.places.some(({ place }) => place))) this.play(this.script());
  }

  /** @returns {Generator<[Step, string, number]>} Each step with its effect and its time. Awards come late, so it looks as it goes. */
  *script() {
    const { places = [], won = null } = this.screen?.result ?? {};
    const lastFirst = [...new Set(places.flatMap(({ place }) => (place ? [place] : [])))].sort((a, b) => b - a);
    const inTheField = lastFirst.filter((place) => place > PODIUM_PLACES).length;
    for (const place of lastFirst.slice(0, -1)) {
      yield [{ act: "place", place }, "place", place > PODIUM_PLACES ? Math.min(PLACE_MS, FIELD_MS / inTheField) : PLACE_MS];
    }
    if (won !== false) yield [{ act: "drumroll" }, "drumroll", DRUMROLL_MS];
    yield [{ act: "winner" }, won === false ? "" : "win", WINNER_MS];
    for (let index = 0; index < (this.screen?.result?.awards.length ?? 0); index++) yield [{ act: "award", index }, "award", AWARD_MS];
    yield [{ act: "standings" }, "standings", STANDINGS_MS];
  }

  /** @param {Generator<[Step, string, number]>} script */
  play(script) {
    const { value, done } = script.next();
    if (done) return this.finish();
    const [step, effect, ms] = value;
    this.step = step;
    this.sound(effect);
    this.timer = setTimeout(thenRedraw(() => this.play(script)), ms);
  }

  stop() {
    clearTimeout(this.timer);
    this.step = null;
  }

  /** Goes to the end, where each row of the standings slides from its old place to its new one. */
  finish() {
    const rows = [...document.querySelectorAll(".result .figures tbody tr")];
    const tops = rows.map((row) => row.getBoundingClientRect().top);
    this.stop();
    redraw();
    rows.forEach((row, index) => {
      const drop = tops[index] - row.getBoundingClientRect().top;
      if (drop !== 0 && !calm()) row.animate({ transform: [`translateY(${drop}px)`, "none"] }, { duration: SHIFT_MS, easing: "ease-in-out" });
    });
  }

  /** @param {number | null | undefined} place None for a team, which is told with the winner. */
  veilsPlace(place) {
    const { step } = this;
    if (step?.act === "place") return (place ?? 1) < step.place;
    return step?.act === "drumroll" && (place ?? 1) === 1;
  }

  /** @param {number} index */
  veilsAward(index) {
    const { step } = this;
    return step !== null && step.act !== "standings" && !(step.act === "award" && index <= step.index);
  }
}

/** @param {Screen} screen */
function standingsOf({ lobby: { cup, scores } }) {
  const rows = cup && !cup.over ? cup.standings : scores.map((score, index) => ({ ...score, place: index + 1 }));
  return new Map(rows.map(({ name, points, place }) => [name, { points, place }]));
}
