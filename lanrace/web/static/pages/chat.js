// The log, the box that a person chats in, and their remarks on a TV.

import { badge, h } from "../kit.js";
import { _ } from "../words.js";
import { button, submitting } from "./parts.js";

/** @import { App } from "../../types/app" */
/** @import { Line, Screen } from "../../types/messages" */

const SHORT_REMARK_CHARS = 20;
const LANES = 4;
const LEVELS = 3;

/**
 * The latest `most` lines. The list is built newest first and shown bottom up, so it stays scrolled to its end.
 * @param {Line[]} lines
 */
export function log(lines, most = Infinity) {
  const latest = lines.filter((line) => line.text).slice(-most);
  return h("ol.log", { tabindex: 0, "aria-label": _("Log") }, latest.reverse().map((line) => h("li", { "data-kind": line.kind, key: line.number }, line.avatar !== null && badge(line), line.text)));
}

/** @param {App} app */
export function reactions(app) {
  return app.screen?.can_chat && h("div.reactions", app.welcome.reactions.map((text) => button(text, () => app.send({ do: "say", text }))));
}

/**
 * Each starts from a spot of its own, so that a chorus can be read even when nothing moves.
 * @param {App} app
 * @param {Screen} screen
 */
export function remarks(app, { lobby }) {
  const floating = app.commentary.floating.map(({ number, text, remark, avatar, lane }) => {
    const person = lobby.people.find((each) => each.avatar === avatar);
    const style = { "--across": `${2 + 16 * (lane % LANES)}%`, "--up": `${14 + 12 * (lane % LEVELS)}%` };
    const words = person ? [h("small", h("bdi", person.name)), h("bdi", remark)] : text;
    return h("div.remark", { key: number, style, class: { long: remark.length > SHORT_REMARK_CHARS } }, badge(person ?? { avatar }), h("p", words));
  });
  return h("div.remarks", { role: "log", "aria-label": _("Table talk") }, floating);
}

/** @param {App} app */
export function chatBox(app) {
  if (app.tv || !app.screen?.can_chat) return null;
  const onsubmit = submitting((form) => {
    if (form.text.value.trim()) app.send({ do: "say", text: form.text.value });
    form.reset();
  });
  const field = { name: "text", maxlength: app.welcome.max_chat_chars, autocomplete: "off", enterkeyhint: "send" };
  return [
    reactions(app),
    h("form.say", { onsubmit }, h("input", { ...field, placeholder: _("Say something"), "aria-label": _("Say something") }), h("button.button", _("Send"))),
  ];
}

/**
 * @param {App} app
 * @param {Screen} screen
 */
export function tableTalk(app, screen) {
  const talk = screen.log.filter((line) => line.kind !== "game");
  return h("section.talk.panel", h("h2", _("Table talk")), log(talk), chatBox(app));
}
