// A podium, for the end of a game or a cup.

import { badge, colourOf, h } from "../kit.js";
import { mark } from "./parts.js";

/** @import { Figure, Podium } from "../../types/messages" */

const CONFETTI = 24;
const STEPS = 3;
/** With more people than this on the podium, they go by their avatars alone. */
const MOST_NAMED = 6;
/** A longer name is left to the list below, where a step is too narrow for it. */
const SHORT_NAME_CHARS = 11;
const TROPHY = "M14 6h20v12a10 10 0 0 1-8 9.8V34h6v4h3v4H13v-4h3v-4h6v-6.2A10 10 0 0 1 14 18z";
const HANDLES = "M14 10H7v4a8 8 0 0 0 8 8M34 10h7v4a8 8 0 0 1-8 8";
const CROWN = "M4 20L2 6l8 6 6-10 6 10 8-6-2 14z";

/**
 * Those who are level share a step.
 * @param {Podium} podium
 * @param {(place: number | null) => boolean} [isVeiled] Whether a place is still to be told.
 */
export function podium({ figures, won, trophy }, isVeiled = () => false) {
  const standing = figures.filter(({ place }) => (place ?? 1) <= STEPS);
  /** @param {Figure} figure */
  const stander = ({ name, colour, avatar, place = null, mark: tag }) =>
    h(
      "div.stander",
      { class: { veiled: isVeiled(place) } },
      place === 1 && !trophy && h("svg.crown", { viewBox: "0 0 32 22" }, h("path", { d: CROWN })),
      badge({ colour, avatar }),
      standing.length <= MOST_NAMED && [h("bdi.name", { class: { long: name.length > SHORT_NAME_CHARS } }, name), mark(tag)],
    );
  const places = [...new Set(standing.flatMap(({ place }) => (place ? [place] : [])))];
  const step = (/** @type {number} */ place, /** @type {number} */ index) => {
    const sharing = figures.filter((figure) => figure.place === place);
    const style = { "animation-delay": trophy ? `${(places.length - 1 - index) * 700}ms` : null, "flex-grow": String(sharing.length - 1) };
    const words = sharing.length === 1 && sharing[0].words && h("small", { class: { veiled: isVeiled(place) } }, sharing[0].words);
    return h("li", { class: `step-${index + 1} rank-${place}`, style }, h("div.standers", sharing.map(stander)), h("b", place, words));
  };
  const team = h("li.together", { class: won ? "rank-1" : "rank-2" }, h("div.standers", figures.map(stander)), h("b"));
  return [
    won && !isVeiled(1) && confetti(),
    won && trophy && h("svg.trophy", { viewBox: "0 0 48 48", "aria-hidden": "true" }, h("path.handles", { d: HANDLES }), h("path", { d: TROPHY })),
    h("ol.podium", { "aria-hidden": "true", class: { thronged: standing.length > STEPS } }, places.length > 0 ? places.map(step) : team),
  ];
}

function confetti() {
  /** @param {number} n */
  const style = (n) => ({ left: `${(n * 37) % 100}%`, background: colourOf(n), "animation-delay": `${(n * 7) % 12}00ms` });
  return h("div.confetti", Array.from({ length: CONFETTI }, (_unused, n) => h("i", { style: style(n) })));
}
