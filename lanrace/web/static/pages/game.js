// The frame round every game's board.

import { boardView } from "../boards.js";
import { HURRY_MS } from "../clocks.js";
import { h, keyHint, pressing } from "../kit.js";
import { _ } from "../words.js";
import { log, reactions } from "./chat.js";
import { notices } from "./notices.js";
import { actionButton, button, header } from "./parts.js";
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
    h("div.board", { class: playing.game, key: playing.game }, !hidden && ((!app.board.placesPad && view.pad()) || app.board.draw(view))),
    h("div.actions", bar(app, playing, view)),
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
    seconds < 100 ? seconds : _("{minutes}m", { minutes: Math.ceil(seconds / 60) }),
  );
}

function words(app, { scene, awaited }) {
  const refusal = app.refusal.text;
  const leftMs = app.awaited.leftMs();
  const coach = (!hasKeys() && scene.coach_touch) || scene.coach;
  const preview = scene.preview.length > 0 && h("ul.preview", scene.preview.map((line) => h("li", line)));
  return h(
    "section.words",
    { tabindex: 0, class: { noticed: app.shownNotices.length + app.screen.questions.length > 0 || awaited } },
    awaited && h("p.awaited", { role: "timer" }, leftMs === null ? awaited : _("{awaited} in {seconds} s.", { awaited, seconds: Math.ceil(leftMs / 1000) })),
    h("p.prompt", { "aria-live": "polite" }, scene.prompt),
    refusal && h("p.refusal", { role: "alert", key: refusal }, refusal),
    !app.screen.playing.pause && notices(app),
    preview,
    coach && h("p.coach", { key: coach }, coach),
    log(app.screen.log, LOG_LINES),
  );
}

function bar(app, playing, view) {
  if (playing.resting) return button(_("Take over"), () => app.press(""), "primary");
  const actions = playing.scene.actions.filter(inBar);
  return [
    app.inputs.field(playing.scene.prompt, view.press),
    actions.map((action) =>
      h(
        "button.button",
        { key: action.id, class: { primary: action.primary, risky: action.risky }, ...pressing(view, action.id) },
        h("span", action.label, " ", keyHint(action)),
        action.cost && h("small", action.cost),
      ),
    ),
    playing.can_skip && button(_("Skip to the result"), () => app.send({ do: "skip" })),
    !playing.pause && waysOn(app),
    playing.seat === null && !playing.can_retake && !playing.can_end && h("p.dim", playing.left_out || _("You are watching this game.")),
    (playing.seat === null || playing.scene.finished) && reactions(app),
  ];
}

const waysOn = (app) => app.layers.atHand("ways-on")?.actions?.map((action) => actionButton(app, action));

function pause(app, playing) {
  return h(
    "div.pause.veil",
    h(
      "div.panel",
      { role: "status" },
      h("h2", _("Paused")),
      h("p", playing.pause),
      notices(app),
      h("div.choices", waysOn(app)),
    ),
  );
}
