"""A past game as a machine keeps it, and how two copies of one game become one.

These are stored and exported, so a new field needs a default.
"""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from fairtable.result import Result, SeatResult
from fairtable.terms import Count, PersonId
from lanrace.games.story import Feat
from lanrace.words.kept import KeptMessage

UnixTime = Annotated[float, Meta(ge=0, le=1 << 34)]
"""As far as every system can show one."""

Position = tuple[bool, int, bytes, bytes]


class PastSeat(Struct, frozen=True, omit_defaults=True):
    name: str
    kind: str = "human"
    words: str | KeptMessage = ""
    """How the seat did, as the presenter put it."""
    person: PersonId | None = None
    rounds: Count = 0
    """How many it took, if the game counts each seat's own."""


class PastSetup(Struct, frozen=True, omit_defaults=True, order=True):
    """What was chosen for a game. Personal bests compare games of the same setup."""

    values: tuple[tuple[str, str], ...] = ()
    """By name, each option that was not the usual one, and every choice of a file, such as a track."""
    cup: str = ""
    old_words: str = ""
    """Releases 0.1.0 and 0.2.0 kept only this, in English."""


class Migrated(Struct, frozen=True):
    """What release 0.1.0 or 0.2.0 knew of a game that its record does not say."""

    rank: int
    """Puts the game in its stored order, among the other migrated games."""
    root: bytes
    unearned: tuple[int, ...] | None = None
    """The seats that release 0.2.0 did not credit. None if it never decided."""


class PastGame(Struct, frozen=True, omit_defaults=True):
    game_id: bytes
    root: bytes
    game: str
    fingerprint: str
    """In words."""
    seats: tuple[PastSeat, ...]
    order: Count = 0
    """That of its occasion, or 0 if it has none."""
    result: Result | None = None
    """None if the game is unfinished or void. It has no `ending` until the game's record has been read."""
    feats: tuple[Feat, ...] = ()
    setup: PastSetup = PastSetup()
    challenge: str = ""
    stars: Annotated[int, Meta(ge=0, le=3)] = 0
    """How many of the challenge's goals were met."""
    local: tuple[int, ...] = ()
    """The seats that were played at this household's machines, or on their phones."""
    record_bytes: int = 0
    has_gallery: bool = False
    migrated: Migrated | None = None
    played_at_s: UnixTime = 0
    """It is only ever shown."""
    id: int = 0
    """What a player types to name the game. Each machine's store gives its own."""

    def __post_init__(self) -> None:
        seats, result = range(len(self.seats)), self.result
        ranked = [seat for group in result.ranks for seat in group] if result else []
        if not all(seat in seats for seat in (*ranked, *(feat.seat for feat in self.feats))):
            raise ValueError("a place or a feat goes to no seat")
        if result and (len(result.seats) != len(seats) or result.game != self.game_id):
            raise ValueError("the result is another game's")

    @property
    def is_unread(self) -> bool:
        return self.result is not None and not self.result.ending

    @property
    def first_root(self) -> bytes:
        """A game and all its branches share this. Terms from before protocol 3 name only their parent."""
        return self.migrated.root if self.migrated else self.root

    @property
    def position(self) -> Position:
        """Sorts games from the earliest, with those of earlier releases first."""
        order = self.migrated.rank if self.migrated else self.order
        return self.migrated is None, order, self.first_root, self.game_id

    @property
    def credited(self) -> Result | None:
        """Its result, in which whatever release 0.2.0 credited or refused still stands."""
        unearned = self.migrated.unearned if self.migrated else None
        if self.result is None or unearned is None:
            return self.result
        seats = (_as_decided(seat, number in unearned) for number, seat in enumerate(self.result.seats))
        return replace(self.result, seats=tuple(seats))

    def improves_on(self, other: "PastGame") -> bool:
        """Whether this copy's record should replace the other's."""
        if self.result is None or other.result is None:
            return other.result is None and (bool(self.result) or self.record_bytes > other.record_bytes)
        if self.is_unread or other.is_unread:
            return not self.is_unread
        if self.result.ending == other.result.ending and not other.result.improves_on(self.result):
            # A record from before protocol 3 names no table, until a resumed evening says which it was.
            return self.result.improves_on(other.result) or bool(self.table and not other.table)
        return self.result.improves_on(other.result)

    @property
    def table(self) -> bytes:
        return self.result.occasion.table if self.result else b""


def _as_decided(seat: SeatResult, is_unearned: bool) -> SeatResult:
    if seat.credit in ("rival", "cheated") or seat.counts != is_unearned:
        return seat
    return replace(seat, credit="bot played" if is_unearned else "counts")


def is_preferred(one: PastGame, other: PastGame) -> bool:
    """Like `improves_on`, but of two copies that neither improves on, every machine prefers the same."""
    if one.improves_on(other) or other.improves_on(one):
        return one.improves_on(other)
    return _tie_break(one) > _tie_break(other)


def _tie_break(game: PastGame) -> tuple[int, int, bytes]:
    return len(game.feats), game.record_bytes, msgspec.json.encode((game.result, game.feats, game.seats))


def combined(best: PastGame, other: PastGame) -> PastGame:
    """The better copy of a game, with all that only the other knew."""
    was_finished_later = best.result is not None and other.result is None
    return replace(
        best,
        setup=max(best.setup, other.setup),
        challenge=max(best.challenge, other.challenge),
        stars=max(best.stars, other.stars),
        local=tuple(sorted({*best.local, *other.local})),
        migrated=best.migrated if was_finished_later else _both(best.migrated, other.migrated),
        played_at_s=min(best.played_at_s, other.played_at_s),
    )


def _both(one: Migrated | None, other: Migrated | None) -> Migrated | None:
    """In release 0.2.0, only a seat's own copy was sure to know that a bot had played it."""
    if one is None or other is None:
        return one or other
    decided = [each.unearned for each in (one, other) if each.unearned is not None]
    unearned = tuple(sorted({seat for seats in decided for seat in seats})) if decided else None
    return Migrated(min(one.rank, other.rank), min(one.root, other.root), unearned)
