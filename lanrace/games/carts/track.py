"""A track, as it travels in the data of a race."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated

from msgspec import Meta, Struct

from fairtable.encoding import digest
from fairtable.text import plain

MAX_LENGTH = 120
MAX_LAPS = 30
MAX_NAME_CHARS = 30
MAX_BLURB_CHARS = 120
MAX_BENDS = 12
MAX_SHAPE_POINTS = 100
BEND_GAP = 3
GRID_SPACES = 3

Coordinate = Annotated[int, Meta(ge=-10_000, le=10_000)]


class Bend(Struct, frozen=True, forbid_unknown_fields=True):
    at: int
    """The first space past its line."""
    limit: Annotated[int, Meta(ge=2, le=9)]
    name: str = ""


class Track(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    length: Annotated[int, Meta(ge=30, le=MAX_LENGTH)]
    laps: Annotated[int, Meta(ge=1, le=MAX_LAPS)]
    bends: tuple[Bend, ...]
    shape: tuple[tuple[Coordinate, Coordinate], ...] = ()
    """Points that the road runs through, from the start line. With none, it is drawn as an oval."""
    blurb: str = ""

    @property
    def course(self) -> str:
        """A hash of what affects play on a lap. The league stores it, so it must never change."""
        return digest("carts course", self.length, [(bend.at, bend.limit) for bend in self.bends])[:16].hex()

    def faults(self) -> Iterator[str]:
        """Each reason, beyond its types, why this track cannot be raced or shown."""
        yield from _text_faults("name", self.name, MAX_NAME_CHARS)
        yield from _text_faults("blurb", self.blurb, MAX_BLURB_CHARS)
        if not self.name:
            yield "name: must not be empty"
        yield from self._bend_faults()
        if self.shape:
            yield from self._shape_faults()

    def _bend_faults(self) -> Iterator[str]:
        if not 1 <= len(self.bends) <= MAX_BENDS:
            yield f"bends: a track has 1 to {MAX_BENDS} bends, not {len(self.bends)}"
        last = self.length - GRID_SPACES - 1
        for number, bend in enumerate(self.bends, 1):
            yield from _text_faults(f"bend {number}, name", bend.name, MAX_NAME_CHARS)
            if not 1 <= bend.at <= last:
                yield f"bend {number}, at: must be from 1 to {last}, clear of the grid, not {bend.at}"
        for number, (before, bend) in enumerate(pairwise(self.bends), 2):
            if bend.at < before.at + BEND_GAP:
                yield (
                    f"bend {number}, at: must be at least {BEND_GAP} past the bend before it, "
                    f"so {before.at + BEND_GAP} or more, not {bend.at}"
                )

    def _shape_faults(self) -> Iterator[str]:
        if not 3 <= len(self.shape) <= MAX_SHAPE_POINTS:
            yield f"shape: needs 3 to {MAX_SHAPE_POINTS} points, not {len(self.shape)}"
            return
        for number, (before, point) in enumerate(pairwise(self.shape), 2):
            if point == before:
                yield f"shape, point {number}: is the same as the point before it"
        (x0, y0), (x1, y1) = self.shape[:2]
        if all((x1 - x0) * (y - y0) == (y1 - y0) * (x - x0) for x, y in self.shape):
            yield "shape: the points lie on one line, so they make no loop"


def _text_faults(field: str, text: str, most: int) -> Iterator[str]:
    if len(text) > most:
        yield f"{field}: must have at most {most} characters, not {len(text)}"
    elif text != plain(text, most):
        yield f"{field}: must be one line of plain text"
