// A circuit alone in its landscape, as a still picture for a shelf or an editor.

import { h } from "../../kit.js";
import { brushFor } from "./brush.js";
import { Course } from "./course.js";
import { paintGround } from "./ground.js";

/** @import { Circuit } from "../../../types/carts" */

const MARGIN_SPACES = 2.2;

/** @type {WeakMap<Element, string>} */
const painted = new WeakMap();

/**
 * Where `circuitPicture` puts a circuit: a point is seen at `left + x * scale` and `top + y * scale`.
 * @param {Circuit} circuit
 * @param {number} width
 * @param {number} height
 */
export function fitCircuit(circuit, width, height) {
  const margin = 2 * MARGIN_SPACES * circuit.pitch;
  const scale = Math.min(width / (circuit.width + margin), height / (circuit.height + margin));
  return { scale, left: (width - circuit.width * scale) / 2, top: (height - circuit.height * scale) / 2 };
}

/**
 * A canvas of this many pixels, which CSS may scale. It is painted again only when the circuit changes.
 * @param {Circuit} circuit
 */
export function circuitPicture(circuit, width = 640, height = 400) {
  const look = JSON.stringify([circuit.points, circuit.scenery, circuit.bends.map(({ space }) => space), width, height]);
  const name = String([...look].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) | 0, 0));
  queueMicrotask(() => {
    for (const canvas of document.querySelectorAll(`canvas[data-circuit="${name}"]`)) {
      if (!(canvas instanceof HTMLCanvasElement) || painted.get(canvas) === name) continue;
      painted.set(canvas, name);
      const { scale, left, top } = fitCircuit(circuit, width, height);
      const brush = brushFor(canvas, width, height);
      brush.fillStyle = circuit.ground;
      brush.fillRect(0, 0, width, height);
      brush.setTransform(scale * circuit.pitch, 0, 0, scale * circuit.pitch, left, top);
      paintGround(brush, new Course(circuit), "");
    }
  });
  return h("canvas.circuit-picture", { "data-circuit": name, role: "img", "aria-label": circuit.name });
}
