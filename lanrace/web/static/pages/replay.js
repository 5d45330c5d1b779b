// A past game, on its own board.

import { boardView } from "../boards.js";
import { fitted } from "../commentary.js";
import { h, seatName } from "../kit.js";
import { thenRedraw } from "../redraw.js";
import { _ } from "../words.js";
import { notices } from "./notices.js";
import { button, iconButton, message } from "./parts.js";
import { section } from "./sections.js";
import { commentary } from "./tv-game.js";

/** @import { App } from "../../types/app" */
/** @import { Replay } from "../replay.js" */
/** @import { Lesson, MomentReply } from "../../types/messages" */

const WATCHER = "watcher";

/**
 * @param {App} app
 * @param {Replay} replay
 */
export function replayPage(app, replay) {
  const { shown, trouble } = replay;
  const close = () => app.back();
  if (trouble || !shown || !app.drawing) {
    return message(_("Replay"), trouble || [h("span.spinner"), " ", _("Checking the record…")], button(_("Back"), close));
  }
  const { playing, lines, hands, result, lesson } = shown;
  const view = boardView(app, playing);
  const held = hands.map((cards, seat) => cards.length > 0 && h("li", seatName(view, seat), " ", h("span.dim", cards.join(" · "))));
  const top = h("header.top", h("h1", h("bdi", _("Replay: {title}", { title: playing.scene.title }))), h("nav", iconButton("close", _("Close the replay"), close)));
  const board = h("div.board", { class: playing.game, key: `replay ${playing.game}` }, app.drawing.draw(view));
  const toEnding = result && button(_("How it ended"), () => app.open("ending"), "primary");
  if (app.tv) {
    // It looks like the game itself while it runs, and shows the hands to those who stop to study them.
    const studied = !replay.running && held.some(Boolean) && h("section.words", { tabindex: 0 }, h("ul.held", held));
    return h("main.tv-game.replay", top, controls(replay, shown), board, h("footer", commentary(fitted(lines)), toEnding), studied);
  }
  return h(
    "main.game.replay",
    top,
    h(
      "section.words",
      { tabindex: 0 },
      lesson && lessonWords(lesson),
      notices(app),
      toEnding,
      !lesson && [h("ul.told", lines.map((line) => h("li", line))), h("ul.held", held)],
      !lesson && replay.lesson !== null && button(_("To the lesson"), () => replay.toLesson()),
    ),
    board,
    controls(replay, shown),
  );
}

/** @param {Lesson} lesson */
function lessonWords({ when, played, better, why }) {
  return h(
    "ul.compared",
    h("li.played", _("Played: {choice}", { choice: played })),
    h("li.better", _("Better: {choice}", { choice: better })),
    h("li", why),
    h("li.dim", when),
  );
}

/**
 * @param {Replay} replay
 * @param {MomentReply} shown
 */
function controls(replay, { moments, playing }) {
  /** @param {(value: string) => void} act */
  const withValue = (act) => thenRedraw((/** @type {{target: HTMLInputElement}} */ { target }) => act(target.value));
  const slider = document.querySelector(".transport input");
  if (slider instanceof HTMLInputElement) slider.value = String(replay.moment);
  const views = [[_("All hands"), WATCHER], ...playing.seats.map(({ name }, seat) => [_("As {name}", { name }), String(seat)])];
  return h(
    "div.transport",
    h("input", { type: "range", min: 0, max: moments - 1, value: replay.moment, "aria-label": _("Moment"), oninput: withValue((value) => replay.goTo(Number(value))) }),
    iconButton("back", _("Step back"), thenRedraw(() => replay.goTo(replay.moment - 1))),
    iconButton(replay.running ? "pause" : "play", replay.running ? _("Pause") : _("Play"), thenRedraw(() => replay.toggle())),
    iconButton("on", _("Step on"), thenRedraw(() => replay.goTo(replay.moment + 1))),
    h("button.icon", { type: "button", "aria-label": _("Speed {times}×", { times: replay.speed }), onclick: thenRedraw(() => replay.faster()) }, `${replay.speed}×`),
    h(
      "select",
      { "aria-label": _("Whose view"), onchange: withValue((value) => replay.seeAs(value === WATCHER ? null : Number(value))) },
      views.map(([label, value]) => h("option", { value, selected: value === String(replay.seat ?? WATCHER) }, label)),
    ),
  );
}

/** @param {App} app */
export function ending(app) {
  return app.layers.full?.replay?.shown?.ending.map((each) => section(app, each));
}

/**
 * @param {Replay} replay
 * @param {string} key
 */
export function replayKey(replay, key) {
  /** @type {Record<string, (() => void) | undefined>} */
  const acts = { space: () => replay.toggle(), left: () => replay.goTo(replay.moment - 1), right: () => replay.goTo(replay.moment + 1) };
  const act = acts[key];
  return act && thenRedraw(act);
}
