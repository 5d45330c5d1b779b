// The end of a cup: the podium, the awards and the final standings.

import { colourOf, h } from "../kit.js";
import { badge } from "./colours.js";
import { standings } from "./cups.js";
import { notices } from "./notices.js";
import { button, header } from "./parts.js";
import { awardList } from "./story.js";

/** @import { App } from "../../types/app" */
/** @import { CupTable, Screen, Standing } from "../../types/messages" */

const CONFETTI = 24;
const STEPS = 3;
const TROPHY = "M14 6h20v12a10 10 0 0 1-8 9.8V34h6v4h3v4H13v-4h3v-4h6v-6.2A10 10 0 0 1 14 18z";
const HANDLES = "M14 10H7v4a8 8 0 0 0 8 8M34 10h7v4a8 8 0 0 1-8 8";

export function confetti() {
  /** @param {number} n */
  const style = (n) => ({ left: `${(n * 37) % 100}%`, background: colourOf(n), "animation-delay": `${(n * 7) % 12}00ms` });
  return h("div.confetti", Array.from({ length: CONFETTI }, (_, n) => h("i", { style: style(n) })));
}

/**
 * @param {App} app
 * @param {Screen} screen
 * @param {CupTable} cup
 */
export function podiumPage(app, { result, closed }, cup) {
  const leave = () => {
    if (result && !closed) app.send({ do: "dismiss" });
    app.ceremony.end();
  };
  const stage = h(
    "section.outcome.finale.panel",
    cup.won !== false && [confetti(), trophy()],
    h("h2.headline", cup.headline),
    cup.won === null ? steps(cup.standings) : team(cup),
  );
  const awards = awardList(cup.awards.map(({ title, name, why }) => ({ title, who: h("bdi.name", name), why })));
  const table = h("section.cup.panel", h("h2", cup.progress), standings(cup));
  return h(
    "main.ceremony.page",
    header(app, cup.title),
    notices(app),
    h("div.columns", { tabindex: 0 }, h("div.column", stage), h("div.column", awards, table)),
    !app.tv && h("footer", button(closed ? "Back to the last game" : "Back to the table", leave, "primary")),
  );
}

function trophy() {
  return h("svg.trophy", { viewBox: "0 0 48 48", "aria-hidden": "true" }, h("path.handles", { d: HANDLES }), h("path", { d: TROPHY }));
}

/** @param {Standing} standing */
const stander = (standing) => h("div.stander", badge(standing), h("bdi.name", standing.name), standing.mark && h("span.mark", standing.mark));

/**
 * Those who are level share a step.
 * @param {Standing[]} standings
 */
function steps(standings) {
  const places = [...new Set(standings.map(({ place }) => place))].filter((place) => place <= STEPS);
  const step = (/** @type {number} */ place, /** @type {number} */ index) => {
    const sharing = standings.filter((standing) => standing.place === place);
    const style = { "animation-delay": `${(places.length - 1 - index) * 700}ms`, "flex-grow": String(sharing.length - 1) };
    return h("li", { class: `step-${index + 1} rank-${place}`, style }, h("div.standers", sharing.map(stander)), h("b", place));
  };
  return h("ol.podium", { "aria-hidden": "true" }, places.map(step));
}

/** @param {CupTable} cup */
function team({ standings, won, progress }) {
  return h("ol.podium", { "aria-hidden": "true" }, h("li.together", { class: won ? "rank-1" : "rank-2" }, h("div.standers", standings.map(stander)), h("b", progress)));
}
