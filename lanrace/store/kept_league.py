"""The league of a data folder, worked out again only as far as its games and notes have changed.

The totals of all but the latest games are *settled*, and cached with the checksum of each entry that went
into them. The latest are added afresh each time, since it is they that get a better copy, a branch or a
note. Settled totals are dropped unless every one of their entries is still in the database unchanged, and
`Totals.can_take` allows the rest. So the league is always what all the rows would give.
"""

import threading
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TypeVar

from msgspec import Struct

from lanrace import __version__
from lanrace.league import totals
from lanrace.league.history import Corrections, Listed
from lanrace.league.ratings import Form, model_version
from lanrace.league.totals import Outline, Totals, in_stretches
from lanrace.store.cache import Cache
from lanrace.store.past_games import PastGames, StoredEntry, decoded
from lanrace.store.people import PeopleAndNotes

SHORT_HISTORY = 100
"""So many games take only a moment to work out from nothing."""
LATEST_GAMES = 12
"""So many stay unsettled, and up to twice as many."""

_CACHE_NAME = "league"
_GAMES_TO_A_PAUSE = 100
_PAUSE_S = 0.0002

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class League:
    totals: Totals
    corrections: Corrections
    spoilt: list[str]
    """A sentence for each row that was left out."""
    changes: object
    """What `KeptLeague.changes` gave just before."""

    def form(self, person: bytes, game: str) -> Form | None:
        figures = self.totals.figures.get(game)
        return figures.forms.get(self.corrections.people.who(person)) if figures else None


class _Settled(Struct, frozen=True):
    made_by: str
    totals: Totals
    checksums: dict[int, int]
    """By `id`."""


@dataclass
class _Progress:
    settled: _Settled
    change: int = 0
    """The entries have been read up to this one."""
    unsettled: dict[int, StoredEntry] = field(default_factory=dict)

    def totals_after(self, stretches: list[list[int]], corrections: Corrections) -> Totals:
        games = ([self.unsettled[number].game() for number in stretch] for stretch in _paced(stretches))
        return self.settled.totals.plus(games, corrections)

    def settle(self, stretches: list[list[int]], corrections: Corrections) -> None:
        after = self.totals_after(stretches, corrections)
        checksums = {number: self.unsettled.pop(number).check for stretch in stretches for number in stretch}
        self.settled = _Settled(_made_by(), after, self.settled.checksums | checksums)


class KeptLeague:
    """Any thread may use it. Every failure is a `StoreError`."""

    def __init__(self, games: PastGames, people: PeopleAndNotes, cache: Cache) -> None:
        self.last: League | None = None
        """As it was last worked out, whatever has changed since."""
        self._games, self._people, self._cache = games, people, cache
        self._progress: _Progress | None = None
        self._lock = threading.Lock()

    @property
    def is_short(self) -> bool:
        return self._games.last_number() <= SHORT_HISTORY

    def changes(self) -> object:
        """It differs once any copy of the program has changed a game, a person or a note."""
        return self._games.last_change(), self._people.last_change()

    def read(self) -> League:
        with self._lock:
            changes = self.changes()
            if self.last is None or self.last.changes != changes:
                self.last = self._work_out(self._progress or _Progress(self._cached()), changes)
            return self.last

    def latest_games(self, league: League, first: int = 0, most: int | None = None) -> list[Listed]:
        """A stretch of its history, counted back from the latest game."""
        return league.corrections.listed(self._games.numbered(league.totals.listed[::-1][first:][:most]))

    def _cached(self) -> _Settled:
        cached = self._cache.read(_CACHE_NAME, _Settled)
        return cached if cached and cached.made_by == _made_by() else _nothing_settled()

    def _work_out(self, progress: _Progress, changes: object) -> League:
        is_intact, spoilt = self._catch_up(progress), list[str]()
        outlines = map(Outline.of, decoded(_paced(progress.unsettled.values()), spoilt.append))
        games, settled = sorted(outlines, key=lambda game: game.position), progress.settled.totals
        names = settled.names | {person: name for game in games for person, name in game.names.items()}
        corrections = Corrections(names, *self._people.read(spoilt.append))
        if not (is_intact and settled.can_take(games, corrections)):
            return self._work_out(_Progress(_nothing_settled()), changes)
        stretches = in_stretches(games)
        if len(stretches) > 2 * LATEST_GAMES:
            progress.settle(stretches[:-LATEST_GAMES], corrections)
            self._cache.write(_CACHE_NAME, progress.settled)
            del stretches[:-LATEST_GAMES]
        self._progress = progress
        return League(progress.totals_after(stretches, corrections), corrections, spoilt, changes)

    def _catch_up(self, progress: _Progress) -> bool:
        """Read the entries that are new to it. Returns False if a settled one has changed or gone."""
        checksums, change = progress.settled.checksums, progress.change
        missing = set(() if change else checksums)
        for entry in _paced(self._games.entries(change)):
            if entry.id not in checksums:
                progress.unsettled[entry.id] = entry
            elif not (entry.is_sound and entry.check == checksums[entry.id]):
                return False
            missing.discard(entry.id)
            change = entry.change
        if not missing:
            progress.change = change
        return not missing


def _paced(games: Iterable[T]) -> Iterator[T]:
    """Pauses now and then in a long history, so that a table's thread gets its turn.

    SQLite and zlib keep letting go of Python's lock, too briefly for a waiting thread to take it. Each time
    that thread's wait begins again, so Python never makes this one give way.
    """
    for number, game in enumerate(games, 1):
        yield game
        if number % _GAMES_TO_A_PAUSE == 0:
            time.sleep(_PAUSE_S)


def _nothing_settled() -> _Settled:
    return _Settled("", Totals(), {})


def _made_by() -> str:
    return f"lanrace {__version__}, totals {totals.VERSION}, {model_version()}"
