"""The easy bot drives like a beginner: as far as it can, with an eye on its boiler and the next bend."""

from collections.abc import Sequence

from lanrace.games.carts.bots.driver import Driver, Judge
from lanrace.games.carts.road import Line

SPACE = 100
EMBER_WORTH = 100
GEAR_TOO_HIGH = 200
SKID = 800
_NEAR = 6


class Easy(Driver):
    def judge(self, gear: int, kept: Sequence[int]) -> Judge:
        """Embers count only while a bend is ahead. Were spare ones to count, it would shy from the last."""
        spare = self.cart.spare or 0

        def time(pos: int, boiler: int) -> int:
            time = -pos * SPACE
            for line in self.road.ahead(pos, 1):
                time -= EMBER_WORTH * (boiler - spare)
                if line.pos - pos <= _NEAR:
                    time += GEAR_TOO_HIGH * max(0, gear - 1 - line.limit // 2)
            return time

        return time

    def skid_time(self, line: Line) -> int:
        return SKID - line.pos * SPACE
