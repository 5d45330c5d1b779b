"""The history in a data folder, of which only what has changed is read again."""

import threading

from lanrace.league.history import History
from lanrace.league.past import PastGame
from lanrace.store import Home
from lanrace.table.records.divisions import Divisions


class KeptHistory:
    def __init__(self, home: Home) -> None:
        self.spoilt: list[str] = []
        """A sentence for each row that the last reading left out."""
        self._home = home
        self._change = 0
        self._games: dict[int, PastGame | str] = {}
        self._made: tuple[object, Divisions] | None = None
        self._lock = threading.Lock()

    def read(self) -> Divisions:
        """Any thread may call it. Raises `StoreError`."""
        with self._lock:
            return self._read()

    def _read(self) -> Divisions:
        self._change, changed = self._home.games.changed_since(self._change)
        self._games = self._games | changed
        spoilt: list[str] = []
        persons, notes = self._home.people.read(spoilt.append)
        source = self._change, persons, notes
        if self._made is None or self._made[0] != source:
            self.spoilt = [*self.spoilt_games(), *spoilt]
            self._made = source, Divisions(History(self.games(), persons, notes), self._home.cache)
        return self._made[1]

    def spoilt_games(self) -> list[str]:
        return [each for each in self._games.values() if isinstance(each, str)]

    def games(self) -> list[PastGame]:
        """As last read, with those that are struck out."""
        return [each for each in self._games.values() if isinstance(each, PastGame)]
