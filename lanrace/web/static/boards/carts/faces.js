// The faces of cards.

import { h } from "../../kit.js";
import { ember, icon } from "./icons.js";

/** @import { Card, Effect, Face, Racer } from "../../../types/carts" */

const EFFECT_ICONS = /** @type {const} */ ({ cool: "drop", shed: "jolt", bend: "bend", cost: "flame" });

/** @param {Effect} effect */
function effectSign({ kind, amount }) {
  const figure = kind === "cost" ? -amount : amount;
  return h("span.effect", icon(EFFECT_ICONS[kind]), figure < 0 ? `−${-figure}` : figure);
}

/**
 * A card too narrow for its name is known by its colour, figure and signs.
 * @param {Card} card
 * @param {boolean} [silent] whether a screen reader passes over it.
 */
export function face({ kind, name, value, effects }, silent = false) {
  return h("span.face", { class: kind, "aria-hidden": silent && "true" }, h("b", kind === "ember" ? ember() : value), kind !== "pace" && h("span.title", name), effects.map(effectSign));
}

/** @param {Face} card */
export function smallFace({ kind, value }) {
  return h("span.face.small", { class: kind }, h("b", kind === "ember" ? ember() : value));
}

/** A cart's round so far: its cards, what it flipped and its speed. @param {Racer} cart */
export function plan({ played, flips, note, speed, status_words }) {
  if (status_words) return h("span.plan", h("b.false", status_words));
  return h(
    "span.plan",
    played.length > 0 ? played.map(smallFace) : note && h("span.note", note),
    flips.length > 0 && h("span.face.small.flipped", { key: flips.length }, h("b", `+${flips.reduce((sum, flip) => sum + flip)}`)),
    speed !== null && played.length > 0 && h("b.speed", `=${speed}`),
  );
}
