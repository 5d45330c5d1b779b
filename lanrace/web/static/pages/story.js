// The story of a finished game: its chart, its awards, a player's review and a challenge's stars.

import { h, seatColour, seatLetter } from "../kit.js";

/** @import { Chart, Lesson, Result, Star, Trace } from "../../types/messages" */

const WIDTH = 320;
const LEFT = 26;
const RIGHT = WIDTH - 14;
const TOP = 12;
const DOT = 9;
const MOST_TICKS = 8;
/** For lines that are no seat's, so that colour is never the only cue. */
const STROKES = [
  ["var(--good)", "none"],
  ["var(--bad)", "7 4"],
  ["var(--accent)", "2 5"],
  ["var(--ink)", "10 4 2 4"],
];

/** @param {{title: string, who: unknown, why: string}[]} awards */
export function awardList(awards) {
  if (awards.length === 0) return null;
  const award = (/** @type {typeof awards[0]} */ { title, who, why }) =>
    h("li", h("span.medal", { "aria-hidden": "true" }, "★"), h("b", title), h("p", who, " ", why));
  return h("section.awards.panel", h("h2", "Awards"), h("ul", awards.map(award)));
}

/**
 * @param {Result} result
 * @param {{name: string, mark: string}[]} seats
 */
export function gameAwards({ awards }, seats) {
  /** @param {number} seat */
  const who = (seat) => [h("bdi.name", { style: { color: seatColour(seat) } }, seats[seat].name), seats[seat].mark && [" ", h("span.mark", seats[seat].mark)]];
  return awardList(awards.map(({ title, seat, why }) => ({ title, who: who(seat), why })));
}

/**
 * @param {number} earned
 * @param {number} most
 */
export function starRow(earned, most) {
  const stars = Array.from({ length: most }, (_, n) => h("span", { class: { earned: n < earned } }, n < earned ? "★" : "☆"));
  return h("span.stars", { role: "img", "aria-label": `${earned} of ${most} stars` }, stars);
}

/** @param {Star[]} stars */
export function starsPanel(stars) {
  if (stars.length === 0) return null;
  return h(
    "section.goals.panel",
    h("div.titled", h("h2", "Challenge"), starRow(stars.filter(({ earned }) => earned).length, stars.length)),
    h("ul", stars.map(({ goal, earned }) => h("li", { class: { dim: !earned } }, starRow(Number(earned), 1), " ", goal))),
  );
}

/** @param {Lesson[] | null} lessons */
export function reviewPanel(lessons) {
  if (lessons === null) return null;
  /** @param {Lesson} lesson */
  const told = ({ when, played, better, why }) =>
    h("li", h("b", when), h("dl", h("dt", "You"), h("dd", played), h("dt", "Better"), h("dd.true", better)), h("p.dim", why));
  return h(
    "section.review.panel",
    h("h2", "Your review"),
    lessons.length === 0 ? h("p", "Nothing much could have been better. Well played.") : h("ul", lessons.map(told)),
    h("p.hint", "Judged only on what you could see at the time."),
  );
}

/**
 * @param {Chart | null} chart
 * @param {{name: string}[]} seats
 */
export function chartPanel(chart, seats) {
  const traces = chart?.traces.filter(({ values }) => values.length > 0) ?? [];
  if (!chart || traces.length === 0) return null;
  const steps = Math.max(...traces.map(({ values }) => values.length));
  const least = Number(chart.places);
  const most = Math.max(least + 1, ...traces.flatMap(({ values }) => values));
  const bottom = TOP + Math.min(120, 34 * (most - least));
  /** @param {number} step */
  const x = (step) => (steps > 1 ? LEFT + ((RIGHT - LEFT) * step) / (steps - 1) : RIGHT);
  /** @param {number} value */
  const y = (value) => TOP + ((bottom - TOP) * (chart.places ? value - least : most - value)) / (most - least);
  const unseated = traces.filter(({ seat }) => seat === null);
  /** @param {Trace} trace */
  const stroke = (trace) => {
    const [colour, dashes] = trace.seat === null ? STROKES[unseated.indexOf(trace) % STROKES.length] : [seatColour(trace.seat), "none"];
    return { stroke: colour, "stroke-dasharray": dashes };
  };
  /** @param {Trace} trace */
  const line = (trace) => h("polyline", { style: stroke(trace), points: trace.values.map((value, step) => `${x(step)},${y(value)}`).join(" ") });
  /** @param {Trace} trace */
  const end = ({ values }) => [x(values.length - 1), y(values[values.length - 1])];
  /** Those who end level stand side by side. @param {Trace} trace @param {number} index */
  const dot = (trace, index) => {
    if (trace.seat === null) return null;
    const [across, down] = end(trace);
    const level = traces.slice(0, index).filter((other) => other.seat !== null && String(end(other)) === String(end(trace)));
    const at = { transform: `translate(${across - 2 * DOT * level.length} ${down})` };
    return h("g.dot", at, h("circle", { r: DOT, style: { fill: seatColour(trace.seat) } }), h("text", { y: 4 }, seatLetter(trace.seat)));
  };
  const words = traces.map(({ seat, label, values }) => `${seat === null ? label : seats[seat].name}: ${values.join(", ")}.`);
  const sample = (/** @type {Trace} */ trace) => h("svg", { viewBox: "0 0 28 6" }, h("polyline", { style: stroke(trace), points: "1,3 27,3" }));
  return h(
    "section.chart.panel",
    h("h2", chart.title),
    h(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${bottom + 38}`, role: "img", "aria-label": words.join(" ") },
      ticks(least, most).map((value) => [h("path", { d: `M${LEFT} ${y(value)}H${RIGHT}` }), h("text", { x: 10, y: y(value) + 4 }, value)]),
      ticks(1, steps).map((step) => h("text", { x: x(step - 1), y: bottom + 21 }, step)),
      h("text", { x: (LEFT + RIGHT) / 2, y: bottom + 35 }, chart.step),
      traces.map(line),
      traces.map(dot),
    ),
    unseated.length > 0 && h("ul.legend", { "aria-hidden": "true" }, unseated.map((trace) => h("li", sample(trace), trace.label))),
  );
}

/**
 * @param {number} least
 * @param {number} most
 */
function ticks(least, most) {
  const gap = Math.ceil((most - least + 1) / MOST_TICKS);
  return Array.from({ length: Math.floor((most - least) / gap) + 1 }, (_, n) => least + n * gap);
}
