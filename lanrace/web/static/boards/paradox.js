// Paradox: the road through time, the seats, the face-up paradoxes and the hand.

import { h, keyHint, pressing, seatBadge, seatName } from "../kit.js";
import { swipeList } from "../swipe.js";

export { example } from "./paradox-example.js";

const SYMBOLS = { ">=": "≥", "<=": "≤" };
const MARKS = { clears: "★", helps: "▲", wastes: "•", harms: "▼", barred: "✕" };
const MOST_CHIPS = 7;
const MOST_MARKERS = 3;

const signed = (value) => (value < 0 ? `−${-value}` : `+${value}`);
const plain = (value) => String(value).replace("-", "−");
const initial = (colour) => colour[0].toUpperCase();

export function draw(view) {
  const { panels, hand } = view.board;
  const placing = view.board.roads.some(({ action }) => view.action(action));
  const kinds = { few: panels.length <= 4, many: panels.length > 4, crowd: panels.length > 8 };
  return h(
    "div.table",
    { class: { handless: hand.length === 0, placing } },
    road(view),
    seats(view),
    swipeList("panels", "Paradoxes", { class: kinds }, panels.map((each) => panel(view, each))),
    hand.length > 0 && h("div.hand", hand.map((each) => card(view, each))),
  );
}

function road(view) {
  const { zones, roads, car, cards_left: cardsLeft, to_clear: toClear } = view.board;
  const zone = Math.floor((car * zones.length) / roads.length);
  return h(
    "div.journey",
    { role: "group", "aria-label": `The car has passed ${car} of ${roads.length} road cards.` },
    h("div.stock", { class: { low: cardsLeft < 3 * toClear } }, h("b", cardsLeft), h("small", "cards")),
    zones.map((name, index) => h("div.zone", { class: { here: index === zone } }, name)),
    h("div.stock.home", h("b", toClear), h("small", "to clear")),
    h("div.lane", h("div.tile.start"), roads.map((each, index) => tile(view, each, index)), h("div.tile.finish"), timeMachine(car)),
  );
}

function tile(view, { letters, face_down: faceDown, action, shortcut }, index) {
  const markers = [...letters, ...Array(faceDown).fill("?")];
  const text = markers.length > MOST_MARKERS ? `×${markers.length}` : markers.join("");
  const blocked = markers.length > 0;
  const offered = view.action(action);
  const props = offered ? { ...pressing(view, action), "aria-label": null } : { onclick: view.seat !== null && (() => view.press(shortcut || action)) };
  return h(
    offered ? "button.tile" : "div.tile",
    { ...props, class: { blocked, open: letters.length > 0, stacked: markers.length > 1 } },
    (blocked || offered) && [h("b", text), h("small", index + 1)],
  );
}

function timeMachine(car) {
  return h(
    "svg.car",
    { viewBox: "0 0 64 36", style: { "--at": car } },
    h("path.flame", { d: "M12 17 0 20l12 3z" }),
    h("path.body", { d: "M9 27V16l9-2 6-8h16l9 9 13 4v8z" }),
    h("path.glass", { d: "m26 9-4 6h23l-6-6z" }),
    [20, 50].map((cx) => h("circle.wheel", { cx, cy: 28, r: 5.5 })),
  );
}

function seats(view) {
  const { players, turn } = view.board;
  return swipeList(
    "seats",
    "Players",
    {},
    players.map(({ cards }, seat) =>
      h(
        "li.seat",
        { class: { turn: seat === turn }, "aria-current": seat === turn && "true", "data-follow": seat === turn },
        seatName(view, seat),
        h("span.held", { role: "img", "aria-label": `${cards} cards` }, cards),
      ),
    ),
  );
}

function panel(view, paradox) {
  const { number, letter, title, words, cleared, aimed, tone } = paradox;
  const past = cleared && !paradox.laid[paradox.laid.length - 1].fresh;
  return h(
    "li.paradox",
    { key: number, class: { cleared, aimed, past, begun: paradox.laid.length > 0, barred: tone === "barred" }, "data-follow": aimed },
    h(
      "button.face",
      { ...pressing(view, paradox.action), "aria-label": null },
      h("span.letter", letter),
      display(paradox),
      h("span.saying", h("b.called", title), " ", words),
      h("span.progress", laid(paradox), status(paradox)),
    ),
    flags(view, paradox),
  );
}

function display({ compare, target, least, kinds, colours, different }) {
  return h(
    "span.display",
    { "aria-hidden": "true" },
    h("span.sum", { class: { unlit: !compare } }, compare ? [h("small", "SUM"), ` ${SYMBOLS[compare] ?? compare} ${plain(target)}`] : h("small", "ANY SUM")),
    h(
      "span.lamps",
      h("span.least", { class: { unlit: least === 1 } }, `${least}+`, !different && h("small", least > 1 ? " cards" : " card")),
      kinds.map((kind) => h("span.lamp", { positive: "pos", negative: "neg" }[kind] ?? kind)),
      colours.map((colour) => h(`span.dot.${colour}`, initial(colour))),
      different && h("span.lamp.different", "R≠B≠Y"),
    ),
  );
}

function laid({ laid: cards, total, compare }) {
  if (cards.length === 0) return null;
  const hidden = cards.length > MOST_CHIPS ? cards.length - MOST_CHIPS + 1 : 0;
  return h(
    "span.laid",
    hidden > 0 && h("span.earlier", `(${hidden})`),
    cards.slice(hidden).map(({ colour, value, fresh }) =>
      h(`span.chip.${colour}`, { key: colour + value, class: { fresh } }, h("small", initial(colour)), signed(value)),
    ),
    compare && h("b.total", `= ${plain(total)}`),
  );
}

function status({ cleared, tone, effect, needs }) {
  if (cleared) return h("span.status.clears", "✓ Cleared");
  return tone ? h(`span.status.${tone}`, `${MARKS[tone]} ${effect}`) : h("span.status", `Needs ${needs}`);
}

function flags(view, paradox) {
  const others = paradox.flags.filter((seat) => seat !== view.seat);
  const action = view.action(paradox.flag_action);
  return h(
    "button.flags",
    { ...pressing(view, paradox.flag_action), "aria-label": null, class: { flying: paradox.flags.length > 0 } },
    h("svg.pennant", { viewBox: "0 0 24 24" }, h("path", { d: "M5 22V3l15 5.5L5 14" })),
    action && h("span.verb", action.selected ? "Lower" : "Flag"),
    h("span.spoken", action ? `: ${action.label}` : `Flags on ${paradox.letter}`),
    h("span.raised", others.map((seat) => h("span.flagger", { key: seat, title: view.seats[seat].name }, seatBadge(seat)))),
  );
}

function card(view, { colour, value, action }) {
  return h(
    `button.flux.${colour}`,
    { key: action, ...pressing(view, action), "aria-label": null },
    h("b", signed(value)),
    h("small", colour),
    keyHint(view.action(action)),
  );
}
