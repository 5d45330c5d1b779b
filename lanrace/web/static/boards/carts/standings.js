// Every cart's public state, and the plan of the one that is moving.

import { h, seatName } from "../../kit.js";
import { swipeList } from "../../swipe.js";
import { _, _p, ordinal } from "../../words.js";
import { card, ember } from "./cards.js";
import { upgradeNames } from "./garage.js";

export function standings(view) {
  const { carts } = view.board;
  return swipeList("standings", _("Standings"), { class: `of-${carts.length}` }, carts.map((cart) => row(view, cart)));
}

function row(view, cart) {
  const { moving, circuit, standings } = view.board;
  const waiting = view.seats[cart.seat].waiting;
  const gauge = (words, short) => h("span", { title: words }, view.tv ? words : short);
  const { gear, lap } = cart;
  return h(
    "li",
    {
      class: { moving: cart.seat === moving, finished: cart.finished },
      "data-follow": cart.seat === (moving ?? view.seat),
      style: { order: standings.indexOf(cart.seat) }, // Moving the element would turn its cards over again.
    },
    seatName(view, cart.seat),
    h(
      "span.gauges",
      h("b.place", ordinal(cart.place)),
      cart.finished ? h("span", _p("a cart", "finished")) : [
        !cart.veteran && [gauge(_("Gear {gear}", { gear }), _p("short for gear", "G{gear}", { gear })), h("span", ember(), cart.boiler)],
        circuit.laps > 1 && gauge(_("Lap {lap}", { lap }), _p("short for lap", "L{lap}", { lap })),
      ],
      cart.handicap && h("span.true", { title: _("Handicap: {helps}", { helps: cart.handicap }) }, view.tv ? _("handicap") : _p("a handicap", "help")),
      waiting && h("span.thinking", { role: "img", "aria-label": _("still choosing") }, "…"),
    ),
    view.tv && h("span.plan", plan(cart), cart.played.length === 0 && upgradeNames(cart)),
  );
}

function plan({ played, flips, note, speed, status_words, pluck }) {
  return [
    played.length > 0 ? played.map(card) : note && h("span", note),
    flips.map((flip) => h("span.flip", `+${flip}`)),
    speed !== null && played.length > 0 && h("b", `= ${speed}`),
    status_words && h("b.false", status_words),
    pluck && h("span.true", _("pluck")),
  ];
}

export function reveal(view) {
  const { step, moving, carts } = view.board;
  if (step !== "move" || moving === null || view.tv) return null;
  return h("p.reveal.plan", { key: moving }, seatName(view, moving), plan(carts[moving]));
}
