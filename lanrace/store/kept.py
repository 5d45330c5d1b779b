"""What the store keeps besides journals. A new field needs a default, so that old folders still open."""

from typing import Annotated

from msgspec import Meta, Struct

from lanrace.games.story import Feat

UnixTime = Annotated[float, Meta(ge=0, le=1 << 34)]
"""As far as every system can show one."""


class SavedTable(Struct, frozen=True):
    id: int
    """What the player types after `lanrace resume`."""
    player: Annotated[int, Meta(ge=1)]
    table_id: bytes
    label: str
    saved_at_s: UnixTime
    data: bytes
    """The table's own encoding, with its own version."""


class PastSeat(Struct, frozen=True):
    name: str
    kind: str = "human"
    local: bool = False
    """Whether a person played it at this machine or on one of its phones."""
    words: str = ""
    """How the seat did, in the presenter's words."""


class Entrant(Struct, frozen=True):
    """A seat, as the league counts it."""

    earned: bool = False
    """The result is that of the person with the seat's name."""
    level: str = "medium"
    """How well it plays, if it is no person's seat."""
    colour: int | None = None
    """The one that its person chose."""


class LeagueEntry(Struct, frozen=True):
    """What the league needs to know of a past game, beyond its summary."""

    root: str
    """In hex, the id of the game that it first was. A game and its branches share one."""
    entrants: tuple[Entrant, ...]
    level: tuple[tuple[int, ...], ...] = ()
    """The groups of seats that finished level."""
    feats: tuple[Feat, ...] | None = None
    """None until its record has been read."""
    challenge: str = ""
    stars: int = 0
    presumed: bool = False
    """Nothing said whose results were their own, so every human seat is taken to have earned its result."""


class PastGame(Struct, frozen=True):
    game: str
    fingerprint: str
    """In words."""
    seats: tuple[PastSeat, ...]
    places: tuple[int, ...] = ()
    won: bool | None = None
    """With no places and no `won`, the game was not finished."""
    setup: str = ""
    """The options in a few words. Personal bests compare games of the same setup."""
    measures: dict[str, int] = {}
    id: int = 0
    """Set by the store, as are `played_at_s` and `player`."""
    played_at_s: float = 0
    player: int = 0
    entry: LeagueEntry | None = None
    """Left out, the store presumes one. None from the store means that it is damaged."""

    def __post_init__(self) -> None:
        if not set(self.places) <= set(range(len(self.seats))):
            raise ValueError("a place goes to no seat")

    @property
    def finished(self) -> bool:
        return bool(self.places) or self.won is not None

    def ranks(self) -> dict[int, int]:
        """Each seat's place from 1, best first. Seats that finished level share one."""
        if not (self.entry and self.entry.level):
            return {seat: place for place, seat in enumerate(self.places, 1)}
        from fairtable.room.standings import place_of

        return {seat: place_of(seat, self.places, self.entry.level) for seat in self.places}
