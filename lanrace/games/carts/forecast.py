"""What a plan or a choice would do, with the exact odds of its flips. The chalk mark and bots share it."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import comb, prod
from typing import NamedTuple

from fairtable.rules import View
from lanrace.games.carts.data import EMBER, JOLT, PACES
from lanrace.games.carts.hand import faces_held, faces_in_deck, own_cart
from lanrace.games.carts.plans import SHIFTS
from lanrace.games.carts.road import Road
from lanrace.games.carts.state import DONE, EXTRA, STOKE, WAKE, Race
from lanrace.games.carts.turn import can_stoke

Counts = tuple[int, ...]
"""How many cards of each pace, 1 to 4."""
FRESH_DECK = (3, 3, 3, 3)
Odds = tuple[tuple[int, int], ...]
"""Pairs of a total and its weight, lowest total first."""


def pace_counts(faces: Sequence[int]) -> Counts:
    return tuple([faces.count(pace) for pace in PACES])


@lru_cache(maxsize=4096)
def flip_odds(deck: Counts, discard: Counts, flips: int) -> Odds:
    """The total of some flips. They use up the deck's pace cards before any from the discard pile."""
    if flips > sum(deck):
        certain = sum(pace * count for pace, count in zip(PACES, deck, strict=True))
        return tuple((certain + total, weight) for total, weight in flip_odds(discard, (), flips - sum(deck)))
    weights: dict[int, int] = {}
    for taken in product(*(range(min(count, flips) + 1) for count in deck)):
        if sum(taken) == flips:
            total = sum(pace * count for pace, count in zip(PACES, taken, strict=True))
            weights[total] = weights.get(total, 0) + prod(map(comb, deck, taken))
    return tuple(sorted(weights.items()))


class Ending(NamedTuple):
    """One way that it could go."""

    weight: int
    speed: int
    pos: int
    """Before any skid."""
    tolls: int


class Forecast(NamedTuple):
    endings: tuple[Ending, ...]
    """Slowest first."""
    bill: int
    """Embers paid before any bend."""
    cooling: int
    purse: int
    """Embers in the boiler when the bends come to be paid."""
    bend: int

    @property
    def weight(self) -> int:
        return sum(ending.weight for ending in self.endings)

    @property
    def skid_weight(self) -> int:
        return sum(ending.weight for ending in self.endings if ending.tolls > self.purse)


class _Launch(NamedTuple):
    """A move that is still to be made."""

    speed: int
    """Before the flips."""
    flips: int
    bill: int
    cooling: int
    bend: int


class Forecaster:
    """Without `counting`, it takes every flip to come from a fresh deck."""

    def __init__(self, road: Road, view: View[Race], counting: bool = True) -> None:
        self.road = road
        self.race = view.state
        self.cart = own_cart(view)
        self.hand = faces_held(view)
        self._deck = pace_counts(faces_in_deck(view)) if counting else FRESH_DECK
        self._discard = pace_counts(self.cart.discard) if counting else ()

    def odds(self, flips: int) -> Odds:
        return flip_odds(self._deck, self._discard, flips) if flips else ((0, 1),)

    def plan(self, gear: int, cards: Sequence[int]) -> Forecast:
        """If nothing blocks the cart, it cools all that it may, and it takes nothing more."""
        return self._ahead(self._launch(gear, cards))

    def plan_with_stoke(self, gear: int, cards: Sequence[int]) -> Forecast | None:
        """The same with a stoke after the move. None if there can be none."""
        return self._stoked(self._launch(gear, cards))

    def rest_of_turn(self) -> tuple[Forecast, Forecast | None]:
        """Once plans are turned over: how the cart's turn would end without a stoke, and with one."""
        cart, run, race = self.cart, self.cart.run, self.race
        cooling = min(run.cool, self.hand.count(EMBER))
        if run.legs:
            may_stoke = can_stoke(self.road, cart, cooling)
            return self.act(DONE, cooling), self.act(STOKE, cooling) if may_stoke else None
        if race.mover == cart.seat and race.phase in ("reseal", "cut", "flip"):  # Its bill is paid.
            launch = _Launch(run.speed + sum(run.flips), run.flips_owed, 0, cooling, run.bend)
        else:
            launch = _Launch(run.speed, run.cards.count(JOLT), run.bill, cooling, run.bend)
        return self._ahead(launch), self._stoked(launch)

    def _launch(self, gear: int, cards: Sequence[int]) -> _Launch:
        road, cart = self.road, self.cart
        kinds = [road.kinds[face] for face in cards]
        bill = SHIFTS[cart.gear][gear] + sum(kind.cost for kind in kinds)
        allowance = road.sky.cooling[gear - 1] + cart.run.pluck + sum(kind.cool for kind in kinds)
        cooling = min(allowance, self.hand.count(EMBER))
        bend = sum(kind.bend for kind in kinds)
        return _Launch(sum(kind.speed for kind in kinds), cards.count(JOLT), bill, cooling, bend)

    def _stoked(self, launch: _Launch) -> Forecast | None:
        """The stoke is priced at the dearest space where it may be made, as full spaces push a cart back."""
        road, cart, plain = self.road, self.cart, self._ahead(launch)
        nearest = max(cart.pos, plain.endings[0].pos - (len(self.race.carts) - 1) // 2)
        stops = range(nearest, min(plain.endings[-1].pos + 1, road.finish))
        costs = [cost for cost in map(road.stoke_cost, stops) if cost <= plain.purse]
        if not costs:
            return None
        return self._ahead(launch._replace(flips=launch.flips + 1, bill=launch.bill + max(costs)))

    def _ahead(self, launch: _Launch) -> Forecast:
        road, cart, endings = self.road, self.cart, []
        printed, flips, bill, cooling, bend = launch
        for flipped, weight in self.odds(flips):
            speed = printed + flipped
            pos = cart.pos + speed
            endings.append(Ending(weight, speed, pos, road.tolls(cart.pos, pos, speed - bend)))
        return Forecast(tuple(endings), bill, cooling, cart.boiler - bill + cooling, bend)

    def act(self, choice: int, cooling: int) -> Forecast:
        """If the turn ended with this choice. Embers already owed for bends are counted in."""
        road, cart, run = self.road, self.cart, self.cart.run
        bill = road.stoke_cost(cart.pos) if choice == STOKE else 0
        moves = self.odds(1) if choice == STOKE else ((int(choice == EXTRA), 1),)
        endings = []
        for faster, weight in moves:
            spaces = road.wake_length(cart.pos) if choice == WAKE else faster
            pos, speed = road.landing(self.race, cart, cart.pos, spaces), run.speed + faster
            endings.append(Ending(weight, speed, pos, road.tolls(run.began, pos, speed - run.bend)))
        return Forecast(tuple(endings), bill, cooling, cart.boiler - bill + cooling, run.bend)
