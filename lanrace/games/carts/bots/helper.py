"""The helper of someone with simple controls. It sees what they see, and judges as the medium bot does."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from lanrace.games.carts.bots.medium import Medium
from lanrace.games.carts.bots.notes import NEVER
from lanrace.games.carts.plans import Plan, legal_plans
from lanrace.games.carts.road import Line

OFFERS = 3
MOST_RISK = Fraction(1, 3)
"""A plan that is likelier than this to skid is offered only if none is safer."""
LOOKALIKE = 150
"""The time that is added to a plan for stopping next to one already offered, so that the choice matters."""


class _Candidate(NamedTuple):
    risk: Fraction
    speed: Fraction
    time: int
    plan: Plan


class Helper(Medium):
    counts_cards = True

    def good_plans(self) -> list[Plan]:
        """Up to three of different speeds, the most careful first. That one is as safe as any plan can be."""
        plans = legal_plans(self.road.kinds, self.cart.gear, self.cart.boiler, self.seer.hand)
        if not (left := [self._weighed(plan) for plan in plans]):
            return []
        least_risk = min(each.risk for each in left)
        chosen = [min((each for each in left if each.risk == least_risk), key=lambda each: each.time)]
        left = [each for each in left if each.risk <= max(least_risk, MOST_RISK)]
        while len(chosen) < OFFERS and (left := [each for each in left if _fits_beside(each, chosen[-1])]):
            chosen.append(min(left, key=lambda each: _time_among(each, chosen)))
        return [each.plan for each in sorted(chosen)]

    def _weighed(self, plan: Plan) -> _Candidate:
        forecast = self.seer.plan(len(plan), plan)
        speed = sum(ending.speed * ending.weight for ending in forecast.endings)
        time = self.plan_time(plan, self.judge, self.settled)
        return _Candidate(
            Fraction(forecast.skid_weight, forecast.weight), Fraction(speed, forecast.weight), time, plan
        )


class Finisher(Medium):
    """Answers the rest of the turn. Its player did not choose to gamble, so it never risks a skid."""

    counts_cards = True

    def skid_time(self, line: Line) -> int:
        return NEVER


def _fits_beside(one: _Candidate, other: _Candidate) -> bool:
    """They must stop apart, and the slower may not be the riskier."""
    slower, faster = sorted((one, other), key=lambda each: each.speed)
    return faster.speed - slower.speed >= 1 and slower.risk <= faster.risk


def _time_among(candidate: _Candidate, chosen: Sequence[_Candidate]) -> int:
    return candidate.time + LOOKALIKE * any(abs(candidate.speed - each.speed) < 2 for each in chosen)
