// A drawing as the bytes that a move carries, in base64. lanrace/games/drawings.py gives their form.

/** @typedef {[number, number]} Point */
/** @typedef {{ points: Point[], ink: number, wide: boolean }} Stroke */

export const SIDE = 256;
export const INKS = ["#24170f", "#e0342c", "#f58a1f", "#f2c713", "#2f9e4f", "#2470dd", "#ee6fb5", "#8a5429"];
const MOST_POINTS = 255;
const TOLERANCES = [0.6, 1, 1.5, 2, 3, 5, 8, 13, 21];

/**
 * The rules have checked it already. Whatever does not add up is left out.
 * @param {string} drawing
 * @returns {Stroke[]}
 */
export function readDrawing(drawing) {
  const bytes = Array.from(atob(drawing), (byte) => byte.charCodeAt(0));
  const strokes = [];
  for (let at = 0; bytes[at + 1] > 0 && at + 2 + 2 * bytes[at + 1] <= bytes.length; at += 2 + 2 * bytes[at + 1]) {
    const points = Array.from({ length: bytes[at + 1] }, (_unused, n) => /** @type {Point} */ (bytes.slice(at + 2 + 2 * n, at + 4 + 2 * n)));
    strokes.push({ points, ink: bytes[at] % INKS.length, wide: bytes[at] >= INKS.length });
  }
  return strokes;
}

/**
 * The drawing within a limit: as finely as it fits, and at worst with only its largest strokes.
 * @param {Stroke[]} strokes
 * @param {number} mostBytes
 */
export function writeDrawing(strokes, mostBytes) {
  let parts = strokes;
  for (const tolerance of TOLERANCES) {
    parts = parts.map((stroke) => ({ ...stroke, points: simplified(stroke.points, tolerance) }));
    if (parts.flatMap(inParts).reduce((size, part) => size + bytesIn(part), 0) <= mostBytes) break;
  }
  const bytes = largest(parts.flatMap(inParts), mostBytes).flatMap(({ points, ink, wide }) => [
    ink + (wide ? INKS.length : 0),
    points.length,
    ...points.flat().map(Math.round),
  ]);
  return btoa(String.fromCharCode(...bytes));
}

/** @param {Stroke} stroke */
const bytesIn = ({ points }) => 2 + 2 * points.length;

/** @param {Point[]} points */
export function lengthOf(points) {
  return points.slice(1).reduce((sum, [x, y], n) => sum + Math.hypot(x - points[n][0], y - points[n][1]), 0);
}

/**
 * @param {Stroke} stroke
 * @returns {Stroke[]}
 */
function inParts(stroke) {
  const parts = [];
  for (let start = 0; start < Math.max(stroke.points.length - 1, 1); start += MOST_POINTS - 1) {
    parts.push({ ...stroke, points: stroke.points.slice(start, start + MOST_POINTS) });
  }
  return parts;
}

/**
 * @param {Stroke[]} strokes
 * @param {number} room in bytes.
 */
function largest(strokes, room) {
  const kept = new Map();
  for (const stroke of [...strokes].sort((a, b) => lengthOf(b.points) - lengthOf(a.points))) {
    const part = { ...stroke, points: stroke.points.slice(0, Math.max(Math.floor(room / 2) - 1, 0)) };
    if (part.points.length === 0) break;
    kept.set(stroke, part);
    room -= bytesIn(part);
  }
  return strokes.filter((stroke) => kept.has(stroke)).map((stroke) => /** @type {Stroke} */ (kept.get(stroke)));
}

/**
 * Ramer, Douglas and Peucker's way: keep a point only if the line would stray too far without it.
 * @param {Point[]} points
 * @param {number} tolerance
 */
export function simplified(points, tolerance) {
  const kept = new Set([0, points.length - 1]);
  const spans = [[0, points.length - 1]];
  for (const [first, last] of spans) {
    let [worst, furthest] = [0, tolerance];
    for (let at = first + 1; at < last; at++) {
      const distance = distanceFrom(points[at], points[first], points[last]);
      if (distance > furthest) [worst, furthest] = [at, distance];
    }
    if (worst === 0) continue;
    kept.add(worst);
    spans.push([first, worst], [worst, last]);
  }
  return points.filter((_point, at) => kept.has(at));
}

/**
 * @param {Point} point
 * @param {Point} start
 * @param {Point} end
 */
function distanceFrom([x, y], [x0, y0], [x1, y1]) {
  const [across, down] = [x1 - x0, y1 - y0];
  const along = Math.min(Math.max(((x - x0) * across + (y - y0) * down) / (across * across + down * down || 1), 0), 1);
  return Math.hypot(x - x0 - along * across, y - y0 - along * down);
}
