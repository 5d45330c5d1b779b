// Where things lie on the circuit. One unit is the length of a space, whatever the track's own scale.

export const LANE = 0.72;

export const nearestTurn = (degrees, to) => degrees - 360 * Math.round((degrees - to) / 360);

/** The point `inward` units towards the inside of the road at `pos`, which may lie between two spaces. */
export function locate({ points, pitch, clockwise }, pos, inward = 0) {
  const whole = Math.floor(pos);
  const t = pos - whole;
  const around = [-1, 0, 1, 2].map((n) => points[(((whole + n) % points.length) + points.length) % points.length]);
  // A cubic B-spline, which irons out the rounding of the points.
  const weights = [(1 - t) ** 3, 3 * t ** 3 - 6 * t ** 2 + 4, -3 * t ** 3 + 3 * t ** 2 + 3 * t + 1, t ** 3];
  const slopes = [-((1 - t) ** 2), 3 * t ** 2 - 4 * t, -3 * t ** 2 + 2 * t + 1, t ** 2];
  const blend = (by, axis) => around.reduce((sum, point, n) => sum + by[n] * point[axis], 0) / 6 / pitch;
  const angle = Math.atan2(blend(slopes, "y"), blend(slopes, "x"));
  const right = clockwise ? inward : -inward;
  return {
    x: blend(weights, "x") - right * Math.sin(angle),
    y: blend(weights, "y") + right * Math.cos(angle),
    heading: (angle * 180) / Math.PI,
  };
}

export const spotAt = (circuit, pos, spot) => locate(circuit, pos, (0.5 - spot) * LANE);

export const between = (from, to, steps) => Array.from({ length: steps + 1 }, (_, n) => from + ((to - from) * n) / steps);

export const polyline = (points) => `M${points.map(({ x, y }) => `${x.toFixed(3)} ${y.toFixed(3)}`).join("L")}`;

/** The line along the road from one position to another. */
export function along(circuit, from, to, inward = 0) {
  return polyline(between(from, to, Math.max(1, Math.ceil((to - from) * 4))).map((pos) => locate(circuit, pos, inward)));
}

export const across = (circuit, pos) => polyline([locate(circuit, pos, -LANE), locate(circuit, pos, LANE)]);

/** A place beside the road at `pos`, on whichever side has more room. */
export function verge(circuit, pos, distance) {
  const room = (place) => Math.min(...circuit.points.map((_, space) => gap(locate(circuit, space), place)));
  const [inside, outside] = [distance, -distance].map((inward) => locate(circuit, pos, inward));
  return room(inside) > room(outside) - 0.05 ? inside : outside;
}

export const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
