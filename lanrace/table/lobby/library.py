"""This machine's games, as a node asks about them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from fairtable.node.outputs import CannotDo
from fairtable.room.notes import MAX_GAMES, Plan, Versions
from fairtable.room.people import Sitter
from fairtable.rules import Rules
from fairtable.terms import Terms
from lanrace.games import playable
from lanrace.games.contract import BadSetup, Kit
from lanrace.table.lobby import plans, series


class GameLibrary:
    def __init__(self, *, alone: bool) -> None:
        """Playing alone needs no list, and so imports one game only."""
        games = [] if alone else list(playable().values())[:MAX_GAMES]
        self.versions: Versions = {game.name: (game.rules_version, game.bot_version) for game in games}
        self.kit = lru_cache(maxsize=4)(self._load)

    def prepare(self, plan: Plan, sitters: Sequence[Sitter]) -> bytes:
        try:
            return plans.prepare(plan, sitters)
        except BadSetup as error:
            raise CannotDo(str(error)) from None

    def rules(self, terms: Terms) -> Rules[Any]:
        return self.kit(terms).rules

    def level(self, terms: Terms, state: Any) -> Sequence[Sequence[int]]:
        return self.kit(terms).level(state)

    def carried(self, terms: Terms, state: Any) -> Sequence[str]:
        return self.kit(terms).carried(state)

    def next_leg(self, plan: Plan) -> Plan:
        try:
            return series.next_leg(plan)
        except BadSetup as error:
            raise CannotDo(str(error)) from None

    @staticmethod
    def _load(terms: Terms) -> Kit[Any]:
        try:
            return plans.kit_for(terms)
        except BadSetup as error:
            raise CannotDo(str(error)) from None
