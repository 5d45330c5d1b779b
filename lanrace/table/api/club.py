"""What this machine keeps from night to night: its league, history, tracks and challenges."""

from typing import Literal, Protocol

from msgspec import Struct

from lanrace.games.contract import TrackCard


class Rating(Struct, frozen=True):
    name: str
    games: int
    wins: int
    rating: int
    colour: int | None = None


class HeadToHead(Struct, frozen=True):
    name: str
    other: str
    ahead: int
    """In how many games `name` finished before `other`."""
    behind: int


class LeagueRecord(Struct, frozen=True):
    where: str
    title: str
    name: str
    words: str
    """Such as `14 rounds`."""
    day: str
    """As `2026-12-29`."""


class Division(Struct, frozen=True):
    """The league of one game."""

    game: str
    title: str
    ratings: tuple[Rating, ...]
    """Best first."""
    head_to_head: tuple[HeadToHead, ...]
    """Each pair once."""
    records: tuple[LeagueRecord, ...]


class Regular(Struct, frozen=True):
    name: str
    colour: int | None = None


class PastCard(Struct, frozen=True):
    id: int
    title: str
    when: str
    setup: str
    outcome: str
    """Who played and how it went, in one line."""


class ShelfTrack(Struct, frozen=True):
    id: str
    source: Literal["built in", "of the day", "yours", "met"]
    card: TrackCard | None
    """None for a file with mistakes."""
    trouble: str = ""
    """Then this names the file and its mistakes."""


class Rung(Struct, frozen=True):
    name: str
    title: str
    lesson: str
    goals: tuple[str, ...]
    stars: int
    """The most that this player has earned in one game."""
    open: bool
    """Whether it is the first, or the one before has a star."""


class Ladder(Struct, frozen=True):
    game: str
    title: str
    rungs: tuple[Rung, ...]


class Club(Protocol):
    """Each call may read the disk, so make it when a page opens. Each may raise `Refused`."""

    def league(self) -> tuple[Division, ...]:
        """Only games that someone has a result in."""

    def regulars(self) -> tuple[Regular, ...]:
        """Those who have played with this machine, the latest first."""

    def history(self) -> tuple[PastCard, ...]:
        """The latest first."""

    def record(self, number: int) -> bytes:
        """Of the past game with this `id`, for a replay."""

    def shelf(self, game: str) -> tuple[ShelfTrack, ...]:
        """Empty for a game that has no tracks."""

    def ladders(self) -> tuple[Ladder, ...]: ...
