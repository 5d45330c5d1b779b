// The elements of the road: its canvases, the carts, and the signs that are pinned to the land. show.js moves them.

import { h, seatAvatar } from "../../kit.js";
import { _ } from "../../words.js";
import { ROUTE_COLOURS } from "./chalk.js";
import { Course, LANE } from "./course.js";
import { icon } from "./icons.js";
import { pops } from "./moments.js";
import { isAwaited } from "./places.js";
import { Show } from "./show.js";
import { weatherOf } from "./weather.js";

/** @import { HeardCue } from "../../cues.js" */
/** @import { Board, Plate, Racer, Route } from "../../../types/carts" */
/** @import { View } from "./controls.js" */
/** @import { Scene } from "./show.js" */

const NUMBERED_SPACES = 24;

/** @type {WeakMap<Element, Show>} */
const shows = new WeakMap();
/** @type {HeardCue[]} Those that the next drawing is the first to show. */
const news = [];

/** @param {HeardCue} cue */
export function noteCue(cue) {
  news.push(cue);
}

/**
 * @param {View} view
 * @param {Scene["shot"]} shot
 * @param {(seat: number) => void} lookInto
 */
export function road(view, shot, lookInto) {
  const { board } = view;
  const { circuit, carts, routes } = board;
  const course = new Course(circuit);
  const { light } = weatherOf(board.sky?.kind ?? "");
  const racing = carts.filter((cart) => cart.on_road);
  const scene = { board, cues: view.cues, shot, mayTurn: !view.tv };
  queueMicrotask(() => bringToLife(scene));
  return h(
    "div.road",
    { key: [circuit.name, circuit.scenery, course.length, circuit.width, circuit.height, carts.length].join(), class: `shot-${shot}`, role: "img", "aria-label": circuit.name, "data-over": true, style: { background: `linear-gradient(${light}, ${light}), ${circuit.ground}` } },
    h("canvas.land"),
    h("canvas.air"),
    h("div.pins", shot === "ahead" && routes.length === 0 && distances(board), circuit.bends.map((bend) => sign(board, bend, course.signSide(bend.space)))),
    h("div.toys", racing.map((cart) => toy(view, cart, () => lookInto(cart.seat)))),
    h("canvas.horizon"),
    h("div.pins", racing.map((cart) => overCart(view, cart)), chalkLabel(board), routes.map((route, index) => flag(view, route, index))),
  );
}

/** @param {Scene} scene */
function bringToLife(scene) {
  const root = document.querySelector(".carts .road");
  const fresh = news.splice(0);
  if (!(root instanceof HTMLElement)) return;
  const show = shows.get(root);
  if (show) show.update(scene, fresh);
  else shows.set(root, new Show(root, scene));
}

/** @param {string | number} key @param {number} pos @param {number} inward @param {unknown} content */
const pin = (key, pos, inward, content) => h("div.pin", { key, "data-pos": pos, "data-inward": inward }, content);

/** @param {string} key @param {number} pos @param {number} inward @param {number} clear how many lines of text it keeps from there. @param {unknown} words */
const pinBeside = (key, pos, inward, clear, words) => h("div.pin", { key, "data-pos": pos, "data-inward": inward, "data-beside": String(clear) }, words);

/** @param {Board} board */
function distances({ circuit, road: spaces, carts, focus, step }) {
  const { pos } = carts[focus];
  const most = Math.min(NUMBERED_SPACES, circuit.points.length / 2);
  const free = spaces.filter((space) => space.pos > pos && space.pos - pos <= most && space.inside === null && space.outside === null);
  const isYetToMove = step !== "move" || carts[focus].speed === null;
  return isYetToMove && free.map((space) => pin(space.pos, space.pos, 0, h("span.distance", { class: { odd: (space.pos - pos) % 2 } }, space.pos - pos)));
}

/** @param {Board} board @param {Plate} bend @param {number} inward */
function sign({ circuit, chalk }, { space, limit, name, token_label }, inward) {
  const toll = chalk?.tolls.find(({ pos, most }) => most > 0 && pos % circuit.points.length === space);
  const cost = toll && _("pay {embers}", { embers: toll.least === toll.most ? toll.most : `${toll.least}-${toll.most}` });
  const words = [name && !cost && h("span.bend-name", name), cost ? h("span.tag.risky", cost) : token_label && h("span.token", token_label)];
  return [pin(`limit ${space}`, space - 0.5, inward, h("span.limit", limit)), pinBeside(`words ${space}`, space - 0.5, inward, 1.1, h("span.bend-words", words))];
}

/** @param {View} view @param {Racer} cart @param {() => void} lookInto */
function toy(view, { seat }, lookInto) {
  const shape = view.seats[seat].colour ?? seat;
  const isOwn = seat === view.seat;
  const key = [seat, shape, seatAvatar(seat), isOwn].join();
  return h("canvas.cart", { key, "data-seat": seat, "data-shape": shape, class: { own: isOwn }, onclick: !view.tv && lookInto });
}

/** @param {View} view @param {Racer} cart */
function overCart(view, cart) {
  const { seat, place, status_words } = cart;
  const { step, round } = view.board;
  const signs = [
    ...pops(view, seat),
    status_words && h("span.tag.risky", status_words),
    step === "move" && view.tv && isAwaited(view, cart) && h("span.choosing", icon("hourglass")),
    place === 1 && round > 0 && icon("crown"),
    seat === view.seat && h("svg.you-are-here", { viewBox: "0 0 18 14" }, h("path", { d: "M1 1H17L9 13Z" })),
  ].filter(Boolean);
  return signs.length > 0 && h("div.pin", { key: `cart ${seat}`, "data-cart": seat }, h("span.over-cart", signs));
}

/** @param {Board} board */
function chalkLabel({ chalk, routes }) {
  if (!chalk || routes.length > 0) return null;
  return pinBeside("chalk", (chalk.nearest + chalk.farthest) / 2, LANE, 0, h("span.tag.chalked", { class: { risky: chalk.skid_percent > 0 } }, chalk.label));
}

/** Flags stand on alternate sides, so that plans which end close together can all be read. @param {View} view @param {Route} route @param {number} index */
function flag(view, { kind, label, farthest, action }, index) {
  const props = { style: { background: ROUTE_COLOURS[kind] }, onclick: action && (() => view.press(action)) };
  return pinBeside(`route ${kind}`, farthest, index % 2 ? -LANE : LANE, 0, h("span.tag.route", props, label));
}
