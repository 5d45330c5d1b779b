// Draws a page's sections and rows. It knows their few kinds, and nothing of what they are about.

import { take } from "../actions.js";
import { avatar as drawAvatar } from "../avatars.js";
import { badge, colourOf, h } from "../kit.js";
import { _ } from "../words.js";
import { mark, taking } from "./parts.js";
import { picture } from "./pictures.js";

/** @import { App } from "../../types/app" */
/** @import { PageAction, Row, Section } from "../../types/messages" */
/** @typedef {(row: Row, index: number) => Record<string, boolean>} Classes More classes for each row of a list. */

/** By these a TV sets a section more tightly as it fills. */
const FEW_ROWS = 6;
const MANY_ROWS = 8;
const THRONG_ROWS = 16;
/** With more columns than this, all but the last go under each name. */
const MOST_COLUMNS = 5;
/** A button with more to say than this has a line to itself. */
const WORDY_CHARS = 48;

/**
 * @param {App} app
 * @param {Section} given
 * @param {Classes} [classesOf]
 */
export function section(app, given, classesOf = () => ({})) {
  const { id, title, kind = "list", rows = [], note } = given;
  return h(
    "section.panel",
    { key: id, "data-section": id, "data-kind": kind, class: { few: rows.length <= FEW_ROWS, many: rows.length > MANY_ROWS, throng: rows.length > THRONG_ROWS } },
    title && (kind !== "table" || rows.length === 0) && h("h2", h("bdi", title)),
    picture(given.picture),
    rows.length > 0 && KINDS[kind](app, rows, given, classesOf),
    note && h("p.hint", note),
  );
}

/** @type {Record<NonNullable<Section["kind"]>, (app: App, rows: Row[], section: Section, classesOf: Classes) => unknown>} */
const KINDS = {
  list: (app, rows, _section, classesOf) => h("ul.page-rows", rows.map((row, index) => item(app, row, classesOf(row, index)))),
  cards: (app, rows) => h("ul.page-cards", rows.map((row) => item(app, row))),
  points: (app, rows) => h("ul.page-points", rows.map((row) => item(app, row))),
  prose: (app, rows, _section, classesOf) => h("ul.page-prose", rows.map((row, index) => item(app, row, classesOf(row, index)))),
  buttons: (app, rows) => h("div.ways", rows.map((row) => rowButton(app, row))),
  swatches: (app, rows, { title }) => h("div.swatches", { role: "group", "aria-label": title }, rows.map((row) => swatch(app, row))),
  table,
};

/**
 * @param {App} app
 * @param {Row} row
 */
function rowButton(app, { id, label, value, note, action, picture: pictured }) {
  if (!action) return h("b.candidate", { key: id }, picture(pictured), label);
  const props = { ...taking(app, action), key: `${id} ${label}`, class: { primary: action.primary, wordy: label.length + (note?.length ?? 0) > WORDY_CHARS } };
  return h("button.button", props, picture(pictured), h("bdi", label), value && h("small.value", value), note && h("small", note));
}

/** @param {Row} row */
function who({ label, colour = null, avatar = null, marks = [] }) {
  return h("span.who", (colour ?? avatar) !== null && badge({ colour, avatar }), h("bdi.name", label), marks.map(mark));
}

/**
 * @param {App} app
 * @param {Row} row
 * @param {Record<string, boolean>} [classes]
 */
export function item(app, row, classes) {
  const { id, place, value, note, lines = [], tone, action, choices } = row;
  const props = { key: id, "data-row": id, "data-tone": tone, class: classes };
  if (choices) return h("li.setting", props, setting(app, row, choices));
  const content = [
    row.picture?.is === "track" && picture(row.picture, app.drawing),
    h("span.page-head", place !== undefined && h("b.place", place), who(row), value && h("bdi.value", value), row.picture?.is !== "track" && picture(row.picture)),
    note && h("small.note", note),
    lines.map((line) => h("small.line", line)),
  ];
  return h("li", props, action ? h("button.button.page-row", { ...taking(app, action), key: JSON.stringify(action.do) }, content) : h("div.page-row", content));
}

/**
 * @param {App} app
 * @param {Row} row
 * @param {PageAction[]} choices
 */
function setting(app, { label, value, note }, choices) {
  const chosen = choices.findIndex((choice) => choice.chosen);
  // The list goes back to the table's value, and moves only once the table has agreed.
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => {
    const choice = choices[Number(target.value)];
    target.value = String(chosen);
    if (choice) take(app, choice);
  };
  const options = choices.map((choice, index) => h("option", { value: index, selected: index === chosen, "data-offer": true }, choice.label));
  const select = h("select", { key: `${chosen} ${value}`, "aria-label": label, onchange }, chosen < 0 && h("option", { value: chosen, selected: true }, value), options);
  return [h("label.picker", label, select), note && h("p.hint", note)];
}

/**
 * @param {App} app
 * @param {Row} row
 */
function swatch(app, { label, value, colour, avatar = null, action }) {
  const pressing = action ? taking(app, action) : { type: "button", "aria-disabled": "true" };
  return h(
    "button.swatch",
    { ...pressing, style: { "--seat": colour === undefined ? "var(--dim)" : colourOf(colour) }, "aria-label": value ? _("{colour}, taken by {name}", { colour: label, name: value }) : label },
    h("span", { class: { taken: Boolean(value) }, "aria-hidden": "true" }, avatar !== null && drawAvatar(avatar)),
  );
}

/**
 * @param {App} app
 * @param {Row[]} rows
 * @param {Section} section
 */
function table(app, rows, { title, columns = [] }) {
  const folded = columns.length > MOST_COLUMNS ? columns.length - 1 : 0;
  const gains = rows.some(({ value }) => value !== undefined);
  const placed = rows.some(({ place }) => place !== undefined);
  /** @param {Row} row */
  const line = (row) => {
    const { label, place, cells = [], value, note, tone, action } = row;
    return h(
      "tr",
      { key: label, "data-tone": tone },
      placed && h("td.place", place),
      h("td.wide", action ? h("button.link", taking(app, action), who(row)) : who(row), note && h("small", note), folded > 0 && h("small", cells.slice(0, folded).join(" · "))),
      cells.slice(folded, -1).map((cell) => h("td.detail", cell)),
      gains && h("td.gain", value && h("span", value)),
      h("td", cells[cells.length - 1]),
    );
  };
  const heads = [
    h("th.wide", { colspan: placed ? 2 : null }, title ? h("h2", title) : h("span.spoken", _("Name"))),
    columns.slice(folded, -1).map((column) => h("th.detail", column)),
    h("th", { colspan: gains ? 2 : null }, columns[columns.length - 1]),
  ];
  return h("table.figures", h("thead", h("tr", heads)), h("tbody", rows.map(line)));
}
