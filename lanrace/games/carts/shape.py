"""From the few points of a track's shape to a place and a heading for every space. For drawing only."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise

from msgspec.structs import replace

from lanrace.games.carts.board import Circuit, Plate, Point
from lanrace.games.carts.scenery import LANDSCAPES, scenery_of
from lanrace.games.carts.track import Track
from lanrace.games.contract import TrackCard
from lanrace.words import from_data

SIZE = 1000
CARD_SIZE = 100
OVAL = ((4, 0), (8, 0), (10, 1), (11, 3), (10, 5), (8, 6), (3, 6), (1, 5), (0, 3), (1, 1))
_SAMPLES = 16


def lay_out(track: Track) -> Circuit:
    """The track's circuit, still without its bends."""
    curve = _curve(track)
    spaces = _spread(curve, track.length, 0.5)
    left, top = min(z.real for z, _ in spaces), min(z.imag for z, _ in spaces)
    scale = SIZE / (max(max(z.real - left, z.imag - top) for z, _ in spaces) or 1)
    points = tuple(
        Point(round((z.real - left) * scale), round((z.imag - top) * scale), heading) for z, heading in spaces
    )
    scenery = scenery_of(track.scenery or "", track.name)
    return Circuit(
        name=from_data(track.name),
        laps=track.laps,
        points=points,
        width=max(1, *(point.x for point in points)),
        height=max(1, *(point.y for point in points)),
        pitch=round(sum(abs(b - a) for a, b in pairwise(curve)) * scale / track.length),
        clockwise=sum((a.conjugate() * b).imag for a, b in pairwise(curve)) > 0,
        bends=(),
        scenery=scenery,
        ground=LANDSCAPES[scenery].ground,
        patches=LANDSCAPES[scenery].accent,
    )


def with_bends(track: Track) -> Circuit:
    """The circuit outside a race, where no token changes a bend."""
    return replace(lay_out(track), bends=tuple(Plate(bend.at, bend.limit, bend.name) for bend in track.bends))


def card_of(track: Track) -> TrackCard:
    """Its outline has the line before each space. It touches the top and left, and is 100 wide or tall."""
    lines = [z for z, _ in _spread(_curve(track), track.length, 0)]
    origin = complex(min(z.real for z in lines), min(z.imag for z in lines))
    lines = [z - origin for z in lines]
    scale = CARD_SIZE / (max(max(z.real, z.imag) for z in lines) or 1)
    outline = tuple((round(z.real * scale), round(z.imag * scale)) for z in lines)
    limits = tuple(bend.limit for bend in track.bends)
    corners = tuple(outline[bend.at] for bend in track.bends)
    scenery = scenery_of(track.scenery or "", track.name)
    return TrackCard(
        from_data(track.name),
        track.length,
        track.laps,
        limits,
        from_data(track.blurb),
        outline,
        corners,
        track.course,
        scenery,
        LANDSCAPES[scenery].ground,
        LANDSCAPES[scenery].accent,
    )


def road_of(track: Track, count: int) -> list[complex]:
    """So many points of the road as it is drawn, evenly spread from the start line, in units of a space."""
    curve = _curve(track)
    scale = track.length / sum(abs(b - a) for a, b in pairwise(curve))
    return [z * scale for z, _ in _spread(curve, count, 0)]


def _curve(track: Track) -> list[complex]:
    corners = [complex(x, y) for x, y in track.shape or OVAL]
    if corners[-1] == corners[0]:
        corners.pop()
    return _smooth(corners)


def _smooth(corners: Sequence[complex]) -> list[complex]:
    """A closed centripetal Catmull-Rom spline, the kind that makes no cusp between uneven points."""
    curve = []
    for index in range(len(corners)):
        points = [corners[(index + offset) % len(corners)] for offset in (-1, 0, 1, 2)]
        knots = [0.0, *accumulate(math.sqrt(abs(b - a)) for a, b in pairwise(points))]
        for sample in range(_SAMPLES):
            curve.append(_on_spline(points, knots, knots[1] + (knots[2] - knots[1]) * sample / _SAMPLES))
    return [*curve, curve[0]]


def _on_spline(points: Sequence[complex], knots: Sequence[float], t: float) -> complex:
    def between(a: complex, b: complex, first: int, last: int) -> complex:
        return a + (b - a) * (t - knots[first]) / (knots[last] - knots[first])

    a, b, c = (between(points[i], points[i + 1], i, i + 1) for i in range(3))
    return between(between(a, b, 0, 2), between(b, c, 1, 3), 1, 2)


def _spread(curve: Sequence[complex], count: int, along: float) -> list[tuple[complex, int]]:
    """The points this far `along` each of `count` equal stretches of the curve, with their headings."""
    reached = [0.0, *accumulate(abs(b - a) for a, b in pairwise(curve))]
    spaces = []
    for space in range(count):
        distance = (space + along) * reached[-1] / count
        index = bisect_right(reached, distance) - 1
        step = curve[index + 1] - curve[index]
        middle = curve[index] + step * (distance - reached[index]) / abs(step)
        spaces.append((middle, round(math.degrees(math.atan2(step.imag, step.real))) % 360))
    return spaces
