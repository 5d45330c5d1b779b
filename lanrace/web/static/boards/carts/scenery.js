// The part of the picture that never changes during a race: grass, trees, tarmac and lines.

import { h } from "../../kit.js";
import { across, along, gap, LANE, locate, polyline, verge } from "./geometry.js";

const PLATE_DISTANCE = LANE + 0.75;
const WOODS_MARGIN = 7;

let last = null;

/** The ground, and where each bend's plate stands. Built once for a circuit. */
export function scenery(circuit) {
  const name = JSON.stringify(circuit);
  if (last?.name !== name) {
    const plates = circuit.bends.map((bend) => ({ bend, ...verge(circuit, bend.space - 0.5, PLATE_DISTANCE) }));
    last = { name, plates, ground: h("g.ground", trees(circuit), tarmac(circuit), startLine(circuit)) };
  }
  return last;
}

function tarmac(circuit) {
  const loop = `${along(circuit, 0, circuit.points.length)}Z`;
  const stroke = (kind, d, width) => h(`path.${kind}`, { d, "stroke-width": width });
  const kerbs = circuit.bends
    .flatMap(({ space }) => [-1, 1].map((side) => along(circuit, space - 2, space + 1, side * (LANE + 0.08))))
    .join("");
  return [
    stroke("shoulder", loop, 2 * LANE + 0.5),
    stroke("edge", loop, 2 * LANE + 0.1),
    stroke("tarmac", loop, 2 * LANE),
    stroke("kerb", kerbs, 0.2),
    stroke("stripes", kerbs, 0.2),
    stroke("joint", circuit.points.map((_, space) => across(circuit, space - 0.5)).join(""), 0.035),
    stroke("bend", circuit.bends.map(({ space }) => across(circuit, space - 0.5)).join(""), 0.14),
  ];
}

function startLine(circuit) {
  const square = LANE / 4;
  const row = (n) => {
    const pos = -0.5 + (n - 0.5) * square;
    const d = polyline([locate(circuit, pos, n ? LANE : -LANE), locate(circuit, pos, n ? -LANE : LANE)]);
    return h("path.chequer", { d, "stroke-width": square, "stroke-dasharray": square });
  };
  return [h("path.start", { d: across(circuit, -0.5), "stroke-width": 2 * square }), row(0), row(1)];
}

function trees(circuit) {
  const road = circuit.points.map((_, space) => locate(circuit, space));
  const [width, height] = [circuit.width, circuit.height].map((side) => side / circuit.pitch + 2 * WOODS_MARGIN);
  // An even scatter that is the same on every screen: the R2 sequence, thinned into copses.
  const scatter = Array.from({ length: Math.min(400, Math.round((width * height) / 3)) }, (_, n) => ({
    x: ((n * 0.754878) % 1) * width - WOODS_MARGIN,
    y: ((n * 0.56984) % 1) * height - WOODS_MARGIN,
    r: 0.35 + ((n * 0.618) % 1) * 0.35,
  }));
  const standing = scatter.filter(
    (tree) => Math.sin(tree.x * 0.7) + Math.cos(tree.y * 0.9 + tree.x * 0.3) > 0.3 && road.every((at) => gap(at, tree) > 2.6),
  );
  const discs = (shift, size) =>
    standing.map(({ x, y, r }) => `M${x + shift * r} ${y + (shift - size) * r}a${size * r} ${size * r} 0 1 0 .01 0Z`).join("");
  return [h("path.shade", { d: discs(0.25, 1) }), h("path.crown", { d: discs(0, 1) }), h("path.sunlit", { d: discs(-0.22, 0.55) })];
}
