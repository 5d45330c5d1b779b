// One drawing has the stage: it appears stroke by stroke, then each wrong guess, and last the answer.

import { calm, plain } from "../../cues.js";
import { h, seatBadge, seatName } from "../../kit.js";
import { sketch } from "../../sketch.js";
import { INKS } from "../../strokes.js";
import { _, _p } from "../../words.js";
import { emoji } from "./parts.js";

/** @import { View } from "./parts.js" */

const CONFETTI_A_GUESSER = 6;

/** @param {View} view */
export function reveal(view) {
  const { sheets, mistakes, things } = view.board;
  const [{ drawing, artist, thing, right }] = sheets;
  const tracing = view.cues.find(({ kind, seat }) => kind === "stroke-reveal" && seat === artist);
  const earlier = thing === null ? mistakes.slice(0, -1) : mistakes;
  const plate = artist !== null && h("div.nameplate", seatName(view, artist), right.length > 0 && h("i.earned-now", `+${right.length}`));
  const mood = thing === null ? "" : right.length > 0 ? "cheered" : "puzzling";
  return h(
    "div.scene.reveal",
    { key: `by ${artist}` },
    h("div.exhibit", h("div.easel", { "data-mood": mood }, sketch(drawing, tracing && !calm() ? tracing.duration_ms : 0)), plate),
    h(
      "div.calls",
      spotlight(view),
      h("ul.earlier", earlier.map((mistake) => h("li", { key: mistake.thing }, h("span.face", emoji(things[mistake.thing])), view.tv && mistake.by.map(seatBadge)))),
    ),
  );
}

/** @param {View} view */
function spotlight(view) {
  const { sheets, mistakes } = view.board;
  const [{ thing, right }] = sheets;
  if (thing !== null) return call(view, "answer", thing, right);
  const latest = mistakes[mistakes.length - 1];
  return latest ? call(view, "mistake", latest.thing, latest.by) : h("div.call.unknown", h("b", _("What is it?")));
}

/**
 * @param {View} view
 * @param {"answer" | "mistake"} kind
 * @param {number} at the thing's place on the board.
 * @param {number[]} seats who guessed it.
 */
function call(view, kind, at, seats) {
  const thing = view.board.things[at];
  const isAnswer = kind === "answer";
  const words = isAnswer ? _p("the answer", "{thing}!", { thing: thing.name }) : _p("a guess", "{thing}?", { thing: thing.name });
  const guessers = seats.map((seat, n) => h("li", { style: { "--nth": String(n) } }, view.tv ? seatName(view, seat) : seatBadge(seat)));
  const celebrates = isAnswer && !calm() && !plain() && view.cues.some((cue) => cue.kind === "answer");
  return h(
    "div.call",
    { key: `${kind} ${at}`, "data-kind": kind },
    h("span.face", emoji(thing)),
    h("div.said", h("b", words), h("ul.guessers", guessers), seats.length === 0 && view.tv && h("p", _("Nobody got it!"))),
    h("i.stamp", { "aria-hidden": "true" }, isAnswer ? "✓" : "✗"),
    celebrates && confetti(seats.length * CONFETTI_A_GUESSER),
  );
}

/** @param {number} pieces */
function confetti(pieces) {
  const flakes = Array.from({ length: pieces }, (_unused, n) => {
    const [turn, reach] = [n * 2.4, 14 + ((n * 7) % 22)];
    const style = { "--x": `${Math.round(reach * Math.cos(turn))}vmin`, "--y": `${Math.round(reach * Math.sin(turn))}vmin`, background: INKS[1 + (n % 6)] };
    return h("i", { style });
  });
  return h("div.flakes", { "aria-hidden": "true" }, flakes);
}
