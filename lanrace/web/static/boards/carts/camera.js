// Which part of the circuit fills the picture, and which way up.

import { between, locate } from "./geometry.js";

const BEHIND = 2;
const AHEAD = 13;
const BEND_IN_SIGHT = 17;
const MARGIN = 1.3;
const TAG_REACH = 1.4;
const MAX_SPACE_PX = 46;
const TURNS_DEG = between(0, 360, 24);
const SHRINKS = [1, 0.93, 0.86, 0.79, 0.72];
/** The corners that signs and buttons cover, as [right, bottom, width, height] in pixels. */
const SIGN = [false, false, 125, 30];
const switches = (sky) => [true, true, sky ? 170 : 120, 50];

export function wholeCircuit({ circuit, sky }, plates, box, tv) {
  const tags = plates.filter((plate) => plate.bend.token).flatMap(({ x, y }) => [-1, 1].map((side) => ({ x: x + side * TAG_REACH, y })));
  const places = [...stretch(circuit, 0, circuit.points.length), ...plates, ...tags];
  const [level, turned] = [0, 90].map((turn) => inTheClear(places, box, turn, tv ? [] : [switches(sky)]));
  return turned.scale > 1.15 * level.scale ? turned : level;
}

/** Turns once a round, to show the way from left to right. It draws back for a long plan or a far cart. */
export function wayAhead({ circuit, road, carts, focus, chalk, moving, step, sky }, plates, box) {
  const length = circuit.points.length;
  const start = road[0].pos + 4;
  const bend = road.find((space) => space.bend && space.pos > start && space.pos <= start + BEND_IN_SIGHT);
  const covered = [SIGN, switches(sky)];
  const places = (from, to) => [
    ...plates.filter((plate) => from + ((((plate.bend.space - from) % length) + length) % length) <= to),
    ...stretch(circuit, from, Math.min(to, from + length)),
  ];
  const usual = [start - BEHIND, Math.max(start + AHEAD, (bend?.pos ?? start) + 1)];
  const ends = usual.map((pos) => locate(circuit, pos));
  const rightwards = TURNS_DEG.filter((turn) => rotated(ends[1], turn).x >= rotated(ends[0], turn).x);
  const { turn } = largest(rightwards.map((each) => inTheClear(places(...usual), box, each, covered)));
  const wanted = [...usual, carts[focus].pos - 1, carts[focus].pos + 4];
  if (chalk) wanted.push(chalk.farthest + 1);
  if (step === "move" && moving !== null) wanted.push(carts[moving].pos - 1, carts[moving].pos + 1);
  const shot = inTheClear(places(Math.min(...wanted), Math.max(...wanted)), box, turn, covered);
  return { ...shot, scale: Math.min(shot.scale, MAX_SPACE_PX) };
}

const stretch = (circuit, from, to) => between(from, to, to - from).map((pos) => locate(circuit, pos));

const largest = (shots) => shots.reduce((best, shot) => (shot.scale > best.scale ? shot : best));

function rotated({ x, y }, turn) {
  const [cos, sin] = [Math.cos((turn * Math.PI) / 180), Math.sin((turn * Math.PI) / 180)];
  return { x: x * cos - y * sin, y: x * sin + y * cos };
}

function frame(places, box, turn) {
  const [xs, ys] = ["x", "y"].map((axis) => places.map((place) => rotated(place, turn)[axis]));
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  const scale = Math.min(box.width / (right - left + 2 * MARGIN), box.height / (bottom - top + 2 * MARGIN));
  return { x: (left + right) / 2, y: (top + bottom) / 2, turn, scale };
}

/** The largest frame in which no place lies under a covered corner, or else the smallest tried. */
function inTheClear(places, box, turn, covered) {
  const shot = frame(places, box, turn);
  const offsets = places.map((place) => rotated(place, turn)).map(({ x, y }) => [x - shot.x, y - shot.y]);
  const hidden = ([x, y], scale) =>
    covered.some(
      ([right, bottom, width, height]) =>
        ((right ? x : -x) + MARGIN / 2) * scale > box.width / 2 - width &&
        ((bottom ? y : -y) + MARGIN / 2) * scale > box.height / 2 - height,
    );
  const scales = SHRINKS.map((shrink) => shot.scale * shrink);
  return { ...shot, scale: scales.find((scale) => !offsets.some((offset) => hidden(offset, scale))) ?? scales[scales.length - 1] };
}
