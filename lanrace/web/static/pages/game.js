// The frame round every game's board.

import { boardView } from "../boards.js";
import { HURRY_MS } from "../clocks.js";
import { h, keyHint, pressing } from "../kit.js";
import { invitation } from "./invitation.js";
import { endGame } from "./menu.js";
import { notices } from "./notices.js";
import { button, header, log } from "./parts.js";
import { hasKeys } from "./topics.js";

const LOG_LINES = 14;

const inBar = (action) => action.place === "bar";
/** Games that have shown a button keep the room for one, so that their boards do not jump. */
const withButtons = new Set();
const withRaces = new Set();

export function game(app) {
  const { playing } = app.screen;
  const view = boardView(app);
  if (playing.scene.actions.some(inBar)) withButtons.add(playing.game);
  if (playing.race !== null) withRaces.add(playing.game);
  const hidden = playing.pause && playing.race !== null;
  return h(
    "main.game",
    { class: { racing: withRaces.has(playing.game), buttons: withButtons.has(playing.game), yours: app.yourTurn } },
    header(app, playing.scene.title, timer(app.countdown)),
    words(app, playing),
    h("div.board", { class: playing.game, key: playing.game }, !hidden && app.board.draw(view)),
    app.tv ? invitation(app) : h("div.actions", bar(app, playing, view)),
    playing.pause && pause(app, playing),
  );
}

function timer(countdown) {
  const leftMs = countdown.leftMs();
  if (leftMs === null) return null;
  const style = { "--left": `${(100 * leftMs) / countdown.fullMs}%` };
  const seconds = Math.ceil(leftMs / 1000);
  return h(
    "span.timer",
    { class: { hurry: leftMs < HURRY_MS }, style, role: "timer" },
    seconds < 100 ? seconds : `${Math.ceil(seconds / 60)}m`,
  );
}

function words(app, { scene, awaited }) {
  const refusal = app.refusal.text;
  const coach = (!hasKeys() && scene.coach_touch) || scene.coach;
  const preview = scene.preview.length > 0 && h("ul.preview", scene.preview.map((line) => h("li", line)));
  return h(
    "section.words",
    { tabindex: 0, class: { noticed: app.shownNotices.length + app.screen.questions.length > 0 || awaited } },
    awaited && h("p.awaited", { role: "timer" }, awaited, app.awaited.leftMs() !== null && ` in\u00a0${Math.ceil(app.awaited.leftMs() / 1000)}\u00a0s`),
    h("p.prompt", { "aria-live": "polite" }, scene.prompt),
    refusal && h("p.refusal", { role: "alert", key: refusal }, refusal),
    !app.screen.playing.pause && notices(app),
    preview,
    coach && h("p.coach", { key: coach }, coach),
    log(app.screen.log, LOG_LINES),
  );
}

function bar(app, playing, view) {
  if (playing.resting) return button("A bot is playing for you. Take over", () => app.press(""), "primary");
  const actions = playing.scene.actions.filter(inBar);
  return [
    actions.map((action) =>
      h(
        "button.button",
        { key: action.id, class: { primary: action.primary, risky: action.risky }, ...pressing(view, action.id) },
        h("span", action.label, " ", keyHint(action)),
        action.cost && h("small", action.cost),
      ),
    ),
    playing.can_skip && button("Skip to the result", () => app.send({ do: "skip" })),
    playing.can_retake && button("Ask for my seat back", () => app.send({ do: "retake" }), "primary"),
    playing.can_end && actions.length === 0 && !playing.pause && endGame(app),
    playing.seat === null && !playing.can_retake && !playing.can_end && h("p.dim", "You are watching this game."),
  ];
}

function pause(app, playing) {
  return h(
    "div.pause.veil",
    h(
      "div.panel",
      { role: "status" },
      h("h2", "Paused"),
      h("p", playing.pause),
      notices(app),
      playing.can_branch && h("p.hint", "Going on may start a branch: a new game from this position, for those still here."),
      h(
        "div.choices",
        playing.can_unpause && button("Carry on", () => app.send({ do: "pause", on: false }), "primary"),
        playing.can_branch && button("Go on without them", () => app.send({ do: "branch" })),
        playing.can_end && endGame(app),
      ),
    ),
  );
}
