"""The TOML files that tracks are written in, and plain words for every mistake in one.

Every laptop at a table reads the file for itself. So the parser is `tomli`, which reads TOML 1.1 on any
Python, where the standard library's reads 1.0 or 1.1 by its version.
"""

import re
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import msgspec
import tomli
from msgspec import Meta, Struct
from msgspec.structs import fields, replace

from fairtable.text import plain
from lanrace.games.carts.track import (
    BEND_GAP,
    MAX_BENDS,
    MAX_LENGTH,
    MAX_SHAPE_POINTS,
    Bend,
    Coordinate,
    Track,
)
from lanrace.games.contract import BadFile

FORMAT = 1
MAX_FILE_CHARS = 32_000
MAX_NESTING = 8
"""Of brackets, and of the parts of a dotted key, whose cost in `tomli` grows with their square."""
BUILT_IN = (
    "millpond",
    "long-common",
    "kilnhill",
    "market-dash",
    "salt-flats",
    "pinewood",
    "harbour-wall",
    "frost-pass",
    "county-round",
    "quarry",
)

_TEXT_OR_COMMENT = re.compile(
    r'"""(?:\\.|[^\\])*?(?:"{3,5}|\\?\Z)'
    r"|'''.*?(?:'{3,5}|\Z)"
    r'|"(?:\\[^\n]|[^"\\\n])*"?'
    r"|'[^'\n]*'?"
    r"|#[^\n]*",
    re.DOTALL,
)
"""One that is never closed matches too, so that no character is scanned twice."""
_LARGEST_NUMBER = 10**9
_BENDS = Annotated[list[Any], Meta(max_length=MAX_BENDS)]
_POINTS = Annotated[list[Any], Meta(max_length=MAX_SHAPE_POINTS)]


@cache
def built_in(name: str) -> Track:
    file = Path(__file__).with_name("tracks") / f"{name}.toml"
    return read_track(file.name, file.read_text("utf-8"))


def read_track(file: str, text: str) -> Track:
    """Raises `BadFile` with the field and the reason of every mistake."""
    reader = _Reader()
    track = reader.track(_parsed(file, text))
    unread = {mistake.partition(": ")[0] for mistake in reader.mistakes} | reader.missing
    faults = [fault for fault in track.faults() if fault.partition(": ")[0] not in unread]
    if reader.mistakes or faults:
        raise BadFile(file, [*reader.mistakes, *faults])
    return track


def _parsed(file: str, text: str) -> dict[str, Any]:
    if len(text) > MAX_FILE_CHARS:
        raise BadFile(file, [f"a track file has at most {MAX_FILE_CHARS:,} characters"])
    if line := _line_nested_too_deeply(text):
        raise BadFile(file, [f"line {line}: brackets and dotted keys may nest {MAX_NESTING} deep at most"])
    try:
        table = tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        hint = ". Use straight quotes and plain spaces" if re.search("[“”\u00a0]", text) else ""
        raise BadFile(file, [f"not valid TOML: {plain(str(error), 120)}{hint}"]) from None
    except ValueError:
        raise BadFile(file, ["a number has thousands of digits"]) from None
    version = table.pop("format", FORMAT)
    if type(version) is not int:
        raise BadFile(file, [f"format: must be the whole number {FORMAT}, without quotes"])
    if version != FORMAT:
        raise BadFile(
            file, [f"format: this lanrace reads format {FORMAT}. A later one needs a newer lanrace"]
        )
    return table


def _line_nested_too_deeply(text: str) -> int | None:
    bare = _TEXT_OR_COMMENT.sub(lambda found: "\n" * found[0].count("\n"), text)
    brackets = dots = 0
    for mark in re.finditer(r"[][{}.,=\n]", bare):
        brackets = max(0, brackets + (mark[0] in "[{") - (mark[0] in "]}"))
        dots = dots + 1 if mark[0] == "." else 0
        if max(brackets, dots + 1) > MAX_NESTING:
            return bare.count("\n", 0, mark.start()) + 1
    return None


class _Reader:
    """Reads each value by itself. One that is wrong is noted, and a harmless one stands in for it."""

    def __init__(self) -> None:
        self.mistakes: list[str] = []
        self.missing: set[str] = set()

    def track(self, table: dict[str, Any]) -> Track:
        read = self._fields("", table, Track, bends=_BENDS, shape=_POINTS)
        bends = [self._bend(f"bend {n}", bend) for n, bend in enumerate(read.pop("bends", ()), 1)]
        points = [
            self._value(f"shape, point {n}", point, tuple[Coordinate, Coordinate])
            for n, point in enumerate(read.pop("shape", ()), 1)
        ]
        shape = () if None in points else tuple(points)
        return replace(Track("", MAX_LENGTH, 1, tuple(bends), shape), **read)

    def _bend(self, place: str, value: object) -> Bend:
        table = self._value(place, value, dict)
        if table is None:
            self.missing.add(f"{place}, at")
        read = {} if table is None else self._fields(place, table, Bend)
        return replace(Bend(-BEND_GAP, 2), **read)

    def _fields(self, place: str, table: dict[str, Any], kind: type[Struct], **types: Any) -> dict[str, Any]:
        """Those that are there and right. `types` stand for the types of some fields."""
        read, within = {}, f"{place}: " if place else ""
        for name in table:
            if name not in kind.__struct_fields__:
                self.mistakes.append(f"{within}there is no field called `{plain(name, 40)}`")
        for field in fields(kind):
            where = f"{place}, {field.name}" if place else field.name
            if field.name in table:
                read[field.name] = self._value(where, table[field.name], types.get(field.name, field.type))
            elif field.required:
                self.missing.add(where)
                self.mistakes.append(f"{within}`{field.name}` is missing")
        return {name: value for name, value in read.items() if value is not None}

    def _value(self, place: str, value: object, kind: Any) -> Any:
        if isinstance(value, str):  # The same text, however an editor spelt its accents and spaces.
            value = plain(value, MAX_FILE_CHARS)
        try:
            read = msgspec.convert(value, kind)
        except msgspec.ValidationError as error:
            self.mistakes.append(f"{place}: {_reworded(str(error))}")
            return None
        if isinstance(read, int) and abs(read) > _LARGEST_NUMBER:
            self.mistakes.append(f"{place}: is far too large")
            return None
        return read


_TYPES = {
    "int": "a whole number",
    "float": "a number with a decimal point",
    "str": "text in quotes",
    "bool": "true or false",
    "array": "a list",
    "object": "a table",
}
_REASONS = (
    (r"Expected `int` >= (.*)", r"must be at least \1"),
    (r"Expected `int` <= (.*)", r"must be at most \1"),
    (r"Expected `array` of length <= (.*)", r"there may be \1 at most"),
    (r"Expected `array` of length 2.*", "must be two numbers, [x, y]"),
)


def _reworded(message: str) -> str:
    """One of msgspec's messages, for someone who is no programmer."""
    reason = plain(message, 200).partition(" - at `$")[0]
    for pattern, words in _REASONS:
        reason = re.sub(pattern, words, reason)
    if types := re.fullmatch(r"Expected `(\w+)`, got `([\w.]+)`", reason):
        names = (name.rpartition(".")[2] for name in types.groups())
        reason = "must be {}, not {}".format(*(_TYPES.get(name, f"a {name}") for name in names))
    return reason
