// What a driver touches: the dial, the hand and the Free only switch, with the boiler beside them.

import { h, keyHint, pressing } from "../../kit.js";
import { _, _p } from "../../words.js";
import { face } from "./faces.js";
import { ember, icon } from "./icons.js";

/** @import { BoardView } from "../../../types/app" */
/** @import { Board, Card, Dashboard, Notch, Switch } from "../../../types/carts" */
/** @typedef {BoardView<Board>} View */

const MOST_EMBERS_DRAWN = 10;

/** @param {View} view @param {Notch[]} notches */
export function dial(view, notches) {
  const pointed = notches.find((each) => each.chosen) ?? notches.find((each) => each.current);
  return h("div.dial", { role: "group", "aria-label": _("Gear") }, notches.map((each) => notch(view, each, each === pointed)));
}

/** @param {View} view @param {Notch} notch @param {boolean} chosen */
function notch(view, { gear, cost, cools, reachable, current, action }, chosen) {
  const costs = action && reachable && cost > 0;
  return h(
    "button.notch",
    { ...pressing(view, action), "aria-label": null, class: { chosen, current, far: action && !reachable } },
    h("span.spoken", _("Gear"), " "),
    h("b", gear),
    costs && h("span.effect.cost", `−${cost}`, ember()),
    cools > 0 && [!costs && h("span.effect", { "aria-hidden": "true" }, icon("drop"), cools), h("span.spoken", _p("on a card", "cool {count}", { count: cools }))],
  );
}

/** A row of embers, with those about to be spent or cooled. @param {Pick<Dashboard, "boiler" | "boiler_size" | "spending" | "cooling">} own */
export function embers({ boiler, boiler_size, spending, cooling }) {
  const held = boiler + cooling;
  const slots = Math.max(boiler_size, held);
  const undrawn = Math.max(0, slots - MOST_EMBERS_DRAWN);
  /** @param {number} n */
  const kind = (n) => (n >= held ? "out" : n >= held - spending ? "spent" : n >= boiler ? "cooling" : "");
  return h("span.embers", { "aria-hidden": "true" }, Array.from({ length: slots - undrawn }, (_, n) => ember(kind(n + undrawn))));
}

/** @param {Dashboard} own */
export function boiler(own) {
  const { spending, cooling } = own;
  return h(
    "div.boiler",
    h("p", h("span.word", _("Boiler"), " "), h("b", own.boiler), cooling > 0 && h("span.true", `+${cooling}`), spending > 0 && h("span.false", `−${spending}`)),
    embers(own),
  );
}

/** @param {View} view @param {Switch} free */
export function freeOnly(view, { on, action }) {
  return h("button.button.free-only", { ...pressing(view, action), class: { on } }, h("span", _("Free only"), " ", keyHint(view.action(action))), h("i.lever"));
}

/** @param {View} view @param {Card} card @param {unknown} [more] */
export function pressable(view, card, more) {
  const props = {
    ...pressing(view, card.action),
    class: { lifted: card.lifted, leaving: card.leaving, unusable: !card.usable },
    "aria-label": null,
    title: card.words || null,
  };
  const spoken = h("span.spoken", `${[card.name, card.words].filter(Boolean).join(". ")} `);
  // Only an upgrade shows figures that its words leave out.
  const shown = face(card, card.kind !== "upgrade");
  return h("button.card", props, spoken, shown, card.leaving && h("span.going", icon("close", _p("on a card", "discard"))), card.action && h("kbd", { "data-key": card.key }), more);
}

/** @param {View} view @param {Card[]} cards */
export function hand(view, cards) {
  const props = { role: "group", "aria-label": _("Your hand"), class: { idle: cards.every((card) => !card.usable) } };
  return h("div.hand", props, cards.map((card) => pressable(view, card)));
}

/** What has been drafted so far, and a blank for each pick to come. @param {Card[]} taken @param {number} picks */
export function drafted(taken, picks) {
  const blanks = Array.from({ length: picks - taken.length }, () => h("span.card.to-come", h("span.face")));
  return h("div.hand.taken", h("h2", _("Your upgrades")), taken.map((card) => h("span.card", { title: card.words }, face(card))), blanks);
}
