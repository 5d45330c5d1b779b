// One maze card as smooth curves. The geometry is the game's: tracks are steps on a grid.

import { h } from "../../kit.js";
import { carShape } from "./cars.js";

/** @import { Maze } from "../../../types/throttle" */
/** @typedef {{ x: number, y: number }} Point */
/** @typedef {{ width: number, height: number, cell: number }} CardSize In pixels. `cell` is a grid cell's narrower side. */

export const COLUMNS = 9;
export const ROWS = 11;
/** The room round the grid, in cells: for the cars at each side, and above and below. */
export const SIDE = 1.7;
export const EDGE = 1.25;

const TRACK = 0.25;
const BRIDGE = 0.54;
const CAR_UNITS_A_CELL = 18.5;
// Neighbouring tracks are a cell apart, so together these stay well under half a cell.
const ROUNDING = 0.12;
const SWAY = 0.11;

/**
 * @param {string} track
 * @param {number} lane
 */
function cellsOf(track, lane) {
  let [x, y] = [-1, 2 * lane];
  const cells = [{ x, y }];
  for (const step of track) {
    x += Number(step === "E") - Number(step === "W");
    y += Number(step === "S") - Number(step === "N");
    cells.push({ x, y });
  }
  return cells;
}

/**
 * Each point with those before and after it. At an end, the point stands in for its missing neighbour.
 * @param {Point[]} points
 */
const withNeighbours = (points) => points.map((point, at) => ({ before: points[at - 1] ?? point, point, after: points[at + 1] ?? point }));

/**
 * Pulls each cell towards its neighbours, which turns staircases into slopes.
 * @param {Point[]} cells
 */
function rounded(cells) {
  return withNeighbours(cells).map(({ before, point, after }) => {
    if (point === before || point === after) return point;
    return {
      x: point.x + ROUNDING * (before.x + after.x - 2 * point.x),
      y: point.y + ROUNDING * (before.y + after.y - 2 * point.y),
    };
  });
}

/**
 * Bends the whole card gently, less so near its edges. Tracks that do not touch still do not.
 * @param {Point} point
 * @param {number} phase
 */
function swayed({ x, y }, phase) {
  const inside = Math.sin((Math.PI * (x + 1)) / (COLUMNS + 1));
  return { x: x + SWAY * inside * Math.sin(1.1 * y + phase), y: y + SWAY * inside * Math.sin(1.2 * x + 2 * phase) };
}

/** @param {Point} point */
const spelt = ({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`;
/** @type {(a: Point, b: Point) => string} */
const halfWay = (a, b) => spelt({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

/** @param {Point[]} points */
function wholeTrack(points) {
  const stretches = withNeighbours(points).map(({ before, point, after }) => {
    if (point === before) return `M${spelt(point)}L${halfWay(point, after)}`;
    return point === after ? `L${spelt(point)}` : `Q${spelt(point)} ${halfWay(point, after)}`;
  });
  return stretches.join("");
}

/**
 * The stretches of one track that run up or down over a crossing.
 * @param {Point[]} cells
 * @param {Point[]} curve
 * @param {Point[]} allCells of every track.
 */
function bridges(cells, curve, allCells) {
  const isOver = withNeighbours(cells).map(({ before, point }) => {
    return before.x === point.x && allCells.some((other) => other !== point && other.x === point.x && other.y === point.y);
  });
  const spans = withNeighbours(curve).filter((_, at) => isOver[at]);
  return spans.map(({ before, point, after }) => `M${halfWay(before, point)}Q${spelt(point)} ${halfWay(point, after)}`).join("");
}

/**
 * With a lit lane, that track is the route, and its car is ready to drive it.
 * @param {Maze} maze
 * @param {CardSize} size
 * @param {number} [litLane]
 */
export function mazeCard(maze, { width, height, cell }, litLane) {
  const across = (width - 2 * SIDE * cell) / (COLUMNS + 1);
  const down = (height - 2 * EDGE * cell) / (ROWS - 1);
  const phase = maze.tracks.join("").length;
  const scale = `scale(${cell / CAR_UNITS_A_CELL})`;
  /** @param {Point} point */
  const placed = ({ x, y }) => {
    const underItsCar = (Number(x === COLUMNS) - Number(x === -1)) * (cell / 2);
    return { x: SIDE * cell + (x + 1) * across + underItsCar, y: EDGE * cell + y * down };
  };
  const routes = maze.tracks.map(cellsOf);
  const allCells = routes.flat();
  const tracks = routes.map((cells) => {
    const curve = rounded(cells).map((point) => placed(swayed(point, phase)));
    return { path: wholeTrack(curve), over: bridges(cells, curve, allCells), exitLane: (cells[cells.length - 1]?.y ?? 0) / 2 };
  });
  const over = tracks.map((track) => track.over).join("");
  const lit = litLane === undefined ? undefined : tracks[litLane];
  /** @type {(letters: string, x: number, marked: number | undefined, mark: string) => unknown} */
  const cars = (letters, x, marked, mark) =>
    [...letters].map((letter, lane) => {
      const transform = `translate(${spelt(placed({ x, y: 2 * lane }))}) ${scale}`;
      return h("g.stall", { class: { [mark]: lane === marked }, transform }, carShape(letter));
    });
  return h(
    "svg.maze",
    { viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" },
    tracks.map(({ path }) => h("path.trail", { d: path, "stroke-width": TRACK * cell })),
    h("path.gap", { d: over, "stroke-width": BRIDGE * cell }),
    h("path.trail", { d: over, "stroke-width": TRACK * cell }),
    lit && h("path.route", { d: lit.path, "stroke-width": 1.8 * TRACK * cell, pathLength: 1 }),
    cars(maze.left, -1, litLane, "from"),
    cars(maze.right, COLUMNS, lit?.exitLane, "to"),
    lit && h("g.driver", { style: { "offset-path": `path("${lit.path}")` } }, carShape(maze.left.charAt(litLane ?? 0), { transform: `${scale} scale(1.35)` })),
  );
}
