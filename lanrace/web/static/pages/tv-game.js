// The frame round a board on a TV: who is awaited above it, and what just happened below.

import { boardView } from "../boards.js";
import { h, seatBadge } from "../kit.js";
import { cornerInvitation } from "./invitation.js";
import { awaitedWords, header, paused, timer } from "./parts.js";

/** @import { App } from "../../types/app" */
/** @import { Playing } from "../../types/messages" */

/** A longer text is set smaller, on two lines. */
const ONE_LINE_CHARS = 56;
const HOURGLASS = "M5 2h14v2h-1c0 4-2 6-4.5 8 2.5 2 4.5 4 4.5 8h1v2H5v-2h1c0-4 2-6 4.5-8C8 10 6 8 6 4H5zM8 4c0 1.2.3 2.2.8 3h6.4c.5-.8.8-1.8.8-3z";

/**
 * @param {App} app
 * @param {Playing} playing
 */
export function tvGame(app, playing) {
  const { game, scene, pause, race } = playing;
  const { text, alarm } = app.commentary;
  const trouble = awaitedWords(app, playing.awaited) || alarm?.text;
  return h(
    "main.tv-game",
    header(app, scene.title, [awaiting(playing), timer(app.countdown)]),
    h("div.board", { class: game, key: game }, !(pause && race !== null) && app.board?.draw(boardView(app))),
    h("footer", trouble ? h("p.trouble", { role: "alert" }, trouble) : commentary(text), cornerInvitation(app)),
    pause && paused(pause),
  );
}

/** @param {string} text */
export function commentary(text) {
  return h("p.commentary", { "aria-live": "polite", class: { long: text.length > ONE_LINE_CHARS } }, h("span", { key: text }, text));
}

/** @param {Playing} playing */
function awaiting({ seats, scene }) {
  const words = [scene.prompt, ...scene.preview].join(" ");
  const faces = seats.map(({ waiting }, seat) => waiting && h("span", { key: seat }, seatBadge(seat))).filter(Boolean);
  return h(
    "div.awaiting",
    { class: { long: words.length + 3 * faces.length > ONE_LINE_CHARS } },
    faces.length > 0 && h("span.faces", h("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, h("path", { d: HOURGLASS })), faces),
    h("p.prompt", { "aria-live": "polite" }, words),
  );
}
