"""Why one choice is better than another, in words. Like the chalk mark, it takes the road to be clear."""

from collections.abc import Iterable, Iterator

from fairtable.rules import View
from lanrace.games.carts.bots.notes import ROUND
from lanrace.games.carts.data import EMBER, JOLT
from lanrace.games.carts.forecast import Forecaster
from lanrace.games.carts.hand import own_cart, without
from lanrace.games.carts.plans import Plan
from lanrace.games.carts.presenter import words
from lanrace.games.carts.presenter.prices import Price
from lanrace.games.carts.road import Line
from lanrace.games.carts.rules import CartRules
from lanrace.games.carts.state import DONE, EXTRA, STOKE, WAKE, Race
from lanrace.games.story import Lesson, Position
from lanrace.words import Text, _, _n, _p, listed, sentences

NEAR_SPACES = 10
"""A bend this close is one to plan the next round for."""
MOST_REASONS = 3
_WORTH = (
    (ROUND * 4 // 10, _("The hard bot puts the difference at about a third of a round.")),
    (ROUND * 3 // 4, _("The hard bot puts the difference at about half a round.")),
    (ROUND * 3 // 2, _("The hard bot puts the difference at about a round.")),
)
_INSTEAD_OF_A_STOKE = {DONE: _("ending your turn"), EXTRA: _("the extra space"), WAKE: _("riding the wake")}


def _worth(lost: int) -> Text:
    """`lost` is in thousandths of a round."""
    return next((said for most, said in _WORTH if lost < most), "") or _n(
        "The hard bot puts the difference at about {count} round.",
        "The hard bot puts the difference at about {count} rounds.",
        (lost + ROUND // 2) // ROUND,
    )


def _bend(rules: CartRules, line: Line) -> Text:
    return words.bend_words(rules.data.track, line.pos, line.limit)


def _when(rules: CartRules, race: Race, pos: int) -> Text:
    road = rules.road(race)
    if bends := road.ahead(pos, 1):
        return _n(
            "Round {round}, {count} space from {bend}",
            "Round {round}, {count} spaces from {bend}",
            bends[0].pos - pos,
            round=race.round,
            bend=_bend(rules, bends[0]),
        )
    return _n(
        "Round {round}, {count} space from the finish",
        "Round {round}, {count} spaces from the finish",
        road.finish - pos,
        round=race.round,
    )


def stoke_lesson(rules: CartRules, view: View[Race], cooling: int, better: int | None, lost: int) -> Lesson:
    """`better` is the choice to have made instead, or None if the stoke was as good as any."""
    seer, run = Forecaster(rules.road(view.state), view), own_cart(view).run
    stoked, done = seer.act(STOKE, cooling), seer.act(DONE, cooling)
    price = Price.of(stoked, done.endings[0].tolls)
    if done.skid_weight:
        why = _("Your boiler could not pay for the bend even before the stoke, so the skid was certain.")
    elif price.skids:
        why = _("Any flip would cost more at the bend than your boiler held, so the skid was certain.")
    elif price.skid_percent:
        why = _("A stoke there skids {percent} times in 100.", percent=price.skid_percent)
    else:
        why = _("A stoke there costs {embers}, and embers were worth more to you later.", embers=price.embers)
    when, played = _when(rules, view.state, run.began), _("a stoke at speed {speed}", speed=run.speed)
    place = (view.state.round, own_cart(view).pos, cooling)
    position = Position(place, (STOKE,), () if better is None else (better,))
    if better is not None:
        return Lesson(when, played, _INSTEAD_OF_A_STOKE[better], sentences(why, _worth(lost)), position)
    if done.skid_weight:
        return Lesson(when, played, _("nothing, by then"), why, position)
    unlucky = sentences(why, _("It was a fair risk, and it went badly."))
    return Lesson(when, played, _("nothing by much"), unlucky, position)


class Prospect:
    """Where a plan leaves the cart, on average over its flips."""

    def __init__(self, seer: Forecaster, plan: Plan) -> None:
        self.plan, self.forecast = plan, seer.plan(len(plan), plan)
        endings, road = self.forecast.endings, seer.road
        self.skid_percent = words.skid_percent(self.forecast)
        self.pos = self._mean(ending.pos for ending in endings)
        self.embers = self._mean(max(0, self.forecast.purse - ending.tolls) for ending in endings)
        self.finish_percent = self._mean(
            100 * (ending.pos >= road.finish and ending.tolls <= self.forecast.purse) for ending in endings
        )
        self.speeds = words.span(endings[0].speed, endings[-1].speed)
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
        when = _when(self._rules, self._race, self._seer.cart.pos)
        played, better = self._plan_words(self._played), self._plan_words(self._better)
        position = Position((self._race.round,), self._played.plan, self._better.plan)
        return Lesson(when, played, better, sentences(reason, _worth(lost)), position)

    def _plan_words(self, prospect: Prospect) -> Text:
        cards = words.added_up(self._rules.kinds, prospect.plan)
        return _("gear {gear} with {cards}", gear=len(prospect.plan), cards=cards)

    def _why(self) -> Text:
        played, better = self._played, self._better
        if better.finish_percent > played.finish_percent:
            if better.finish_percent == 100:
                return _("Speed {speed} would have taken you over the finish.", speed=better.speeds)
            return _(
                "Speed {speed} reaches the finish {percent} times in 100.",
                speed=better.speeds,
                percent=better.finish_percent,
            )
        if played.skid_percent > better.skid_percent:
            return self._skid()
        gains = [*self._gains(), *self._readiness()][:MOST_REASONS]
        return _("The better plan {does}.", does=listed(gains)) if gains else ""

    def _skid(self) -> Text:
        played, better = self._played, self._better
        tolls = [ending.tolls for ending in played.forecast.endings]
        crossed = self._seer.road.crossed(self._seer.cart.pos, played.forecast.endings[-1].pos)
        cost = _(
            "Speed {speed} would cost {embers} at {bends}, and you had {held} to pay with.",
            speed=played.speeds,
            embers=words.embers(min(tolls), max(tolls)),
            bends=listed(_bend(self._rules, line) for line in crossed),
            held=played.forecast.purse or _p("of embers", "none"),
        )
        return sentences(
            cost,
            _("That is a skid {percent} times in 100.", percent=played.skid_percent)
            if played.skid_percent < 100
            else _("That is a skid."),
            _("The better plan cuts that to {percent}.", percent=better.skid_percent)
            if better.skid_percent
            else _("The better plan is safe."),
        )

    def _gains(self) -> Iterator[Text]:
        played, better = self._played, self._better

        def amount(exact: Text) -> Text:
            return _("about {amount}", amount=exact) if JOLT in played.plan + better.plan else exact

        if better.pos > played.pos:
            spaces = amount(_n("{count} space", "{count} spaces", better.pos - played.pos))
            if passed := self._seer.road.crossed(played.pos, better.pos):
                bend = _bend(self._rules, passed[-1])
                yield _p(
                    "the better plan", "goes {spaces} further to get past {bend}", spaces=spaces, bend=bend
                )
            else:
                yield _p("the better plan", "goes {spaces} further", spaces=spaces)
        if better.embers > played.embers:
            more = amount(_n("{count} more ember", "{count} more embers", better.embers - played.embers))
            yield _p("the better plan", "leaves {embers} in your boiler", embers=more)
        if better.plan.count(JOLT) > played.plan.count(JOLT) and not better.skid_percent:
            yield _p("the better plan", "gets rid of a jolt where that is safe")

    def _readiness(self) -> Iterator[Text]:
        """How the better plan sets up the round after."""
        played, better = self._played, self._better
        bend, gear, kinds = better.next_bend, len(better.plan), self._rules.kinds
        ahead = _bend(self._rules, bend) if bend else _("the straight")
        if gear < len(played.plan) if bend else gear > len(played.plan):
            yield _p("the better plan", "has you in gear {gear} for {road}", gear=gear, road=ahead)
        elif better.kept and played.kept:
            end = 0 if bend else -1
            faster = kinds[better.kept[end]].speed - kinds[played.kept[end]].speed
            if faster < 0 if bend else faster > 0:
                card = words.card_name(kinds[better.kept[end]].name)
                yield _p("the better plan", "keeps your {card} for {road}", card=card, road=ahead)
