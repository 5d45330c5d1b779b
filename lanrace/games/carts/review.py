"""The few plans of a race that the hard bot would have made much better.

The bot is given the player's own view at the moment of planning, and weighs both plans against the same
imagined draws. What was drawn or played afterwards plays no part, so bad luck is never called a mistake.
"""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from fairtable.rules import View
from fairtable.stream import Stream
from lanrace.games.carts import events as e
from lanrace.games.carts.bots.hard import Hard
from lanrace.games.carts.bots.medium import Medium
from lanrace.games.carts.bots.notes import ROUND
from lanrace.games.carts.hand import faces_held, own_cart
from lanrace.games.carts.plans import Plan, legal_plans
from lanrace.games.carts.reasons import Comparison
from lanrace.games.carts.rules import CartRules
from lanrace.games.carts.state import Race
from lanrace.games.story import Lesson, Logged

MOST_LESSONS = 3
MUCH_TIME = ROUND * 3 // 10
MOST_WEIGHED = 24
"""In a longer race, the pace notes first pick this many plans. That bounds the hard bot's work."""


class Planned(NamedTuple):
    view: View[Race]
    plan: Plan


class Mistake(NamedTuple):
    planned: Planned
    better: Plan
    lost: int
    """In thousandths of a round."""


class Critic(Hard):
    def weigh(self, planned: Planned, plans: list[Plan]) -> Mistake:
        better = self.plan(plans)
        played, best = (self.plan_time(plan, self.judge, self._pushed) for plan in (planned.plan, better))
        return Mistake(planned, better, played - best)


def review(rules: CartRules, log: Sequence[Logged[Race]], seat: int) -> tuple[Lesson, ...]:
    made = list(_plans_made(log, seat))
    if len(made) > MOST_WEIGHED:
        made = sorted(made, key=lambda planned: -_lost_by_notes(rules, planned))[:MOST_WEIGHED]
    weighed = sorted((_weigh(rules, planned) for planned in made), key=lambda mistake: -mistake.lost)
    lessons = (
        (view.state.round, lesson)
        for (view, plan), better, lost in weighed
        if lost >= MUCH_TIME and (lesson := Comparison(rules, view, plan, better).lesson(lost))
    )
    return tuple(lesson for _, lesson in sorted(islice(lessons, MOST_LESSONS), key=lambda each: each[0]))


def _plans_made(log: Sequence[Logged[Race]], seat: int) -> Iterator[Planned]:
    """Those that the player chose, from a hand that the log shows."""
    for before, after in pairwise(log):
        if before.state.phase != "plan" or not any(isinstance(event, e.Reveal) for event in after.events):
            continue
        view, run = before.view(seat), after.state.carts[seat].run
        chose = seat in view.state.asked and seat not in (*before.stand_ins, *after.stand_ins)
        if chose and run.cards and not run.status and view.hand.keys() == set(own_cart(view).hand):
            yield Planned(view, tuple(sorted(run.cards)))


def _choices(rules: CartRules, view: View[Race]) -> list[Plan]:
    cart = own_cart(view)
    return list(legal_plans(rules.kinds, cart.gear, cart.boiler, faces_held(view)))


def _lost_by_notes(rules: CartRules, planned: Planned) -> int:
    driver = Medium(rules.road(planned.view.state), planned.view)
    plans = (planned.plan, *_choices(rules, planned.view))
    times = [driver.plan_time(plan, driver.judge, driver.settled) for plan in plans]
    return times[0] - min(times)


def _weigh(rules: CartRules, planned: Planned) -> Mistake:
    stream = Stream(b"review of round %d" % planned.view.state.round)
    return Critic(rules, planned.view, stream).weigh(planned, _choices(rules, planned.view))
