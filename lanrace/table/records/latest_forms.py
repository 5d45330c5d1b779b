"""Everyone's form at a game, for a lobby, which must never wait for a long history to be rated."""

import logging
import threading

from lanrace.league.ratings import Form
from lanrace.store import Home, StoreError
from lanrace.table.records.kept_history import KeptHistory

MOST_CHANGES_AT_ONCE = 300
"""A history that has had more changes than this is rated on a thread."""

_log = logging.getLogger(__name__)


class LatestForms:
    def __init__(self, home: Home, kept: KeptHistory) -> None:
        self._home, self._kept = home, kept
        self._known: dict[str, tuple[object, dict[bytes, Form]]] = {}
        """By game, the forms and what they were worked out from."""
        self._thread: threading.Thread | None = None

    def of(self, game: str) -> dict[bytes, Form]:
        """By every id that a person has had. In a long history they lag by a moment. Raises `StoreError`."""
        change, (_, notes) = self._home.games.last_change(), self._home.people.read()
        source = change, notes
        if game not in self._known or self._known[game][0] != source:
            if change <= MOST_CHANGES_AT_ONCE:
                self._work_out(game, source)
            elif not (self._thread and self._thread.is_alive()):
                self._thread = threading.Thread(target=self._work_out, args=(game, source), daemon=True)
                self._thread.start()
        return self._known[game][1] if game in self._known else {}

    def _work_out(self, game: str, source: object) -> None:
        try:
            divisions = self._kept.read()
        except StoreError as error:
            _log.warning("cannot read the league: %s", error)
            return
        forms, people = divisions.forms(game), divisions.history.people
        by_id = {each: forms[people.who(each)] for each in people.ids if people.who(each) in forms}
        self._known[game] = source, by_id
