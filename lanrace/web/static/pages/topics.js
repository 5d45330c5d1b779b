// The rules, topic by topic, with the picture that a game draws for its example.

import { h } from "../dom.js";

/** @import { App } from "../../types/app" */
/** @import { Topic } from "../../types/messages" */

export const hasKeys = () => matchMedia("(hover: hover) and (pointer: fine)").matches;

/**
 * @param {App} app
 * @param {Omit<Topic, "keyboard">} topic
 */
export function topic(app, { heading, paragraphs, picture }) {
  const drawn = picture && app.drawing?.example?.(picture);
  return h(
    "section.topic",
    h("h2", heading),
    drawn && h("div.example", { class: app.game, "aria-hidden": "true" }, drawn),
    paragraphs.map((text) => h("p", text)),
  );
}
