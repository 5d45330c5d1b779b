// The picture on the box of each game and cup. One that is not known here, such as a plug-in's, gets a plain one.

import { h } from "../dom.js";

/** @import { Emblem } from "../../types/messages" */

const INK = "#24170f";
const BRASS = "#e3b04b";
const EMBER = "#ff7a33";
const STEAM = "#fffaf0";
const PAPER = "#f8edd8";
const RED = "#d9432f";
const BLUE = "#3f83d6";
const TEAL = "#35ad92";

/** @type {(fill: string, d: string) => unknown} A shape with an outline in ink. */
const shape = (fill, d) => h("path", { fill, d });
/** @type {(fill: string, d: string) => unknown} A part of the background, which has none. */
const wash = (fill, d) => h("path", { fill, d, stroke: "none" });
/** @type {(stroke: string, width: number, d: string) => unknown} */
const line = (stroke, width, d) => h("path", { fill: "none", stroke, "stroke-width": width, d });
/** @type {(fill: string, cx: number, cy: number, r: number, stroke?: string) => unknown} */
const disc = (fill, cx, cy, r, stroke = INK) => h("circle", { fill, cx, cy, r, stroke });
/** @type {(transform: string, ...parts: unknown[]) => unknown} */
const placed = (transform, ...parts) => h("g", { transform }, parts);
/** @param {string} fill */
const sky = (fill) => wash(fill, "M0 0H120V90H0z");
/** @type {(fill: string, x: number, y: number, scale: number) => unknown} */
const star = (fill, x, y, scale) => placed(`translate(${x} ${y}) scale(${scale})`, wash(fill, "M0-10L3-3.5 10-3 4.7 2 6.2 9 0 5.4-6.2 9-4.7 2-10-3-3-3.5z"));

/** @param {string} fill */
const rays = (fill) => [0, 45, 90, 135].map((turn) => placed(`rotate(${turn} 60 45)`, wash(fill, "M-20 29L140 61V29L-20 61z")));

/** @type {(x: number, y: number, r: number) => unknown} */
const wheel = (x, y, r) =>
  placed(`translate(${x} ${y})`, disc(BRASS, 0, 0, r), disc("#6b4226", 0, 0, r - 3.5), [15, 75, 135].map((turn) => placed(`rotate(${turn})`, line(BRASS, 2, `M${4 - r} 0H${r - 4}`))), disc(BRASS, 0, 0, 2.5));

const cart = () => [
  disc(STEAM, 70, 15, 7, "none"), disc(STEAM, 57, 11, 9, "none"), disc(STEAM, 42, 11, 6, "none"), disc(STEAM, 30, 13, 3.5, "none"),
  shape(INK, "M76 42l-3-19h15l-3 19z"),
  shape(BRASS, "M72 20h17v5H72z"),
  disc("#f2c9a0", 38, 35, 8),
  shape("#6b4226", "M30 34a8 8 0 0 1 16-2z"),
  disc("#bfe6f2", 42, 35, 3),
  shape(BRASS, "M52 40h36a11 11 0 0 1 0 24H52z"),
  line(STEAM, 2.5, "M60 45h24"),
  line(INK, 2, "M66 40v24M80 40v24"),
  shape(RED, "M22 38h7l3 6h22v22H22z"),
  disc(EMBER, 100, 50, 3.5),
  wheel(38, 65, 14),
  wheel(85, 69, 10),
];

const trophy = () => [
  line(INK, 7, "M44 23H33c0 13 6 18 14 19M76 23h11c0 13-6 18-14 19"),
  line(BRASS, 3, "M44 23H33c0 13 6 18 14 19M76 23h11c0 13-6 18-14 19"),
  shape(BRASS, "M42 15h36v17c0 12-6 19-14 21v10h8v6H48v-6h8V53c-8-2-14-9-14-21z"),
  line(STEAM, 3, "M48 21v11c0 4 1 7 2 9"),
  shape("#6b4226", "M42 69h36v10H42z"),
];

/** @param {string} transform */
const flag = (transform) =>
  placed(transform, line(INK, 3, "M0 0V58"), shape(STEAM, "M0 0h28v21H0z"), wash(INK, "M0 0h7v7H0zM14 0h7v7h-7zM7 7h7v7H7zM21 7h7v7h-7zM0 14h7v7H0zM14 14h7v7h-7z"));

/** @type {(fill: string, transform: string) => unknown} */
const car = (fill, transform) => placed(transform, shape(INK, "M-9-9h6v18h-6zM4-9h6v18H4z"), shape(fill, "M-13-7H7a7 7 0 0 1 0 14h-20z"), shape("#bfe6f2", "M0-4h4v8H0z"));

/** @type {(fill: string, transform: string, mark: unknown) => unknown} */
const ticket = (fill, transform, mark) => placed(transform, shape(fill, "M-16-25h32v21a4 4 0 0 0 0 8v21h-32V4a4 4 0 0 0 0-8z"), mark);

const clock = () => [
  disc(BRASS, 0, 0, 30),
  disc(PAPER, 0, 0, 23),
  [0, 30, 60, 90, 120, 150].map((turn) => placed(`rotate(${turn})`, line(INK, 2, "M0-20v3M0 20v-3"))),
  line(INK, 3.5, "M-9-8L0 0l11-12"),
  disc(EMBER, 0, 0, 3),
];

/** @type {Record<string, (() => unknown[]) | undefined>} By `of` and name, or by `of` alone. */
const PICTURES = {
  "game carts": () => [
    sky("#f6b65c"), disc("#fbdc94", 104, 22, 13, "none"),
    wash("#8cc269", "M0 52Q28 36 60 52T120 46V90H0z"), wash("#8a6a4e", "M0 70H120V90H0z"),
    line(STEAM, 2.5, "M4 50h11M7 58h9"),
    placed("rotate(-4 60 60) translate(0 2)", cart()),
  ],
  "game throttle": () => [
    sky("#bfe3d0"),
    line("#8fbfa8", 5, "M24 20C60 20 40 72 66 70S80 20 124 22M24 45C50 45 50 14 68 16S86 72 124 70"),
    line(INK, 9, "M24 70C58 74 76 40 60 34S44 58 70 54 86 44 100 45"),
    line(EMBER, 5, "M24 70C58 74 76 40 60 34S44 58 70 54 86 44 100 45"),
    car(BLUE, "translate(18 20)"), car(BRASS, "translate(18 45)"), car(RED, "translate(18 70)"),
    flag("translate(98 26) scale(.6)"),
  ],
  "game paradox": () => [
    sky("#4a3582"),
    disc("#5d45a0", 60, 42, 52, "none"), disc("#7a5cc0", 60, 42, 39, "none"),
    star(STEAM, 12, 14, 0.5), star(BRASS, 106, 16, 0.7), star(STEAM, 110, 44, 0.35),
    placed("translate(60 41) rotate(-8)", clock(), line(INK, 1.5, "M8 29l-4-9 5-3-4-6")),
    ticket(RED, "translate(22 66) rotate(-16) scale(.72)", line(STEAM, 5, "M-8 0H8M0-8V8")),
    ticket(BLUE, "translate(98 68) rotate(14) scale(.72)", line(STEAM, 5, "M-8 0H8")),
  ],
  "game doodle": () => [
    sky("#f19a9a"),
    placed("rotate(-6 50 45)", shape(STEAM, "M14 12h72v66H14z"),
      line(BLUE, 3, "M30 40l1-17 12 9q6-2 12 0l12-9 1 17q6 26-19 27T30 40M42 44v2M56 44v2M44 55q5 5 10 0M22 50l12 2M24 59l11-3M76 50l-12 2")),
    placed("translate(72 64) rotate(-52)", shape(BRASS, "M12-6h38V6H12z"), line(INK, 1, "M12 0h38"), shape(RED, "M50-6h5a6 6 0 0 1 0 12h-5z"), shape("#f2c9a0", "M12-6L0 0l12 6z"), shape(INK, "M4-2L0 0l4 2z")),
  ],
  game: () => [
    sky("#3f8f83"), rays("#4ba093"),
    ticket(BRASS, "translate(46 44) rotate(-16)", null),
    ticket(PAPER, "translate(62 42) rotate(6)", star(RED, 0, -4, 1)),
    placed("translate(88 64) rotate(18)", shape(STEAM, "M-12-12h24v24h-24z"), [-6, 0, 6].map((at) => disc(INK, at, at, 1.2))),
  ],
  "cup grand-prix": () => [sky("#b8382a"), rays("#cb4a36"), flag("translate(80 20) rotate(22)"), flag("translate(40 20) scale(-1 1) rotate(22)"), trophy()],
  "cup expedition": () => [
    sky("#2f6fa8"), wash("#4d8cc2", "M0 60L20 30l14 16 22-30 28 36 14-14 22 22v30H0z"), wash("#e9cf95", "M0 66Q40 54 70 66T120 62V90H0z"),
    h("path", { fill: "none", stroke: RED, "stroke-width": 3, "stroke-dasharray": "1 7", d: "M8 82Q40 66 60 78T104 72" }),
    flag("translate(102 44) scale(.5)"),
    placed("translate(56 40)", disc(BRASS, 0, 0, 27), disc(PAPER, 0, 0, 21), placed("rotate(35)", shape(RED, "M0-18L6 0H-6z"), shape(BLUE, "M0 18L6 0H-6z")), disc(BRASS, 0, 0, 2.5)),
  ],
  "cup medley": () => [
    sky("#2c7d6c"), rays("#369180"),
    ticket(RED, "translate(27 50) rotate(-18)", wheel(0, -3, 11)),
    ticket("#7a5cc0", "translate(93 50) rotate(18)", placed("translate(0 -3) scale(.4)", clock())),
    placed("translate(9 8) scale(.85)", trophy()),
  ],
  cup: () => [sky("#7a5cc0"), rays("#8a6dcd"), trophy()],
  "way single": () => [sky("#6b5340"), rays("#7a604b"), ticket(PAPER, "translate(60 45) rotate(8) scale(1.3)", line(INK, 4, "M-5-6l6-5v22M-5 11H7"))],
  "way challenges": () => [
    sky("#27508a"), shape(TEAL, "M14 92V72h31V56h31V40h31v52z"),
    star(STEAM, 29, 60, 0.9), star("#f7d98a", 60, 42, 1.1), star(BRASS, 91, 22, 1.6),
  ],
};

/** @param {Omit<Emblem, "is">} emblem */
export function boxArt({ of, name }) {
  const draw = PICTURES[`${of} ${name}`] ?? PICTURES[of];
  const pen = { stroke: INK, "stroke-width": 2, "stroke-linejoin": "round", "stroke-linecap": "round" };
  return h("svg.box-art", { key: `${of} ${name}`, viewBox: "0 0 120 90", preserveAspectRatio: "xMidYMid slice", "aria-hidden": "true", ...pen }, draw?.());
}
