// The frame round every game's board.

import { take } from "../actions.js";
import { boardView } from "../boards.js";
import { HURRY_MS } from "../clocks.js";
import { h, keyHint, pressing } from "../kit.js";
import { _ } from "../words.js";
import { log } from "./chat.js";
import { invitation } from "./invitation.js";
import { notices } from "./notices.js";
import { button, header } from "./parts.js";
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
    seconds < 100 ? seconds : _("{minutes}m", { minutes: Math.ceil(seconds / 60) }),
  );
}

function words(app, { scene, awaited, resting }) {
  const refusal = app.refusal.text;
  const leftMs = app.awaited.leftMs();
  const coach = !resting && ((!hasKeys() && scene.coach_touch) || scene.coach);
  const preview = !resting && scene.preview.length > 0 && h("ul.preview", scene.preview.map((line) => h("li", line)));
  return h(
    "section.words",
    { tabindex: 0, class: { noticed: app.shownNotices.length + app.screen.questions.length > 0 || awaited } },
    awaited && h("p.awaited", { role: "timer" }, leftMs === null ? awaited : _("{awaited} in {seconds} s.", { awaited, seconds: Math.ceil(leftMs / 1000) })),
    h("p.prompt", { "aria-live": "polite" }, resting ? _("A bot is playing for you.") : scene.prompt),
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
    actions.map((action) =>
      h(
        "button.button",
        { key: action.id, class: { primary: action.primary, risky: action.risky }, ...pressing(view, action.id) },
        h("span", action.label, " ", keyHint(action)),
        action.cost && h("small", action.cost),
      ),
    ),
    playing.can_skip && button(_("Skip to the result"), () => app.send({ do: "skip" })),
    playing.can_retake && button(_("Ask for my seat back"), () => app.send({ do: "retake" }), "primary"),
    playing.can_end && actions.length === 0 && !playing.pause && endGame(app),
    playing.seat === null && !playing.can_retake && !playing.can_end && h("p.dim", _("You are watching this game.")),
  ];
}

function endGame(app) {
  const confirm = { title: _("End this game?"), text: _("The game is given up with no result, and the table goes back to the lobby."), yes: _("End it") };
  return button(_("End this game"), () => take(app, { label: _("End this game"), do: [{ do: "end" }], confirm }));
}

function pause(app, playing) {
  return h(
    "div.pause.veil",
    h(
      "div.panel",
      { role: "status" },
      h("h2", _("Paused")),
      h("p", playing.pause),
      notices(app),
      playing.can_branch && h("p.hint", _("Going on may start a branch: a new game from this position, for those still here.")),
      h(
        "div.choices",
        playing.can_unpause && button(_("Carry on"), () => app.send({ do: "pause", on: false }), "primary"),
        playing.can_branch && button(_("Go on without them"), () => app.send({ do: "branch" })),
        playing.can_end && endGame(app),
      ),
    ),
  );
}
