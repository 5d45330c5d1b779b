// The face-up paradoxes, each with its flags.

import { h, pressing, seatBadge } from "../../kit.js";
import { swipeList } from "../../swipe.js";
import { _, _n, listed } from "../../words.js";
import { pictogram } from "./pictogram.js";

/** @import { BoardView } from "../../../types/app" */
/** @import { Board, Panel } from "../../../types/paradox" */

const SPARKS = 14;
const SHUFFLED_CARDS = 6;

/** @param {BoardView<Board>} view */
export function panels(view) {
  const { panels: all } = view.board;
  if (all.length === 0) return shuffling();
  const kinds = { few: all.length <= 4, crowd: all.length > 6 };
  return swipeList("panels", _("Paradoxes"), { class: kinds }, all.map((each) => panel(view, each)));
}

/** Something to watch while the laptops shuffle. */
function shuffling() {
  const backs = Array.from({ length: SHUFFLED_CARDS }, (_card, place) => h("i", { style: { "--place": place } }));
  return h("div.shuffling", { "aria-hidden": "true" }, backs);
}

/**
 * @param {BoardView<Board>} view
 * @param {Panel} paradox
 */
function panel(view, paradox) {
  const { number, cleared, aimed, tone, resting, zone, laid } = paradox;
  const { last_seat: layer, has_flags: hasFlags } = view.board;
  /** @param {string} kind */
  const isCued = (kind) => view.cues.some((cue) => cue.kind === kind && cue.figures.includes(number));
  const isLatest = laid.some((card) => card.fresh);
  const kinds = {
    cleared,
    aimed,
    past: cleared && !isLatest,
    barred: tone === "barred" || resting,
    landing: isCued("lay"),
    clearing: isCued("clear"),
    turning: isCued("turn-up"),
  };
  const face = pictogram(paradox, layer !== null && seatBadge(layer));
  const props = { ...pressing(view, paradox.action), "aria-label": null, title: paradox.words };
  return h(
    `li.riddle.zone-${zone}`,
    { key: number, class: kinds, "data-follow": aimed || (isLatest && kinds.landing) },
    view.action(paradox.action) ? h("button.face", props, face) : h("div.face", face),
    hasFlags && !cleared && flags(view, paradox),
    kinds.clearing && sparks(),
  );
}

export function sparks() {
  const each = Array.from({ length: SPARKS }, (_spark, place) => h("i", { style: { "--turn": `${(360 * place) / SPARKS}deg` } }));
  return h("span.sparks", { "aria-hidden": "true" }, each);
}

/**
 * @param {BoardView<Board>} view
 * @param {Panel} paradox
 */
function flags(view, paradox) {
  const action = view.action(paradox.flag_action);
  const names = listed(paradox.flags.map((seat) => view.seats[seat]?.name ?? ""));
  const face = [
    h("svg.pennant", { viewBox: "0 0 24 24", "aria-hidden": "true" }, h("path", { d: "M5 22V3l15 5.5L5 14" })),
    action && h("span.spoken", action.label),
    names && h("span.spoken", _n("{names} can help", "{names} can help", paradox.flags.length, { names })),
    h("span.raised", paradox.flags.map((seat) => h("span.flagger", { key: seat }, seatBadge(seat)))),
  ];
  const kinds = { flying: paradox.flags.length > 0 };
  if (!action) return h("div.flags", { class: kinds }, face);
  return h("button.flags", { ...pressing(view, paradox.flag_action), "aria-label": null, class: kinds }, face);
}
