// A track's picture for the lobby and the shelf: its landscape, painted from the outline on its card.

import { h } from "../../kit.js";
import { gap } from "./course.js";
import { circuitPicture } from "./portrait.js";

/** @import { Circuit } from "../../../types/carts" */
/** @import { TrackCard } from "../../../types/messages" */

const WIDTH = 560;
const HEIGHT = 400;

/** @param {TrackCard} card */
export function trackPicture(card) {
  const props = { style: { "background-color": card.ground }, "aria-hidden": "true" };
  return h("span.outline.postcard", props, circuitPicture(circuitOf(card), WIDTH, HEIGHT));
}

/**
 * As much of a circuit as its landscape needs. The outline has the line before each space, and a circuit its middle.
 * @param {TrackCard} card
 */
function circuitOf({ name, outline, corners, scenery, ground, patches }) {
  const lines = outline.map(([x, y]) => ({ x, y }));
  const spaces = lines.map((from, n) => [from, lines[(n + 1) % lines.length]]);
  return /** @type {Circuit} */ ({
    name,
    points: spaces.map(([from, to]) => ({ x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 })),
    width: Math.max(1, ...lines.map(({ x }) => x)),
    height: Math.max(1, ...lines.map(({ y }) => y)),
    pitch: spaces.reduce((sum, [from, to]) => sum + gap(from, to), 0) / spaces.length || 1,
    clockwise: spaces.reduce((sum, [from, to]) => sum + from.x * to.y - from.y * to.x, 0) > 0,
    bends: corners.map(([x, y]) => ({ space: lines.findIndex((line) => line.x === x && line.y === y) })),
    scenery,
    ground,
    patches,
  });
}
