"""What this machine keeps from night to night: its league, history, people, tracks and challenges.

A person's id is in hex. A name in a rating, a record or a past game already tells namesakes apart.
"""

from typing import Literal, Protocol

from msgspec import Struct

from lanrace.games.contract import TrackCard
from lanrace.games.story import Exhibit
from lanrace.screens.commands import LeagueCommand

SHORT_ID_CHARS = 8
"""The id of a person or a note is listed by this much of its start, and may be given so."""


class Rating(Struct, frozen=True):
    name: str
    games: int
    wins: int
    rating: int
    colour: int | None = None
    person: str = ""
    """Their id."""
    avatar: int | None = None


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
    """With no number for a namesake. It is what they sit down as."""
    colour: int | None = None
    id: str = ""
    label: str = ""
    """The name to list them by, such as `Sam 2` for the second Sam."""
    avatar: int | None = None
    """The one that they last had, if any."""


class PersonCard(Struct, frozen=True):
    id: str
    name: str
    label: str
    games: int
    """How many of their results count."""
    colour: int | None = None
    avatar: int | None = None


class NoteCard(Struct, frozen=True):
    """A change that the household has made, and can undo."""

    id: str
    words: str
    """Such as `Merged Anne into Ann`."""


class PastPlayer(Struct, frozen=True):
    seat: int
    name: str
    person: str


class PastCard(Struct, frozen=True):
    id: int
    title: str
    when: str
    setup: str
    outcome: str
    """Who played and how it went, in one line."""
    players: tuple[PastPlayer, ...] = ()
    """The seats that are people's."""
    gallery_id: str = ""
    """Empty unless it has drawings."""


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
    """The most that the person has earned in one game."""
    open: bool
    """Whether it is the first, or the one before has a star."""


class Ladder(Struct, frozen=True):
    game: str
    title: str
    rungs: tuple[Rung, ...]


class NotYet(Exception):
    """A long history is being worked out, off a table's loop. Its subscribers are told when to ask again."""


class Club(Protocol):
    """Each call may read the disk, so make it when a page opens. Each may raise `Refused` or `NotYet`."""

    @property
    def track_folder(self) -> str:
        """Where this machine's own track files go."""

    def league(self) -> tuple[Division, ...]:
        """Only games that someone has a result in."""

    def regulars(self) -> tuple[Regular, ...]:
        """Those who have played with this machine, the latest first. It does not read the history."""

    def people(self) -> tuple[PersonCard, ...]:
        """By name."""

    def history(self, first: int = 0, most: int | None = None) -> tuple[PastCard, ...]:
        """A stretch of it, counted back from the latest game."""

    def history_length(self) -> int: ...

    def past_game(self, number: int) -> PastCard | None: ...

    def record(self, number: int) -> bytes:
        """Of the past game with this `id`, for a replay."""

    def gallery(self, gallery_id: str) -> tuple[tuple[Exhibit, ...], tuple[str, ...]]:
        """A past game's drawings, and its players' names by seat. Both are empty if there is no such game."""

    def shelf(self, game: str) -> tuple[ShelfTrack, ...]:
        """Empty for a game that has no tracks."""

    def ladders(self, person: str = "") -> tuple[Ladder, ...]:
        """With the stars of the person who has this id, or else of the person at this machine."""

    def mend(self, command: LeagueCommand) -> NoteCard:
        """Make the change that a page has asked for, and say what it was. It never raises `NotYet`."""

    def notes(self, most: int | None = None) -> tuple[NoteCard, ...]:
        """Those that can be undone, the latest first."""
