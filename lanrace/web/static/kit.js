// What a game's drawing code builds on.
//
// A game called NAME has boards/NAME.js and boards/NAME.css. The module exports
//
//   export function draw(view)   // the board, made with h(); called again whenever anything changes
//   export function cue(cue, view)   // optional: called once for each new cue, just before the draw that it led to
//   export function trackPicture(card)   // optional: draws a TrackCard, in place of its plain outline
//   export const keys = {f(view) {}}   // optional: keys that change only how the board is drawn
//   export const placesPad = true   // optional: draw() calls view.pad(). Otherwise the pad takes the board's place
//   export const isAllPictures = true   // optional: no words can stand for the board, so large print never hides it
//   export function example(picture)   // optional: draws a Topic.picture, in `.example.NAME`, for the briefing
//   export function describe(view)   // optional: the board in words, a Description of types/app.d.ts
//
// The board is put in `.board.NAME`, a box of definite size that does not scroll and is a CSS size
// container: use `@container (orientation: landscape)` and the units cqw and cqh. It measures about
// 344x460 on a small upright phone, 430x350 sideways, and 1400x1000 on a TV, where 1rem is larger. Many TVs
// have no container queries, so lanrace's own boards use @media.
//
// The frame round it draws the title, prompt, timer, preview, coach, refusal, log, help and the
// actions whose place is "bar". It also plays the sounds and presses the keys of every action.
//
// view.board        Scene.board, as JSON
// view.scene        the whole Scene
// view.seats        a SeatCard for each seat: name, mark, waiting, colour, avatar
// view.seat         this screen's seat, or null
// view.cues         the cues whose duration_ms is still running, each with number, kind, seat, figures and at_ms
// view.tv           true on the big screen, which has no seat and nothing to press
// view.width        the board's size in CSS pixels, with view.height
// view.action(id)   the Action of that id, if it is on offer
// view.press(id)    presses it, with the race clock
// view.pad({width, height, corner})   the drawing pad, while an action asks for a drawing. It fits that room,
//                   or else the board's, and `corner` stands among its tools
// view.race         Playing.race, or null
// view.clockMs()    this screen's race clock, or null. The frame starts it as a new race is drawn, reports it,
//                   and carries it over a reload
// view.redraw()     draws again, for state that the board keeps itself

import { avatar } from "./avatars.js";
import { h } from "./dom.js";
import { _p } from "./words.js";

export { h };

let seats = [];

export const colourOf = (colour) => `var(--seat-${colour % 12})`;

/** The frame calls this with the seats of the game on the screen. */
export function knowSeats(cards) {
  seats = cards;
}

/** A seat's colour, as a CSS value. Text on it takes var(--on-bright). */
export const seatColour = (seat) => colourOf(seats[seat]?.colour ?? seat);

/** A seat's colour as a canvas takes it. */
export const seatPaint = (seat) => getComputedStyle(document.documentElement).getPropertyValue(seatColour(seat).slice(4, -1)).trim();

/** The number of a seat's avatar, for avatar() and paintAvatar() in avatars.js. */
export const seatAvatar = (seat) => seats[seat]?.avatar ?? seat;

/**
 * An avatar on a colour, 1.7em across. Someone who has no seat may have no colour.
 * @param {{avatar?: number | null, colour?: number | null}} look
 */
export function badge({ avatar: index = null, colour = null }) {
  const style = { "--seat": colour === null ? "var(--no-seat)" : colourOf(colour) };
  return h("span.badge", { style, "aria-hidden": "true" }, index !== null && avatar(index));
}

/** A seat's avatar on its colour, so that colour is never the only cue. */
export const seatBadge = (seat) => badge({ avatar: seatAvatar(seat), colour: seats[seat]?.colour ?? seat });

/** Badge, name and mark. Show a seat's name only through this, so that a bot is always marked. In a narrow list, `tiered` puts the mark under the name. */
export function seatName(view, seat, tiered = false) {
  const { name, mark } = view.seats[seat];
  return h(
    "span.who",
    { class: { you: seat === view.seat, tiered: tiered && Boolean(mark) } },
    seatBadge(seat),
    h("bdi.name", name),
    mark && h("span.mark", mark),
  );
}

/**
 * Attributes that make a button, or an SVG group, press an action: h("button.card", pressing(view, id), ...).
 * Style it by [aria-pressed="true"], [aria-disabled="true"] and :not([data-action]) (not on offer).
 * A disabled action is still pressed, since the answer says why not. With `instant`, it counts as the
 * finger lands, not as it lifts.
 */
export function pressing(view, id, { instant = false } = {}) {
  const action = view.action(id);
  if (!action) return { tabindex: -1, "aria-disabled": "true" };
  const press = () => view.press(id);
  return {
    role: "button",
    tabindex: 0,
    "data-action": id,
    "aria-label": [action.label, action.cost].filter(Boolean).join(", "),
    "aria-disabled": String(!action.enabled),
    "aria-pressed": String(action.selected),
    onpointerdown: instant && press,
    onclick: instant ? (event) => event.detail === 0 && !event.pointerType && press() : press,
  };
}

/** An action's first key, which shows only where there is a mouse. */
export function keyHint(action) {
  const key = action?.keys[0];
  return Boolean(key) && h("kbd", { "data-key": { enter: _p("a key", "enter"), space: _p("a key", "space") }[key] ?? key });
}
