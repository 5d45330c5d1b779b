"""What the thinking bots share: trying every choice, and keeping the one that leaves the least time to go.

The levels differ in how well they judge that time.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence

from fairtable.rules import Move, View
from lanrace.games.carts import turn
from lanrace.games.carts.data import EMBER, JOLT
from lanrace.games.carts.forecast import Forecaster
from lanrace.games.carts.hand import choked_move, clearable, move_with, without
from lanrace.games.carts.plans import Plan, legal_plans
from lanrace.games.carts.road import Line, Road
from lanrace.games.carts.state import DONE, EXTRA, STOKE, WAKE, Race

Judge = Callable[[int, int], int]
"""The time to go for a cart that ends its turn at a `pos` with so many embers."""


def mean(weighted: Iterable[tuple[int, int]]) -> int:
    """Of pairs of a value and its weight."""
    total = weights = 0
    for value, weight in weighted:
        total += value * weight
        weights += weight
    return total // weights


class Driver(ABC):
    counts_cards = False

    def __init__(self, road: Road, view: View[Race]) -> None:
        self.road, self.view = road, view
        self.seer = Forecaster(road, view, self.counts_cards)
        self.cart = self.seer.cart

    @abstractmethod
    def judge(self, gear: int, kept: Sequence[int]) -> Judge:
        """For a turn that ends in this gear with these cards in hand."""

    @abstractmethod
    def skid_time(self, line: Line) -> int: ...

    def move(self) -> Move:
        phase = self.view.state.phase
        if phase == "discard":
            return move_with(self.view, DONE, self.discards())
        if phase == "act":
            cleared = clearable(self.view)
            return move_with(self.view, self._act(cleared), cleared)
        plans = list(legal_plans(self.road.kinds, self.cart.gear, self.cart.boiler, self.seer.hand))
        if not plans:
            return choked_move(self.view)
        plan = self.plan(plans)
        return move_with(self.view, len(plan), plan)

    def discards(self) -> Sequence[int]:
        return ()

    def plan(self, plans: list[Plan]) -> Plan:
        return min(plans, key=lambda plan: self.plan_time(plan, self.judge, self.settled))

    def plan_time(
        self,
        plan: Plan,
        judge_for: Callable[[int, Sequence[int]], Judge],
        finish_turn: Callable[[Judge, int, int, int], int],
    ) -> int:
        forecast, hand = self.seer.plan(len(plan), plan), self.seer.hand
        shed = min(sum(self.road.kinds[face].shed for face in plan), hand.count(JOLT) - plan.count(JOLT))
        judge = judge_for(len(plan), without(hand, [*plan, *[EMBER] * forecast.cooling, *[JOLT] * shed]))
        return mean(
            (finish_turn(judge, ending.pos, ending.speed - forecast.bend, forecast.purse), ending.weight)
            for ending in forecast.endings
        )

    def settled(self, judge: Judge, pos: int, speed: int, purse: int) -> int:
        """The time to go once this turn's bends are paid for, or skidded at."""
        for line in self.road.crossed(self.cart.run.began, pos):
            purse -= line.toll(speed)
            if purse < 0:
                return self.skid_time(line)
        return judge(pos, purse)

    def _act(self, cleared: Sequence[int]) -> int:
        cart, run = self.cart, self.cart.run
        judge = self.judge(cart.gear, without(self.seer.hand, cleared))
        purse = cart.boiler + cleared.count(EMBER)
        extra = turn.can_take_extra(cart)
        return self.best_act(judge, cart.pos, run.speed - run.bend, purse, not run.stoked, extra)[1]

    def best_act(
        self, judge: Judge, pos: int, speed: int, purse: int, stoke: bool, extra: bool
    ) -> tuple[int, int]:
        """The time to go after the best run of the choices still open, and the first of them."""
        road, race, cart = self.road, self.view.state, self.cart

        def faster(spaces: int, purse: int, stoke: bool, extra: bool) -> int:
            there = road.landing(race, cart, pos, spaces)
            return self.best_act(judge, there, speed + spaces, purse, stoke, extra)[0]

        options = [(self.settled(judge, pos, speed, purse), DONE)]
        if pos >= road.finish:
            return options[0]
        if gain := road.wake_from(race, cart, pos):
            options.append((self.settled(judge, pos + gain, speed, purse), WAKE))
        if extra:
            options.append((faster(1, purse, stoke, False), EXTRA))
        if stoke and (left := purse - road.stoke_cost(pos)) >= 0:
            time = mean((faster(flip, left, False, extra), weight) for flip, weight in self.seer.odds(1))
            options.append((time, STOKE))
        return min(options)
