// The frame round every game's board.

import { boardView } from "../boards.js";
import { HURRY_MS } from "../clocks.js";
import { h, keyHint, pressing } from "../kit.js";
import { button, header, invitation, log } from "./parts.js";

const LOG_LINES = 14;

const inBar = (action) => action.place === "bar";
/** Games that have shown a button keep the room for one, so that their boards do not jump. */
const withButtons = new Set();

export function game(app) {
  const { playing } = app.screen;
  const view = boardView(app);
  if (playing.scene.actions.some(inBar)) withButtons.add(playing.game);
  const hidden = playing.pause && playing.race !== null;
  return h(
    "main.game",
    { class: { racing: playing.race !== null, buttons: withButtons.has(playing.game) } },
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

function words(app, { scene, refusal }) {
  const preview = scene.preview.length > 0 && h("ul.preview", scene.preview.map((line) => h("li", line)));
  return h(
    "section.words",
    h("p.prompt", { "aria-live": "polite" }, scene.prompt),
    preview,
    refusal && h("p.refusal", { role: "alert", key: refusal }, refusal),
    scene.coach && h("p.coach", { key: scene.coach }, scene.coach),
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
        { key: action.id, class: { primary: action.primary }, ...pressing(view, action.id) },
        h("span", action.label, " ", keyHint(action)),
        action.cost && h("small", action.cost),
      ),
    ),
    playing.can_skip && button("Skip to the result", () => app.send({ do: "skip" })),
    playing.seat === null && h("p.dim", "You are watching this game."),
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
      playing.can_unpause && button("Carry on", () => app.send({ do: "pause", on: false }), "primary"),
      playing.can_branch && button("Go on without them", () => app.send({ do: "branch" })),
    ),
  );
}
