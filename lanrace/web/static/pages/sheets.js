// What slides over the table: a page from the laptop, a question, the rules, the log or the invitation.

import { agree } from "../actions.js";
import { h } from "../dom.js";
import { keyOf } from "../layers.js";
import { _ } from "../words.js";
import { chatBox, log } from "./chat.js";
import { invitation } from "./invitation.js";
import { languagePicker } from "./language.js";
import { notices } from "./notices.js";
import { actionButton, button, iconButton, submitting } from "./parts.js";
import { ending } from "./replay.js";
import { section } from "./sections.js";
import { soundSettings } from "./sound-settings.js";
import { briefingWait } from "./table.js";
import { hasKeys, topic } from "./topics.js";

/** @import { App } from "../../types/app" */
/** @import { Layer } from "../layers.js" */
/** @import { PageAction, Screen } from "../../types/messages" */

/**
 * @param {App} app
 * @param {Screen} screen
 * @param {Layer} layer
 */
export function sheet(app, screen, layer) {
  const [title, body] = content(app, screen, layer);
  const { shown, full } = app.layers;
  const under = full ? shown.indexOf(full) + 1 : 0;
  const close = () => app.closeDownTo(under);
  const { kind, status, actions = [] } = layer.page ?? {};
  return h(
    "div.cover.veil",
    { onclick: (/** @type {Event} */ event) => event.target === event.currentTarget && close() },
    h(
      "section.sheet",
      { role: "dialog", "aria-modal": "true", "aria-label": title, "data-sheet": layer.address[0], "data-kind": kind, key: keyOf(layer) },
      h(
        "div.top",
        shown.length > under + 1 && iconButton("previous", _("Back"), () => app.back()),
        h("h1", h("bdi", title)),
        app.yourTurn && h("span.turn", _("Your turn")),
        iconButton("close", _("Close"), close),
      ),
      notices(app, { onSheet: true }),
      h("div.body", { tabindex: 0 }, body, layer.address[0] === "menu" && [largePrintSwitch(app), soundSettings(app)]),
      (status || actions.length > 0) && h("div.foot", status && h("p.hint", status), h("div.ways", actions.map((action) => actionButton(app, action)))),
      underneath(app, screen),
    ),
  );
}

/**
 * @param {App} app
 * @param {Screen} screen
 * @param {Layer} layer
 * @returns {[string, unknown]} The title and the body.
 */
function content(app, screen, { address, page, trouble, asking }) {
  if (page) return [page.title, [page.sections?.map((each) => section(app, each)), address[0] === "menu" && languagePicker(app)]];
  if (asking) return [asking.confirm?.title ?? asking.label, question(app, asking)];
  if (address[0] === "rules") return [_("How to play"), rules(app)];
  if (address[0] === "log") return [_("What happened"), [log(screen.log), chatBox(app)]];
  if (address[0] === "invite") return [_("Invite someone"), invitation(app)];
  if (address[0] === "volumes") return [_("Volume"), soundSettings(app)];
  if (address[0] === "ending") return [_("How it ended"), ending(app)];
  return [_("This cannot be shown"), h("p.false", { role: "alert" }, trouble)];
}

/**
 * What the sheet would hide, and the person must not miss.
 * @param {App} app
 * @param {Screen} screen
 */
function underneath(app, { briefing, playing }) {
  if (app.tv) return null;
  const ready = briefing && app.page?.actions?.find(({ primary }) => primary);
  if (ready) return h("div.underneath", briefingWait(app), actionButton(app, ready));
  if (!app.board || !playing?.resting) return null;
  const takeOver = () => {
    app.press("");
    app.closeDownTo(0);
  };
  return h("div.underneath", h("p", { role: "status" }, playing.scene.prompt), button(_("Take over"), takeOver, "primary"));
}

/**
 * @param {App} app
 * @param {PageAction} action
 */
function question(app, action) {
  const { confirm, entry } = action;
  const onsubmit = submitting(({ typed }) => agree(app, action, typed?.value.trim() ?? ""));
  const field = entry && { name: "typed", value: entry.start, required: true, maxlength: entry.most_chars, autocomplete: "off", enterkeyhint: "done" };
  return h(
    "form.agreeing",
    { onsubmit },
    confirm && h("p", confirm.text),
    entry && h("label.field", entry.prompt, h("input", field)),
    h("div.pair", button(_("Cancel"), () => app.back(), entry ? "" : "primary"), h("button.button", { class: { primary: Boolean(entry) } }, confirm?.yes ?? _("Done"))),
  );
}

/** @param {App} app */
function largePrintSwitch({ sight }) {
  const props = { type: "button", "aria-pressed": String(sight.largePrint), onclick: () => sight.toggleLargePrint() };
  return h("button.button", props, _("Large print"), " ", h("small", _("Only the controls and words, with no board.")));
}

/** @param {App} app */
function rules(app) {
  const trust = _("The laptop that serves this page holds your cards, so you are trusting whoever runs it.");
  const paragraphs = [...(hasKeys() ? [_("M mutes the sound, and ? opens these rules.")] : []), trust];
  const topics = app.topics.filter(({ keyboard }) => hasKeys() || !keyboard);
  return [...topics, { heading: _("This page"), paragraphs, picture: null }].map((each) => topic(app, each));
}
