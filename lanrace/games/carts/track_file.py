"""The TOML files that tracks are written in, and plain words for every mistake in one.

Every laptop at a table reads the file for itself. So the parser is `tomli`, which reads TOML 1.1 on any
Python, where the standard library's reads 1.0 or 1.1 by its version.
"""

import json
import re
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import msgspec
import tomli
from msgspec import Meta, Struct
from msgspec.inspect import DictType, IntType, ListType, StrType, TupleType, Type, type_info
from msgspec.structs import fields, replace

from fairtable.text import plain
from lanrace.games.carts.scenery import SCENERIES
from lanrace.games.carts.track import (
    BEND_GAP,
    MAX_BENDS,
    MAX_LENGTH,
    MAX_SHAPE_POINTS,
    Bend,
    Coordinate,
    Fault,
    Track,
    Where,
)
from lanrace.games.contract import BadFile
from lanrace.words import Text, _, _p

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
_POINTS_A_LINE = 8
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
    unread = {mistake.where for mistake in reader.mistakes} | reader.missing
    if faults := reader.mistakes + [fault for fault in track.faults() if fault.where not in unread]:
        raise BadFile(file, [fault.words for fault in faults])
    return track


def track_text(track: Track) -> str:
    """Its file, laid out like the built-in ones, for a person to read and change."""
    lines = _lines(format=FORMAT, name=track.name, blurb=track.blurb, scenery=track.scenery)
    lines += _lines(length=track.length, laps=track.laps)
    if points := [f"[{x}, {y}]," for x, y in track.shape]:
        rows = (points[n : n + _POINTS_A_LINE] for n in range(0, len(points), _POINTS_A_LINE))
        lines += ["shape = [", *("    " + " ".join(row) for row in rows), "]"]
    for bend in track.bends:
        lines += ["", "[[bends]]", *_lines(name=bend.name, at=bend.at, limit=bend.limit)]
    return "\n".join(lines) + "\n"


def _lines(**values: object) -> list[str]:
    """A whole number or a line of plain text is spelt the same in TOML as in JSON."""
    return [f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in values.items() if value]


def _parsed(file: str, text: str) -> dict[str, Any]:
    if len(text) > MAX_FILE_CHARS:
        raise BadFile(
            file, [_("a track file has at most {most} characters", most=format(MAX_FILE_CHARS, ","))]
        )
    if line := _line_nested_too_deeply(text):
        why = _(
            "line {line}: brackets and dotted keys may nest {most} deep at most", line=line, most=MAX_NESTING
        )
        raise BadFile(file, [why])
    try:
        table = tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        detail = plain(str(error), 120)
        if re.search("[“”\u00a0]", text):
            why = _("not valid TOML: {detail}. Use straight quotes and plain spaces", detail=detail)
        else:
            why = _("not valid TOML: {detail}", detail=detail)
        raise BadFile(file, [why]) from None
    except ValueError:
        raise BadFile(file, [_("a number has thousands of digits")]) from None
    version = table.pop("format", FORMAT)
    if type(version) is not int:
        raise BadFile(file, [_("format: must be the whole number {format}, without quotes", format=FORMAT)])
    if version != FORMAT:
        why = _(
            "format: this lanrace reads format {format}. A later one needs a newer lanrace", format=FORMAT
        )
        raise BadFile(file, [why])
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
        self.mistakes: list[Fault] = []
        self.missing: set[Where] = set()

    def track(self, table: dict[str, Any]) -> Track:
        read = self._fields(Where(), table, Track, bends=_BENDS, shape=_POINTS, scenery=str)
        if "scenery" in read:
            read["scenery"] = self._scenery(read["scenery"])
        bends = [self._bend(number, bend) for number, bend in enumerate(read.pop("bends", ()), 1)]
        points = [
            self._value(Where("shape", point=number), point, tuple[Coordinate, Coordinate])
            for number, point in enumerate(read.pop("shape", ()), 1)
        ]
        shape = () if None in points else tuple(points)
        return replace(Track("", MAX_LENGTH, 1, tuple(bends), shape), **read)

    def _scenery(self, typed: str) -> str:
        """Case and spacing do not matter."""
        if (scenery := typed.lower().replace(" ", "")) in SCENERIES:
            return scenery
        why = _("must be one of {choices}", choices=", ".join(SCENERIES))
        self.mistakes.append(Fault(Where("scenery"), why))
        return ""

    def _bend(self, number: int, value: object) -> Bend:
        table = self._value(Where(bend=number), value, dict)
        if table is None:
            self.missing.add(Where("at", bend=number))
        read = {} if table is None else self._fields(Where(bend=number), table, Bend)
        return replace(Bend(-BEND_GAP, 2), **read)

    def _fields(
        self, within: Where, table: dict[str, Any], kind: type[Struct], **types: Any
    ) -> dict[str, Any]:
        """Those that are there and right. `types` stand for the types of some fields."""
        read = {}
        for name in table:
            if name not in kind.__struct_fields__:
                why = _("there is no field called `{field}`", field=plain(name, 40))
                self.mistakes.append(Fault(within, why))
        for field in fields(kind):
            where = within._replace(field=field.name)
            if field.name in table:
                read[field.name] = self._value(where, table[field.name], types.get(field.name, field.type))
            elif field.required:
                self.missing.add(where)
                self.mistakes.append(Fault(within, _("`{field}` is missing", field=field.name)))
        return {name: value for name, value in read.items() if value is not None}

    def _value(self, where: Where, value: object, kind: Any) -> Any:
        if isinstance(value, str):  # The same text, however an editor spelt its accents and spaces.
            value = plain(value, MAX_FILE_CHARS)
        if why := _why_unfit(value, type_info(kind)):
            self.mistakes.append(Fault(where, why))
            return None
        return msgspec.convert(value, kind)


_KINDS: dict[type, Text] = {
    int: _("a whole number"),
    float: _("a number with a decimal point"),
    str: _("text in quotes"),
    bool: _("true or false"),
    list: _("a list"),
    dict: _p("in TOML", "a table"),
}
_WANTED: dict[type[Type], type] = {
    IntType: int,
    StrType: str,
    ListType: list,
    TupleType: list,
    DictType: dict,
}


def _why_unfit(value: Any, wanted: Type) -> Text:
    """Why a TOML value is not of a field's type, for someone who is no programmer. Empty if it is."""
    kind, found = _WANTED[type(wanted)], type(value)
    if found is not kind:
        found_words = _KINDS.get(found, _("a date or time"))
        return _("must be {wanted}, not {found}", wanted=_KINDS[kind], found=found_words)
    match wanted:
        case IntType(ge=int(least)) if value < least:
            return _("must be at least {least}", least=least)
        case IntType(le=int(most)) if value > most:
            return _("must be at most {most}", most=most)
        case IntType() if abs(value) > _LARGEST_NUMBER:
            return _("is far too large")
        case ListType(max_length=int(most)) if len(value) > most:
            return _("there may be {most} at most", most=most)
        case TupleType(item_types=items) if len(value) != len(items):
            return _("must be two numbers, [x, y]")
        case TupleType(item_types=items):
            return next(filter(None, map(_why_unfit, value, items)), "")
    return ""
