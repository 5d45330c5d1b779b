"""Reads the records of games that an earlier release stored, which gives them today's results and feats.

Each takes as long as `verify`, so they are read on a thread, and what each gave is stored at once.
"""

import logging
import threading
from collections import Counter
from contextlib import suppress
from itertools import takewhile

from msgspec.structs import replace

from lanrace.games.contract import BadSetup
from lanrace.league.bests import own_rounds
from lanrace.league.history import Counted, counted
from lanrace.league.past import PastGame, PastSetup
from lanrace.store import Home, StoreError
from lanrace.store.kept_league import League
from lanrace.store.rows import SpoiltRow

_log = logging.getLogger(__name__)


class Backlog:
    def __init__(self, home: Home) -> None:
        self.is_paused = False
        """Reading stops after the game in hand, so that the league can catch up with it."""
        self._home = home
        self._tried: set[int] = set()
        self._thread: threading.Thread | None = None

    def count(self, league: League) -> int:
        return len(set(league.totals.unread) - self._tried)

    def unread(self, league: League) -> list[PastGame]:
        """Those that hold a record first, then the quickest of each setup, then the next, and so on."""
        numbers = [number for number in league.totals.unread if number not in self._tried]
        games = counted(league.corrections.listed(self._home.games.numbered(numbers)))
        holders = {
            each.game for figures in league.totals.figures.values() for each in figures.records.values()
        }
        ahead, turns = Counter[tuple[str, PastSetup]](), {}
        for game in sorted(games, key=_fewest_rounds):
            past = game.past
            ahead[past.game, past.setup] += 1
            turns[past.id] = past.id not in holders, not game.places, ahead[past.game, past.setup]
        return sorted((game.past for game in games), key=lambda past: turns[past.id])

    def read_meanwhile(self, league: League, wait_s: float = 0) -> None:
        self.is_paused = False
        if self.count(league) and not (self._thread and self._thread.is_alive()):
            self._thread = threading.Thread(target=self._read_all, args=(league,), daemon=True)
            self._thread.start()
        if self._thread:
            self._thread.join(wait_s)

    def read(self, past: PastGame) -> None:
        """One that cannot be read today, as its plug-in is missing, is tried again at the next launch."""
        from fairtable.record import NotARecord
        from lanrace.table.records.reading import read_record

        try:
            record = self._home.games.record(past.id)
            read = read_record(record).past
        except (SpoiltRow, NotARecord, BadSetup) as error:
            _log.info("did not read game %d: %s", past.id, error)
        else:
            if read.game_id == past.game_id:
                self._home.games.keep([(replace(read, played_at_s=past.played_at_s), record)])
        finally:
            self._tried.add(past.id)

    def _read_all(self, league: League) -> None:
        with suppress(StoreError):  # The folder has been closed, or is full.
            for past in takewhile(lambda _: not self.is_paused, self.unread(league)):
                self.read(past)


def _fewest_rounds(game: Counted) -> int:
    return min(filter(None, (own_rounds(game, seat) for seat in game.people)), default=1 << 30)
