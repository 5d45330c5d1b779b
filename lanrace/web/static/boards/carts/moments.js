// The race's moments in words and signs: a caption in the sky, the start lights, and what pops up over a cart.

import { h, seatBadge } from "../../kit.js";
import { _, _p, ordinal } from "../../words.js";
import { ember, icon } from "./icons.js";

/** @import { HeardCue } from "../../cues.js" */
/** @import { View } from "./controls.js" */

/** The kinds that get a caption, the greatest first. One has the stage at a time. */
const CAPTIONED = ["win", "skid", "last-lap", "finish", "near-miss", "choke", "overtake", "stoke"];
const PODIUM = 3;
const MOST_POPS = 4;

/** A stoke is news for its own turn, and an overtake only at the front or for its two drivers. @param {View} view @param {HeardCue} cue */
function isNews(view, { kind, seat, figures: [place, passed] }) {
  if (kind === "stoke") return seat === view.board.moving;
  return kind !== "overtake" || place <= PODIUM || seat === view.seat || passed === view.seat;
}

/** @param {HeardCue} cue */
function headline({ kind, figures: [figure] }) {
  switch (kind) {
    case "win":
      return _("The winner!");
    case "skid":
      return _("Skid!");
    case "last-lap":
      return figure > 1 ? _("Last lap!") : _("Home straight!");
    case "finish":
      return _("Home in {place}!", { place: ordinal(figure) });
    case "near-miss":
      return _("By a whisker!");
    case "choke":
      return _("Out of steam!");
    case "overtake":
      return figure === 1 ? _("Into the lead!") : _("Up to {place}!", { place: ordinal(figure) });
    default:
      return _p("a moment in the race", "Stoked!");
  }
}

/** @param {View} view */
export function caption(view) {
  const lights = view.cues.find(({ kind }) => kind === "lights");
  if (lights) return h("div.lights", { key: lights.number, style: { "--time": `${lights.duration_ms}ms` } }, h("i"), h("i"), h("i"), h("b", _p("the start of a race", "Go!")));
  const rank = (/** @type {HeardCue} */ cue) => CAPTIONED.indexOf(cue.kind);
  const news = view.cues.filter((each) => rank(each) >= 0 && isNews(view, each));
  // A TV's commentary tells of the latest driver, so its caption moves on with it, unless it is the winner's.
  const staged = view.tv ? news.filter(({ kind, seat }) => kind === "win" || seat === news[news.length - 1].seat) : news;
  const [cue] = staged.sort((a, b) => rank(a) - rank(b) || b.number - a.number);
  if (!cue || cue.seat === null) return null;
  const [speed, limit] = cue.figures;
  return h(
    "div.headline",
    { key: cue.number, class: `is-${cue.kind}`, "aria-hidden": "true", "data-over": true },
    seatBadge(cue.seat),
    h("span.told-of", h("b", headline(cue)), h("bdi", view.seats[cue.seat].name)),
    (cue.kind === "skid" || cue.kind === "near-miss") && h("span.too-fast", speed, " › ", h("span.limit", limit)),
  );
}

/** @param {HeardCue} cue */
function popped({ kind, figures: [figure] }) {
  if (kind === "stoke") return [ember(), h("span.face.small.flipped", h("b", `+${figure}`))];
  if (kind === "wake") return [icon("wake"), `+${figure}`];
  if (kind === "overtake") return [icon("up"), ordinal(figure)];
  if (kind === "toll") return [ember(), `−${figure}`];
  if (kind === "cool") return [icon("drop"), `+${figure}`];
  return null;
}

/** The signs over one cart, which are few however many carts move at once. @param {View} view @param {number} seat */
export function pops(view, seat) {
  const latest = view.cues.filter(popped).slice(-MOST_POPS);
  return latest.filter((cue) => cue.seat === seat).slice(-2).map((cue) => h("span.pop", { key: cue.number, class: `is-${cue.kind}` }, popped(cue)));
}
