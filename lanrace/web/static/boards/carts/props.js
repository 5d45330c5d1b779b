// Everything that stands in a landscape. A prop is shapes from back to front, in hundredths of a space, on its foot.

import { blot } from "./brush.js";

/** @import { Brush } from "./brush.js" */
/** @typedef {[fill: string, path: string, outlined?: false][]} Shapes A shape with no fill is a line. */

const OUTLINE = "#3a291ccc";
const [WOOD, DARK, CREAM, RED, BRICK, SLATE, STONE, SNOW] = ["#9a6b42", "#4d382a", "#fbf1dc", "#d65f4c", "#b5573c", "#66748a", "#aaa59d", "#ffffff"];
const [LIGHT, SHADE, LAMP] = ["#ffffff38", "#00000022", "#ffd873"];

/** @type {(x: number, y: number, across: number, down?: number) => string} */
const oval = (x, y, across, down = across) => `M${x - across} ${y}a${across} ${down} 0 1 0 ${2 * across} 0a${across} ${down} 0 1 0 ${-2 * across} 0Z`;
/** A box that is centred on `x` and stands on `foot`. @type {(x: number, foot: number, width: number, height: number) => string} */
const box = (x, foot, width, height) => `M${x - width / 2} ${foot}v${-height}h${width}v${height}Z`;
/** @type {(x: number, foot: number, width: number, height: number) => string} */
const peak = (x, foot, width, height) => `M${x - width / 2} ${foot}L${x} ${foot - height}L${x + width / 2} ${foot}Z`;

/** @type {(leaves: string, fruit?: string) => Shapes} */
const tree = (leaves, fruit = LIGHT) => [
  [WOOD, box(0, 0, 16, 45)],
  [leaves, "M-32-36C-66-40-64-84-40-88C-42-128 18-136 30-100C64-100 68-42 34-38Q0-24-32-36Z"],
  [SHADE, "M-32-36Q0-24 34-38C52-40 58-58 55-72Q30-34-32-36Z", false],
  [fruit, oval(-18, -98, 8) + oval(-34, -66, 6) + oval(14, -72, 6), false],
];

/** @type {(needles: string, cap: string) => Shapes} */
const fir = (needles, cap) => [
  [DARK, box(0, 0, 14, 24)],
  [needles, "M0-150L30-98H18L42-58H27L52-18H-52L-27-58H-42L-18-98H-30Z"],
  [SHADE, "M0-150L30-98H18L42-58H27L52-18H8Z", false],
  [cap, "M0-148L20-113L8-118L0-108L-9-118L-20-113ZM-18-96L-34-68L-16-74L-4-66L6-78L30-72L17-96Z", false],
];

/** @type {(walls: string, roof: string, height?: number) => Shapes} */
const house = (walls, roof, height = 62) => [
  [BRICK, box(34, -height - 20, 16, 42)],
  [walls, box(0, 0, 116, height)],
  [SHADE, box(0, 12 - height, 116, 12), false],
  [roof, `M-68 ${-height}l22-48h92l22 48Z`],
  [LIGHT, `M-44 ${-height - 45}h88l5 11h-98Z`, false],
  [DARK, "M-12 0v-28a12 12 0 0 1 24 0V0Z"],
  [LAMP, box(-36, -22, 20, 22) + box(36, -22, 20, 22) + (height > 80 ? box(-30, -62, 20, 22) + box(30, -62, 20, 22) : "")],
];

/** @type {(stripe: string) => Shapes} */
const stall = (stripe) => [
  ["", "M-42 0V-62M42 0V-62"],
  [WOOD, box(0, 0, 92, 26)],
  ["#f0a13c", oval(-24, -32, 8) + oval(0, -32, 8) + oval(24, -32, 8)],
  [CREAM, "M-54-58l12-32h84l12 32Z"],
  [stripe, "M-54-58l12-32h17l-7 32ZM-11-58l3-32h16l3 32ZM32-58l-7-32h17l12 32Z"],
];

/** @type {(colour: string, top?: string) => Shapes} */
const rock = (colour, top = LIGHT) => [
  [colour, "M-46 0L-38-34L-10-54L26-44L48 0Z"],
  [top, "M-36-34L-10-52L24-43L2-28Z", false],
  [SHADE, "M2-28L26-44L48 0H8Z", false],
];

/** @type {(leaves: string, blossom: string) => Shapes} */
const bush = (leaves, blossom) => [
  [leaves, "M-34 0C-52-14-38-38-20-34C-14-56 20-54 22-32C44-36 50-10 34 0Z"],
  [blossom, oval(-22, -18, 6) + oval(0, -34, 6) + oval(20, -16, 6) + oval(-2, -12, 5), false],
];

/** @type {(coat: string, head: string, marks: string) => Shapes} */
const beast = (coat, head, marks) => [
  ["", "M-16 0V-14M14 0V-14"],
  [coat, oval(0, -26, 28, 18)],
  [marks, oval(-10, -30, 9, 7) + oval(8, -20, 7, 5), false],
  [head, oval(28, -34, 11, 10)],
];

/** @type {(hull: string) => Shapes} */
const boat = (hull) => [
  [LIGHT, oval(0, 0, 72, 10), false],
  [CREAM, "M4-34V-132Q52-84 54-34Z"],
  ["#f2d49b", "M-6-34V-112L-46-34Z"],
  [hull, "M-60-26H64L42 0H-44Z"],
];

/** @satisfies {Record<string, Shapes>} */
export const PROPS = {
  oak: tree("#4f9a4f"),
  appleTree: tree("#67ab4c", RED),
  autumnTree: tree("#d9953f"),
  pine: fir("#2f7350", "#ffffff1c"),
  larch: fir("#4c8f4a", "#ffffff22"),
  snowyPine: fir("#42806c", SNOW),
  flowers: bush("#5ea552", "#ffe3ee"),
  gorse: bush("#66853c", "#ffd93b"),
  heather: bush("#9a6aa6", "#dcb0e0"),
  scrub: bush("#9c9a58", "#c4bf7a"),
  rock: rock(STONE),
  slate: rock("#7f8896"),
  coal: rock("#4a4442"),
  snowyRock: rock("#97a5b5", SNOW),
  cottage: house(CREAM, "#d2a24f"),
  redHouse: house("#f3d9b1", RED, 96),
  blueHouse: house("#cfe0e0", SLATE, 96),
  terrace: house(BRICK, SLATE),
  cabin: house(WOOD, DARK),
  chalet: house(WOOD, SNOW),
  barn: house(RED, "#7b5a48", 78),
  redStall: stall(RED),
  greenStall: stall("#4fa88c"),
  sheep: beast(CREAM, DARK, SHADE),
  cow: beast(SNOW, "#e8b7a0", DARK),
  redBoat: boat(RED),
  blueBoat: boat("#35587e"),
  duck: [[LIGHT, oval(0, 0, 30, 6), false], ["#f0a13c", "M20-32l14 4l-14 5Z"], [SNOW, "M-24-20Q-8-12 4-18C-4-42 28-42 20-18Q24 0 0 0Q-22 0-24-20Z"]],
  lily: [["#6fb86a", oval(0, -4, 22, 11)], ["#ffc9de", oval(4, -10, 8, 6)]],
  reeds: [["", "M-12 0L-18-40M0 0V-52M12 0L20-36"], [WOOD, oval(-18, -44, 4, 10) + oval(0, -56, 4, 10) + oval(20, -40, 4, 10)]],
  toadstool: [[CREAM, box(0, 0, 12, 20)], [RED, "M-22-18a22 20 0 0 1 44 0Z"], [SNOW, oval(-8, -26, 4) + oval(8, -28, 3), false]],
  logs: [["#d9b277", oval(-28, -14, 14) + oval(0, -14, 14) + oval(28, -14, 14) + oval(-14, -38, 14) + oval(14, -38, 14) + oval(0, -62, 14)]],
  haystack: [["#ecc85e", "M-38 0C-42-74 42-74 38 0Z"], [SHADE, "M10-54Q40-44 38 0H16Q24-30 10-54Z", false]],
  crates: [["#c9975a", box(-20, 0, 40, 36) + box(22, 0, 36, 30) + box(-6, -36, 34, 28)], ["", "M-40 0L0-36M4 0L40-30"]],
  lamp: [["", "M0 0V-78"], ["#ffd87355", oval(0, -88, 24), false], [LAMP, "M-8-78l-4-20h24l-4 20Z"], [DARK, peak(0, -98, 30, 12)]],
  pots: [["#d9773f", "M-32 0C-48-24-34-32-30-40h16C-10-32 4-24-12 0Z"], ["#5f93a8", "M10 0C-2-18 8-24 12-30h14C30-24 40-18 28 0Z"]],
  buoy: [[LIGHT, oval(0, 0, 26, 6), false], [RED, "M-15 0L-6-40H6L15 0Z"], [CREAM, "M-12-13L-9-26H9L12-13Z"]],
  wave: [[LIGHT, "M-40 0q10-16 20-4q10-16 20 0q10-16 20 0q10-12 20 4q-40-6-80 0Z", false]],
  saltHeap: [[SNOW, "M-52 0Q-14-70 0-70T52 0Z"], ["#d9c9d6", "M0-68Q14-66 50-2H14Z", false]],
  cactus: [["#6aa56b", "M-10 0V-34Q-34-34-34-66a7 7 0 0 1 14 0Q-20-50-10-50V-88a10 10 0 0 1 20 0V-60Q20-60 20-74a7 7 0 0 1 14 0Q34-44 10-44V0Z"]],
  snowman: [[SNOW, oval(0, -22, 25, 22)], [SNOW, oval(0, -56, 16)], [DARK, box(0, -68, 20, 18)], [RED, box(0, -38, 30, 7)], ["#f0a13c", "M2-59l20 4l-20 3Z"]],
  wagon: [[STONE, "M-30-42Q-10-70 4-54Q20-64 30-42Z"], ["#a5603c", "M-40-44H40L30-10H-30Z"], [DARK, oval(-18, -8, 9) + oval(18, -8, 9)]],
  tent: [[CREAM, box(0, 0, 130, 52)], [DARK, peak(0, 0, 44, 48)], [CREAM, "M-76-50Q-20-80 0-126Q20-80 76-50Z"], [RED, "M-76-50Q-20-80 0-126L-44-50ZM-16-50L0-126L16-50ZM44-50L0-126Q20-80 76-50Z"], [LAMP, "M0-126V-154l28 9l-28 9"]],
  watermill: [...house(CREAM, RED, 96), [WOOD, oval(-74, -40, 44)], ["#6db9d6", oval(-74, -40, 31)], ["", "M-118-40h88M-74-84V4M-105-71l62 62M-105-9l62-62"], [DARK, oval(-74, -40, 8)]],
  windmill: [[CREAM, "M-46 0L-28-130H28L46 0Z"], [SHADE, "M14-130H28L46 0H22Z", false], [RED, "M-34-130a34 36 0 0 1 68 0Z"], [DARK, box(0, 0, 22, 36)], ["#f2d49b", "M0-136l70-70l20 20l-56 56ZM0-136l70 70l-20 20l-56-56ZM0-136l-70 70l-20-20l56-56ZM0-136l-70-70l20-20l56 56Z"], [DARK, oval(0, -136, 8)]],
  clockTower: [["#e6d2ae", box(0, 0, 70, 160)], [SHADE, box(26, 0, 18, 160), false], ["#4fa88c", peak(0, -160, 90, 74)], [CREAM, oval(0, -122, 23)], ["", "M0-138V-122H12"], [DARK, "M-14 0v-36a14 14 0 0 1 28 0V0Z"]],
  marketHall: [[DARK, box(0, 0, 170, 50)], ["#e6d2ae", [-78, -26, 26, 78].map((x) => box(x, 0, 16, 50)).join("") + box(0, -50, 180, 40)], [LAMP, [-52, 0, 52].map((x) => box(x, -60, 22, 20)).join("")], [CREAM, box(0, -124, 32, 36)], [RED, "M-102-90l30-44H72l30 44Z" + peak(0, -160, 46, 26)]],
  kiln: [["#fffaf099", oval(10, -182, 18) + oval(34, -206, 25), false], [BRICK, "M-56 0C-72-90-16-96-15-160H15C16-96 72-90 56 0Z"], [SHADE, "M5-160H15C16-96 72-90 56 0H30C44-80 6-100 5-160Z", false], ["", "M-56-50H56M-32-96H32"], ["#ffab3d", "M-16 0v-20a16 16 0 0 1 32 0V0Z"]],
  chimney: [["#fffaf099", oval(8, -216, 15) + oval(30, -238, 22), false], [BRICK, "M-22 0L-13-186H13L22 0Z"], [DARK, box(0, -184, 36, 14)], [CREAM, box(0, -140, 30, 10)]],
  lighthouse: [["#ffd87366", "M0-172L120-204V-144ZM0-172L-120-204V-144Z", false], [CREAM, "M-38 0L-22-154H22L38 0Z"], [RED, "M-35-30L-31-66H31L35-30ZM-28-98L-24-132H24L28-98Z"], [LAMP, box(0, -154, 32, 32)], [RED, peak(0, -186, 52, 28)]],
  crane: [["#e0a63e", "M-26 0L-10-150H10L26 0Z"], ["#e0a63e", "M-44-138L104-190l4 14L-40-118Z"], ["", "M-22-30L16-70L-14-110M102-178V-104"], ["#c9975a", box(102, -70, 40, 34)]],
  mountain: [["#8fa1b8", "M-140 0L-50-150L-20-112L24-200L140 0Z"], [SNOW, "M-50-150L-20-112L24-200L70-120L40-134L22-104L-4-118L-22-84L-50-112L-78-104Z"], [SHADE, "M24-200L140 0H44Z", false]],
  waterTower: [["", "M-34 0L-22-90M34 0L22-90M-31-20L25-70M31-20L-25-70"], [WOOD, box(0, -88, 72, 54)], ["", "M-36-104H36M-36-126H36"], [RED, peak(0, -142, 88, 28)]],
};

/** @typedef {keyof typeof PROPS} Prop */

/** @type {Map<Prop, Path2D[]>} */
const paths = new Map();

/** @param {Brush} brush @param {Prop} prop @param {number} x @param {number} y @param {number} size 1 is its usual size. */
export function paintProp(brush, prop, x, y, size) {
  /** @type {Shapes} */
  const shapes = PROPS[prop];
  const outlines = paths.get(prop) ?? shapes.map(([, path]) => new Path2D(path));
  paths.set(prop, outlines);
  brush.save();
  brush.translate(x, y);
  brush.scale(size / 100, size / 100);
  if (shapes[0][0] !== LIGHT) blot(brush, 8, 0, 44, "#0000001c", 0.25);
  brush.strokeStyle = OUTLINE;
  brush.lineWidth = 3.5;
  shapes.forEach(([fill, , outlined], n) => {
    if (fill) {
      brush.fillStyle = fill;
      brush.fill(outlines[n]);
    }
    if (outlined !== false) brush.stroke(outlines[n]);
  });
  brush.restore();
}
