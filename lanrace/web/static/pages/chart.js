// The chart of how a game went.

import { avatar } from "../avatars.js";
import { colourOf, h } from "../kit.js";
import { _ } from "../words.js";

/** @import { Chart, Figure, Trace } from "../../types/messages" */

const WIDTH = 320;
const LEFT = 32;
const RIGHT = WIDTH - 14;
const TOP = 12;
const DOT = 10;
const MOST_TICKS = 6;
/** For lines that are no seat's, so that colour is never the only cue. */
const STROKES = [
  ["var(--good)", "none"],
  ["var(--bad)", "7 4"],
  ["var(--accent)", "2 5"],
  ["var(--ink)", "10 4 2 4"],
];

/**
 * @param {Chart} chart
 * @param {Figure[]} seats
 */
export function chart(chart, seats) {
  const traces = chart.traces.filter(({ values }) => values.length > 0);
  if (traces.length === 0) return null;
  const steps = Math.max(...traces.map(({ values }) => values.length));
  const least = Number(chart.places);
  const most = Math.max(least + 1, ...traces.flatMap(({ values }) => values));
  const bottom = TOP + Math.max(Math.min(120, 34 * (most - least)), chart.places ? 1.7 * DOT * (most - least) : 0);
  /** @param {number} step */
  const x = (step) => (steps > 1 ? LEFT + ((RIGHT - LEFT) * step) / (steps - 1) : RIGHT);
  /** @param {number} value */
  const y = (value) => TOP + ((bottom - TOP) * (chart.places ? value - least : most - value)) / (most - least);
  const seatColour = (/** @type {number} */ seat) => colourOf(seats[seat].colour ?? seat);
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
    return h("g.dot", at, h("circle", { r: DOT, style: { fill: seatColour(trace.seat) } }), avatar(seats[trace.seat].avatar ?? trace.seat, { x: -DOT, y: -DOT, width: 2 * DOT, height: 2 * DOT }));
  };
  const words = traces.map(({ seat, label, values }) => _("{name}: {figures}.", { name: seat === null ? label : seats[seat].name, figures: values.join(", ") }));
  const sample = (/** @type {Trace} */ trace) => h("svg", { viewBox: "0 0 28 6" }, h("polyline", { style: stroke(trace), points: "1,3 27,3" }));
  return h(
    "div.graph",
    h("h2", chart.title),
    h(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${bottom + 50}`, role: "img", "aria-label": words.join(" ") },
      ticks(least, most).map((value) => [h("path", { d: `M${LEFT} ${y(value)}H${RIGHT}` }), h("text", { x: 13, y: y(value) + 6 }, value)]),
      ticks(1, steps).map((step) => h("text", { x: x(step - 1), y: bottom + 27 }, step)),
      h("text", { x: (LEFT + RIGHT) / 2, y: bottom + 45 }, chart.step),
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
  return Array.from({ length: Math.floor((most - least) / gap) + 1 }, (_unused, n) => least + n * gap);
}
