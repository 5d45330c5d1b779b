// What a driver touches: the dial, the hand, the market, and the boiler and deck beside them.

import { h, keyHint, pressing } from "../../kit.js";
import { _, _p } from "../../words.js";
import { card, ember } from "./cards.js";
import { garage } from "./garage.js";

const NEEDLE_DEG = [-72, -36, 36, 72];
const ROOM_FOR_WORDS_PX = 700;
const MOST_EMBERS_DRAWN = 10;

export function dial(view) {
  const notches = view.board.own.dial;
  const pointed = notches.find((notch) => notch.chosen) ?? notches.find((notch) => notch.current);
  return h(
    "div.dial",
    { role: "group", "aria-label": _("Gear") },
    h("i.needle", { style: { transform: `rotate(${NEEDLE_DEG[notches.indexOf(pointed)] ?? 0}deg)` } }),
    notches.map((notch) =>
      h(
        "button.notch",
        {
          ...pressing(view, notch.action),
          "aria-label": null,
          class: { chosen: notch === pointed, current: notch.current, far: notch.action && !notch.reachable },
        },
        h("span.spoken", _("Gear"), " "),
        h("b", notch.gear),
        notch.action && notch.reachable && notch.cost > 0 && h("span.cost", `−${notch.cost}`, ember()),
        notch.cools > 0 && h("small", _p("on a card", "cool {count}", { count: notch.cools })),
      ),
    ),
  );
}

export function boiler({ boiler, boiler_size, spending, cooling }) {
  const held = boiler + cooling;
  const slots = Math.max(boiler_size, held);
  const undrawn = Math.max(0, slots - MOST_EMBERS_DRAWN);
  const kind = (n) => (n >= held ? "out" : n >= held - spending ? "spent" : n >= boiler ? "cooling" : "");
  return h(
    "div.boiler",
    h("p", _("Boiler"), " ", h("b", boiler), cooling > 0 && h("span.true", ` +${cooling}`), spending > 0 && h("span.false", ` −${spending}`)),
    h("div.embers", { "aria-hidden": "true" }, Array.from({ length: Math.min(slots, MOST_EMBERS_DRAWN) }, (_, n) => ember(kind(n + undrawn)))),
  );
}

export function freeOnly(view) {
  const { on, action } = view.board.own.free_only;
  const props = { ...pressing(view, action), key: "free-only", class: { on } };
  return h("button.button.free-only", props, h("i.lever"), h("span", _("Free only"), " ", keyHint(view.action(action))));
}

function pressable(view, each, ...more) {
  const label = `${each.name}. ${each.words}`;
  return h(
    "button.card",
    { ...pressing(view, each.action), class: { lifted: each.lifted, leaving: each.leaving, unusable: !each.usable }, "aria-label": null, title: label, "data-leaving": each.leaving && _p("on a card", "discard") },
    card(each),
    each.action && h("kbd", each.key),
    more,
  );
}

export function hand(view) {
  const { hand } = view.board.own;
  const props = { role: "group", "aria-label": _("Your hand"), class: { idle: hand.every((each) => !each.usable) } };
  return h("div.hand", props, hand.map((each) => pressable(view, each)));
}

export function upgrades({ board, seat }) {
  const taken = board.carts[seat].upgrades;
  const toCome = Array.from({ length: board.picks - taken.length }, () => h("span.card.to-come", h("span.face")));
  return h("div.hand.taken", h("h2", _("Your upgrades")), taken.map((each) => h("span.card", { title: each.words }, card(each))), toCome);
}

export function market(view) {
  const told = view.tv || Math.min(view.width, view.height) >= ROOM_FOR_WORDS_PX;
  return h(
    "div.market.tray",
    { class: { told } },
    h("h2", _("The Workshop")),
    h("div.wares", view.board.market.map((each) => pressable(view, each, told && h("span.about", each.words)))),
    !view.tv && garage(view),
  );
}

export function deck({ deck, discards }, more) {
  const counted = (list) => ({ count: list.reduce((sum, pile) => sum + pile.count, 0) });
  const piles = (title, list) => [
    h("h2", title),
    h("ul.piles", list.map((pile) => h("li", { title: pile.card.words }, card(pile.card), pile.count > 1 && h("span.copies", `×${pile.count}`)))),
  ];
  return h("div.deck.tray", { tabindex: 0 }, piles(_("Left to draw: {count}", counted(deck)), deck), piles(_("Discards: {count}", counted(discards)), discards), more);
}
