// Every cart's public state, and the plan of the one that is moving.

import { h, seatName } from "../../kit.js";
import { swipeList } from "../../swipe.js";
import { card, ember } from "./cards.js";
import { upgradeNames } from "./garage.js";

const ORDINALS = ["1st", "2nd", "3rd", "4th", "5th", "6th"];

export function standings(view) {
  const { carts } = view.board;
  return swipeList("standings", "Standings", { class: `of-${carts.length}` }, carts.map((cart) => row(view, cart)));
}

function row(view, cart) {
  const { moving, circuit, standings } = view.board;
  const waiting = view.seats[cart.seat].waiting;
  const gauge = (name, value) => h("span", { title: name }, view.tv ? `${name} ` : name[0], value);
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
      h("b.place", ORDINALS[cart.place - 1]),
      cart.finished ? h("span", "finished") : [
        !cart.veteran && [gauge("Gear", cart.gear), h("span", ember(), cart.boiler)],
        circuit.laps > 1 && gauge("Lap", cart.lap),
      ],
      cart.handicap && h("span.true", { title: `Handicap: ${cart.handicap}` }, view.tv ? "handicap" : "help"),
      waiting && h("span.thinking", { role: "img", "aria-label": "still choosing" }, "…"),
    ),
    view.tv && h("span.plan", plan(cart), cart.played.length === 0 && upgradeNames(cart)),
  );
}

function plan({ played, flips, note, speed, status, pluck }) {
  return [
    played.length > 0 ? played.map(card) : note && h("span", note),
    flips.map((flip) => h("span.flip", `+${flip}`)),
    speed !== null && played.length > 0 && h("b", `= ${speed}`),
    status && h("b.false", status),
    pluck && h("span.true", "pluck"),
  ];
}

export function reveal(view) {
  const { step, moving, carts } = view.board;
  if (step !== "move" || moving === null || view.tv) return null;
  return h("p.reveal.plan", { key: moving }, seatName(view, moving), plan(carts[moving]));
}
