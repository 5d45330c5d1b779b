"""Reads the records of games whose feats are not yet known, such as those of release 0.1.0 or of `--auto`.

Each takes as long as `verify`, so they are read on a thread, and what each gave is stored at once.
"""

import logging
import threading
from collections.abc import Iterable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from fairtable import effects as fx
from lanrace.games.contract import BadSetup
from lanrace.store import Home, LeagueEntry, PastGame, StoreError
from lanrace.store.bests import own_rounds
from lanrace.store.rows import SpoiltRow
from lanrace.table.records.counted import FOUL

SHORT_HISTORY = 100
"""With no more games than this, a league has time to wait for some to be read."""

_log = logging.getLogger(__name__)


class Backlog:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._tried: set[int] = set()
        self._thread: threading.Thread | None = None

    def unread(self, history: Iterable[PastGame]) -> list[PastGame]:
        """Those likeliest to hold a record first: the quickest of each setup, then the next, and so on."""
        ahead: dict[tuple[str, str], int] = {}
        turns = []
        for past in sorted(filter(self._is_unread, history), key=_fewest_rounds):
            turn = ahead[past.game, past.setup] = ahead.get((past.game, past.setup), 0) + 1
            turns.append(((not past.places, turn), past))
        return [past for _, past in sorted(turns, key=lambda each: each[0])]

    def wait_for_some(self, history: Sequence[PastGame], most_s: float) -> None:
        if len(history) <= SHORT_HISTORY and (unread := self.unread(history)):
            self._start(unread).join(most_s)

    def read_meanwhile(self, history: Iterable[PastGame]) -> None:
        if unread := self.unread(history):
            self._start(unread)

    def read(self, past: PastGame) -> None:
        """One that cannot be read today, as its plug-in is missing, is tried again at the next launch."""
        assert past.entry
        try:
            entry = _completed(past.entry, self._home.record(past.id))
        except (SpoiltRow, BadSetup) as error:
            _log.info("did not read game %d: %s", past.id, error)
        else:
            self._home.amend_entry(past, entry)
        finally:
            self._tried.add(past.id)

    def _is_unread(self, past: PastGame) -> bool:
        entry = past.entry
        unread = entry and entry.feats is None and any(entrant.earned for entrant in entry.entrants)
        return bool(unread) and past.finished and past.id not in self._tried

    def _start(self, unread: Sequence[PastGame]) -> threading.Thread:
        if not (self._thread and self._thread.is_alive()):
            self._thread = threading.Thread(target=self._read_all, args=(unread,), daemon=True)
            self._thread.start()
        return self._thread

    def _read_all(self, unread: Sequence[PastGame]) -> None:
        with suppress(StoreError):  # The folder has been closed, or is full.
            for past in unread:
                self.read(past)


def _fewest_rounds(past: PastGame) -> int:
    people = (number for number, seat in enumerate(past.seats) if seat.kind == "human")
    return min(filter(None, (own_rounds(past, seat) for seat in people)), default=1 << 30)


def _completed(entry: LeagueEntry, record: bytes) -> LeagueEntry:
    """Raises `BadSetup` if its game is not installed."""
    from fairtable.audit import audit
    from fairtable.record import NotARecord, read_terms
    from lanrace.table.lobby.plans import kit_for
    from lanrace.table.present.stories import story_of

    news: list[fx.News] = []
    try:
        kit = kit_for(read_terms(record))
        verdict = audit(record, kit.rules, news.append)
    except NotARecord:
        return replace(entry, feats=())
    log = [each for each in news if isinstance(each, fx.Frame)]
    if not verdict.outcome or not log or len(verdict.checks) != len(entry.entrants):
        return replace(entry, feats=())
    entrants = tuple(
        replace(entrant, earned=False)
        if check in FOUL or (entry.presumed and _was_stood_in_for(seat, log))
        else entrant
        for seat, (entrant, check) in enumerate(zip(entry.entrants, verdict.checks, strict=True))
    )
    level = tuple(map(tuple, kit.level(log[-1].state)))
    return replace(entry, entrants=entrants, level=level, feats=story_of(kit, log).feats)


def _was_stood_in_for(seat: int, log: Sequence[fx.Frame]) -> bool:
    return seat in log[-1].stand_ins or 2 * sum(seat in frame.stand_ins for frame in log) >= len(log)
