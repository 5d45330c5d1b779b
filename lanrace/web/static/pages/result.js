// The sections of a result that are told in turn, as far as staging.js has got, and the tick for its fairness.

import { badge, h } from "../kit.js";
import { podium } from "./podium.js";
import { item, section } from "./sections.js";

/** @import { App } from "../../types/app" */
/** @import { Row, Section } from "../../types/messages" */

const PODIUM_PLACES = 3;

/** @type {Record<string, ((app: App, given: Section, all: Section[]) => unknown) | undefined>} By section. */
export const RESULT_SECTIONS = { outcome, stars, places, awards, cup: standings, scores: standings, fairness, chart };

/**
 * @param {Section[]} all
 * @param {string} id
 */
const rowsOf = (all, id) => all.find((each) => each.id === id)?.rows ?? [];

/**
 * @param {App} app
 * @param {Section} given
 * @param {Section[]} all
 */
function outcome(app, { title, picture, rows = [] }, all) {
  const { staging } = app;
  const untold = staging.veilsPlace(1);
  return h(
    "section.panel",
    { key: "outcome", "data-section": "outcome", onclick: () => staging.step && staging.finish() },
    h("div.billing", h("h2", { class: { veiled: untold || (!app.tv && staging.step?.act === "award") } }, h("bdi", title)), announcement(app, all)),
    rows.length > 0 && h("ul.page-prose", { class: { veiled: untold } }, rows.map((row) => item(app, row))),
    picture?.is === "podium" && podium(picture, (place) => staging.veilsPlace(place)),
  );
}

/**
 * What has the stage now. A TV has its awards in view, so they do not take the headline's place.
 * @param {App} app
 * @param {Section[]} all
 */
function announcement({ staging: { step }, tv }, all) {
  const props = { key: JSON.stringify(step), "aria-hidden": "true" };
  if (step?.act === "drumroll") return h("p.announced.drumroll", props, h("i"), h("i"), h("i"));
  if (step?.act === "place") {
    const level = rowsOf(all, "places").filter(({ place }) => place === step.place);
    return h("p.announced", props, h("b.numeral", step.place), level.map(badge), level.length === 1 && h("bdi", level[0].label));
  }
  const award = step?.act === "award" && !tv && rowsOf(all, "awards")[step.index];
  return award && h("p.announced", props, badge(award), h("span", h("bdi", award.value), h("small", award.label)));
}

/**
 * @param {App} app
 * @param {Section} given
 */
function stars(app, given) {
  return section(app, given, () => ({ veiled: app.staging.veilsPlace(1) }));
}

/**
 * A check that went well needs no word. A TV does not list again those whom its podium shows.
 * @param {App} app
 * @param {Section} given
 * @param {Section[]} all
 */
function places(app, given, all) {
  const hasPodium = all.some(({ picture }) => picture?.is === "podium");
  const rows = (given.rows ?? [])
    .map((row) => (row.tone === "good" ? { ...row, value: "" } : row))
    .filter(({ place, tone }) => !(app.tv && hasPodium && (place ?? 1) <= PODIUM_PLACES && tone !== "bad"));
  return rows.length > 0 && section(app, { ...given, rows }, (row) => ({ veiled: app.staging.veilsPlace(row.place) }));
}

/**
 * @param {App} app
 * @param {Section} given
 */
function awards(app, given) {
  const drawn = section(app, given, (_row, index) => ({ veiled: app.staging.veilsAward(index) }));
  return app.tv ? drawn : h("div.honours", { class: { veiled: app.staging.veilsAward(0) } }, drawn);
}

/**
 * On a TV it shares a column with the standings, and gives way when they are long.
 * @param {App} app
 * @param {Section} given
 * @param {Section[]} all
 */
function chart(app, given, all) {
  const crowded = rowsOf(all, "cup").length + rowsOf(all, "scores").length > 6 || rowsOf(all, "ballot").length > 0;
  return !(app.tv && crowded) && h("div.story", { class: { veiled: app.staging.veilsPlace(1) } }, section(app, given));
}

/**
 * They stay as they were until all else is told, and then show what each person gained.
 * @param {App} app
 * @param {Section} given
 */
function standings(app, given) {
  const { before, step } = app.staging;
  if (!before) return section(app, given);
  const rows = given.rows ?? [];
  const order = [...before.keys()];
  /** @param {Row} row */
  const gained = (row) => Number(row.cells?.[row.cells.length - 1]) - (before.get(row.label)?.points ?? 0);
  if (!step) return section(app, { ...given, rows: rows.map((row) => (gained(row) > 0 ? { ...row, value: `+${gained(row)}` } : row)) });
  /** @param {Row} row */
  const asItWas = (row) => ({
    ...row,
    place: row.place && before.get(row.label)?.place,
    cells: [...(row.cells ?? []).slice(0, -1).map(() => ""), String(before.get(row.label)?.points ?? 0)],
    value: step.act === "standings" && gained(row) > 0 ? `+${gained(row)}` : "",
  });
  /** @param {Row} row */
  const rank = (row) => (before.has(row.label) ? order.indexOf(row.label) : order.length);
  // Newcomers go by name, and a finished cup keeps its title, or the winner would be given away.
  const earlier = rows.map(asItWas).sort((a, b) => rank(a) - rank(b) || a.label.localeCompare(b.label));
  const cup = app.screen?.lobby.cup;
  return section(app, { ...given, title: given.id === "cup" && cup?.over ? cup.title : given.title, rows: earlier });
}

/**
 * One line that opens, unless something is wrong.
 * @param {App} app
 * @param {Section} given
 */
function fairness(app, { rows: [verdict, ...details] = [], note }) {
  const wrong = [verdict, ...details].some(({ tone }) => tone === "warn" || tone === "bad");
  const shown = app.tv && wrong ? details.filter(({ tone }) => tone) : details;
  return h(
    "details.verdict",
    { key: `fairness ${wrong}`, "data-section": "fairness", "data-tone": verdict.tone, open: wrong },
    h("summary", verdict.label),
    h("ul.page-prose", shown.map((row) => item(app, row))),
    note && shown === details && h("p.hint", note),
  );
}
