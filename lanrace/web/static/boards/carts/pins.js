// Signs that keep their size while the land under them is scaled.
//
// A `.pin` follows the cart of its `data-cart`, or stands at its `data-pos` and `data-inward`. One with `data-beside`
// holds words, which look for a place near there that is in the picture and off the road.

import { clamp, LANE } from "./course.js";

/** @import { Course, Spot } from "./course.js" */
/** @import { Box, Shot } from "./shots.js" */
/** @typedef {{ left: number, top: number, right: number, bottom: number }} Patch In pixels from the middle of the shot. */

const SIDES = [[0, 1], [0, -1], [1, 0], [-1, 0], [0.8, 0.8], [-0.8, 0.8], [0.8, -0.8], [-0.8, -0.8]];
const CLEAR_PX = 26;
const COST = { hidden: 3, onWords: 6, onRoad: 0.6, acrossTheRoad: 60, aloof: 500, wavering: 1 };

/** @type {(a: Patch, b: Patch) => number} */
const overlap = (a, b) => Math.max(0, Math.min(a.right, b.right) - Math.max(a.left, b.left)) * Math.max(0, Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));

/** @type {(x: number, y: number, width: number, height: number) => Patch} */
const patchAt = (x, y, width, height) => ({ left: x - width / 2, top: y - height / 2, right: x + width / 2, bottom: y + height / 2 });

/** @type {WeakMap<Element, { text: string, width: number, height: number, line: number }>} */
const sizes = new WeakMap();

/** Measuring makes the browser lay the page out, so it is done only when the words or the kind of shot change. @param {HTMLElement} words @param {Box} box */
function sizeOf(words, box) {
  const text = `${words.textContent} ${box.width} ${words.closest(".road")?.className}`;
  const known = sizes.get(words);
  if (known?.text === text) return known;
  const size = { text, width: words.offsetWidth, height: words.offsetHeight, line: parseFloat(getComputedStyle(words).fontSize) };
  sizes.set(words, size);
  return size;
}

/**
 * Where on the land each pin stands that does not follow a cart.
 * @param {HTMLElement[]} pins
 * @param {Course} course
 * @param {Shot} shot the one in which their words must be legible.
 * @param {Box} box
 * @param {Spot[]} keptClear what no words may cover.
 * @returns {Map<HTMLElement, Spot>}
 */
export function placePins(pins, course, shot, box, keptClear) {
  /** @param {Spot} spot */
  const onScreen = ({ x, y }) => ({ x: (x - shot.x) * shot.scale, y: (y - shot.y) * shot.scale });
  const picture = patchAt(0, 0, box.width, box.height);
  const road = course.points.map(onScreen).map(({ x, y }) => patchAt(x, y, 2 * LANE * shot.scale, 2 * LANE * shot.scale));
  const spots = new Map(pins.map((pin) => [pin, course.at(Number(pin.dataset.pos), Number(pin.dataset.inward))]));
  const wordy = pins.filter((pin) => pin.dataset.beside).map((pin) => ({ pin, words: /** @type {HTMLElement} */ (pin.firstElementChild) }));
  const measured = wordy.map((each) => ({ ...each, ...sizeOf(each.words, box) }));
  const limits = [...spots].filter(([pin]) => pin.querySelector(".limit")).map(([, spot]) => spot);
  const taken = [...limits, ...keptClear].map(onScreen).map(({ x, y }) => patchAt(x, y, CLEAR_PX, CLEAR_PX));
  for (const { pin, words, width, height, line } of measured.reverse()) {
    const { pos, inward, beside } = pin.dataset;
    const home = onScreen(course.at(Number(pos), Number(inward)));
    words.style.visibility = overlap(patchAt(home.x, home.y, 1, 1), picture) > 0 ? "" : "hidden";
    const anchors = [
      { spot: course.at(Number(pos), Number(inward)), clearPx: Number(beside) * line, cost: 0 },
      { spot: course.at(Number(pos), -clamp(Number(inward), -LANE - 0.2, LANE + 0.2)), clearPx: 0, cost: COST.acrossTheRoad },
      { spot: course.at(Number(pos), Number(inward)), clearPx: Number(beside) * line + height, cost: COST.aloof },
    ];
    const choices = anchors.flatMap(({ spot, clearPx, cost }) =>
      SIDES.map(([across, down], index) => {
        const { x, y } = onScreen(spot);
        const shift = { x: across * (clearPx + width / 2), y: down * (clearPx + height / 2) };
        const patch = patchAt(x + shift.x, y + shift.y, width, height);
        const covered = (/** @type {Patch[]} */ others) => others.reduce((sum, other) => sum + overlap(patch, other), 0);
        const hidden = width * height - overlap(patch, picture);
        const total = cost + index * COST.wavering + COST.hidden * hidden + COST.onWords * covered(taken) + COST.onRoad * covered(road);
        return { spot, shift, patch, total };
      }),
    );
    const best = choices.reduce((least, choice) => (choice.total < least.total ? choice : least));
    taken.push(best.patch);
    spots.set(pin, best.spot);
    words.style.margin = `${best.shift.y.toFixed(0)}px 0 0 ${best.shift.x.toFixed(0)}px`;
  }
  return spots;
}
