"""The hard bot. It counts cards, deals itself likely next hands and plays the next round out with each.

It also guesses where the carts ahead will stop, and aims for their wake. Its work is bounded by `SHORTLIST`
and `DEALS`, whatever the track.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from fairtable.rules import Move, View
from fairtable.stream import Stream
from lanrace.games.carts.bots.driver import Judge, mean
from lanrace.games.carts.bots.medium import JOLT_HELD, Medium
from lanrace.games.carts.bots.notes import LAST_SPACE, ROUND
from lanrace.games.carts.bots.rivals import GUESSES, wake_odds
from lanrace.games.carts.data import EMBER, GEARS, HAND_SIZE, JOLT, PACES, Kind
from lanrace.games.carts.forecast import FRESH_DECK, flip_odds
from lanrace.games.carts.hand import faces_in_deck, without
from lanrace.games.carts.plans import SHIFTS, Plan
from lanrace.games.carts.rules import CartRules
from lanrace.games.carts.state import Race

SHORTLIST = 6
DEALS = 12
DEALS_WITH_UPGRADES = 6
"""A hand with upgrades has about twice as many different plans to try."""
MOST_DISCARDS = 3
DISCARD_GAIN = 10
"""The time that each discard must save, since a card of no use in the next round may be wanted later."""


class Lay(NamedTuple):
    """A plan, in all that matters to where it takes the cart."""

    speed: int
    jolts: int
    bend: int
    cost: int
    cooled: int
    clog: int
    """The time that the cards left in hand are thought to cost."""


class Hard(Medium):
    counts_cards = True

    def __init__(self, rules: CartRules, view: View[Race], stream: Stream) -> None:
        super().__init__(rules.road(view.state), view)
        deck = faces_in_deck(view)
        deals = DEALS_WITH_UPGRADES if self.cart.upgrades else DEALS
        self._deals = [_deal(stream, deck, self.cart.discard) for _ in range(deals)]
        planning = view.state.phase == "plan"
        self._wakes = wake_odds(rules, view.state, self.cart.seat, stream) if planning else Counter()
        self._next_turn = cache(self._time_of_next_turn)
        self._next_move = cache(self._time_of_next_move)

    def move(self) -> Move:
        try:
            return super().move()
        finally:
            # They refer back to this bot. Left to the garbage collector, they would stall a later choice.
            del self._next_turn, self._next_move

    def plan(self, plans: list[Plan]) -> Plan:
        plans.sort(key=lambda plan: self.plan_time(plan, self.by_notes, self._pushed))
        return min(plans[:SHORTLIST], key=lambda plan: self.plan_time(plan, self.judge, self._pushed))

    def _pushed(self, judge: Judge, pos: int, speed: int, purse: int) -> int:
        """Like `settled`, but with the chance of a wake, and the extra space or a stoke if one helps."""
        time = self.settled(judge, pos, speed, purse)
        if self.cart.run.pluck:
            time = min(time, self.settled(judge, pos + 1, speed + 1, purse))
        if (left := purse - self.road.stoke_cost(pos)) >= 0:
            flips = self.seer.odds(1)
            time = min(time, mean((self.settled(judge, pos + f, speed + f, left), w) for f, w in flips))
        there = pos + self.road.wake_length(pos)
        if (chances := self._wakes[pos % self.road.length]) and there < self.road.finish:
            time -= max(0, time - self.settled(judge, there, speed, purse)) * chances // GUESSES
        return time

    def discards(self) -> Sequence[int]:
        cart, hand = self.cart, self.seer.hand
        spare = sorted(face for face in hand if face not in (EMBER, JOLT))

        def time(cards: Sequence[int]) -> int:
            judge = self.judge(cart.gear, without(hand, cards))
            return judge(cart.pos, cart.boiler) + DISCARD_GAIN * len(cards)

        options = (cards for count in range(MOST_DISCARDS + 1) for cards in combinations(spare, count))
        return min(dict.fromkeys(options), key=time)

    def judge(self, gear: int, kept: Sequence[int]) -> Judge:
        road, room = self.road, HAND_SIZE - len(kept)
        hands = Counter(tuple(sorted([*kept, *deal[:room]])) for deal in self._deals)
        lays = [(_lays(road.kinds, road.sky.cooling, hand), weight) for hand, weight in hands.items()]

        @cache
        def time(pos: int, boiler: int) -> int:
            if pos >= road.finish:
                return 0
            return ROUND + mean((self._best_time(hand, pos, gear, boiler), weight) for hand, weight in lays)

        return time

    def _best_time(self, lays: Sequence[Sequence[Lay]], pos: int, gear: int, boiler: int) -> int:
        next_turn = self._next_turn
        times = [
            next_turn(pos, to, boiler - shift - cost + cooled, speed, jolts, bend) + clog
            for to, shift in SHIFTS[gear].items()
            for speed, jolts, bend, cost, cooled, clog in lays[to - 1]
            if shift + cost <= boiler
        ]
        return min(times) if times else self.notes.time(pos, 1, boiler) + ROUND // 2

    def _time_of_next_turn(self, pos: int, gear: int, purse: int, speed: int, jolts: int, bend: int) -> int:
        if jolts:
            odds = flip_odds(FRESH_DECK, (), jolts)
            return mean((self._next_turn(pos, gear, purse, speed + f, 0, bend), weight) for f, weight in odds)
        time = self._next_move(pos, gear, purse, speed, bend)
        if (left := purse - self.road.stoke_cost(pos + speed)) >= 0:
            stoked = sum([self._next_move(pos, gear, left, speed + flip, bend) for flip in PACES])
            time = min(time, stoked // len(PACES))
        return time

    def _time_of_next_move(self, pos: int, gear: int, purse: int, speed: int, bend: int) -> int:
        for line in self.road.crossed(pos, pos + speed):
            purse -= line.toll(speed - bend)
            if purse < 0:
                return self.skid_time(line)
        if pos + speed >= self.road.finish:
            return (self.road.finish - pos) * LAST_SPACE
        return self.notes.time(pos + speed, gear, purse)


def _deal(stream: Stream, deck: Sequence[int], discard: Sequence[int]) -> list[int]:
    """One way that the next draws could come: from the deck, and then from the discard pile."""
    cards: list[int] = []
    for pile in (sorted(deck), sorted(discard)):
        while pile and len(cards) < HAND_SIZE:
            cards.append(stream.take(pile))
    return cards


@lru_cache(maxsize=256)
def _lays(kinds: tuple[Kind, ...], cooling: tuple[int, ...], hand: tuple[int, ...]) -> list[list[Lay]]:
    """The different plans of a sorted hand, by gear less one."""
    embers, jolts = hand.count(EMBER), hand.count(JOLT)
    by_gear = []
    for gear in GEARS:
        lays: dict[Lay, None] = {}
        for plan in dict.fromkeys(combinations(hand[embers:], gear)):
            speed = cool = shed = bend = cost = 0
            for face in plan:
                kind = kinds[face]
                speed += kind.speed
                cool += kind.cool
                shed += kind.shed
                bend += kind.bend
                cost += kind.cost
            cooled, played = min(embers, cooling[gear - 1] + cool), plan.count(JOLT)
            lays[Lay(speed, played, bend, cost, cooled, JOLT_HELD * max(0, jolts - played - shed))] = None
        by_gear.append(list(lays))
    return by_gear
