// The pages that fill the screen: the lobby, the briefing, the result and the podium.
// Their sections come from the laptop. The browser adds the chat, the QR code and the worked example.

import { h } from "../dom.js";
import { recall } from "../memory.js";
import { _ } from "../words.js";
import { tableTalk } from "./chat.js";
import { invitation } from "./invitation.js";
import { notices } from "./notices.js";
import { actionButton, header } from "./parts.js";
import { RESULT_SECTIONS } from "./result.js";
import { section } from "./sections.js";
import { shelf } from "./shelf.js";
import { topic } from "./topics.js";

/** @import { App } from "../../types/app" */
/** @import { Page, Screen, Section } from "../../types/messages" */

/** @typedef {Record<string, string[][] | undefined>} Layouts Each page's columns, by the ids of their sections. Any other section goes by its `side`. */

/** @type {Layouts} */
const LAYOUTS = {
  lobby: [["warnings", "ballot", "next", "goals", "unfinished", "cup"], ["people", "offers", "removed", "colours", "more"], ["scores", "talk"]],
  briefing: [["rules", "example"], []],
  result: [["outcome", "stars", "ballot", "places", "awards", "cup", "scores"], ["chart", "review", "lesson", "fairness", "more", "talk"]],
  podium: [["ceremony"], ["awards", "cup"]],
};
/** @type {Layouts} */
const TV_LAYOUTS = {
  lobby: [["invitation", "warnings"], ["ballot", "next", "goals", "unfinished"], ["cup", "scores", "leaders"], ["people"]],
  briefing: [["rules", "terms"], ["example"], ["ready"]],
  result: [["outcome", "stars", "places", "awards"], ["ballot", "cup", "scores", "chart", "fairness", "more"]],
  podium: [["ceremony", "awards"], ["cup"]],
};

/**
 * @param {App} app
 * @param {Screen} screen
 * @param {Page} page
 */
export function tablePage(app, screen, page) {
  const { kind, title, status, actions = [] } = page;
  const filled = columns(app, screen, page).filter(({ parts }) => parts.flat(Infinity).some(Boolean));
  return h(
    "main.page",
    { class: kind === "podium" ? "ceremony" : kind, key: kind },
    header(app, title),
    notices(app),
    h("div.columns", { tabindex: 0 }, filled.map(({ holds, parts }) => h("div.column", { "data-holds": holds }, parts))),
    (status || actions.length > 0) &&
      h(
        "footer",
        kind === "briefing" ? briefingWait(app) : status && h("p", h("span", status)),
        actions.length > 0 && h("div.pair", actions.map((action) => actionButton(app, action))),
      ),
  );
}

/**
 * @param {App} app
 * @param {Screen} screen
 * @param {Page} page
 * @returns {{holds: string, parts: unknown[]}[]} Each is known by the first section that it may hold.
 */
function columns(app, screen, { kind, sections = [] }) {
  const layout = (app.tv ? TV_LAYOUTS : LAYOUTS)[kind] ?? [[]];
  const example = kind === "briefing" && app.topics.find(({ picture }) => picture !== null);
  const scored = sections.some(({ id }) => id === "cup" || id === "scores");
  /** @type {Record<string, () => unknown>} */
  const own = {
    talk: () => !screen.closed && !app.tv && tableTalk(app, screen),
    invitation: () => invitation(app),
    example: () => example && h("div.lesson.panel", topic(app, example)),
    leaders: () => !scored && app.layers.atHand("leaders")?.sections?.map((each) => section(app, each)),
  };
  /** @param {Section} given */
  const draw = (given) => {
    const special = kind === "result" ? RESULT_SECTIONS[given.id] : given.id === "next" && shelf;
    return special ? special(app, given, sections) : section(app, given);
  };
  /** @param {(given: Section) => boolean} wanted */
  const drawn = (wanted) => sections.filter(wanted).map(draw);
  const placed = layout.flat();
  const filled = layout.map((ids, column) => ({
    holds: ids[0],
    parts: [
      ...ids.flatMap((id) => own[id]?.() ?? drawn((each) => each.id === id)),
      ...drawn(({ id, side = 0 }) => !placed.includes(id) && Math.min(side, layout.length - 1) === column),
    ],
  }));
  // Someone who has played this game sees the terms first, and anyone else the rules.
  return kind === "briefing" && !app.tv && recall(`played ${app.game}`) ? filled.reverse() : filled;
}

/** @param {App} app */
export function briefingWait(app) {
  const leftMs = app.countdown.leftMs();
  const left = leftMs !== null && [" ", h("b", _("{seconds}\u00a0s left.", { seconds: Math.ceil(leftMs / 1000) }))];
  return h("p.dim", { role: "timer" }, h("span", app.page?.status, left));
}
