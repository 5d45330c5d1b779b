// Questions and notices. They take room of their own on every page and sheet, so they never cover a control.

import { h } from "../dom.js";
import { _ } from "../words.js";
import { button } from "./parts.js";

/** @import { App } from "../../types/app" */

/**
 * An open sheet draws them in place of the page under it.
 * @param {App} app
 * @param {{onSheet?: boolean}} [where]
 */
export function notices(app, { onSheet = false } = {}) {
  if (app.tv || onSheet !== Boolean(app.layers.sheet)) return null;
  const asked = app.screen?.questions[0];
  return h(
    "div.notices",
    { role: "status" },
    asked && question(app, asked),
    app.shownNotices.map((each) => notice(app, each)),
  );
}

/**
 * @param {App} app
 * @param {import("../../types/messages").Question} question
 */
function question(app, { id, text }) {
  /** @param {boolean} yes */
  const answer = (yes) => () => app.send({ do: "answer", question: id, yes });
  return h(
    "div.question",
    { key: id },
    h("p", text),
    h("div.pair", button(_("Yes"), answer(true), "primary"), button(_("No"), answer(false))),
  );
}

/**
 * @param {App} app
 * @param {import("../notices.js").Notice} shown
 */
function notice(app, shown) {
  const onclick = () => {
    shown.act?.();
    app.notices.dismiss(shown);
  };
  return h(
    "button.notice",
    { type: "button", key: shown.text, "data-kind": shown.kind, onclick },
    h("span", shown.text),
    h("span.cross", { "aria-hidden": "true" }, shown.act ? "›" : "×"),
  );
}
