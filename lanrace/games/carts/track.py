"""A track, as it travels in the data of a race."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated, NamedTuple

from msgspec import UNSET, Meta, Struct, UnsetType

from fairtable.encoding import digest
from fairtable.text import plain
from lanrace.words import Text, _, joined

MIN_LENGTH = 30
MAX_LENGTH = 120
LIMITS = range(2, 10)
MAX_LAPS = 30
MAX_NAME_CHARS = 30
MAX_BLURB_CHARS = 120
MAX_BENDS = 12
MAX_SHAPE_POINTS = 100
BEND_GAP = 3
GRID_SPACES = 3

Coordinate = Annotated[int, Meta(ge=-10_000, le=10_000)]


class Where(NamedTuple):
    """A place in a track file. Bends and points are counted from 1."""

    field: str = ""
    bend: int = 0
    point: int = 0

    @property
    def words(self) -> Text:
        bend = _("bend {number}", number=self.bend) if self.bend else ""
        point = _("point {number}", number=self.point) if self.point else ""
        return joined(", ", (bend, self.field, point))


class Fault(NamedTuple):
    where: Where
    why: Text

    @property
    def words(self) -> Text:
        return _("{place}: {fault}", place=self.where.words, fault=self.why) if any(self.where) else self.why


class Bend(Struct, frozen=True, forbid_unknown_fields=True):
    at: int
    """The first space past its line."""
    limit: Annotated[int, Meta(ge=LIMITS[0], le=LIMITS[-1])]
    name: str = ""


class Track(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    length: Annotated[int, Meta(ge=MIN_LENGTH, le=MAX_LENGTH)]
    laps: Annotated[int, Meta(ge=1, le=MAX_LAPS)]
    bends: tuple[Bend, ...]
    shape: tuple[tuple[Coordinate, Coordinate], ...] = ()
    """Points that the road runs through, from the start line. With none, it is drawn as an oval."""
    blurb: str = ""
    scenery: str | UnsetType = UNSET
    """It is left out of the encoding unless it is named, as in earlier releases."""

    @property
    def course(self) -> str:
        """A hash of what affects play on a lap. The league stores it, so it must never change."""
        return digest("carts course", self.length, [(bend.at, bend.limit) for bend in self.bends])[:16].hex()

    def faults(self) -> Iterator[Fault]:
        """Each reason, beyond its types, why this track cannot be raced or shown."""
        yield from _text_faults(Where("name"), self.name, MAX_NAME_CHARS)
        yield from _text_faults(Where("blurb"), self.blurb, MAX_BLURB_CHARS)
        yield from _text_faults(Where("scenery"), self.scenery or "", MAX_NAME_CHARS)
        if not self.name:
            yield Fault(Where("name"), _("must not be empty"))
        yield from self._bend_faults()
        if self.shape:
            yield from self._shape_faults()

    def _bend_faults(self) -> Iterator[Fault]:
        if not 1 <= len(self.bends) <= MAX_BENDS:
            why = _("a track has 1 to {most} bends, not {count}", most=MAX_BENDS, count=len(self.bends))
            yield Fault(Where("bends"), why)
        last = self.length - GRID_SPACES - 1
        for number, bend in enumerate(self.bends, 1):
            yield from _text_faults(Where("name", bend=number), bend.name, MAX_NAME_CHARS)
            if not 1 <= bend.at <= last:
                why = _("must be from 1 to {last}, clear of the grid, not {value}", last=last, value=bend.at)
                yield Fault(Where("at", bend=number), why)
        for number, (before, bend) in enumerate(pairwise(self.bends), 2):
            if bend.at < before.at + BEND_GAP:
                why = _(
                    "must be at least {gap} past the bend before it, so {least} or more, not {value}",
                    gap=BEND_GAP,
                    least=before.at + BEND_GAP,
                    value=bend.at,
                )
                yield Fault(Where("at", bend=number), why)

    def _shape_faults(self) -> Iterator[Fault]:
        if not 3 <= len(self.shape) <= MAX_SHAPE_POINTS:
            why = _("needs 3 to {most} points, not {count}", most=MAX_SHAPE_POINTS, count=len(self.shape))
            yield Fault(Where("shape"), why)
            return
        for number, (before, point) in enumerate(pairwise(self.shape), 2):
            if point == before:
                yield Fault(Where("shape", point=number), _("is the same as the point before it"))
        (x0, y0), (x1, y1) = self.shape[:2]
        if all((x1 - x0) * (y - y0) == (y1 - y0) * (x - x0) for x, y in self.shape):
            yield Fault(Where("shape"), _("the points lie on one line, so they make no loop"))


def _text_faults(where: Where, text: str, most: int) -> Iterator[Fault]:
    if len(text) > most:
        yield Fault(where, _("must have at most {most} characters, not {count}", most=most, count=len(text)))
    elif text != plain(text, most):
        yield Fault(where, _("must be one line of plain text"))
