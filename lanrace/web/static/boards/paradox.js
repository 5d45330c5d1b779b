// Paradox: the road through time, the seats, the face-up paradoxes and the hand.

import { withFigure } from "../figure.js";
import { h, keyHint, pressing, seatBadge, seatName } from "../kit.js";
import { swipeList } from "../swipe.js";
import { _, _n, _p } from "../words.js";

export { describe } from "./paradox-words.js";

export { example } from "./paradox-example.js";

const MARKS = { clears: "★", helps: "▲", wastes: "•", harms: "▼", barred: "✕" };
const MOST_CHIPS = 7;
const MOST_MARKERS = 3;

const signed = (value) => (value < 0 ? `−${-value}` : `+${value}`);
const plain = (value) => String(value).replace("-", "−");

export function draw(view) {
  const { panels, hand } = view.board;
  const placing = view.board.roads.some(({ action }) => view.action(action));
  const kinds = { few: panels.length <= 4, crowd: panels.length > 8 };
  return h(
    "div.table",
    { class: { handless: hand.length === 0, placing } },
    road(view),
    seats(view),
    swipeList("panels", _("Paradoxes"), { class: kinds }, panels.map((each) => panel(view, each))),
    hand.length > 0 && h("div.hand", hand.map((each) => card(view, each))),
  );
}

function road(view) {
  const { zones, roads, car, cards_left: cardsLeft, to_clear: toClear, twist } = view.board;
  const zone = Math.floor((car * zones.length) / roads.length);
  return h(
    "div.journey",
    { role: "group", "aria-label": _("The car has passed {passed} of {roads} road cards.", { passed: car, roads: roads.length }) },
    twist && h("p.twist", twist),
    h("div.stock", { class: { low: cardsLeft < 3 * toClear } }, h("b", cardsLeft), h("small", _n("card", "cards", cardsLeft))),
    zones.map((name, index) => h("div.zone", { class: { here: index === zone } }, name)),
    h("div.stock.home", h("b", toClear), h("small", _("to clear"))),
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
    _("Players"),
    {},
    players.map(({ cards }, seat) =>
      h(
        "li.seat",
        { class: { turn: seat === turn }, "aria-current": seat === turn && "true", "data-follow": seat === turn },
        seatName(view, seat),
        h("span.held", { role: "img", "aria-label": _n("{count} card", "{count} cards", cards) }, cards),
      ),
    ),
  );
}

function panel(view, paradox) {
  const { number, letter, title, cleared, aimed, tone, resting } = paradox;
  const past = cleared && !paradox.laid[paradox.laid.length - 1].fresh;
  return h(
    "li.paradox",
    { key: number, class: { cleared, aimed, past, untouched: paradox.laid.length === 0 && !tone && !resting, barred: tone === "barred" || resting }, "data-follow": aimed },
    h(
      "button.face",
      { ...pressing(view, paradox.action), "aria-label": null },
      h("span.letter", letter),
      h("b.called", title),
      display(paradox),
      h("span.progress", laid(paradox), status(paradox)),
    ),
    view.board.has_flags && !cleared && flags(view, paradox),
  );
}

function display({ asks, ask_colours: colours, sum_words: sum, target }) {
  const terms = asks.map((words, index) => (colours[index] ? h(`span.hue.${colours[index]}`, words) : words)).slice(sum ? 1 : 0);
  return h(
    "span.display",
    sum && h("span.sum", withFigure(sum, h("b", plain(target)))),
    terms.length > 0 && h("span.terms", terms.map((term, index) => [index > 0 && ", ", term])),
  );
}

function laid({ laid: cards, blanks, total, compare }) {
  const hidden = cards.length > MOST_CHIPS ? cards.length - MOST_CHIPS + 1 : 0;
  return h(
    "span.laid",
    hidden > 0 && h("span.earlier", _n("{count} more", "{count} more", hidden)),
    cards.slice(hidden).map(({ colour, colour_name: name, value, fresh, doubled }, index) =>
      h(`span.chip.${colour}`, { key: hidden + index, class: { fresh } }, h("span.spoken", name), signed(value), doubled && "×2"),
    ),
    compare && cards.length > 0 && h("b.total", `= ${plain(total)}`),
    blanks.map((colour, index) => h(`span.chip.blank.${colour || "any"}`, { key: `blank ${index}`, "aria-hidden": "true" })),
  );
}

function status({ cleared, tone, status: words }) {
  if (cleared) return h("span.status.clears", `✓ ${words}`);
  return tone ? h(`span.status.${tone}`, `${MARKS[tone]} ${words}`) : h("span.status", words);
}

function flags(view, paradox) {
  const action = view.action(paradox.flag_action);
  const others = paradox.flags.filter((seat) => seat !== view.seat || !action);
  return h(
    "button.flags",
    { ...pressing(view, paradox.flag_action), "aria-label": null, class: { flying: paradox.flags.length > 0 } },
    h("svg.pennant", { viewBox: "0 0 24 24" }, h("path", { d: "M5 22V3l15 5.5L5 14" })),
    action && h("span.verb", action.selected ? _p("a flag", "Lower") : _p("to raise a flag", "Flag")),
    h("span.spoken", action ? `: ${action.label}` : _("Flags on {letter}", { letter: paradox.letter })),
    h("span.raised", others.map((seat) => h("span.flagger", { key: seat, title: view.seats[seat].name }, seatBadge(seat)))),
    others.length > 0 && h("span.meaning", _n("can help", "can help", others.length)),
  );
}

function card(view, { colour, colour_name: name, value, action, doubled, starred }) {
  return h(
    `button.flux.${colour}`,
    { key: action, ...pressing(view, action), "aria-label": null, class: { starred } },
    starred && h("span.pointer", { role: "img", "aria-label": _("starred") }, "★"),
    h("b", signed(value)),
    h("small", name, doubled && " ×2"),
    keyHint(view.action(action)),
  );
}
