// Doodle: the round's things, the pad, the guessing, each drawing's reveal and the gallery.

import { h, pressing } from "../kit.js";
import { sketch } from "../sketch.js";
import { _ } from "../words.js";
import { easel, emoji, scores, thingCards, tiled } from "./doodle/parts.js";
import { reveal } from "./doodle/reveal.js";
import { wall } from "./doodle/wall.js";

/** @import { Example } from "../../types/doodle" */
/** @import { View } from "./doodle/parts.js" */

export const placesPad = true;
export const isAllPictures = true;

/** The room that the pad can use beyond a square, and the height of the strip of things above it. */
const TOOLS_PX = 110;
const STRIP_PX = 44;
/** A small phone on its side has room for the things' pictures, but not for their names. */
const NARROW_PX = 460;

/** @param {View} view */
export function draw(view) {
  const { stage, round } = view.board;
  const shape = view.width > view.height ? "across" : "upright";
  const narrow = shape === "across" && view.width < NARROW_PX;
  return h("div.studio", { class: { narrow }, key: `${stage} ${round}`, "data-stage": stage, "data-shape": shape }, round > 0 && STAGES[stage](view));
}

/** @type {Record<View["board"]["stage"], (view: View) => unknown>} */
const STAGES = {
  theme: (view) => [theme(view), scores(view)],
  draw: (view) => (view.action("done") ? drawing(view) : [view.board.sheets.length > 0 ? sent(view) : theme(view), scores(view)]),
  guess: guessing,
  wait: (view) => [h("div.scene.hung", wall(view), view.tv && thingCards(view)), scores(view)],
  show: (view) => [reveal(view), scores(view)],
  gallery: (view) => [h("div.scene", wall(view)), scores(view)],
};

/** @param {View} view */
function theme(view) {
  const { things, secret } = view.board;
  const columns = view.width > view.height ? 4 : things.length / 4;
  return h("div.scene.themed", h("h2.banner", view.board.theme), thingCards(view, { columns, marked: secret }));
}

/** @param {View} view */
const sent = (view) => h("div.scene", easel(sketch(view.board.sheets[0].drawing)));

/** @param {View} view */
function drawing(view) {
  const { things, secret } = view.board;
  const roomy = view.height - view.width > TOOLS_PX + STRIP_PX;
  const strip = roomy && h("div.strip", things.map((thing, at) => h("span", { class: { marked: at === secret } }, emoji(thing))));
  const corner = secret !== null && h("div.secret", emoji(things[secret]));
  return h("div.desk", strip, view.pad({ height: view.height - (roomy ? STRIP_PX : 0), corner }));
}

/** @param {View} view */
function guessing(view) {
  const { sheets, current, things } = view.board;
  const thumbs = sheets.map(({ drawing, thing }, at) => {
    const label = _("Drawing {number}", { number: at + 1 });
    const named = thing === null ? label : _("{label}: {value}", { label, value: things[thing].name });
    return h("button.thumb", { type: "button", ...pressing(view, `sheet ${at}`), "aria-label": named }, sketch(drawing), thing !== null && h("span.pin", { key: thing }, emoji(things[thing])));
  });
  const columns = things.length / 4;
  return [
    h("div.looking", easel(sketch(sheets[current].drawing), `sheet ${current}`), h("div.thumbs", tiled(sheets.length > 3 ? 2 : 1), thumbs)),
    thingCards(view, { columns, pressable: true }),
  ];
}

/** @param {Example} picture */
export function example({ drawing, things, answer }) {
  const choices = things.map((thing, at) => h("span", { class: { marked: at === answer } }, emoji(thing)));
  return h("div.specimen", sketch(drawing, 2500), h("div.choices-of", choices));
}
