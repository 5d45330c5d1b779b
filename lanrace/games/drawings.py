"""A drawing, as a move carries it. `web/static/strokes.js` reads and writes the same bytes.

The paper is 256 by 256, with y down. A drawing is its strokes, one after another. A stroke is a byte for its
pen, a byte for its number of points, and an x and a y for each point. The pen is a colour, plus 8 if wide.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from fairtable.rules import Illegal
from fairtable.stream import Stream
from lanrace.words import _

SIDE = 256
INKS = ("black", "red", "orange", "yellow", "green", "blue", "pink", "brown")
MOST_POINTS = 255
"""In one stroke. A longer line is carried as several."""
LEAST_BYTES, MOST_BYTES = 64, 2800
"""The limits that a game may set. The largest drawing still fits one message from a page."""

Point = tuple[int, int]


class Stroke(NamedTuple):
    points: tuple[Point, ...]
    """One point alone is a dot."""
    ink: int = 0
    wide: bool = False


def read_drawing(data: bytes) -> tuple[Stroke, ...]:
    """No bytes are a blank page. Raises `Illegal` unless they are a drawing."""
    strokes, at = [], 0
    while at < len(data):
        count = data[at + 1] if at + 1 < len(data) else 0
        end = at + 2 + 2 * count
        wide, ink = divmod(data[at], len(INKS))
        if not count or wide > 1 or end > len(data):
            raise Illegal(_("That is not a drawing."))
        points = zip(data[at + 2 : end : 2], data[at + 3 : end : 2], strict=True)
        strokes.append(Stroke(tuple(points), ink, bool(wide)))
        at = end
    return tuple(strokes)


def write_drawing(strokes: Iterable[Stroke]) -> bytes:
    data = bytearray()
    for points, ink, wide in strokes:
        for start in range(0, max(len(points) - 1, 1), MOST_POINTS - 1):
            part = points[start : start + MOST_POINTS]
            data += bytes((ink + wide * len(INKS), len(part), *(each for point in part for each in point)))
    return bytes(data)


def fitted(strokes: Sequence[Stroke], most_bytes: int) -> bytes:
    """The drawing within a limit: as finely as it fits, and at worst with only its largest strokes."""
    for tolerance in (1, 2, 3, 5, 8, 13, 21):
        strokes = [stroke._replace(points=_simplified(stroke.points, tolerance)) for stroke in strokes]
        if len(data := write_drawing(strokes)) <= most_bytes:
            return data
    parts = read_drawing(data)
    kept, room = {}, most_bytes
    for number in sorted(range(len(parts)), key=lambda number: -_extent(parts[number])):
        points = parts[number].points[: max(room - 2, 0) // 2]
        if points:
            kept[number] = parts[number]._replace(points=points)
            room -= 2 + 2 * len(points)
    return write_drawing(kept[number] for number in sorted(kept))


def scribble(stream: Stream) -> bytes:
    """What a bot draws. It takes at most `LEAST_BYTES`."""

    def point() -> Point:
        return 32 + stream.below(SIDE - 64), 32 + stream.below(SIDE - 64)

    def stroke() -> Stroke:
        points = tuple(point() for _number in range(3 + stream.below(6)))
        return Stroke(points, stream.below(len(INKS)), wide=stream.below(3) == 0)

    return write_drawing(stroke() for _number in range(1 + stream.below(3)))


def _extent(stroke: Stroke) -> int:
    return sum(max(axis) - min(axis) for axis in zip(*stroke.points, strict=True))


def _simplified(points: tuple[Point, ...], tolerance: int) -> tuple[Point, ...]:
    """Ramer, Douglas and Peucker's way: keep a point only if the line would stray too far without it."""
    kept, spans = {0, len(points) - 1}, [(0, len(points) - 1)]
    while spans:
        first, last = spans.pop()
        strays = ((_distance(points[at], points[first], points[last]), at) for at in range(first + 1, last))
        distance, at = max(strays, default=(0, 0))
        if distance >= tolerance:
            kept.add(at)
            spans += [(first, at), (at, last)]
    return tuple(points[at] for at in sorted(kept))


def _distance(point: Point, start: Point, end: Point) -> float:
    offset, span = complex(*point) - complex(*start), complex(*end) - complex(*start)
    along = min(max((offset / span).real, 0), 1) if span else 0
    return abs(offset - along * span)
