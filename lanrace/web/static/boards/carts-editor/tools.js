// What stands beside the editor's pad: what the laptop says of the draft, and the controls for a bend or the whole track.

import { saveFile } from "../../download.js";
import { h } from "../../kit.js";
import { button } from "../../pages/parts.js";
import { thenRedraw } from "../../redraw.js";
import { _, _p } from "../../words.js";
import { clamp } from "../carts/course.js";

/** @import { App } from "../../../types/app" */
/** @import { TrackDraft } from "../../../types/messages" */
/** @import { Edit } from "../../track-editor.js" */

const LENGTH_STEP = 5;

/**
 * @param {App} app
 * @param {(draft: TrackDraft) => Edit} edit
 */
const changing = (app, edit) => thenRedraw(() => app.editor.change(edit));

/** @param {App} app */
export function tools(app) {
  const { draft, sketching, unfit, bend } = app.editor;
  const trouble = h("p.unfit", { role: "alert" }, unfit?.why);
  if (sketching || !draft) return [trouble, !unfit && h("p", _("Draw one loop with your finger, and finish where you began."))];
  if (bend !== null) return [trouble, bendTools(app, draft, bend), notes(draft)];
  return [trouble, findings(app), notes(draft), h("p.dim", _("Drag a bend, or tap it to change it. Tap the road to add one.")), trackTools(app, draft)];
}

/** @param {TrackDraft} draft */
const notes = ({ notes }) => h("ul.notes", notes.map((note) => h("li", note)));

/** @param {App} app */
function findings({ editor: { shelved, trial, untried, draft } }) {
  const lines = [...(trial?.lines ?? [])];
  if (shelved) lines.unshift(_("{track} is on the shelf.", { track: draft?.name ?? "" }));
  if (shelved === "") lines.unshift(_("It stays only if the organiser, or the person at this laptop, keeps it."));
  return h("ul.findings", { role: "status", "aria-busy": String(untried) }, lines.map((line) => h("li", line)));
}

/**
 * @param {App} app
 * @param {TrackDraft} draft
 * @param {number} bend
 */
function bendTools(app, draft, bend) {
  const { editor } = app;
  const { limit, space, name } = draft.circuit.bends[bend];
  /** A bend that passes another changes its number, so each press finds it afresh. @param {TrackDraft} now */
  const chosen = (now) => ({ number: editor.bend ?? bend, ...now.circuit.bends[editor.bend ?? bend] });
  return [
    stepper(app, _("Limit"), limit, (by, now) => ({ edit: "limit", bend: chosen(now).number, limit: clamp(chosen(now).limit + by, ...now.limits) })),
    stepper(app, _p("on a track", "Space"), space, (by, now) => ({ edit: "move", bend: chosen(now).number, at: chosen(now).space + by })),
    nameField(app, _("Name of the bend"), name, (name) => ({ edit: "name-bend", bend, name })),
  ];
}

/**
 * @param {App} app
 * @param {TrackDraft} draft
 */
function trackTools(app, draft) {
  const { circuit, backdrops, name, text } = draft;
  const sceneries = backdrops.map(({ scenery, title, ground, patches }) =>
    h(
      "button.button",
      { type: "button", key: scenery, "aria-pressed": String(scenery === circuit.scenery), onclick: changing(app, () => ({ edit: "scenery", scenery })) },
      h("i", { style: { "--ground": ground, "--patches": patches } }),
      title,
    ),
  );
  return [
    nameField(app, _("Name of the track"), name, (name) => ({ edit: "name", name })),
    stepper(app, _("Laps"), circuit.laps, (by, now) => ({ edit: "laps", laps: clamp(now.circuit.laps + by, ...now.laps) })),
    stepper(app, _("Spaces a lap"), circuit.points.length, (by, now) => ({
      edit: "length",
      length: clamp(now.circuit.points.length + by * LENGTH_STEP, ...now.lengths),
    })),
    h("div.sceneries", { role: "group", "aria-label": _("Scenery") }, h("b", _("Scenery")), sceneries),
    h(
      "div.ways",
      button(_("Add a bend"), changing(app, () => ({ edit: "add", at: null }))),
      button(_("Reverse the direction"), changing(app, () => ({ edit: "reverse" }))),
      button(_("Download the file"), () => saveFile([text], `${name}.toml`)),
    ),
  ];
}

/** @param {App} app */
export function mainButtons(app) {
  const { editor, screen } = app;
  const { bend, shelved } = editor;
  if (editor.sketching || !editor.draft) return null;
  if (bend !== null) {
    const remove = () => {
      editor.change(() => ({ edit: "remove", bend }));
      editor.bend = null;
    };
    return h("footer.ways", button(_("Remove the bend"), thenRedraw(remove)), button(_("Done"), thenRedraw(() => (editor.bend = null)), "primary"));
  }
  const race = () => {
    app.send({ do: "track", track: shelved ?? "" });
    app.closeDownTo(0);
  };
  const save = thenRedraw(() => editor.save());
  const onward = shelved && screen?.can_change_plan && screen.can_draw_track ? button(_("Race here"), race, "primary") : button(_("Done"), () => app.back(), "primary");
  return h(
    "footer.ways",
    button(_("Redraw"), thenRedraw(() => editor.setSketching(true))),
    button(_p("a track, by bots", "Test"), thenRedraw(() => editor.test())),
    shelved === null ? button(screen?.can_mend_league ? _("Save") : _p("a track, to the organiser", "Offer"), save, "primary") : onward,
  );
}

/**
 * @param {App} app
 * @param {string} label
 * @param {number} value
 * @param {(by: number, draft: TrackDraft) => Edit} edit
 */
function stepper(app, label, value, edit) {
  /** @param {number} by @param {string} words @param {string} sign */
  const step = (by, words, sign) => h("button.button", { type: "button", "aria-label": words, onclick: changing(app, (draft) => edit(by, draft)) }, sign);
  const steps = [step(-1, _("{setting}: less", { setting: label }), "−"), h("output", value), step(1, _("{setting}: more", { setting: label }), "+")];
  return h("div.stepper", { key: label }, h("b", label), h("span", steps));
}

/**
 * @param {App} app
 * @param {string} label
 * @param {string} value
 * @param {(name: string) => Edit} edit
 */
function nameField(app, label, value, edit) {
  const { edition, bend, draft } = app.editor;
  /** @param {{target: HTMLInputElement}} event */
  const oninput = ({ target: { value } }) => app.editor.change(() => edit(value));
  /** @param {KeyboardEvent & {target: HTMLInputElement}} event */
  const onkeydown = ({ key, target }) => key === "Enter" && target.blur();
  const field = { key: `${edition} ${bend}`, value, maxlength: draft?.most_name_chars, autocomplete: "off", enterkeyhint: "done", oninput, onkeydown };
  return h("label.field", label, h("input", field));
}
