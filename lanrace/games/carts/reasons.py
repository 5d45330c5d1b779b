"""Why one plan is better than another, in words. Like the chalk mark, it takes the road to be clear."""

from collections.abc import Iterable, Iterator

from fairtable.rules import View
from lanrace.games.carts.bots.notes import ROUND
from lanrace.games.carts.data import EMBER, JOLT
from lanrace.games.carts.forecast import Forecaster
from lanrace.games.carts.hand import without
from lanrace.games.carts.plans import Plan
from lanrace.games.carts.presenter.words import embers, skid_percent, span
from lanrace.games.carts.road import Line
from lanrace.games.carts.rules import CartRules
from lanrace.games.carts.state import Race
from lanrace.games.carts.story import bend_words
from lanrace.games.story import Lesson
from lanrace.games.wording import count, listed

NEAR_SPACES = 10
"""A bend this close is one to plan the next round for."""
MOST_REASONS = 3
_WORTH = (
    (ROUND * 4 // 10, "a third of a round"),
    (ROUND * 3 // 4, "half a round"),
    (ROUND * 3 // 2, "a round"),
)


class Prospect:
    """Where a plan leaves the cart, on average over its flips."""

    def __init__(self, seer: Forecaster, plan: Plan) -> None:
        self.plan, self.forecast = plan, seer.plan(len(plan), plan)
        endings, road = self.forecast.endings, seer.road
        self.skid_percent = skid_percent(self.forecast)
        self.pos = self._mean(ending.pos for ending in endings)
        self.embers = self._mean(max(0, self.forecast.purse - ending.tolls) for ending in endings)
        self.finish_percent = self._mean(
            100 * (ending.pos >= road.finish and ending.tolls <= self.forecast.purse) for ending in endings
        )
        self.speeds = span(endings[0].speed, endings[-1].speed)
        self.next_bend = next(iter(road.crossed(self.pos, self.pos + NEAR_SPACES)), None)
        kept = [face for face in without(seer.hand, plan) if face not in (EMBER, JOLT)]
        self.kept = sorted(kept, key=lambda face: (road.kinds[face].speed, face))

    def _mean(self, values: Iterable[int]) -> int:
        total = sum(value * end.weight for value, end in zip(values, self.forecast.endings, strict=True))
        return (2 * total + self.forecast.weight) // (2 * self.forecast.weight)


class Comparison:
    def __init__(self, rules: CartRules, view: View[Race], played: Plan, better: Plan) -> None:
        self._rules, self._race = rules, view.state
        self._seer = Forecaster(rules.road(view.state), view)
        self._played, self._better = Prospect(self._seer, played), Prospect(self._seer, better)

    def lesson(self, lost: int) -> Lesson | None:
        """`lost` is in thousandths of a round. None if the difference has no plain reason."""
        if not (reason := self._why()):
            return None
        rounds = count((lost + ROUND // 2) // ROUND, "round")
        worth = next((words for most, words in _WORTH if lost < most), rounds)
        why = f"{reason} The hard bot puts the difference at about {worth}."
        return Lesson(self._when(), self._plan_words(self._played), self._plan_words(self._better), why)

    def _when(self) -> str:
        road, pos = self._seer.road, self._seer.cart.pos
        ahead = [(line.pos, self._bend(line)) for line in road.ahead(pos, 1)]
        there, what = ahead[0] if ahead else (road.finish, "the finish")
        return f"Round {self._race.round}, {count(there - pos, 'space')} from {what}"

    def _plan_words(self, prospect: Prospect) -> str:
        cards = " + ".join(self._rules.kinds[face].name for face in prospect.plan)
        return f"gear {len(prospect.plan)} with {cards}"

    def _bend(self, line: Line) -> str:
        return bend_words(self._rules.data.track, line.pos, line.limit)

    def _why(self) -> str:
        played, better = self._played, self._better
        if better.finish_percent > played.finish_percent:
            if better.finish_percent == 100:
                return f"Speed {better.speeds} would have taken you over the finish."
            return f"Speed {better.speeds} reaches the finish {better.finish_percent} times in 100."
        if played.skid_percent > better.skid_percent:
            return self._skid()
        gains = [*self._gains(), *self._readiness()][:MOST_REASONS]
        return f"The better plan {listed(gains)}." if gains else ""

    def _skid(self) -> str:
        played, better = self._played, self._better
        tolls = [ending.tolls for ending in played.forecast.endings]
        risk = "a skid" + f" {played.skid_percent} times in 100" * (played.skid_percent < 100)
        crossed = self._seer.road.crossed(self._seer.cart.pos, played.forecast.endings[-1].pos)
        bends = listed(self._bend(line) for line in crossed)
        other = f"cuts that to {better.skid_percent}" if better.skid_percent else "is safe"
        return (
            f"Speed {played.speeds} would cost {embers(min(tolls), max(tolls))} at {bends}, and you had "
            f"{played.forecast.purse or 'none'} to pay with: {risk}. The better plan {other}."
        )

    def _gains(self) -> Iterator[str]:
        played, better = self._played, self._better
        roughly = "about " * (JOLT in played.plan + better.plan)
        if better.pos > played.pos:
            passed = self._seer.road.crossed(played.pos, better.pos)
            past = f" to get past {self._bend(passed[-1])}" if passed else ""
            yield f"goes {roughly}{count(better.pos - played.pos, 'space')} further{past}"
        if better.embers > played.embers:
            more = count(better.embers - played.embers, "more ember")
            yield f"leaves {roughly}{more} in your boiler"
        if better.plan.count(JOLT) > played.plan.count(JOLT) and not better.skid_percent:
            yield "gets rid of a jolt where that is safe"

    def _readiness(self) -> Iterator[str]:
        """How the better plan sets up the round after."""
        played, better = self._played, self._better
        bend, gear, kinds = better.next_bend, len(better.plan), self._rules.kinds
        ahead = self._bend(bend) if bend else "the straight"
        if gear < len(played.plan) if bend else gear > len(played.plan):
            yield f"has you in gear {gear} for {ahead}"
        elif better.kept and played.kept:
            end = 0 if bend else -1
            faster = kinds[better.kept[end]].speed - kinds[played.kept[end]].speed
            if faster < 0 if bend else faster > 0:
                yield f"keeps your {kinds[better.kept[end]].name} for {ahead}"
