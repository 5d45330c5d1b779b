"""Tracks, and the TOML files that they are written in."""

import re
import tomllib
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from fairtable.text import plain
from lanrace.games.contract import BadSetup

FORMAT = 1
MAX_FILE_CHARS = 32_000
MAX_NAME_CHARS = 30
MAX_BLURB_CHARS = 120
MAX_BENDS = 12
MAX_SHAPE_POINTS = 100
BEND_GAP = 3
GRID_SPACES = 3
BUILT_IN = ("millpond", "long-common", "kilnhill")

Coordinate = Annotated[int, Meta(ge=-10_000, le=10_000)]


class Bend(Struct, frozen=True, forbid_unknown_fields=True):
    at: int
    """The first space past its line."""
    limit: Annotated[int, Meta(ge=2, le=9)]
    name: str = ""


class Track(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    length: Annotated[int, Meta(ge=30, le=120)]
    laps: Annotated[int, Meta(ge=1, le=30)]
    bends: tuple[Bend, ...]
    shape: tuple[tuple[Coordinate, Coordinate], ...] = ()
    """Points that the road runs through, from the start line. With none, it is drawn as an oval."""
    blurb: str = ""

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


def built_in(name: str) -> Track:
    file = Path(__file__).with_name("tracks") / f"{name}.toml"
    return read_track(file.name, file.read_text("utf-8"))


def read_track(file: str, text: str) -> Track:
    """Raises `BadSetup` with the file, the field and the reason."""
    try:
        track = _tidy(msgspec.convert(_fields(text), Track))
    except msgspec.ValidationError as error:
        raise BadSetup(f"{file}: {_reworded(str(error))}.") from None
    except BadSetup as error:
        raise BadSetup(f"{file}: {error}.") from None
    for fault in track.faults():
        raise BadSetup(f"{file}: {fault}.")
    return track


def _fields(text: str) -> dict[str, object]:
    if len(text) > MAX_FILE_CHARS:
        raise BadSetup(f"a track file has at most {MAX_FILE_CHARS:,} characters")
    try:
        fields = tomllib.loads(text)
    except ValueError as error:
        hint = ". Use straight quotes and plain spaces" if re.search("[“”\u00a0]", text) else ""
        raise BadSetup(f"not valid TOML: {plain(str(error), 120)}{hint}") from None
    except RecursionError:
        raise BadSetup("not a track: its brackets are nested too deeply") from None
    version = fields.pop("format", FORMAT)
    if type(version) is not int:
        raise BadSetup(f"format: must be the whole number {FORMAT}, without quotes")
    if version != FORMAT:
        raise BadSetup(f"format: this lanrace reads format {FORMAT}. A later one needs a newer lanrace")
    return fields


def _tidy(track: Track) -> Track:
    """The same track, however an editor spelt its accents and spaces."""
    replace = msgspec.structs.replace
    return replace(
        track,
        name=plain(track.name, MAX_FILE_CHARS),
        blurb=plain(track.blurb, MAX_FILE_CHARS),
        bends=tuple(replace(bend, name=plain(bend.name, MAX_FILE_CHARS)) for bend in track.bends),
    )


_TYPES = {
    "int": "a whole number",
    "float": "a number with a decimal point",
    "str": "text in quotes",
    "bool": "true or false",
    "array": "a list",
    "object": "a table",
}
_REASONS = (
    (r"Object missing required field `(.*)`", r"`\1` is missing"),
    (r"Object contains unknown field `(.*)`", r"there is no field called `\1`"),
    (r"Expected `int` >= (.*)", r"must be at least \1"),
    (r"Expected `int` <= (.*)", r"must be at most \1"),
    (r"Expected `array` of length 2.*", "must be two numbers, [x, y]"),
)
_PLACES = (
    (r"bends\[(\d+)\]", "bend {}"),
    (r"shape\[(\d+)\](?:\[\d\])?", "shape, point {}"),
)


def _reworded(message: str) -> str:
    """One of msgspec's messages, for someone who counts from 1 and is no programmer."""
    reason, _, path = plain(message, 200).partition(" - at `$.")
    for pattern, words in _REASONS:
        reason = re.sub(pattern, words, reason)
    if types := re.fullmatch(r"Expected `(\w+)`, got `(\w+)`", reason):
        reason = "must be {}, not {}".format(*(_TYPES.get(name, f"a {name}") for name in types.groups()))
    place = path.rstrip("`").replace(".", ", ")
    for pattern, words in _PLACES:
        if found := re.match(pattern, place):
            place = words.format(int(found[1]) + 1) + place[found.end() :]
    return f"{place}: {reason}" if place else reason
