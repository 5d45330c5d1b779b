"""Counts, places and lists in English, for games and screens alike."""

import re
from collections.abc import Iterable

_BY_DEVICE = re.compile(r"\[([^|\]]*)\|([^\]]*)\]")


def count(number: int, thing: str) -> str:
    """`1 card`, `2 cards`, `3 paradoxes`."""
    plural = "es" if thing.endswith("x") else "s"
    return f"{number} {thing}{'' if number == 1 else plural}"


def ordinal(place: int) -> str:
    """A place at a table: `1st`, `2nd` and so on, up to `20th`."""
    return {1: "1st", 2: "2nd", 3: "3rd"}.get(place, f"{place}th")


def listed(items: Iterable[str]) -> str:
    """`Ana, Ben and Cy`. Empty if there are no items."""
    *others, last = list(items) or [""]
    return f"{', '.join(others)} and {last}" if others else last


def by_device(hint: str) -> tuple[str, str]:
    """`[Press Space|Tap Draw].` as said for keys, then for touch. The second is empty if they are alike."""
    keys, touch = _BY_DEVICE.sub(r"\1", hint), _BY_DEVICE.sub(r"\2", hint)
    return keys, "" if touch == keys else touch
