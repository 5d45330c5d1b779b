"""The few plans and stokes of a race that the hard bot would have chosen much better.

The bot is given the player's own view at the moment of choosing, and weighs both choices against the same
imagined draws. What was drawn or played afterwards plays no part, so bad luck is never called a mistake.
A stoke that skidded is always told, as a mistake or as bad luck. What a timer or a bot chose is left out.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from fairtable.rules import View
from fairtable.stream import Stream
from lanrace.games.carts import events as e
from lanrace.games.carts.bots.driver import mean
from lanrace.games.carts.bots.hard import Hard
from lanrace.games.carts.bots.medium import Medium
from lanrace.games.carts.bots.notes import ROUND
from lanrace.games.carts.data import EMBER, JOLT
from lanrace.games.carts.hand import faces_held, own_cart, without
from lanrace.games.carts.plans import Plan, legal_plans
from lanrace.games.carts.reasons import Comparison, stoke_lesson
from lanrace.games.carts.rules import CartRules
from lanrace.games.carts.state import Race
from lanrace.games.carts.turn import can_take_extra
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


class Stoked(NamedTuple):
    view: View[Race]
    cleared: list[int]
    """The embers that were cooled with it, and the jolts that were shed."""


class Finding(NamedTuple):
    round: int
    lost: int
    lesson: Lesson
    is_stoke: bool = False
    skidded: bool = False


class Critic(Hard):
    def weigh(self, planned: Planned, plans: list[Plan]) -> Mistake:
        better = self.plan(plans)
        played, best = (self.plan_time(plan, self.judge, self._pushed) for plan in (planned.plan, better))
        return Mistake(planned, better, played - best)

    def weigh_stoke(self, cleared: list[int]) -> tuple[int, int]:
        """The best choice without a stoke, and the time that stoking loses to it."""
        road, cart, extra = self.road, self.cart, can_take_extra(self.cart)
        judge = self.judge(cart.gear, without(self.seer.hand, cleared))
        speed, purse = cart.run.speed - cart.run.bend, cart.boiler + cleared.count(EMBER)
        best, better = self.best_act(judge, cart.pos, speed, purse, False, extra)

        def after(flip: int) -> int:
            there, left = (
                road.landing(self.view.state, cart, cart.pos, flip),
                purse - road.stoke_cost(cart.pos),
            )
            return self.best_act(judge, there, speed + flip, left, False, extra)[0]

        return better, mean((after(flip), weight) for flip, weight in self.seer.odds(1)) - best


def review(rules: CartRules, log: Sequence[Logged[Race]], seat: int) -> tuple[Lesson, ...]:
    findings = [*_about_plans(rules, log, seat), *_about_stokes(rules, log, seat)]
    told = sorted(findings, key=lambda each: (not each.skidded, -each.lost))[:MOST_LESSONS]
    return tuple(each.lesson for each in sorted(told, key=lambda each: (each.round, each.is_stoke)))


def _about_plans(rules: CartRules, log: Sequence[Logged[Race]], seat: int) -> Iterator[Finding]:
    made = list(_plans_made(log, seat))
    if len(made) > MOST_WEIGHED:
        made = sorted(made, key=lambda planned: -_lost_by_notes(rules, planned))[:MOST_WEIGHED]
    for (view, plan), better, lost in (_weigh(rules, planned) for planned in made):
        if lost >= MUCH_TIME and (lesson := Comparison(rules, view, plan, better).lesson(lost)):
            yield Finding(view.state.round, lost, lesson)


def _about_stokes(rules: CartRules, log: Sequence[Logged[Race]], seat: int) -> Iterator[Finding]:
    turns = (turn for frame in log for turn in frame.events if isinstance(turn, e.Turn))
    skids = {turn.round for turn in turns if turn.seat == seat and turn.skid}
    made = sorted(_stokes_made(log, seat), key=lambda stoked: stoked.view.state.round not in skids)
    for view, cleared in made[:MOST_WEIGHED]:
        round = view.state.round
        better, lost = _critic(rules, view).weigh_stoke(cleared)
        if lost >= MUCH_TIME or round in skids:
            instead = better if lost >= MUCH_TIME else None
            lesson = stoke_lesson(rules, view, cleared.count(EMBER), instead, lost)
            yield Finding(round, lost, lesson, is_stoke=True, skidded=round in skids)


def _own_answers(
    log: Sequence[Logged[Race]], seat: int, phase: str
) -> Iterator[tuple[View[Race], Logged[Race]]]:
    """The view before and the frame after each of the player's own answers, where the log has their hand."""
    for before, after in pairwise(log):
        if before.state.phase == phase and seat not in (*before.stand_ins, *after.stand_ins, *after.unchosen):
            view = before.view(seat)
            if view.hand.keys() == set(own_cart(view).hand):
                yield view, after


def _plans_made(log: Sequence[Logged[Race]], seat: int) -> Iterator[Planned]:
    for view, after in _own_answers(log, seat, "plan"):
        run, revealed = after.state.carts[seat].run, any(isinstance(each, e.Reveal) for each in after.events)
        if revealed and seat in view.state.asked and run.cards and not run.status:
            yield Planned(view, tuple(sorted(run.cards)))


def _stokes_made(log: Sequence[Logged[Race]], seat: int) -> Iterator[Stoked]:
    for view, after in _own_answers(log, seat, "act"):
        if after.state.carts[seat].run.stoked and not own_cart(view).run.stoked:
            cools = [each for each in after.events if isinstance(each, e.Cool) and each.seat == seat]
            yield Stoked(
                view, [face for each in cools for face in [EMBER] * each.embers + [JOLT] * each.jolts]
            )


def _choices(rules: CartRules, view: View[Race]) -> list[Plan]:
    cart = own_cart(view)
    return list(legal_plans(rules.kinds, cart.gear, cart.boiler, faces_held(view)))


def _lost_by_notes(rules: CartRules, planned: Planned) -> int:
    driver = Medium(rules.road(planned.view.state), planned.view)
    plans = (planned.plan, *_choices(rules, planned.view))
    times = [driver.plan_time(plan, driver.judge, driver.settled) for plan in plans]
    return times[0] - min(times)


def _weigh(rules: CartRules, planned: Planned) -> Mistake:
    return _critic(rules, planned.view).weigh(planned, _choices(rules, planned.view))


def _critic(rules: CartRules, view: View[Race]) -> Critic:
    return Critic(rules, view, Stream(b"review of round %d" % view.state.round))
