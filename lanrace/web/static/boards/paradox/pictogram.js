// A paradox as a picture: a dial with its sum, an arrow to the brass goal, its rules, and spaces for cards.

import { h } from "../../kit.js";
import { COLOURS, chip, figure, pip, signed } from "./flux.js";

/** @import { Panel } from "../../../types/paradox" */

const MOST_CHIPS = 7;
/** @type {Record<string, string>} */
const COMPARISONS = { ">=": "≥", "<=": "≤" };
/** @type {Record<string, string>} */
const KINDS = { even: "2 4 6", odd: "1 3 5", positive: "+ + +", negative: "− − −" };
/** @type {Record<string, string>} What a picked card would do, drawn in a square of 20. */
const TONES = {
  clears: "M4 10.5L8.5 15L16 5.5",
  helps: "M10 16V5M5 9.5L10 4.5L15 9.5",
  wastes: "M5 10H15",
  harms: "M10 4V15M5 10.5L10 15.5L15 10.5",
  barred: "M5.5 5.5L14.5 14.5M14.5 5.5L5.5 14.5",
  resting: "M7.5 5V15M12.5 5V15",
};

/** @param {string} tone */
const sign = (tone) => h(`svg.sign.${tone}`, { viewBox: "0 0 20 20" }, h("circle", { cx: 10, cy: 10, r: 9.5 }), h("path", { d: TONES[tone] }));

/**
 * A screen reader is given `spoken` in its place.
 * @param {Panel} panel
 * @param {unknown} [layer] the badge of whoever laid the newest card.
 */
export function pictogram(panel, layer) {
  const tone = panel.cleared ? "clears" : panel.tone || (panel.resting && "resting");
  return [
    h("span.spoken", panel.spoken),
    h(
      "span.picture",
      { "aria-hidden": "true" },
      h("span.heading", h("span.letter", panel.letter), h("b.called", panel.title)),
      h("span.asks", panel.compare && sum(panel), rules(panel)),
      h("span.spaces", laid(panel, layer), blanks(panel)),
      tone && h("span.effect", { key: tone }, sign(tone)),
    ),
  ];
}

/** @param {Panel} panel */
function sum(panel) {
  const { total, gap } = panel.tried ?? panel;
  return h(
    "span.sum",
    { class: { met: gap === null } },
    h("b.dial", { key: total, class: { trying: panel.tried } }, figure(total)),
    h("span.arrow", gap !== null && signed(gap)),
    h("b.goal", h("span", COMPARISONS[panel.compare] ?? panel.compare), figure(panel.target)),
  );
}

/** @param {Panel} panel */
function rules({ kinds, different }) {
  return [
    kinds.map((kind) => h("b.rule", KINDS[kind])),
    different && h("b.rule", COLOURS.map((colour, place) => [place > 0 && "≠", pip(colour)])),
  ];
}

/**
 * The oldest cards of a long run are stacked out of sight.
 * @param {Panel} panel
 * @param {unknown} layer
 */
function laid(panel, layer) {
  const { tried } = panel;
  const room = MOST_CHIPS - (tried ?? panel).blanks.length - (tried ? 1 : 0);
  const hidden = panel.laid.length > room ? panel.laid.length - Math.max(1, room - 1) : 0;
  return [
    hidden > 0 && h("span.chip.stack", "…"),
    panel.laid.slice(hidden).map((card, place) => chip(card, { key: hidden + place, class: { fresh: card.fresh } }, card.fresh && layer)),
    tried && chip(tried.card, { key: "tried", class: "trying" }),
  ];
}

/** @param {Panel} panel */
function blanks(panel) {
  return (panel.tried ?? panel).blanks.map((colour, place) => h("span.chip.blank", { key: `blank ${place}`, class: { [colour]: colour } }, colour && pip(colour)));
}
