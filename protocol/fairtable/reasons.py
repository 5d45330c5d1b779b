"""Why something was refused, stopped or found false, as data. The program above puts it into words."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import TypeAlias


@dataclass(frozen=True)
class Reason:
    code: str
    facts: Mapping[str, "Why | int | tuple[str, ...]"]
    """Names, figures and further reasons. A `detail` is a diagnosis for programmers, in English."""

    def __str__(self) -> str:
        """For logs."""
        return self.code + "".join(f" [{name}: {fact}]" for name, fact in self.facts.items())


Why: TypeAlias = Reason | str
"""A `str` is a game's own words, which are passed on unread. An empty one is no objection."""


def because(code: str, /, **facts: Why | int | tuple[str, ...]) -> Reason:
    return Reason(code, facts) if facts else _bare(code)


@cache
def _bare(code: str) -> Reason:
    """Every check that passes names its offence too, so these are made only once."""
    return Reason(code, {})


def why_of(error: BaseException) -> Why:
    """The reason that an error was raised with, or else its text."""
    return error.args[0] if error.args and isinstance(error.args[0], Reason) else str(error)
