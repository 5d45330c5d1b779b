// One maze card as smooth curves. The geometry is the game's: tracks are steps on a grid.

import { h } from "../kit.js";

export const COLUMNS = 9;
export const ROWS = 11;
/** The room round the grid, in cells: for the cars at each side, and above and below. */
export const SIDE = 1.65;
export const EDGE = 1.15;

const STEPS = { N: [0, -1], E: [1, 0], S: [0, 1], W: [-1, 0] };
const TRACK = 0.25;
const BRIDGE = 0.54;
// Neighbouring tracks are a cell apart, so together these stay well under half a cell.
const ROUNDING = 0.12;
const SWAY = 0.11;

function cellsOf(maze, lane) {
  const cells = [[-1, 2 * lane]];
  for (const step of maze.tracks[lane]) {
    const [x, y] = cells[cells.length - 1];
    cells.push([x + STEPS[step][0], y + STEPS[step][1]]);
  }
  return cells;
}

/** Pull each cell towards its neighbours, which turns staircases into slopes. */
function rounded(cells) {
  return cells.map((cell, at) => {
    if (at === 0 || at === cells.length - 1) return cell;
    return cell.map((value, axis) => value + ROUNDING * (cells[at - 1][axis] + cells[at + 1][axis] - 2 * value));
  });
}

/** Bend the whole card gently, less so near its edges. Tracks that do not touch still do not. */
function swayed([x, y], phase) {
  const inside = Math.sin((Math.PI * (x + 1)) / (COLUMNS + 1));
  return [x + SWAY * inside * Math.sin(1.1 * y + phase), y + SWAY * inside * Math.sin(1.2 * x + 2 * phase)];
}

const middle = (a, b) => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
const spelt = (point) => point.map((value) => value.toFixed(1)).join(" ");
const into = (points, at) => spelt(middle(points[at - 1], points[at]));
const through = (points, at) => `Q${spelt(points[at])} ${into(points, at + 1)}`;

function wholeTrack(points) {
  const curves = points.slice(1, -1).map((_, at) => through(points, at + 1));
  return `M${spelt(points[0])}L${into(points, 1)}${curves.join("")}L${spelt(points[points.length - 1])}`;
}

/** The stretches that run up or down over a crossing. */
function bridges(routes, curves) {
  const visits = new Map();
  for (const cell of routes.flat()) visits.set(`${cell}`, (visits.get(`${cell}`) ?? 0) + 1);
  const over = (cells, at) => visits.get(`${cells[at]}`) > 1 && cells[at - 1][0] === cells[at][0];
  return routes
    .flatMap((cells, lane) =>
      cells.map((_, at) => (over(cells, at) ? `M${into(curves[lane], at)}${through(curves[lane], at)}` : "")),
    )
    .join("");
}

/** A car seen from above, 40 by 32 about its centre. */
export function carShape(letter, props = {}) {
  return h(
    "g.car",
    { class: `paint-${letter}`, ...props },
    [-15, 6].map((x) => h("rect.wheels", { x, y: -16, width: 10, height: 32, rx: 3 })),
    h("path.body", { d: "M-14-12H6Q20-11 20 0T6 12H-14Q-19 12-19 7V-7Q-19-12-14-12Z" }),
    h("text", { x: -1, y: 7.2 }, letter),
  );
}

/** `size` has the card's width and height in pixels, and `cell`, the narrower side of a grid cell. */
export function mazeCard(maze, { width, height, cell }, litLane) {
  const across = (width - 2 * SIDE * cell) / (COLUMNS + 1);
  const down = (height - 2 * EDGE * cell) / (ROWS - 1);
  const placed = ([x, y]) => [SIDE * cell + (x + 1) * across, EDGE * cell + y * down];
  const phase = maze.tracks.join("").length;
  const routes = maze.tracks.map((_, lane) => cellsOf(maze, lane));
  const curves = routes.map((cells) => rounded(cells).map((point) => placed(swayed(point, phase))));
  for (const points of curves) {
    points[0][0] -= cell / 2;
    points[points.length - 1][0] += cell / 2;
  }
  const over = bridges(routes, curves);
  const cars = (letters, x) =>
    [...letters].map((letter, lane) =>
      carShape(letter, { transform: `translate(${x} ${placed([0, 2 * lane])[1]}) scale(${cell / 21})` }),
    );
  return h(
    "svg.maze",
    { viewBox: `0 0 ${width} ${height}`, class: { lit: litLane !== undefined }, "aria-hidden": "true" },
    curves.map((points) => h("path.track", { d: wholeTrack(points), "stroke-width": TRACK * cell })),
    h("path.gap", { d: over, "stroke-width": BRIDGE * cell }),
    h("path.track", { d: over, "stroke-width": TRACK * cell }),
    litLane !== undefined &&
      h("path.route", { d: wholeTrack(curves[litLane]), "stroke-width": 1.7 * TRACK * cell, pathLength: 1 }),
    cars(maze.left, (SIDE - 0.5) * cell),
    cars(maze.right, width - (SIDE - 0.5) * cell),
  );
}
