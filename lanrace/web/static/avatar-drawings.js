// The avatars, in the order of AVATARS in lanrace/screens/avatars.py. Each has an outline of its own shape,
// so that it is known without its colours.
//
// They are drawn back to front, in a square from -24 to 24. Paths use only M, L, Q, C and Z, whose numbers
// are all x and y by turns, so that `both` can mirror them.

/** @typedef {{d: string, fill: string, stroke: string}} Shape */

const INK = "#24170f";
const CREAM = "#fffaf0";
const BLUSH = "#ff9d9d";
const GOLD = "#ffcf45";
const RUST = "#f07a2b";
const RED = "#ee4b3e";
const LEAF = "#6cc551";
const PINE = "#3c9455";
const WOOD = "#9a6238";
const SAND = "#f3d3a0";
const SLATE = "#a9b4c4";
const SEA = "#58a8ec";
const PLUM = "#b57be0";
const COAL = "#4a4048";

/** @type {(fill: string, d: string) => Shape} */
const solid = (fill, d) => ({ d, fill, stroke: INK });
/** @type {(fill: string, d: string) => Shape} */
const patch = (fill, d) => ({ d, fill, stroke: "none" });
/** @type {(d: string) => Shape} */
const line = (d) => ({ d, fill: "none", stroke: INK });

/** @type {(x: number, y: number, wide: number, tall?: number) => string} */
function oval(x, y, wide, tall = wide) {
  const [w, t] = [wide * 0.55, tall * 0.55];
  const [left, right, top, foot] = [x - wide, x + wide, y - tall, y + tall];
  const curves = [
    [left, y - t, x - w, top, x, top],
    [x + w, top, right, y - t, right, y],
    [right, y + t, x + w, foot, x, foot],
    [x - w, foot, left, y + t, left, y],
  ];
  return `M${left} ${y}${curves.map((curve) => `C${curve.map((each) => each.toFixed(1)).join(" ")}`).join("")}Z`;
}

/** @param {string} d A path, which gains its mirror image. */
function both(d) {
  let count = 0;
  return d + d.replace(/-?[\d.]+/g, (number) => ` ${count++ % 2 ? number : -Number(number)}`);
}

/** @type {(x: number, y: number, size?: number) => Shape[]} */
const eye = (x, y, size = 2.2) => [patch(INK, oval(x, y, size, size * 1.15)), patch(CREAM, oval(x - size / 4, y - size / 2.5, size / 3))];
/** @type {(x: number, y: number, size?: number) => Shape[]} */
const eyes = (x, y, size) => [...eye(-x, y, size), ...eye(x, y, size)];
/** @type {(y: number, half?: number) => Shape} */
const smile = (y, half = 3) => line(`M${-half} ${y}Q0 ${y + half} ${half} ${y}`);
/** @type {(x: number, y: number) => Shape} */
const cheeks = (x, y) => patch(BLUSH, both(oval(x, y, 2.4, 1.6)));

const fox = [
  solid(RUST, "M0 -9L7 -10L17 -21Q20 -11 16 -3L21 5Q10 10 0 19Q-10 10 -21 5L-16 -3Q-20 -11 -17 -21L-7 -10Z"),
  patch(INK, both("M10.5 -9L15.5 -15.500Q16.5 -10 14.5 -6Z")),
  solid(CREAM, "M21 5Q10 10 0 19Q-10 10 -21 5Q-6 0 0 13Q6 0 21 5Z"),
  patch(INK, oval(0, 15.5, 3, 2.4)),
  ...eyes(7, 0),
];

const owl = [
  solid(GOLD, both(oval(5, 19, 3.5, 2.2))),
  solid(WOOD, "M0 -14Q8 -15 15 -20Q14 -14 13 -11C19 4 14 18 0 18C-14 18 -19 4 -13 -11Q-14 -14 -15 -20Q-8 -15 0 -14Z"),
  patch(SAND, oval(0, 10, 8, 6.5)),
  solid(CREAM, both(oval(6.6, -4, 6.4))),
  ...eyes(6, -4, 3),
  solid(GOLD, "M-2.5 1L2.5 1L0 6Z"),
];

const frog = [
  solid(LEAF, "M0 -7L3 -7C3 -18 18 -18 17 -5C26 4 20 15 0 15C-20 15 -26 4 -17 -5C-18 -18 -3 -18 -3 -7Z"),
  patch(CREAM, both(oval(10, -8, 4.6))),
  ...eyes(9.5, -8, 2.6),
  solid(RED, "M-11 3Q0 6 11 3Q8 11 0 11Q-8 11 -11 3Z"),
  cheeks(15.5, 2),
];

const rabbit = [
  solid(CREAM, "M-9 0C-17 -16 -12 -23 -8 -23C-3 -23 -1 -12 -2 -1ZM2 -1C1 -12 4 -23 9 -22C14 -21 16 -14 9 0Z"),
  patch(BLUSH, "M-6 -4C-11 -13 -10 -19 -8 -19C-6 -19 -4 -12 -6 -4ZM6 -4C4 -12 7 -18 9 -18C11 -17 10 -11 6 -4Z"),
  solid(CREAM, "M0 -3C16 -3 18 20 0 20C-18 20 -16 -3 0 -3Z"),
  ...eyes(5.5, 7),
  cheeks(8, 12.5),
  patch("#e0607e", "M-2.2 10.500L2.2 10.500L0 13.500Z"),
  line(both("M0 13Q1 16.5 3.5 15")),
];

const panda = [
  solid(COAL, both(oval(13.5, -12, 6.5))),
  solid(CREAM, oval(0, 2, 18, 15.5)),
  patch(COAL, both("M3 0C4 -6 11 -5 13 2C14 9 3 8 3 0Z")),
  patch(CREAM, both(oval(7, 0.5, 1.8))),
  patch(INK, oval(0, 7.5, 3, 2)),
  smile(11.5),
];

const cat = [
  solid(SLATE, "M5 19C22 21 23 6 19 -1C17 -4 13 -2 15 2C17 8 15 14 6 14Z"),
  solid(SLATE, "M-10 0C-16 10 -15 20 -10 20L5 20C11 20 9 8 3 0Z"),
  patch(CREAM, oval(-3.5, 10, 4, 7)),
  solid(SLATE, "M-15 -21L-8 -15L0 -15L7 -21L8 -10C12 7 -20 7 -16 -10Z"),
  ...eye(-9, -7, 2),
  ...eye(1, -7, 2),
  patch("#e0607e", "M-6 -4L-2 -4L-4 -1.500Z"),
  line("M-14 -4L-20 -5M-14 -2L-19 1M6 -4L12 -5"),
];

const pig = [
  line("M16 -2C23 -2 22 -11 18 -9C15 -7 20 -4 23 -8"),
  solid("#ffb3c1", "M-15 -5L-16 -16L-7 -12C8 -17 19 -9 18 2Q18 8 13 11L13 18L7 18L6 13L-3 13L-4 18L-10 18L-10 11C-16 8 -18 1 -15 -5Z"),
  solid("#ff8aa5", "M-2 -12L5 -18L6 -7Z"),
  solid("#ff8aa5", oval(-13, 3, 7.5, 5.5)),
  patch(INK, oval(-15.5, 3, 1.2, 2) + oval(-10.5, 3, 1.2, 2)),
  ...eye(-11, -6, 1.8),
  ...eye(-2, -3.5, 2),
];

const elephant = [
  solid(SLATE, both("M6 -11C18 -22 25 -12 22 -2C20 8 12 9 7 3Z")),
  patch("#ffc4c4", both("M11 -9C18 -15 21 -9 19 -3C18 3 14 4 11 1Z")),
  solid(SLATE, "M0 -15C13 -15 13 2 4 6C3 13 5 16 10 14L12 19C0 25 -5 16 -4 6C-13 2 -13 -15 0 -15Z"),
  ...eyes(5, -4, 2),
  line("M-1 6L1.5 6M-1 10L1.5 10"),
];

const octopus = [
  solid(PLUM, "M0 -20C14 -20 16 -6 11 3Q15 8 19 3C25 6 18 16 10 10Q11 14 14 16C13 23 2 20 2 11L-2 11C-2 20 -13 23 -14 16Q-11 14 -10 10C-18 16 -25 6 -19 3Q-15 8 -11 3C-16 -6 -14 -20 0 -20Z"),
  patch("#e3c6f7", oval(-5, -14.5, 3, 1.8)),
  ...eyes(5.5, -5, 2.5),
  smile(1),
];

const fish = [
  solid(GOLD, "M8 0L22 -11Q18 0 22 11ZM-8 -10Q0 -21 7 -16L5 -6ZM-4 10L4 17L5 7Z"),
  solid(RUST, "M-21 1C-14 -15 6 -15 13 0C6 15 -14 15 -21 1Z"),
  solid(CREAM, "M-4 -11Q1 0 -4 11.300L2 10Q7 0 2 -10Z"),
  ...eye(-11, -2, 2.5),
  line("M-19 4Q-15 6 -13 4"),
];

const snail = [
  line("M-17 -5L-19 -14M-12 -5L-10 -14"),
  solid(SAND, oval(-19, -15, 2) + oval(-10, -15, 2)),
  solid(SAND, "M-20 -2C-20 -10 -8 -10 -8 -2L-7 8L14 9Q18 14 23 16L-11 16C-20 16 -20 8 -20 -2Z"),
  solid("#e0607e", oval(6, -1, 13)),
  line("M6 0C3 -3 9 -6 11 -1C12 6 0 7 -1 -1C-1 -9 11 -12 15 -4"),
  ...eye(-14.5, -1, 1.9),
  line("M-18 4Q-15 6.5 -12 4"),
];

const duck = [
  solid(RUST, "M-14 -12L-23 -10Q-21 -4 -13 -5Z"),
  solid(GOLD, "M-11 -1C-21 -9 -14 -20 -6 -19C3 -18 5 -8 0 -1Q12 3 20 -5C24 10 14 18 0 18C-16 18 -20 6 -11 -1Z"),
  line("M-4 6C-2 14 10 13 12 5"),
  ...eye(-9, -11),
  patch(BLUSH, oval(-5, -6, 2.4, 1.6)),
];

const crab = [
  line(both("M12 9L21 11M11 12L18 17M7 14L11 20M11 3Q17 1 16 -6M4 -1L4.5 -7")),
  solid(RED, both("M16 -4C8 -6 9 -17 14 -19L16 -11L20 -18C25 -13 23 -4 16 -4Z")),
  solid(RED, oval(0, 7, 14, 9)),
  solid(CREAM, both(oval(4.6, -6, 3.8))),
  ...eyes(4.3, -6, 1.7),
  smile(6, 5),
];

const bee = [
  solid("#dff4ff", "M0 -4C-12 -14 -4 -24 2 -19Q5 -14 3 -4ZM3 -4C3 -20 17 -22 17 -14Q15 -7 3 -4Z"),
  line("M-12 -4Q-13 -11 -18 -12"),
  solid(INK, "M15 3L22 6L15 9Z"),
  solid(GOLD, oval(-1, 6, 17, 12)),
  patch(INK, "M-3 -6Q1 6 -3 18L2 18Q6 6 2 -6ZM7 -4.500Q11 6 7 16.500L11 14.500Q15 6 11 -2.500Z"),
  ...eye(-10, 3),
  line("M-14 10Q-10 13 -7 10"),
];

const hedgehog = [
  solid(SAND, oval(-5, 15, 3, 2.5) + oval(10, 15, 3, 2.5)),
  solid(WOOD, "M-11 0L-15 -10L-8 -9L-7 -18L-1 -12L4 -19L7 -11L15 -15L14 -7L22 -6L17 0L23 5L17 8L19 14L-6 14Z"),
  solid(SAND, "M-21 6Q-14 3 -11 -3C0 -4 4 7 0 14Q-14 15 -21 6Z"),
  patch(INK, oval(-21, 6, 2.5)),
  ...eye(-9, 4, 2),
  patch(BLUSH, oval(-5, 9, 2.4, 1.6)),
  line("M3 -5L6 -7M9 1L13 0M7 8L11 8"),
];

const turtle = [
  solid(LEAF, "M-8 6L-10 16L-2 16L0 6ZM8 6L9 16L17 16L15 6Z"),
  solid(LEAF, "M-6 7Q-14 8 -17 1C-26 -1 -24 -13 -16 -12C-10 -12 -10 -5 -8 -1Z"),
  solid(PINE, "M-11 8C-11 -19 20 -19 20 5L23 8Z"),
  line("M0 -5L8 -5L11 1L4 5L-2 1ZM0 -5L-2 -9M8 -5L11 -9M11 1L19 1M-2 1L-9 1"),
  ...eye(-17, -6.5, 1.9),
];

const whale = [
  solid("#dff4ff", "M-7 -8Q-8 -15 -15 -15Q-12 -23 -7 -16Q-2 -23 1 -15Q-6 -15 -7 -8Z"),
  solid(SEA, "M-21 6C-21 -11 3 -11 7 2Q13 6 14 -3Q8 -5 9 -12Q14 -11 16 -8Q19 -11 23 -10Q23 -4 19 -2C19 12 8 17 -6 17C-15 17 -21 14 -21 6Z"),
  solid(CREAM, "M-20.5 9Q-6 13 3 9Q6 12 5 15.800C-5 18 -18 18 -20.5 9Z"),
  ...eye(-8, 3),
  patch(BLUSH, oval(-3, 6.5, 2.4, 1.6)),
];

const unicorn = [
  solid(GOLD, "M-9 -9L-14 -23L-2 -13Z"),
  solid("#ff8ac2", "M-2 -13C10 -20 18 -10 15 -5C22 -1 21 6 17 8C22 13 19 19 12 19Z"),
  solid(CREAM, "M-8 -10L0 -13L5 -20L7 -10C13 -2 13 10 13 19L-4 19Q0 11 -3 6Q-8 11 -14 11C-21 10 -22 3 -18 0Z"),
  ...eye(-4, -3),
  patch(BLUSH, oval(0, 2, 2.4, 1.6)),
  patch(INK, oval(-16, 4, 1.1)),
];

const dinosaur = [
  solid(GOLD, "M-3 -2L2 -7L4 -1L10 -4L10 3L16 2L13 8Z"),
  solid(LEAF, "M-13 -9C-24 -7 -23 -19 -13 -20C-4 -21 -4 -12 -4 -2C6 -3 10 3 14 7Q18 9 23 5Q21 15 11 14L11 20L5 20L4 15L-2 15L-3 20L-9 20L-9 12C-14 7 -13 -1 -13 -9Z"),
  patch(PINE, oval(0, 4, 2) + oval(6, 8, 1.6) + oval(-5, 8, 1.4)),
  ...eye(-11, -15, 1.8),
  line("M-20 -12L-16 -11.5"),
];

const butterfly = [
  solid(GOLD, both("M1 2C20 -1 21 17 12 18Q3 17 1 2Z")),
  solid("#ff8ac2", both("M1 0C5 -18 23 -21 22 -9Q20 5 1 3Z")),
  patch(CREAM, both(oval(14, -7, 3.5) + oval(11, 10, 2.4))),
  line(both("M1 -10Q2 -17 6 -19")),
  solid(COAL, oval(0, 3, 2.6, 11) + oval(0, -9, 3.6)),
];

const ghost = [
  solid(CREAM, "M0 -20C10 -20 13 -12 13 -4L20 -7Q21 2 14 5L15 19L8 15L4 20L0 15L-4 20L-8 15L-15 19L-14 5Q-21 2 -20 -7L-13 -4C-13 -12 -10 -20 0 -20Z"),
  ...eyes(5, -7, 2.5),
  cheeks(8.5, -1.5),
  patch(INK, oval(0, 1, 2.5, 3.3)),
];

const mushroom = [
  solid(CREAM, "M-7 0L7 0C11 14 11 20 0 20C-11 20 -11 14 -7 0Z"),
  solid(RED, "M0 -19C14 -19 21 -7 21 -2Q21 3 0 3Q-21 3 -21 -2C-21 -7 -14 -19 0 -19Z"),
  patch(CREAM, oval(-11, -6, 3.5) + oval(1, -12, 4, 3.3) + oval(12, -4, 3)),
  ...eyes(3.8, 9.5, 1.7),
  smile(14, 2.2),
];

const cactus = [
  solid(LEAF, "M-7 12L-7 5C-17 5 -19 0 -19 -7C-19 -12 -12 -12 -12 -7Q-12 -2 -7 -2L-7 -13C-7 -23 7 -23 7 -13L7 -6Q12 -6 12 -11C12 -16 19 -16 19 -11C19 -4 17 1 7 1L7 12Z"),
  solid(RUST, "M-10 11L10 11L8 21L-8 21Z"),
  ...eyes(3.2, -8, 1.7),
  smile(-3, 2.4),
];

const iceCream = [
  solid("#e9a85a", "M-10 1L10 1L0 23Z"),
  line("M-6 8L3 15M6 8L-3 15"),
  solid("#ffb3c1", "M-11 -4C-14 -20 14 -20 11 -4C17 0 12 7 6 3Q0 8 -6 3C-12 7 -17 0 -11 -4Z"),
  solid(RED, oval(1, -19, 3.5)),
  ...eyes(4.6, -6, 1.9),
  smile(-2, 2.4),
];

const star = [
  solid(GOLD, "M0 -22L7 -9L21 -6L11 5L13 19L0 13L-13 19L-11 5L-21 -6L-7 -9Z"),
  ...eyes(4.6, -1),
  cheeks(7.5, 4),
  smile(4),
];

const moon = [
  solid("#fff0b0", "M7 -20C-26 -21 -27 21 3 20Q13 19 18 10C8 14 1 10 0 4L4 1L-1 -3Q-2 -14 7 -20Z"),
  ...eye(-8, -4),
  patch(BLUSH, oval(-11, 3, 2.6, 1.8)),
  line("M-7 8Q-4 11 0 9"),
  solid(CREAM, "M14 -13L16 -8L21 -6L16 -4L14 1L12 -4L7 -6L12 -8Z"),
];

const crown = [
  solid(GOLD, "M0 -14L8 -2L18 -10L15 15L-15 15L-18 -10L-8 -2Z"),
  solid(RED, oval(0, -16, 3.2) + both(oval(18, -12, 3))),
  solid(CREAM, "M-16 11L16 11L16 17L-16 17Z"),
  ...eyes(5.5, 3, 2),
  smile(6, 2.2),
];

const rocket = [
  solid(GOLD, "M-11 5Q-19 9 -18 18Q-9 19 -5 11Z"),
  solid(RED, "M-4 -8Q-15 -10 -20 0L-10 2ZM8 4Q10 15 0 20L-2 10Z"),
  solid(CREAM, "M-13 4Q-4 -19 17 -17Q19 4 -4 13Z"),
  solid(RED, "M6 -16Q12 -17.5 17 -17Q17.5 -12 16 -6Z"),
  solid(SEA, oval(3, -3, 4.6)),
];

const topHat = [
  solid(COAL, "M-13 -17Q0 -21 13 -17L10 9L-10 9Z"),
  solid(RED, "M-10.7 3L10.7 3L10 10L-10 10Z"),
  solid(COAL, "M-21 7Q0 14 21 7C21 20 -21 20 -21 7Z"),
  patch(CREAM, both(oval(5, -7, 3.8))),
  ...eyes(4.6, -6.5, 1.8),
];

const robot = [
  line("M0 -11L0 -17"),
  solid(RED, oval(0, -19, 3)),
  solid(GOLD, both("M14 -3L20 -3L20 8L14 8Z")),
  solid(SLATE, "M-15 -11L15 -11L15 16L-15 16Z"),
  solid(CREAM, both(oval(6.5, -1.5, 4.4))),
  ...eyes(6.5, -1.5, 1.9),
  solid(CREAM, "M-7 7.500L7 7.500L7 12L-7 12Z"),
  line(both("M2.4 7.500L2.4 12")),
];

/** @type {Shape[][]} */
export const DRAWINGS = [
  ...[fox, owl, frog, rabbit, panda, cat, pig, elephant, octopus, fish],
  ...[snail, duck, crab, bee, hedgehog, turtle, whale, unicorn, dinosaur, butterfly],
  ...[ghost, mushroom, cactus, iceCream, star, moon, crown, rocket, topHat, robot],
];
