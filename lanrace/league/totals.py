"""What a run of games adds up to. Later games can be added without reading the earlier ones again.

Every figure is worked out one game at a time, in the order of play. So adding games in two goes gives
exactly what one go gives, as long as `can_take` allows the second.
"""

from collections.abc import Sequence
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

    def can_take(self, games: Sequence[PastGame], corrections: Corrections) -> bool:
        """Whether these all come later, none is a branch of an earlier one, and no note has changed those."""
        return self.bearing == corrections.bearing_on(self.roots, self.names) and not any(
            past.first_root in self.roots or (self.last and past.position < self.last) for past in games
        )

    def plus(self, games: Sequence[PastGame], corrections: Corrections) -> "Totals":
        """`games` come earliest first."""
        new = Totals(*map(copy, astuple(self)))
        new.figures = {game: Figures(*map(copy, astuple(each))) for game, each in self.figures.items()}
        for past in games:
            if past.result or past.first_root not in new.roots:
                new.roots[past.first_root] = past.id
            new.last = past.position
        new.names |= names_in(games)
        new.bearing = corrections.bearing_on(new.roots, new.names)
        for game in (listed := corrections.listed(games)):
            new.listed.append(game.past.id)
            if local := [game.people[seat] for seat in game.past.local if seat in game.people]:
                new.local.update(local)
                new.last_local = local[0]
        for each in counted(listed):
            new._count(each)
        return new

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


def clean_cut(games: Sequence[PastGame], most: int) -> int:
    """The most of these games, up to `most`, that can be added first without parting one from a branch."""
    last_of_root = {past.first_root: number for number, past in enumerate(games)}
    cut = reach = 0
    for number, past in enumerate(games[:most]):
        reach = max(reach, last_of_root[past.first_root])
        if reach == number:
            cut = number + 1
    return cut
