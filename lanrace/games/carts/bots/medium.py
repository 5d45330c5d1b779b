"""The medium bot judges a choice by what the pace notes say of where it leaves the cart."""

from collections.abc import Sequence

from fairtable.rules import View
from lanrace.games.carts.bots.driver import Driver, Judge
from lanrace.games.carts.bots.notes import SKID, Notes
from lanrace.games.carts.data import EMBER, JOLT
from lanrace.games.carts.road import Line, Road
from lanrace.games.carts.state import Race

JOLT_HELD = 60
"""The time that a jolt left in the hand is thought to cost."""
STRAIGHT = 20
"""With the next bend further off than this, slow cards are discarded."""


class Medium(Driver):
    def __init__(self, road: Road, view: View[Race]) -> None:
        super().__init__(road, view)
        self.notes = Notes(road, self.cart.run.began)

    def judge(self, gear: int, kept: Sequence[int]) -> Judge:
        return self.by_notes(gear, kept)

    def by_notes(self, gear: int, kept: Sequence[int]) -> Judge:
        clog = JOLT_HELD * kept.count(JOLT)
        return lambda pos, boiler: self.notes.time(pos, gear, boiler) + clog

    def skid_time(self, line: Line) -> int:
        return self.notes.time(line.pos, 1, 0) + SKID

    def discards(self) -> Sequence[int]:
        pos = self.cart.pos
        if self.road.crossed(pos, pos + STRAIGHT):
            return ()
        kinds = self.road.kinds
        slow = [face for face in self.seer.hand if face not in (EMBER, JOLT) and kinds[face].speed <= 1]
        return sorted(slow)[1:] if self.road.ahead(pos, 1) else slow
