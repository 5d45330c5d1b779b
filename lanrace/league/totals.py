"""What a run of games adds up to. Later games can be added without reading the earlier ones again.

Every figure is worked out one game at a time, in the order of play. So adding games in two goes gives
exactly what one go gives, as long as `can_take` allows the second.
"""

from collections.abc import Iterable, Sequence
from copy import copy

from msgspec import Struct
from msgspec.structs import astuple

from lanrace.league.bests import Runs, add_runs
from lanrace.league.history import Bearing, Corrections, Counted, counted, names_in
from lanrace.league.past import PastGame, Position
from lanrace.league.ratings import Form, add_rating
from lanrace.league.records import Records, TimesAhead, add_feats, add_meetings

VERSION = 1
"""Totals are cached. Raise this with any change to how they are worked out."""


class Outline(Struct, frozen=True):
    """Enough of a game to put it in its place. Thousands of whole ones make the garbage collector slow."""

    id: int
    root: bytes
    position: Position
    names: dict[bytes, str]

    @classmethod
    def of(cls, past: PastGame) -> "Outline":
        return cls(past.id, past.first_root, past.position, names_in([past]))


class Figures(Struct):
    """Of one kind of game."""

    played: int = 0
    forms: dict[bytes, Form] = {}
    ahead: TimesAhead = {}
    records: Records = {}


class Totals(Struct):
    """Only `plus` writes to one, and only before it returns it."""

    listed: list[int] = []
    """The `id` of each game that is not struck out, the earliest first."""
    unread: list[int] = []
    """Of those that count, the ones whose records are still to be read."""
    figures: dict[str, Figures] = {}
    """By game, if someone has a result in it."""
    runs: Runs = {}
    stars: dict[tuple[bytes, str, str], int] = {}
    """By person, game and challenge, the most that were earned in one go."""
    local: set[bytes] = set()
    """Those who have played at this household's machines."""
    last_local: bytes = b""
    roots: dict[bytes, int] = {}
    """For each game and its branches, struck out or not, the `id` that names them."""
    names: dict[bytes, str] = {}
    last: Position | None = None
    bearing: Bearing = Bearing()

    def can_take(self, games: Iterable[Outline], corrections: Corrections) -> bool:
        """Whether these all come later, none is a branch of an earlier one, and no note has changed those."""
        return self.bearing == corrections.bearing_on(self.roots, self.names) and not any(
            game.root in self.roots or (self.last and game.position < self.last) for game in games
        )

    def plus(self, stretches: Iterable[Sequence[PastGame]], corrections: Corrections) -> "Totals":
        """The games come earliest first, and each in the same stretch as its branches."""
        new = Totals(*map(copy, astuple(self)))
        new.figures = {game: Figures(*map(copy, astuple(each))) for game, each in self.figures.items()}
        for games in stretches:
            new._add(games, corrections)
        new.bearing = corrections.bearing_on(new.roots, new.names)
        return new

    def _add(self, games: Sequence[PastGame], corrections: Corrections) -> None:
        self.names |= names_in(games)
        for past in games:
            if past.result or past.first_root not in self.roots:
                self.roots[past.first_root] = past.id
            self.last = past.position
        for game in (listed := corrections.listed(games)):
            self.listed.append(game.past.id)
            if local := [game.people[seat] for seat in game.past.local if seat in game.people]:
                self.local.update(local)
                self.last_local = local[0]
        for each in counted(listed):
            self._count(each)

    def _count(self, game: Counted) -> None:
        past = game.past
        if past.is_unread:
            self.unread.append(past.id)
        if past.challenge and 0 in game.people:
            rung = game.people[0], past.game, past.challenge
            self.stars[rung] = max(self.stars.get(rung, 0), past.stars)
        add_runs(self.runs, game)
        if game.people:
            figures = self.figures.setdefault(past.game, Figures())
            figures.played += 1
            add_rating(figures.forms, game)
            add_meetings(figures.ahead, game)
            add_feats(figures.records, game)


def in_stretches(games: Sequence[Outline]) -> list[list[int]]:
    """Their ids, in the shortest stretches that part no game from a branch."""
    last_of_root = {game.root: number for number, game in enumerate(games)}
    stretches, reach = list[list[int]](), -1
    for number, game in enumerate(games):
        if number > reach:
            stretches.append([])
        stretches[-1].append(game.id)
        reach = max(reach, last_of_root[game.root])
    return stretches
