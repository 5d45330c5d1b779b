// A podium, for the end of a game or a cup.

import { badge, colourOf, h } from "../kit.js";
import { mark } from "./parts.js";

/** @import { Figure, Podium } from "../../types/messages" */

const CONFETTI = 24;
const STEPS = 3;
/** After a game the places are listed just below, so a longer name is left to them. */
const SHORT_NAME_CHARS = 9;
const TROPHY = "M14 6h20v12a10 10 0 0 1-8 9.8V34h6v4h3v4H13v-4h3v-4h6v-6.2A10 10 0 0 1 14 18z";
const HANDLES = "M14 10H7v4a8 8 0 0 0 8 8M34 10h7v4a8 8 0 0 1-8 8";

/**
 * Those who are level share a step.
 * @param {Podium} podium
 */
export function podium({ figures, won, trophy }) {
  /** @param {Figure} figure */
  const stander = ({ name, colour, avatar, mark: tag }) =>
    h("div.stander", badge({ colour, avatar }), (trophy || name.length <= SHORT_NAME_CHARS) && h("bdi.name", name), mark(tag));
  const places = [...new Set(figures.map(({ place }) => place ?? Infinity))].filter((place) => place <= STEPS);
  const step = (/** @type {number} */ place, /** @type {number} */ index) => {
    const sharing = figures.filter((figure) => figure.place === place);
    const style = { "animation-delay": trophy ? `${(places.length - 1 - index) * 700}ms` : null, "flex-grow": String(sharing.length - 1) };
    return h("li", { class: `step-${index + 1} rank-${place}`, style }, h("div.standers", sharing.map(stander)), h("b", place));
  };
  const team = h("li.together", { class: won ? "rank-1" : "rank-2" }, h("div.standers", figures.map(stander)), h("b"));
  return [
    won && confetti(),
    won && trophy && h("svg.trophy", { viewBox: "0 0 48 48", "aria-hidden": "true" }, h("path.handles", { d: HANDLES }), h("path", { d: TROPHY })),
    h("ol.podium", { "aria-hidden": "true" }, places.length > 0 ? places.map(step) : team),
  ];
}

function confetti() {
  /** @param {number} n */
  const style = (n) => ({ left: `${(n * 37) % 100}%`, background: colourOf(n), "animation-delay": `${(n * 7) % 12}00ms` });
  return h("div.confetti", Array.from({ length: CONFETTI }, (_unused, n) => h("i", { style: style(n) })));
}
