"""A challenge: one set game against bots, which teaches a point. A game's ladder is `Game.challenges`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from fairtable.rules import Outcome

S = TypeVar("S")


@dataclass(frozen=True)
class Goal(Generic[S]):
    words: str
    """Such as `Finish without a skid`."""
    met: Callable[[S, Outcome], bool]
    """By the final state. The player has seat 0."""


@dataclass(frozen=True)
class Challenge(Generic[S]):
    name: str
    """Stars are stored under it, so it never changes. At most 24 small letters, digits and hyphens."""
    title: str
    lesson: str
    """The point that it teaches, in a sentence or two."""
    values: Mapping[str, str]
    """By option name."""
    rivals: tuple[tuple[str, str], ...]
    """The kind and level of each other seat."""
    goals: tuple[Goal[S], Goal[S], Goal[S]]
    """Each earns a star."""
