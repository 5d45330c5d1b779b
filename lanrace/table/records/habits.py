"""Each person's standing choice in each game, such as Free only, kept from one game and night to the next."""

import logging

import msgspec

from lanrace.games.presenting import Draft
from lanrace.store import Home, StoreError

_log = logging.getLogger(__name__)


class HomeHabits:
    """A failure of the store is only logged, as a game can be played without a habit."""

    def __init__(self, home: Home) -> None:
        self._home = home

    def recall(self, game: str, person: bytes) -> Draft:
        try:
            return msgspec.json.decode(self._home.preference(self._name(game, person), "[]"), type=Draft)
        except (StoreError, msgspec.DecodeError) as error:
            _log.warning("cannot read a standing choice: %s", error)
            return ()

    def keep(self, game: str, person: bytes, habit: Draft) -> None:
        try:
            self._home.remember(self._name(game, person), msgspec.json.encode(habit).decode())
        except StoreError as error:
            _log.warning("cannot keep a standing choice: %s", error)

    def _name(self, game: str, person: bytes) -> str:
        return f"habit {game} {self._home.people.everyone().who(person).hex()}"
