"""A cup: several games in a row, with one table of points. A game offers its own in `Game.cups`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from msgspec import Struct


class SoFar(Struct, frozen=True):
    """What a cup knows as it sets up a leg. Every peer has the same."""

    number: int
    """Of this leg, from 0."""
    seed: bytes
    """Fixed for the whole cup, and another for each cup."""
    ranks: tuple[int, ...] = ()
    """The seats, best in the standings first. Empty before there are any standings."""
    carried: tuple[str, ...] = ()
    """By seat, what `Kit.carried` gave after the last leg that its player was in. It may be any text."""
    is_last: bool = False
    """Whether the cup ends with this leg."""


@dataclass(frozen=True)
class Leg:
    """All but its `values` depend only on `number`, `seed` and `is_last`."""

    title: str
    """Such as the name of a track. Empty is the game's own title."""
    twist: str = ""
    """A sentence on what is special about it."""
    values: Mapping[str, str] = field(default_factory=dict)
    """They go to `Game.prepare` over the lobby's own, and need not be among the game's options."""
    weight: int = 1
    """Its points are multiplied by this."""
    usual: Mapping[str, str] = field(default_factory=dict)
    """Values of options that stand unless the lobby gives its own."""


@dataclass(frozen=True)
class Cup:
    name: str
    title: str
    blurb: str
    games: tuple[str, ...]
    """With several, each is played once before any is played again, in the order that people vote for."""
    legs: int
    leg: Callable[[SoFar], Leg]
    lives: int = 0
    """For a co-operative game: a lost leg costs one and is played again. With none left, the cup is lost."""
    solo_rivals: tuple[tuple[str, str], ...] = (("bot", "medium"),) * 2
    one_of_each: bool = False
    """It has one leg for each game that is on offer when it begins, so `legs` is only the most."""
    seats_everyone: bool = False
    """Only the games that have a seat for everyone are on offer, or else those that seat the most."""
