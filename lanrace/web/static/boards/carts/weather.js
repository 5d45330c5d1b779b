// How each sky looks: on the horizon, on the ground, and in the air between.

import { blot, dice } from "./brush.js";
import { LANDSCAPES } from "./landscapes.js";
import { paintProp } from "./props.js";

/** @import { Circuit } from "../../../types/carts" */
/** @import { Brush } from "./brush.js" */

/**
 * @typedef {object} Weather
 * @property {[string, string]} sky from the top down to the hills.
 * @property {string} sun
 * @property {number} sunSize as a share of the horizon's height.
 * @property {string} cloud
 * @property {number} clouds
 * @property {string} light what is laid over the whole land.
 * @property {string} stain the colour of puddles, rime or scorched earth.
 * @property {{ colour: string, count: number, streak: [number, number], width: number, speed: number }} [air]
 */

/** @type {Weather} */
const FAIR = { sky: ["#f29b6b", "#ffe2a1"], sun: "#fff6cf", sunSize: 0.26, cloud: "#fff1dc", clouds: 4, light: "#00000000", stain: "" };

/** @type {Record<string, Weather | undefined>} */
const WEATHERS = {
  "hard frost": { ...FAIR, light: "#dcecff2a", sky: ["#6f8fcf", "#e3effa"], sun: "#ffffff", sunSize: 0.16, clouds: 2, cloud: "#ffffff", stain: "#ffffffb0", air: { colour: "#ffffff", count: 70, streak: [0.4, 1], width: 5, speed: 50 } },
  heatwave: { ...FAIR, light: "#ffa82e1a", sky: ["#f0602f", "#ffd24d"], sun: "#fffbe0", sunSize: 0.5, clouds: 0, stain: "#e0a23c77", air: { colour: "#ffd98a55", count: 22, streak: [0, -34], width: 7, speed: 1.2 } },
  squalls: { ...FAIR, light: "#1c26443a", sky: ["#2f3850", "#8592a8"], sunSize: 0, cloud: "#4b566e", clouds: 14, stain: "#4f6f9666", air: { colour: "#e6f0ffb0", count: 50, streak: [20, 22], width: 2, speed: 30 } },
  "dead calm": { ...FAIR, light: "#b79ad022", sky: ["#8f7fc0", "#ffd9c9"], sun: "#fffaf0", sunSize: 0.2, clouds: 0, air: { colour: "#fffaf030", count: 9, streak: [190, 0], width: 24, speed: 0.03 } },
  drizzle: { ...FAIR, light: "#4a62802e", sky: ["#7c8b9c", "#ccd6dc"], sunSize: 0, cloud: "#a3afbb", clouds: 10, stain: "#7fb0d699", air: { colour: "#a9cdf0dd", count: 80, streak: [3, 15], width: 2.2, speed: 28 } },
  tailwind: { ...FAIR, light: "#ffffff12", sky: ["#4fa3e0", "#d5f0fa"], cloud: "#ffffff", clouds: 7, air: { colour: "#ffffffb0", count: 20, streak: [70, -3], width: 2.5, speed: 9 } },
};

/** @param {string} kind */
export const weatherOf = (kind) => WEATHERS[kind] ?? FAIR;

/**
 * The sky and far hills along the top of the picture. Its foot fades into the land.
 * @param {Brush} brush whose unit is a pixel.
 * @param {Circuit} circuit
 * @param {string} kind
 */
export function paintHorizon(brush, circuit, kind) {
  const { width, height } = brush.canvas;
  const { sky, sun, sunSize, cloud, clouds, light } = weatherOf(kind);
  const { hills, skyline } = LANDSCAPES[circuit.scenery];
  const roll = dice(987654321);
  const foot = 0.8 * height;
  brush.fillStyle = gradient(brush, 0, 0.65 * height, sky);
  brush.fillRect(0, 0, width, foot);
  blot(brush, 0.24 * width, 0.42 * height, 1.35 * sunSize * height, `${sun}55`);
  blot(brush, 0.24 * width, 0.42 * height, sunSize * height, sun);
  for (let n = 0; n < clouds; n++) {
    const [x, y, size] = [((n + roll()) / clouds) * width, (0.14 + 0.2 * roll()) * height, (0.1 + 0.06 * roll()) * height];
    blot(brush, x, y, 3 * size, cloud, 0.22);
    blot(brush, x - 0.6 * size, y - 0.4 * size, size, cloud);
    blot(brush, x + 0.8 * size, y - 0.2 * size, 0.8 * size, cloud);
  }
  brush.save();
  brush.clip(new Path2D(`M0 0H${width}V${foot}H0Z`));
  for (let x = 0; x < width + height; x += 1.7 * height) blot(brush, x, foot, (1.2 + roll()) * height, hills, 0.16);
  brush.restore();
  brush.fillStyle = gradient(brush, foot, height, [circuit.ground, `${circuit.ground}00`]);
  brush.fillRect(0, foot - 1, width, height);
  for (let x = 0, n = 0; x < width; x += (0.25 + 0.7 * roll()) * height, n++) {
    paintProp(brush, skyline[n % skyline.length], x, foot, (0.17 + 0.07 * roll()) * height);
  }
  Object.assign(brush, { globalCompositeOperation: "source-atop", fillStyle: light });
  brush.fillRect(0, 0, width, height);
}

/** @param {Brush} brush @param {number} top @param {number} bottom @param {string[]} colours */
function gradient(brush, top, bottom, [first, last]) {
  const colours = brush.createLinearGradient(0, top, 0, bottom);
  colours.addColorStop(0, first);
  colours.addColorStop(1, last);
  return colours;
}

/**
 * Rain, snow or wind. It hangs still whenever the race does.
 * @param {Brush} brush whose unit is a CSS pixel.
 * @param {string} kind
 * @param {{ width: number, height: number }} box
 * @param {number} seconds
 */
export function paintAir(brush, kind, { width, height }, seconds) {
  const { air } = weatherOf(kind);
  if (!air) return;
  const roll = dice(24680135);
  const size = Math.max(0.6, width / 900);
  const [across, down] = air.streak.map((length) => length * size);
  /** @type {(start: number, step: number, span: number) => number} */
  const drifted = (start, step, span) => ((((start * span + step * air.speed * seconds) % span) + span) % span) - Math.abs(step);
  Object.assign(brush, { strokeStyle: air.colour, lineWidth: air.width * size, lineCap: air.width > 3 ? "round" : "butt" });
  for (let n = 0; n < air.count * Math.min(1, size); n++) {
    const [x, y] = [drifted(roll(), across, width + Math.abs(across)), drifted(roll(), down, height + Math.abs(down))];
    // Many single lines are far quicker to paint than one path that spans the picture.
    brush.beginPath();
    brush.moveTo(x, y);
    brush.lineTo(x + across, y + down);
    brush.stroke();
  }
  brush.lineCap = "butt";
}
