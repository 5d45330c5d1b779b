// The frame round every game's board.

import { boardView } from "../boards.js";
import { h, keyHint, pressing } from "../kit.js";
import { _ } from "../words.js";
import { log, reactions } from "./chat.js";
import { controls, described, inWords } from "./large-print.js";
import { notices } from "./notices.js";
import { actionButton, awaitedWords, button, header, iconPicture, paused, timer } from "./parts.js";
import { hasKeys } from "./topics.js";

const LOG_LINES = 14;
const LARGE_LOG_LINES = 4;

const inBar = (action) => action.place === "bar";
/** Games that have shown a button keep the room for one, so that their boards do not jump. */
const withButtons = new Set();
const withRaces = new Set();
/** Large print goes back to its top for each new question. */
let scrolledFor = null;

export function game(app) {
  const { playing } = app.screen;
  const view = boardView(app);
  if (playing.scene.actions.some(inBar)) withButtons.add(playing.game);
  if (playing.race !== null) withRaces.add(playing.game);
  const hidden = playing.pause && playing.race !== null;
  const description = described(app, view);
  if (app.sight.hidesBoard) return inLargePrint(app, playing, view, description);
  return h(
    "main.game",
    { class: { racing: withRaces.has(playing.game), coached: playing.scene.coach, buttons: withButtons.has(playing.game), yours: app.yourTurn }, "data-game": playing.game },
    h("button.button.skip", { type: "button", onclick: () => app.sight.toggleLargePrint() }, _("Large print")),
    header(app, title(app, playing), timer(app.countdown)),
    words(app, playing, [preview(playing.scene), coach(playing.scene), log(app.screen.log, LOG_LINES)]),
    h("div.spoken", description.brief?.join(" ")),
    h("div.board", { class: playing.game, key: playing.game }, !hidden && ((!app.board.placesPad && view.pad()) || app.board.draw(view))),
    h("div.actions", bar(app, playing, view)),
    h("div.spoken", inWords(description.passages)),
    news(app.screen.log),
    playing.pause && pause(app, playing),
  );
}

/** What changes with a tap comes after the controls, so that they stay under the finger. */
function inLargePrint(app, playing, view, description) {
  if (app.yourTurn && playing.question !== scrolledFor) scrollTo(0, 0);
  scrolledFor = playing.question;
  const brief = h("p.brief", description.brief?.join(" "));
  return h(
    "main.large-print",
    { class: { yours: app.yourTurn } },
    header(app, title(app, playing), timer(app.countdown)),
    words(app, playing, [brief]),
    controls(view, description),
    preview(playing.scene),
    h("div.actions", bar(app, playing, view)),
    coach(playing.scene),
    inWords(description.passages),
    log(app.screen.log, LARGE_LOG_LINES),
    button(_("Show the board"), () => app.sight.toggleLargePrint()),
    news(app.screen.log),
    playing.pause && pause(app, playing),
  );
}

/** The title bears the tick of fair play, so that the tick takes no room of its own. */
function title(app, { scene, fouls }) {
  const state = fouls.length > 0 ? "foul" : "fair";
  const meaning = h("span.spoken", fouls.length > 0 ? _("Someone cheated") : _("Fair play"));
  return h("button.fair-play", { type: "button", "data-state": state, onclick: () => app.open("fair-play") }, iconPicture(state), meaning, " ", h("bdi", scene.title));
}

/** For a screen reader, which reads each line as it is added. Notices are read out already. */
function news(lines) {
  const told = lines.filter(({ text, kind, notice }) => text && kind === "game" && !notice).slice(-LOG_LINES);
  return h("div.news.spoken", { role: "log", "aria-label": _("What happened") }, told.map(({ number, text }) => h("p", { key: number }, text)));
}

function words(app, { scene, awaited, fouls }, more) {
  const refusal = app.refusal.text;
  const isNoticed = (text) => app.shownNotices.some((notice) => notice.text === text);
  return h(
    "section.words",
    { tabindex: 0, class: { noticed: app.shownNotices.length + app.screen.questions.length > 0 || awaited } },
    awaited && h("p.awaited", { role: "timer" }, awaitedWords(app, awaited)),
    h("p.prompt", { "aria-live": "polite", "aria-atomic": "true", tabindex: -1 }, scene.prompt),
    refusal && h("p.refusal", { role: "alert", key: refusal }, refusal),
    !app.screen.playing.pause && notices(app),
    fouls.map((text) => !isNoticed(text) && h("p.foul", text)),
    more,
  );
}

/** It is there even when empty, since a screen reader announces only what changes in a region that it knows. */
const preview = (scene) => h("div.preview", { "aria-live": "polite", "aria-atomic": "true" }, scene.preview.join(" "));

function coach(scene) {
  const text = (!hasKeys() && scene.coach_touch) || scene.coach;
  return text && h("p.coach", { key: text }, text);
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
  return paused(playing.pause, notices(app), h("div.choices", waysOn(app)));
}
