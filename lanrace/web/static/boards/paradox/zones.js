// The landscapes of the three time zones. Each is 300 by 100, and keeps what matters near its middle.

import { h } from "../../kit.js";

/** @type {(fill: string, d: string) => unknown} */
const flat = (fill, d) => h("path", { fill, d });
/** @type {(fill: string, d: string) => unknown} */
const inked = (fill, d) => h("path.inked", { fill, d });
/** @type {(fill: string, cx: number, cy: number, r: number) => unknown} */
const disc = (fill, cx, cy, r) => h("circle", { fill, cx, cy, r });
/** @type {(x: number, y: number, ...parts: unknown[]) => unknown} */
const at = (x, y, ...parts) => h("g", { transform: `translate(${x} ${y})` }, parts);

/** @type {(x: number, y: number) => unknown} */
const palm = (x, y) =>
  at(x, y, inked("#8a5a33", "M-2 0Q-3-14 0-26H3Q1-14 3 0Z"), inked("#4f9e4a", "M1-26Q-10-36-18-24Q-8-27 1-26Q-8-24-11-15Q-1-19 1-26Q5-18 14-16Q11-25 1-26Q10-28 19-25Q11-37 1-26Z"));

const longAgo = () => [
  flat("#f7b267", "M0 0H300V100H0Z"),
  flat("#fbd08a", "M0 38H300V100H0Z"),
  disc("#fff1c4", 62, 36, 15),
  flat("#d98a5c", "M0 70L30 48L58 66L96 44L140 72L262 50L300 64V100H0Z"),
  [disc("#fffaf0", 203, 17, 6), disc("#fffaf0", 213, 11, 7.5), disc("#fffaf0", 226, 10, 5.5)],
  inked("#8d5140", "M158 80L191 25H208L246 80Z"),
  inked("#ff7a33", "M191 25H208L216 37L208 34L204 45L198 35L191 41L185 35Z"),
  flat("#8fb84e", "M0 74Q70 64 150 74T300 72V100H0Z"),
  palm(28, 76),
  palm(268, 76),
  at(
    112,
    76,
    inked("#58b38c", "M-42-8Q-26-8-19-19Q-6-31 9-23Q13-27 13-42Q13-52 22-52Q33-52 33-45Q33-41 23-41Q24-20 16-11V0H8V-8H-6V0H-14V-7Q-30-2-42-8Z"),
    disc("#24170f", 24, -47.5, 1.3),
    [disc("#3d9170", -7, -19, 2.5), disc("#3d9170", 2, -17, 2)],
  ),
];

/** @type {(x: number, wall: string, roof: string) => unknown} */
const house = (x, wall, roof) =>
  at(x, 76, inked(wall, "M-12 0V-19H12V0Z"), inked(roof, "M-15-19L0-33L15-19Z"), flat("#5b4636", "M-8 0V-11H-2V0ZM3-14H9V-8H3Z"));

const yesterday = () => [
  flat("#8fd0ee", "M0 0H300V100H0Z"),
  flat("#bfe6f5", "M0 44H300V100H0Z"),
  flat("#fffaf0", "M20 28a8 8 0 0 1 10-9a11 11 0 0 1 21 1a6 6 0 0 1 5 8ZM238 22a7 7 0 0 1 9-8a9 9 0 0 1 18 1a5 5 0 0 1 4 7Z"),
  flat("#8cc68a", "M0 64Q50 44 110 62T220 58T300 56V100H0Z"),
  flat("#6db36b", "M0 74H300V100H0Z"),
  [house(42, "#f8edd8", "#5a7fa8"), house(112, "#f6d9a8", "#c2553d"), house(184, "#f8edd8", "#c2553d")],
  at(
    148,
    76,
    inked("#e2bd8a", "M-12 0V-50H12V0Z"),
    inked("#4f8f86", "M-15-50L0-70L15-50Z"),
    inked("#fffaf0", "M-8-38a8 8 0 1 0 16 0a8 8 0 1 0-16 0ZM0-43V-38L4-36L0-38Z"),
    flat("#5b4636", "M-5 0V-12a5 5 0 0 1 10 0V0Z"),
  ),
  at(
    240,
    76,
    inked("#b9744d", "M-10 0L-6-32H6L10 0Z"),
    h("g", { transform: "translate(0 -31) rotate(25)" }, inked("#fffaf0", "M0 0V-21H6V-5ZM0 0H21V6H5ZM0 0V21H-6V5ZM0 0H-21V-6H-5Z")),
  ),
  at(78, 24, inked("#e5584a", "M-4 12C-18 0-10-13 0-13S18 0 4 12Z"), inked("#ffd84d", "M-1.5 12C-7 0-4-13 0-13S7 0 1.5 12Z"), inked("#8a5a33", "M-3 15H3V20H-3Z")),
];

/** @type {(x: number, height: number) => unknown} */
const tower = (x, height) =>
  at(x, 76 - height, inked("#7d6fd1", `M-9 ${height}V9a9 9 0 0 1 18 0V${height}Z`), flat("#8ff0e0", "M-5 9H5V12H-5ZM-5 16H5V19H-5ZM-5 23H5V26H-5Z"));

const tomorrow = () => [
  flat("#35297a", "M0 0H300V100H0Z"),
  flat("#5a3d9e", "M0 46H300V100H0Z"),
  Array.from({ length: 22 }, (_, star) => disc("#fffaf0", (star * 67 + 11) % 300, (star * 29 + 5) % 44, 0.7 + (star % 3) * 0.3)),
  at(92, 22, disc("#f5a3c7", 0, 0, 11), h("ellipse", { rx: 20, ry: 4.5, fill: "none", stroke: "#ffd84d", "stroke-width": 2, transform: "rotate(-18)" })),
  [tower(30, 38), tower(54, 50), tower(132, 46), tower(154, 62), tower(262, 42)],
  at(94, 76, inked("#8ff0e0", "M-21 0a21 21 0 0 1 42 0ZM-8 0Q-8-15 0-21Q8-15 8 0Z")),
  flat("#4a9db0", "M0 74H300V100H0Z"),
  h(
    "g",
    { transform: "translate(208 36) rotate(32)" },
    flat("#ff7a33", "M-4 13L0 30L4 13Z"),
    inked("#e5584a", "M-6 2L-12 16L-4 12H4L12 16L6 2Z"),
    inked("#fffaf0", "M-5 13C-9 0-7-12 0-21C7-12 9 0 5 13Z"),
    inked("#5cb8ff", "M-3.2-5a3.2 3.2 0 1 0 6.4 0a3.2 3.2 0 1 0-6.4 0Z"),
  ),
];

const PICTURES = [longAgo, yesterday, tomorrow].map((parts) =>
  h("svg.landscape", { viewBox: "0 0 300 100", preserveAspectRatio: "xMidYMid slice", "aria-hidden": "true" }, parts()),
);

/** @param {number} zone */
export const landscape = (zone) => PICTURES[zone];

export const TIME_CAR = h(
  "svg",
  { viewBox: "0 0 64 46", "aria-hidden": "true" },
  [disc("#fffaf0", 44, 5, 3.5), disc("#fffaf0", 37, 3.5, 2.5)],
  inked("#5b4636", "M45 22L43 10H53L51 22Z"),
  inked("#e3b04b", "M4 35V22H52a7 7 0 0 1 7 7V35Z"),
  inked("#fffaf0", "M7 16a12 12 0 1 0 24 0a12 12 0 1 0-24 0ZM19 8V16L25 19L19 16Z"),
  flat("#ff7a33", "M34 26H52V29H34Z"),
  [16, 47].map((cx) => [inked("#c2553d", `M${cx - 8} 37a8 8 0 1 0 16 0a8 8 0 1 0-16 0Z`), disc("#f8edd8", cx, 37, 2.6)]),
);

export const HOME = h(
  "svg",
  { viewBox: "0 0 40 40", "aria-hidden": "true" },
  inked("#f8edd8", "M7 38V18H33V38Z"),
  inked("#c2553d", "M2 19L20 3L38 19Z"),
  inked("#e3b04b", "M15 38V28a5 5 0 0 1 10 0V38Z"),
);
