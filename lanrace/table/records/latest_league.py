"""The league as a table reads it. That of a long history is never worked out on the table's loop."""

from collections.abc import Callable
from contextlib import suppress

from lanrace.screens.club import NotYet
from lanrace.store import Home, StoreError
from lanrace.store.kept_league import League

OffLoop = Callable[[Callable[[], None], Callable[[None], None]], None]
"""Does some work on a thread, and then calls back on the loop."""


class LatestLeague:
    def __init__(self, home: Home, off_loop: OffLoop | None) -> None:
        """With no `off_loop` there is no table to hold up, and every call waits."""
        self.revision = 0
        """It goes up when what `current` could not yet give is ready."""
        self._kept, self._off_loop = home.league, off_loop
        self._is_working = False
        self._failed: tuple[object, StoreError] | None = None

    def current(self) -> League:
        """Raises `NotYet` or `StoreError`."""
        if self._off_loop is None or self._kept.is_short:
            return self._kept.read()
        last, changes = self._kept.last, self._kept.changes()
        if last and last.changes == changes:
            return last
        if self._failed and self._failed[0] == changes:
            raise self._failed[1]
        if not self._is_working:
            self._is_working = True
            self._off_loop(lambda: self._work(changes), self._done)
        raise NotYet

    def at_hand(self) -> League | None:
        """The current league, or else the one before while that is worked out. It never raises."""
        with suppress(NotYet, StoreError):
            return self.current()
        return self._kept.last

    def look_ahead(self) -> None:
        """Start on a long history before anyone asks."""
        if not self._kept.is_short:
            self.at_hand()

    def _work(self, changes: object) -> None:
        try:
            self._kept.read()
        except StoreError as error:
            self._failed = changes, error

    def _done(self, _: None) -> None:
        self._is_working = False
        self.revision += 1
