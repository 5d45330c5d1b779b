// The lobby's shelf of games and cups, and under it a poster of the game that comes next.

import { h } from "../dom.js";
import { _ } from "../words.js";
import { boxArt } from "./emblems.js";
import { taking } from "./parts.js";
import { picture } from "./pictures.js";
import { item } from "./sections.js";

/** @import { App } from "../../types/app" */
/** @import { PageAction, Row, Section } from "../../types/messages" */

const PICTURED = ["game", "cup", "challenge", "track", "settings"];

/**
 * @param {App} app
 * @param {Section} section The lobby's `next`.
 */
export function shelf(app, section) {
  const rows = section.rows ?? [];
  const [game, cup, challenge, track, settings] = PICTURED.map((id) => rows.find((row) => row.id === id));
  const others = rows.filter(({ id = "" }) => !PICTURED.includes(id));
  const series = [cup, challenge].find((row) => row?.picture);
  const planks = [plank(app, _("Games"), game?.choices ?? []), plank(app, _("Cups"), [...(cup?.choices ?? []), challenge?.action])];
  const voting = Boolean(app.screen?.lobby.cup?.ballot);
  if (voting && app.tv) return null;
  return [
    planks.some(Boolean) && h("section.shelves", planks),
    h(
      "section.panel.poster",
      { "data-section": "next", class: { tracked: Boolean(track && section.picture) } },
      h("div.bill", picture(game?.picture ?? series?.picture), h("div", h("h2", series?.value ?? section.title), h("h3", { "data-row": "game" }, h("bdi", game?.value)), h("p", section.note || game?.note))),
      track && trackCard(app, track, section),
      (others.length > 0 || settings?.action) &&
        h(
          "ul.changed",
          others.map((row) => item(app, row)),
          settings?.action && h("li.opener", h("button.button", taking(app, settings.action), cog(), settings.label)),
        ),
    ),
  ];
}

/**
 * @param {App} app
 * @param {string} label
 * @param {(PageAction | null | undefined)[]} actions
 */
function plank(app, label, actions) {
  /** @param {PageAction} action */
  const box = (action) => h("button.box", { ...taking(app, action), key: action.label, title: action.note }, action.picture && boxArt(action.picture), h("bdi", action.label));
  const boxes = actions.flatMap((action) => (action ? [box(action)] : []));
  return boxes.length > 0 && h("div.plank", { key: label, role: "group", "aria-label": label }, boxes);
}

/**
 * @param {App} app
 * @param {Row} row
 * @param {Section} section
 */
function trackCard(app, { label, value = "", note, action }, section) {
  const name = [h("span.spoken", _("{label}: {value}", { label, value })), h("b", { "aria-hidden": "true" }, h("bdi", value))];
  const content = [picture(section.picture, app.drawing), h("span.plate", name, h("small", note))];
  return action ? h("button.track", { ...taking(app, action), "data-row": "track" }, content) : h("div.track", { "data-row": "track" }, content);
}

const cog = () => h("svg.cog", { viewBox: "0 0 24 24", "aria-hidden": "true" }, h("circle", { cx: 12, cy: 12, r: 5.5 }), h("circle.teeth", { cx: 12, cy: 12, r: 8.9 }));
