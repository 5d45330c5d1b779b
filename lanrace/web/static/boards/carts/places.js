// The running order. Rows keep their elements and slide to their places, so that a card turns over only once.

import { h, seatBadge, seatName } from "../../kit.js";
import { swipeList } from "../../swipe.js";
import { _, ordinal } from "../../words.js";
import { clamp } from "./course.js";
import { plan, smallFace } from "./faces.js";
import { ember, icon } from "./icons.js";

/** @import { Racer } from "../../../types/carts" */
/** @import { View } from "./controls.js" */

const PLAN_PX = 100;
const LEAST_ROWS = 6;

/** @param {View} view @param {Racer} cart */
export const isAwaited = (view, cart) => view.seats[cart.seat].waiting;

/** @param {View} view @param {Racer} cart */
const rowClasses = ({ board }, cart) => ({ moving: cart.seat === board.moving, finished: cart.finished, leading: cart.place === 1 && board.round > 0 });

/** A plan that is made lies face down. Its size is a secret too. @param {View} view @param {Racer} cart */
const isFaceDown = (view, cart) => view.board.step === "plan" && cart.on_road && !cart.veteran && !isAwaited(view, cart);

/** The TV's tower, with every cart's whole state. @param {View} view */
export function tower(view) {
  const { carts } = view.board;
  return h("ol.tower", { "aria-label": _("Standings"), class: { roomy: carts.length <= 8, few: carts.length <= LEAST_ROWS }, style: { "--rows": Math.max(carts.length, LEAST_ROWS) } }, carts.map((cart) => floor(view, cart)));
}

/** @param {View} view @param {Racer} cart */
function floor(view, cart) {
  const { seat, place, gear, boiler, finished, veteran, upgrades } = cart;
  return h(
    "li",
    { key: seat, class: { ...rowClasses(view, cart), "is-awaited": isAwaited(view, cart) }, style: { transform: `translateY(${100 * (place - 1)}%)` } },
    h("b.rank", place),
    seatName(view, seat),
    h(
      "span.gauges",
      finished ? icon("flag") : !veteran && [h("span", icon("cog", _("Gear")), gear), h("span", ember(), boiler)],
      view.board.step === "draft" ? h("span.plan", upgrades.map(smallFace)) : isFaceDown(view, cart) ? h("span.plan", { key: "down" }, h("span.face.small.back")) : plan(cart),
    ),
    isAwaited(view, cart) && h("span.choosing", icon("hourglass", _("still choosing"))),
  );
}

/**
 * A phone's row of carts, each a button that shows more.
 * @param {View} view
 * @param {number | null} shown
 * @param {(seat: number) => void} show
 */
export function lineUp(view, shown, show) {
  const { carts, standings } = view.board;
  const chips = standings.map((seat) => chip(view, carts[seat], seat === shown, () => show(seat)));
  return swipeList("standings", _("Standings"), {}, chips);
}

/** The plans of one's nearest rivals, which cover a phone's row while they turn over together. @param {View} view */
export function turnedOver({ board: { carts, standings }, cues, seat, width }) {
  const cue = cues.find(({ kind }) => kind === "reveal" || kind === "lights");
  const drivers = standings.filter((each) => carts[each].played.length > 0);
  const room = Math.max(2, Math.floor(width / PLAN_PX));
  const first = clamp(drivers.indexOf(seat ?? -1) - Math.floor(room / 2), 0, Math.max(0, drivers.length - room));
  const plans = drivers.slice(first, first + room).map((each) => h("span.plan", { key: each }, seatBadge(each), carts[each].played.map(smallFace)));
  return cue && h("div.turned-over", { "aria-hidden": "true", "data-over": true }, plans);
}

/** @param {View} view @param {Racer} cart @param {boolean} isShown @param {() => void} show */
function chip(view, cart, isShown, show) {
  const { seat, place, boiler, veteran, finished } = cart;
  const isFollowed = seat === (view.seat ?? view.board.standings[0]);
  return h(
    "li",
    { key: isFollowed ? `${seat} in ${place}` : seat, "data-follow": isFollowed },
    h(
      "button.runner",
      { class: { ...rowClasses(view, cart), own: seat === view.seat }, "aria-pressed": String(isShown), onclick: show },
      seatBadge(seat),
      h("span.full-name", seatName(view, seat)),
      h("span.figures-of", h("b", ordinal(place)), finished ? icon("flag") : !veteran && h("span", ember(), boiler)),
      isAwaited(view, cart) && h("span.choosing", icon("hourglass", _("still choosing"))),
    ),
  );
}
