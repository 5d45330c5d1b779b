"""This machine's games, as a node asks about them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from fairtable.encoding import pack, unpack
from fairtable.node.outputs import CannotDo
from fairtable.room.notes import MAX_GAMES, Plan, Versions
from fairtable.room.people import Attendee
from fairtable.rules import Rules
from fairtable.terms import MAX_VALUE_CHARS, Terms
from lanrace.games import find, playable
from lanrace.games.contract import BadSetup, Kit
from lanrace.table.lobby import plans, series


class GameLibrary:
    def __init__(self, *, alone: bool) -> None:
        """Playing alone needs no list, and so imports one game only."""
        games = [] if alone else list(playable().values())[:MAX_GAMES]
        self.versions: Versions = {game.name: (game.rules_version, game.bot_version) for game in games}
        self.rival_names: tuple[str, ...] = plans.RIVAL_NAMES
        self._load = lru_cache(maxsize=4)(lambda terms: plans.kit_for(unpack(terms, Terms)))

    def prepare(self, plan: Plan, attendees: Sequence[Attendee]) -> bytes:
        try:
            return plans.prepare(plan, attendees)
        except BadSetup as error:
            raise CannotDo(str(error)) from None

    def rules(self, terms: Terms) -> Rules[Any]:
        return self.kit(terms).rules

    def options(self, plan: Plan, attendees: Sequence[Attendee]) -> dict[str, str]:
        values, options = plans.values_for(plan, attendees), find(plan.game).options
        return {each.name: values[each.name][:MAX_VALUE_CHARS] for each in options if each.name in values}

    def own_values(self, plan: Plan, attendee: Attendee) -> dict[str, str]:
        try:
            return plans.own_values(plan, attendee)
        except BadSetup:
            return {}

    def next_leg(self, plan: Plan, people: int) -> Plan:
        try:
            return series.next_leg(plan, people)
        except BadSetup:
            return plan

    def kit(self, terms: Terms) -> Kit[Any]:
        try:
            return self._load(pack(terms))
        except BadSetup as error:
            raise CannotDo(str(error)) from None
