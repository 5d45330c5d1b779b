"""From a polygon to a road: its corners rounded, and the result cut into spaces.

A track made from a word must come out the same everywhere. So this uses only the arithmetic that IEEE 754
defines to the last bit: no trigonometry, no powers, and no `sum`, which changed in Python 3.12.
"""

import math
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

Spot = tuple[float, float]
"""Distances are in spaces."""

UNITS_A_SPACE = 40
SPACES_A_POINT = 1.5
_HALVINGS = 3


@dataclass(frozen=True)
class Corner:
    spot: Spot
    radius: float


@dataclass(frozen=True)
class Outline:
    length: int
    apexes: tuple[int, ...]
    """The first space past the middle of each corner."""
    shape: tuple[tuple[int, int], ...]
    """Evenly spread from the start line, so that the drawn road keeps each corner at its apex."""

    def keeps_clear(self, spaces: float) -> bool:
        """Whether the road stays this far from itself, except where it is just going round a corner."""
        return pinch(self.shape, UNITS_A_SPACE, spaces) is None


def pinch(shape: Sequence[Spot], units_a_space: float, spaces: float) -> Spot | None:
    """The first place where a road comes nearer to itself than this, if there is one."""
    count, least = len(shape), spaces * units_a_space
    apart = math.ceil(2 * spaces / SPACES_A_POINT)
    for n in range(count):
        for m in range(n + apart, min(count, n + count - apart + 1)):
            if distance(shape[n], shape[m]) < least:
                return _between(shape[n], shape[m], 0.5)
    return None


def distance(a: Spot, b: Spot) -> float:
    return math.sqrt((b[0] - a[0]) * (b[0] - a[0]) + (b[1] - a[1]) * (b[1] - a[1]))


def straightness(before: Spot, corner: Spot, after: Spot) -> float:
    """The cosine of the turn: 1 for none, 0 for a right angle, and -1 for straight back."""
    (ax, ay), (bx, by) = _direction(before, corner), _direction(corner, after)
    return ax * bx + ay * by


def round_off(corners: Sequence[Corner], start: float) -> Outline | None:
    """The start line is this fraction along the straight to the first corner. None if two corners overlap."""
    spots = [corner.spot for corner in corners]
    arcs = [_arc(spots[n - 1], corner, spots[(n + 1) % len(spots)]) for n, corner in enumerate(corners)]
    for n, spot in enumerate(spots):
        if distance(spots[n - 1], arcs[n - 1][-1]) + distance(arcs[n][0], spot) >= distance(
            spots[n - 1], spot
        ):
            return None
    line = _between(arcs[-1][-1], arcs[0][0], start)
    road = [line, *(spot for arc in arcs for spot in arc), line]
    reached = [0.0, *accumulate(distance(a, b) for a, b in pairwise(road))]
    length, each = round(reached[-1]), len(arcs[0])
    apexes = tuple(round(far * length / reached[-1]) for far in reached[1 + each // 2 : -1 : each])
    count = round(length / SPACES_A_POINT)
    points = [_along(road, reached, reached[-1] * n / count) for n in range(count)]
    return Outline(length, apexes, as_shape(points))


def as_shape(points: Sequence[Spot]) -> tuple[tuple[int, int], ...]:
    """In a track file's whole numbers."""
    left, top = min(x for x, _ in points), min(y for _, y in points)
    return tuple((round((x - left) * UNITS_A_SPACE), round((y - top) * UNITS_A_SPACE)) for x, y in points)


def _arc(before: Spot, corner: Corner, after: Spot) -> list[Spot]:
    """Points of the circle that touches both sides of a corner, from one side to the other."""
    spot, radius = corner.spot, corner.radius
    cosine = straightness(before, spot, after)
    reach = radius * math.sqrt((1 - cosine) / (1 + cosine))
    arc = [_towards(spot, before, reach), _towards(spot, after, reach)]
    centre = _towards(spot, _between(arc[0], arc[1], 0.5), math.sqrt(reach * reach + radius * radius))
    for _ in range(_HALVINGS):
        halves = [(_towards(centre, _between(a, b, 0.5), radius), b) for a, b in pairwise(arc)]
        arc = [arc[0], *(spot for half in halves for spot in half)]
    return arc


def _along(road: Sequence[Spot], reached: Sequence[float], far: float) -> Spot:
    n = bisect_right(reached, far) - 1
    return _between(road[n], road[n + 1], (far - reached[n]) / (reached[n + 1] - reached[n]))


def _direction(a: Spot, b: Spot) -> Spot:
    far = distance(a, b)
    return (b[0] - a[0]) / far, (b[1] - a[1]) / far


def _between(a: Spot, b: Spot, fraction: float) -> Spot:
    return a[0] + (b[0] - a[0]) * fraction, a[1] + (b[1] - a[1]) * fraction


def _towards(a: Spot, b: Spot, far: float) -> Spot:
    return _between(a, b, far / distance(a, b))
