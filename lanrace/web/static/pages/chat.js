// The log, and the box that a person chats in.

import { h } from "../dom.js";
import { _ } from "../words.js";
import { button } from "./parts.js";

/** @import { App } from "../../types/app" */
/** @import { Line, Screen } from "../../types/messages" */

const TV_LINES = 8;

/**
 * The latest `most` lines. The list is built newest first and shown bottom up, so it stays scrolled to its end.
 * @param {Line[]} lines
 */
export function log(lines, most = Infinity) {
  const latest = lines.filter((line) => line.text).slice(-most);
  return h("ol.log", { tabindex: 0, "aria-label": _("Log") }, latest.reverse().map((line) => h("li", { "data-kind": line.kind, key: line.number }, line.text)));
}

/** @param {App} app */
export function chatBox(app) {
  if (app.tv || !app.screen?.can_chat) return null;
  const say = (/** @type {string} */ text) => text.trim() && app.send({ do: "say", text });
  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  const onsubmit = (event) => {
    event.preventDefault();
    say(String(new FormData(event.target).get("text")));
    event.target.reset();
  };
  const field = { name: "text", maxlength: app.welcome.max_chat_chars, autocomplete: "off", enterkeyhint: "send" };
  return [
    h("div.reactions", app.welcome.reactions.map((text) => button(text, () => say(text)))),
    h("form.say", { onsubmit }, h("input", { ...field, placeholder: _("Say something"), "aria-label": _("Say something") }), h("button.button", _("Send"))),
  ];
}

/**
 * @param {App} app
 * @param {Screen} screen
 */
export function tableTalk(app, screen) {
  const talk = screen.log.filter((line) => line.kind !== "game");
  return h("section.talk.panel", h("h2", _("Table talk")), log(talk, app.tv ? TV_LINES : Infinity), chatBox(app));
}
