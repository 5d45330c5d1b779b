// The cart race: the running order, the road, and one's own dial, boiler and hand.

import { FIGURE, withFigure } from "../figure.js";
import { h, seatBadge } from "../kit.js";
import { _ } from "../words.js";
import { boiler, dial, drafted, freeOnly, hand } from "./carts/controls.js";
import { plan } from "./carts/faces.js";
import { icon } from "./carts/icons.js";
import { caption } from "./carts/moments.js";
import { lineUp, tower, turnedOver } from "./carts/places.js";
import { road } from "./carts/road.js";
import { cartTray, market, skyTray } from "./carts/trays.js";

/** @import { Board } from "../../types/carts" */
/** @import { View } from "./carts/controls.js" */

export { describe } from "./carts-words.js";

export { example } from "./carts/example.js";
export { trackPicture } from "./carts/postcard.js";
export { noteCue as cue } from "./carts/road.js";

/** @type {"circuit" | "sky" | number | null} What the player has asked to see. A number is a seat's cart. */
let asked = null;
let lastStep = "";

/** @param {View} view @param {typeof asked} wanted */
function toggle(view, wanted) {
  asked = asked === wanted ? null : wanted;
  view.redraw();
}

export const keys = { f: (/** @type {View} */ view) => toggle(view, "circuit") };

/** @param {View} view */
export function draw(view) {
  const { step, carts } = view.board;
  const hidesTheMoves = step !== lastStep && step === "move" && asked !== "circuit";
  if (hidesTheMoves || (typeof asked === "number" && asked >= carts.length)) asked = null;
  lastStep = step;
  if (view.tv) return h("div.race.televised", stage(view), tower(view));
  return h("div.race", topRow(view), stage(view), controls(view));
}

/** @param {View} view */
const isDriving = ({ board, seat }) => board.own !== null && board.focus === seat && !board.carts[seat].finished;

/** @param {View} view */
function topRow(view) {
  /** @type {(wanted: "sky" | "circuit", label: string, picture: unknown) => unknown} */
  const switcher = (wanted, label, picture) =>
    h("button.button", { key: wanted, "aria-label": label, title: label, "aria-pressed": String(asked === wanted), onclick: () => toggle(view, wanted) }, picture);
  return h(
    "div.switches",
    lineUp(view, typeof asked === "number" ? asked : null, (seat) => toggle(view, seat)),
    view.board.sky && switcher("sky", _("Sky"), icon("sky")),
    switcher("circuit", _("Circuit"), icon("loop")),
    turnedOver(view),
  );
}

/** @param {View} view */
function stage(view) {
  const { board } = view;
  const isWhole = asked === "circuit" || board.round === 0;
  const shot = isWhole ? "whole" : isDriving(view) || board.routes.length > 0 ? "ahead" : "action";
  const moment = caption(view);
  return h(
    "div.stage",
    road(view, shot, (seat) => toggle(view, seat)),
    h("div.skyline", isDriving(view) && board.round > 0 ? nextBend(board) : lapSign(board), !(moment && !view.tv) && (mover(view) || skySign(view))),
    moment,
    tray(view),
  );
}

/** @param {View} view */
function tray(view) {
  const { board } = view;
  const close = () => toggle(view, null);
  if (typeof asked === "number") return cartTray(view, board.carts[asked], close);
  if (asked === "sky" && board.sky) return skyTray(board, close);
  return board.step === "draft" && board.market.length > 0 && asked !== "circuit" && market(view);
}

/** @param {View} view */
function controls(view) {
  const { own, step, carts, picks } = view.board;
  if (!own || own.simple || view.seat === null || carts[view.seat].finished) return null;
  if (step === "draft") return h("div.cockpit.drafting", drafted(carts[view.seat].upgrades, picks));
  return h("div.cockpit", dial(view, own.dial), boiler(own), own.free_only && freeOnly(view, own.free_only), hand(view, own.hand));
}

/** @param {Board} board */
function nextBend({ next_bend, to_finish }) {
  if (!next_bend) return to_finish > 0 && h("p.sign", icon("flag"), h("span", withFigure(_("Finish in {spaces}", { spaces: FIGURE }), h("b", to_finish))));
  const { distance, plate } = next_bend;
  return h(
    "p.sign",
    h("span.limit", { role: "img", "aria-label": _("Limit {limit}", { limit: plate.limit }) }, plate.limit),
    h("span", withFigure(_("Bend in {spaces}", { spaces: FIGURE }), h("b", distance))),
  );
}

/** @param {Board} board */
function lapSign({ circuit, carts, standings }) {
  return h("p.sign", icon("flag"), h("span", circuit.laps > 1 ? _("Lap {lap} of {laps}", { lap: carts[standings[0]].lap, laps: circuit.laps }) : _("One lap")));
}

/** The TV's tower has every plan, so only a phone needs the moving cart's. @param {View} view */
function mover({ board: { step, moving, carts }, tv }) {
  return step === "move" && moving !== null && !tv && h("p.sign.mover", { key: moving }, seatBadge(moving), plan(carts[moving]));
}

/** @param {View} view */
function skySign({ board: { sky, step }, tv }) {
  return sky && tv && h("p.sign.weather", h("b", sky.name), step !== "move" && h("span", sky.words));
}
