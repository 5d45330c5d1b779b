// What is drawn on the road for a while: plans, helpful stretches, and the marks of skids and wakes.

import { blot, BRASS, EMBER, INK, line, STEAM, TROUBLE, VERDIGRIS } from "./brush.js";
import { LANE, pathThrough } from "./course.js";

/** @import { Board, Route } from "../../../types/carts" */
/** @import { Brush } from "./brush.js" */
/** @import { Course } from "./course.js" */
/** @import { Runner } from "./runner.js" */

/** @type {Record<Route["kind"], string>} */
export const ROUTE_COLOURS = { careful: VERDIGRIS, steady: BRASS, daring: EMBER, played: EMBER, better: VERDIGRIS };

/** How far inward of the road's middle a route runs, beside the others. @param {number} index @param {number} count */
const routeLane = (index, count) => ((count - 1) / 2 - index) * 0.54;

/** @type {WeakMap<Course, Map<number, Path2D>>} */
const dashes = new WeakMap();

/** The mark of one space of a helpful stretch. It is kept, since every frame paints it. @param {Course} course @param {number} pos */
function dashAt(course, pos) {
  const known = dashes.get(course) ?? new Map();
  if (!known.has(pos)) dashes.set(course, known.set(pos, course.path(pos - 0.3, pos + 0.3, -LANE + 0.1)));
  return known.get(pos);
}

/** @param {Brush} brush whose unit is a space. @param {Course} course @param {Board} board @param {Runner[]} runners */
export function paintChalk(brush, course, { road, chalk, routes, carts, focus }, runners) {
  for (const { pos, zone } of road) if (zone) line(brush, dashAt(course, pos), VERDIGRIS, 0.12);
  if (chalk && routes.length === 0) {
    const { pos } = carts[focus];
    const colour = chalk.skid_percent > 0 ? TROUBLE : STEAM;
    line(brush, course.path(pos, Math.max(pos, chalk.nearest - 0.5)), `${colour}44`, 2 * LANE);
    line(brush, course.path(chalk.nearest - 0.5, chalk.farthest + 0.5), `${colour}${chalk.complete ? "dd" : "88"}`, 2 * LANE);
  }
  brush.lineCap = "round";
  routes.forEach((route, index) => paintRoute(brush, course, route, routeLane(index, routes.length)));
  for (const runner of runners) {
    const [leg] = runner.legs;
    if (runner.isAskew && runner.cart.on_road) paintSkid(brush, course, runner);
    else if (leg?.by === "wake") paintWake(brush, course, runner, leg.from);
  }
  brush.lineCap = "butt";
}

/** It is dotted where it may or may not reach. @param {Brush} brush @param {Course} course @param {Route} route @param {number} inward */
function paintRoute(brush, course, { kind, from_pos, nearest, farthest, chosen }, inward) {
  const [colour, width] = [ROUTE_COLOURS[kind], chosen ? 0.36 : 0.26];
  const sure = course.path(Math.min(from_pos + 0.5, nearest), nearest, inward);
  line(brush, sure, INK, width + 0.12);
  line(brush, sure, colour, width);
  for (let pos = nearest; pos <= farthest; pos++) {
    const { x, y } = course.at(pos, inward);
    const radius = pos === farthest ? 0.3 : 0.18;
    blot(brush, x, y, radius + 0.07, INK);
    blot(brush, x, y, radius, colour);
  }
}

/** @param {Brush} brush @param {Course} course @param {Runner} runner */
function paintSkid(brush, course, { pos, spot }) {
  for (const side of [-1, 1]) {
    const swerves = Array.from({ length: 20 }, (_, n) => course.parked(pos + n / 7, spot + 0.35 * side * Math.cos(n / 2.6)));
    line(brush, pathThrough(swerves), "#24170f88", 0.09);
  }
}

/** @param {Brush} brush @param {Course} course @param {Runner} runner @param {number} from */
function paintWake(brush, course, { pos, spot }, from) {
  for (const side of [-0.3, 0, 0.3]) {
    line(brush, course.path(from - 1.2 + Math.abs(side) * 2, pos, (0.5 - spot) * LANE + side), "#c9f5eacc", 0.08);
  }
}
