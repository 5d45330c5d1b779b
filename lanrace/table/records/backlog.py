"""Reads the records of games that an earlier release stored, which gives them today's results and feats.

Each takes as long as `verify`, so they are read on a thread, and what each gave is stored at once.
"""

import logging
import threading
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from lanrace.games.contract import BadSetup
from lanrace.league.bests import own_rounds
from lanrace.league.history import Counted, History
from lanrace.league.past import PastGame, PastSetup
from lanrace.league.records import records_of
from lanrace.store import StoreError
from lanrace.store.past_games import PastGames
from lanrace.store.rows import SpoiltRow

SHORT_HISTORY = 100
"""With no more games than this, a league has time to wait for some to be read."""

_log = logging.getLogger(__name__)


class Backlog:
    def __init__(self, games: PastGames) -> None:
        self._games = games
        self._tried: set[int] = set()
        self._thread: threading.Thread | None = None

    def unread(self, history: History) -> list[PastGame]:
        """Those that hold a record first, then the quickest of each setup, then the next, and so on."""
        unread = [game for game in history.counted if game.past.is_unread and game.past.id not in self._tried]
        holders = {record.game.past.id for record in records_of(unread)}
        ahead, turns = Counter[tuple[str, PastSetup]](), {}
        for game in sorted(unread, key=_fewest_rounds):
            past = game.past
            ahead[past.game, past.setup] += 1
            turns[past.id] = past.id not in holders, not game.places, ahead[past.game, past.setup]
        return sorted((game.past for game in unread), key=lambda past: turns[past.id])

    def wait_for_some(self, history: History, most_s: float) -> None:
        if len(history.listed) <= SHORT_HISTORY and (unread := self.unread(history)):
            self._start(unread).join(most_s)

    def read_meanwhile(self, history: History) -> None:
        if unread := self.unread(history):
            self._start(unread)

    def read(self, past: PastGame) -> None:
        """One that cannot be read today, as its plug-in is missing, is tried again at the next launch."""
        from fairtable.record import NotARecord
        from lanrace.table.records.reading import read_record

        try:
            record = self._games.record(past.id)
            read = read_record(record).past
        except (SpoiltRow, NotARecord, BadSetup) as error:
            _log.info("did not read game %d: %s", past.id, error)
        else:
            if read.game_id == past.game_id:
                self._games.keep([(replace(read, played_at_s=past.played_at_s), record)])
        finally:
            self._tried.add(past.id)

    def _start(self, unread: Sequence[PastGame]) -> threading.Thread:
        if not (self._thread and self._thread.is_alive()):
            self._thread = threading.Thread(target=self._read_all, args=(unread,), daemon=True)
            self._thread.start()
        return self._thread

    def _read_all(self, unread: Sequence[PastGame]) -> None:
        with suppress(StoreError):  # The folder has been closed, or is full.
            for past in unread:
                self.read(past)


def _fewest_rounds(game: Counted) -> int:
    return min(filter(None, (own_rounds(game, seat) for seat in game.people)), default=1 << 30)
