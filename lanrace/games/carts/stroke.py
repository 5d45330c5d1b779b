"""From the line that a finger drew to a road: closed, steadied, and wide enough at every turn."""

import cmath
import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from lanrace.games.carts.outline import SPACES_A_POINT, Spot, as_shape, pinch
from lanrace.games.carts.styling import CLEARANCE
from lanrace.games.carts.track import MAX_LENGTH
from lanrace.words import Text, _

PAD = 1000
"""A stroke's points run from 0 to this along the longer side of what it was drawn on."""
MOST_POINTS = 300

Loop = list[complex]
"""Its last point is joined to its first."""

_SMALLEST = 120
_SAMPLES = 160
_WIDEST_GAP = 0.25
_LONGEST_TAIL = 0.2
_LONGEST_CURL = 0.12
"""These three are parts of the stroke's length."""
_PAD_SPACES = 26
_SHORTEST_LAP = 44
_LENGTH_STEP = 8
_TIGHTEST_RADIUS = 1.6
_STEADYINGS = 5
_MOST_EASINGS = 150


class Unfit(ValueError):
    """A drawing or a change that makes no track. `spot` is where the trouble is on the pad, if anywhere."""

    def __init__(self, why: Text, spot: complex | None = None) -> None:
        super().__init__(why)
        self.why = why
        self.spot = None if spot is None else (round(spot.real), round(spot.imag))


def road_from(stroke: Sequence[tuple[int, int]]) -> tuple[int, Loop]:
    """The length of a lap, and its road in units of a space. Raises `Unfit`.

    A larger drawing makes a longer lap. So does a crowded one, since that makes its road narrower.
    """
    loop = _without_curls(_closed(_line(stroke)))
    usual = min(max(round(_length(loop) * _PAD_SPACES / PAD), _SHORTEST_LAP), MAX_LENGTH)
    for length in (*range(usual, MAX_LENGTH, _LENGTH_STEP), MAX_LENGTH):
        road = _eased(loop, length)
        if (spot := tight_spot(road, length)) is None:
            return length, [z * length / _length(road) for z in road]
    raise Unfit(_("The road runs too close to itself. Leave more room between its stretches."), spot)


def tight_spot(road: Loop, length: int) -> complex | None:
    """Where a road of so many spaces would run into itself, if anywhere."""
    spot = pinch(_points(road, length), _length(road) / length, CLEARANCE)
    return None if spot is None else complex(*spot)


def shape_of(road: Loop, length: int, start: float = 0) -> tuple[tuple[int, int], ...]:
    """A track file's shape for a road in units of a space, with the start line so many spaces along it."""
    return as_shape(_points(road, length, start / length))


def _points(road: Loop, length: int, start: float = 0) -> list[Spot]:
    return [(z.real, z.imag) for z in _evenly(road, round(length / SPACES_A_POINT), start)]


def _line(stroke: Sequence[tuple[int, int]]) -> list[complex]:
    if len(stroke) > MOST_POINTS or not all(0 <= value <= PAD for point in stroke for value in point):
        raise Unfit(_("A drawing has at most {most} points, from 0 to {size}.", most=MOST_POINTS, size=PAD))
    if not stroke or max(max(axis) - min(axis) for axis in zip(*stroke, strict=True)) < _SMALLEST:
        raise Unfit(_("That is too small for a track. Draw a bigger loop."))
    line = [complex(x, y) for x, y in stroke]
    return _spread(line, [n / _SAMPLES for n in range(_SAMPLES + 1)])


def _closed(line: list[complex]) -> Loop:
    """The ends are joined where they come nearest, which cuts off a run-up or an overshoot."""
    tail, step = round(_SAMPLES * _LONGEST_TAIL), _open_length(line) / _SAMPLES

    def cost(ends: tuple[int, int]) -> float:
        first, last = ends
        return abs(line[first] - line[last]) + step * (first + _SAMPLES - last) / 10

    first, last = min(((n, _SAMPLES - m) for n in range(tail) for m in range(2 * tail - n)), key=cost)
    if abs(line[first] - line[last]) > _WIDEST_GAP * step * (last - first):
        raise Unfit(_("The loop is not closed. Finish where you began."), line[-1])
    return _evenly(line[first : last + 1], _SAMPLES)


def _without_curls(loop: Loop) -> Loop:
    """A small curl is a slip of the finger. Anything larger was meant, and cannot be built."""
    spare = 2 * _LONGEST_CURL * len(loop)
    while crossing := next(_crossings(loop), None):
        first, last, spot = crossing
        inside, outside = loop[first + 1 : last + 1], loop[last + 1 :] + loop[: first + 1]
        curl, rest = sorted((inside, outside), key=len)
        spare -= len(curl)
        if len(curl) > _LONGEST_CURL * _SAMPLES or spare < 0:
            raise Unfit(_("The road crosses itself. Draw one loop with no crossing."), spot)
        loop = rest
    return loop


def _crossings(loop: Loop) -> Iterator[tuple[int, int, complex]]:
    """The two sides that cross, by their first points, and where."""
    sides = [(a, b - a) for a, b in pairwise([*loop, loop[0]])]
    for n, (a, along) in enumerate(sides):
        for m in range(n + 2, len(sides) - (n == 0)):
            b, across = sides[m]
            if slant := _cross(along, across):
                t, u = _cross(b - a, across) / slant, _cross(b - a, along) / slant
                if 0 <= t <= 1 and 0 <= u <= 1:
                    yield n, m, a + t * along


def _eased(loop: Loop, length: int) -> Loop:
    """With the hand's tremble taken out, and each turn that is too tight for a cart rounded off."""
    count = 2 * length
    loop = _evenly(loop, count)
    for _pass in range(_STEADYINGS):
        loop = [(a + 2 * b + c) / 4 for a, b, c in _threes(loop)]
    for _pass in range(_MOST_EASINGS):
        loop = _evenly(loop, count)
        sharpest = length / count / _TIGHTEST_RADIUS
        tight = [abs(cmath.phase((c - b) * (b - a).conjugate())) > sharpest for a, b, c in _threes(loop)]
        if not any(tight):
            break
        near = [any(tight[(n + by) % count] for by in range(-2, 3)) for n in range(count)]
        loop = [(a + b + c) / 3 if near[n] else b for n, (a, b, c) in enumerate(_threes(loop))]
    return loop


def _threes(loop: Loop) -> Iterator[tuple[complex, complex, complex]]:
    return zip([loop[-1], *loop[:-1]], loop, [*loop[1:], loop[0]], strict=True)


def _cross(a: complex, b: complex) -> float:
    return (a.conjugate() * b).imag


def _open_length(line: Sequence[complex]) -> float:
    return math.fsum(abs(b - a) for a, b in pairwise(line))


def _length(loop: Loop) -> float:
    return _open_length([*loop, loop[0]])


def _evenly(loop: Loop, count: int, start: float = 0) -> Loop:
    return _spread([*loop, loop[0]], [(start + n / count) % 1 for n in range(count)])


def _spread(line: Sequence[complex], parts: Sequence[float]) -> list[complex]:
    """The points at these parts of a line's length."""
    reached = [0.0, *accumulate(abs(b - a) for a, b in pairwise(line))]
    points = []
    for part in parts:
        far = part * reached[-1]
        n = min(bisect_right(reached, far), len(line) - 1) - 1
        side = reached[n + 1] - reached[n]
        points.append(line[n] + (line[n + 1] - line[n]) * ((far - reached[n]) / side if side else 0))
    return points
