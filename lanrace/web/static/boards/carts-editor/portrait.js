// A circuit alone, filling its box.

import { h } from "../../kit.js";

/** @import { Circuit } from "../../../types/messages" */

/**
 * @param {Circuit} circuit
 * @param {number} width
 * @param {number} height
 */
export function fitCircuit(circuit, width, height) {
  const margin = 4 * circuit.pitch;
  const scale = Math.min(width / (circuit.width + margin), height / (circuit.height + margin));
  return { scale, left: (width - circuit.width * scale) / 2, top: (height - circuit.height * scale) / 2 };
}

/** @param {Circuit} circuit */
export function circuitPicture({ points, pitch, width, height, ground }) {
  const road = { points: points.map(({ x, y }) => `${x},${y}`).join(" "), fill: "none", stroke: "#5b4636", "stroke-width": 2 * pitch, "stroke-linejoin": "round" };
  const viewBox = `${-2 * pitch} ${-2 * pitch} ${width + 4 * pitch} ${height + 4 * pitch}`;
  return h("svg", { viewBox, style: { background: ground } }, h("polygon", road));
}
