// The part of the picture that never changes in a race: land, road and props. It is painted once, and then only moved.

import { blot, BRASS, dice, INK, line, STEAM } from "./brush.js";
import { boundsOf, clamp, Course, gap, LANE, mix } from "./course.js";
import { LANDSCAPES } from "./landscapes.js";
import { paintProp } from "./props.js";
import { weatherOf } from "./weather.js";

/** @import { Brush } from "./brush.js" */
/** @import { Bounds, Spot } from "./course.js" */
/** @import { Landscape } from "./landscapes.js" */
/** @import { Prop } from "./props.js" */
/** @typedef {Spot & { prop: Prop, size: number }} Standing */

const MARGIN = 9;
const PLOT = 1.45;
const USUAL_LENGTH = 50;
const CLEAR_OF_ROAD = LANE + 0.65;
const KERB_RED = "#d6503c";
const CROPS = ["#e3c766", "#b98f5c", "#8fb957", "#d8d276"];

/** The land that is painted round a course. @param {Course} course @returns {Bounds} */
export function landOf(course) {
  const { left, top, right, bottom } = boundsOf(course.points);
  return { left: left - MARGIN, top: top - MARGIN, right: right + MARGIN, bottom: bottom + MARGIN };
}

/**
 * @param {Brush} brush whose unit is a space.
 * @param {Course} course
 * @param {string} sky the kind of weather, or nothing.
 */
export function paintGround(brush, course, sky) {
  const { circuit } = course;
  const landscape = LANDSCAPES[circuit.scenery];
  const land = landOf(course);
  const loop = course.path(0, course.length);
  loop.closePath();
  /** @param {string} colour */
  const cover = (colour) => {
    brush.fillStyle = colour;
    brush.fillRect(land.left - 1, land.top - 1, land.right - land.left + 2, land.bottom - land.top + 2);
  };
  cover(circuit.ground);
  const plots = plotsOf(course);
  if (landscape.fields) paintFields(brush, land);
  else paintPatches(brush, plots, circuit.patches);
  if (landscape.infield) paintInfield(brush, loop, landscape.infield);
  for (const [colour, reach] of landscape.verges) line(brush, loop, colour, 2 * reach);
  paintRoad(brush, course, loop, landscape);
  const { stain, light } = weatherOf(sky);
  for (const plot of stain ? plots : []) {
    if (plot.luck < 0.3 && !isWet(landscape, plot)) blot(brush, plot.x, plot.y, 0.25 + plot.luck, stain, 0.4);
  }
  const standing = [...landmarksOf(course, plots, landscape)];
  standing.push(...scatterOf(course, plots, landscape, standing));
  for (const { prop, x, y, size } of standing.sort((a, b) => a.y - b.y)) paintProp(brush, prop, x, y, size);
  cover(light);
}

/** A long circuit is seen from further off, so what stands round it is larger. @param {Course} course */
const bulkOf = (course) => clamp(Math.sqrt(course.length / USUAL_LENGTH), 1, 1.4);

/** @typedef {Spot & { room: number, inside: boolean, luck: number, pick: number, lush: number }} Plot */

/** Spots all over the land. They are chosen on the unturned circuit, so that a turn moves no tree. @param {Course} course @returns {Plot[]} */
function plotsOf(course) {
  const { left, top, right, bottom } = landOf(new Course(course.circuit));
  const roll = dice(course.length * 7919 + course.circuit.width * 31 + course.circuit.height);
  const step = PLOT * bulkOf(course);
  const plots = [];
  for (let y = top + 2; y < bottom - 1; y += step) {
    for (let x = left + 1; x < right - 1; x += step) {
      const spot = course.turned({ x: x + (roll() - 0.5) * 0.9, y: y + (roll() - 0.5) * 0.9 });
      const lush = 1 + 0.4 * (Math.sin(x * 0.6) + Math.cos(y * 0.8 + x * 0.3));
      plots.push({ ...spot, room: course.room(spot), inside: course.encloses(spot), luck: roll(), pick: roll(), lush });
    }
  }
  return plots;
}

/** @param {Landscape} landscape @param {Plot} plot */
const isWet = ({ water }, plot) => water !== undefined && (plot.inside || water.outside) && plot.room > water.from - 0.5;

/** @param {Brush} brush @param {Plot[]} plots @param {string} colour */
function paintPatches(brush, plots, colour) {
  for (const { x, y, lush, pick } of plots) {
    if (lush > 1.3) blot(brush, x, y, 1 + pick * 0.5, colour, 0.7);
    else if (pick < 0.5) blot(brush, x + 0.5, y + 0.4, 0.1 + pick * 0.3, colour, 0.4);
  }
}

/** @param {Brush} brush @param {Bounds} land */
function paintFields(brush, { left, top, right, bottom }) {
  const roll = dice(12345);
  for (let y = top + 0.5; y < bottom - 3; y += 3.4) {
    for (let x = left + 3 * roll(); x < right - 5; x += 5) {
      if (roll() < 0.3) continue;
      const field = new Path2D(`M${x} ${y}h4.5v2.9h-4.5Z`);
      brush.fillStyle = CROPS[Math.floor(roll() * CROPS.length)];
      brush.fill(field);
      line(brush, new Path2D([1, 2, 3, 4, 5].map((row) => `M${x} ${y + row * 0.48}h4.5`).join("")), "#00000014", 0.14);
      line(brush, field, "#6f9f50", 0.2);
    }
  }
}

/** @param {Brush} brush @param {Path2D} loop @param {[string, number][]} bands */
function paintInfield(brush, loop, [[middle], ...bands]) {
  brush.save();
  brush.clip(loop);
  brush.fillStyle = middle;
  brush.fill(loop);
  for (const [colour, reach] of bands) line(brush, loop, colour, 2 * reach);
  brush.restore();
}

/** @param {Brush} brush @param {Course} course @param {Path2D} loop @param {Landscape} landscape */
function paintRoad(brush, course, loop, landscape) {
  line(brush, loop, "#24170f99", 2 * LANE + 0.12);
  line(brush, loop, landscape.road, 2 * LANE);
  for (let space = 0; space < course.length; space++) {
    if (space % 2) line(brush, course.path(space - 0.5, space + 0.5), "#ffffff12", 2 * LANE);
    line(brush, course.across(space - 0.5), "#fffaf04d", 0.035);
  }
  for (const { space } of course.circuit.bends) {
    for (const side of [-1, 1]) {
      const kerb = course.path(space - 2, space + 1, side * (LANE + 0.1));
      line(brush, kerb, INK, 0.26);
      line(brush, kerb, STEAM, 0.19);
      line(brush, kerb, KERB_RED, 0.19, [0.3, 0.3]);
    }
    line(brush, course.across(space - 0.5), INK, 0.22);
    line(brush, course.across(space - 0.5), BRASS, 0.15);
  }
  const square = LANE / 3;
  line(brush, course.across(-0.5), STEAM, 2 * square);
  for (const row of [0, 1]) {
    brush.lineDashOffset = row * square;
    line(brush, course.across(-0.5 + (row - 0.5) * square), INK, square, [square, square]);
  }
  brush.lineDashOffset = 0;
}

/** Whether a prop this tall would leave the road in sight. @param {Course} course @param {Spot} foot @param {number} height */
function standsClear(course, { x, y }, height) {
  return [0, 0.5, 1].every((share) => course.room({ x, y: y - share * height }) > mix(CLEAR_OF_ROAD, LANE + 0.25, share));
}

/** @param {Course} course @param {Plot[]} plots @param {Landscape} landscape @returns {Standing[]} */
function landmarksOf(course, plots, landscape) {
  /** @type {Standing[]} */
  const placed = [];
  const [middle] = plots.filter((plot) => plot.inside).sort((a, b) => b.room - a.room);
  if (landscape.centre && middle?.room > 2.2) placed.push({ x: middle.x, y: middle.y + 0.8, prop: landscape.centre, size: Math.min(2.2, middle.room / 2.2) });
  course.circuit.bends.forEach(({ space }, n) => {
    const side = Math.sign(course.signSide(space));
    const reaches = landscape.water?.outside ? [1.7, 2.2, 3.2] : [2, 2.8, 3.6, 4.4];
    const sites = reaches.flatMap((reach) => [-3, 2.5, -4, 3.5].map((along) => course.at(space + along, side * reach)));
    const site = sites.find((each) => standsClear(course, each, 2 * bulkOf(course)) && placed.every((other) => gap(other, each) > 2));
    if (site) placed.push({ x: site.x, y: site.y, prop: landscape.landmarks[n % landscape.landmarks.length], size: 1.25 * bulkOf(course) });
  });
  return placed;
}

/** @param {Course} course @param {Plot[]} plots @param {Landscape} landscape @param {Standing[]} landmarks @returns {Standing[]} */
function scatterOf(course, plots, landscape, landmarks) {
  const signs = course.circuit.bends.map(({ space }) => course.at(space - 0.5, 1.3 * course.signSide(space)));
  const bulk = bulkOf(course);
  const taken = [...signs, ...landmarks, ...landmarks.map(({ x, y }) => ({ x, y: y - 1 }))];
  return plots.flatMap((plot) => {
    const water = isWet(landscape, plot) ? landscape.water : undefined;
    const isFree = water ? plot.room > water.from + 0.2 : standsClear(course, plot, 1.2 * bulk) && !(landscape.infield && plot.inside && plot.room > 1.9);
    if (!isFree || plot.luck > landscape.density * (water ? 1.3 : plot.lush) || taken.some((other) => gap(other, plot) < 1.5 * bulk)) return [];
    const props = water?.props ?? landscape.scatter;
    return [{ x: plot.x, y: plot.y, prop: props[Math.floor(plot.pick * props.length)], size: bulk * (0.85 + 0.25 * ((plot.pick * 17) % 1)) }];
  });
}
