// Keeps a tap that was meant for one thing from landing on what has just taken its place.

/** @import { App } from "../types/app" */

/** Longer than the gap in a double tap, and shorter than anyone takes to read a prompt. */
const UNSEEN_MS = 350;
/** A player may still be tapping at the last move when the result comes, and at a button that starts a game when another takes its place. */
const UNSEEN_LONGER_MS = 1000;
const BEFORE_START = ["result", "ballot"];
const LONGER = ["result", "start now"];
/** Sheets that one tap opens and one tap answers. */
const CHOOSING = ["cups", "tracks", "challenges", "history"];

export class TapGuard {
  constructor() {
    this.deaf = false;
    this.timer = 0;
    /** @type {string[]} */
    this.prompts = [];
    // The style sheet turns fingers away. This stops the clicks that keys make.
    addEventListener(
      "click",
      (event) => {
        if (!this.deaf || !(event.target instanceof Element) || !event.target.closest(".button, [data-action]")) return;
        event.preventDefault();
        event.stopPropagation();
      },
      { capture: true },
    );
  }

  /**
   * Call as the page is drawn.
   * @param {App} app
   */
  showing(app) {
    const prompts = promptsOf(app);
    const fresh = prompts.filter((prompt) => !this.prompts.includes(prompt));
    const underStart = prompts.includes("lobby") && this.prompts.some((prompt) => BEFORE_START.includes(prompt));
    this.prompts = prompts;
    if (fresh.length === 0) return;
    clearTimeout(this.timer);
    this.setDeaf(true);
    this.timer = setTimeout(() => this.setDeaf(false), underStart || fresh.some((prompt) => LONGER.includes(prompt)) ? UNSEEN_LONGER_MS : UNSEEN_MS);
  }

  /** @param {boolean} deaf */
  setDeaf(deaf) {
    this.deaf = deaf;
    document.documentElement.classList.toggle("unseen", deaf);
  }
}

/**
 * A name for each thing on the page that takes an answer. A race is not one: there every moment counts.
 * @param {App} app
 */
function promptsOf({ screen, board, confirming, sheet, ceremony, replay }) {
  if (!screen) return [];
  const { briefing, result, playing, questions } = screen;
  const prompts = questions.map(({ id }) => `question ${id}`);
  if (confirming) prompts.push("confirmation");
  prompts.push(`choosing ${CHOOSING.find((each) => each === sheet)} ${ceremony.showing} ${replay !== null}`);
  if (briefing) return [...prompts, briefing.can_start && !briefing.can_ready ? "start now" : `briefing ${briefing.can_ready}`];
  if (result) return [...prompts, "result"];
  if (!playing) return [...prompts, screen.lobby.cup?.ballot ? "ballot" : "lobby"];
  if (playing.pause) prompts.push("pause");
  if (board && playing.race === null && playing.question !== null) prompts.push(`choice ${playing.question}`);
  return prompts;
}
