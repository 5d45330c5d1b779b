"""The story of a finished game: cards by round, the awards that were earned, and times for the league.

An award goes to the best of all the seats, so it needs the whole log. If a stand-in won a round that earned
it, nobody gets it.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from lanrace.games.awards import MOST_AWARDS
from lanrace.games.story import Award, Chart, Feat, Logged, Story, Trace
from lanrace.games.throttle import model as m
from lanrace.games.throttle.guesses import Taken, traced
from lanrace.games.throttle.rules import Throttle, runner_up
from lanrace.games.throttle.words import seconds
from lanrace.words import Text, _, _n, _p

COMEBACK_CARDS = 2
PHOTO_FINISH_MS = 500
LONG_RUN = 3
MANY_SNATCHES = 2


class Win(NamedTuple):
    time_ms: int
    round: int
    seat: int
    margin_ms: int | None
    """Over the next seat to go for that car."""


class Round(NamedTuple):
    state: m.State
    """Once its cars were checked."""
    win: Win | None
    stand_ins: frozenset[int]


Earned = tuple[Award, Sequence[int]]
"""An award, with the rounds that earned it."""


def story(rules: Throttle, log: Sequence[Logged[m.State]]) -> Story:
    by_round = groupby(log, lambda frame: frame.state.round)
    rounds = [played for number, frames in by_round if (played := _round(rules, list(frames)))]
    if not rounds:
        return Story()
    if log[0].state.round:
        return Story(_chart(rounds))
    wins = [played.win for played in rounds if played.win]
    candidates = (
        *_quickest(wins),
        *_comeback(rules, rounds),
        *_photo_finish(wins),
        *_longest_run(rounds),
        *_never_wrong(rules, rounds, wins),
    )
    helped = {(seat, played.state.round) for played in rounds for seat in played.stand_ins}
    awards = (award for award, numbers in candidates if helped.isdisjoint((award.seat, n) for n in numbers))
    return Story(_chart(rounds), tuple(islice(awards, MOST_AWARDS)), _feats(rules, rounds))


def _round(rules: Throttle, frames: Sequence[Logged[m.State]]) -> Round | None:
    events = [event for frame in frames for event in frame.events]
    check = next((event for event in events if isinstance(event, m.Check)), None)
    if check is None:
        return None
    state, seat = frames[-1].state, check.seat
    stand_ins = frozenset(each for frame in frames for each in frame.stand_ins)
    grab = None if seat is None else state.drivers[seat].grab
    if seat is None or grab is None:
        return Round(state, None, stand_ins)
    margins = [event.margin_ms for event in events if isinstance(event, m.Beaten) and event.by == seat]
    if second := runner_up(state, grab.car):
        margins.append(second[1])
    time_ms = grab.at_ms - rules.reveal_ms(seat)
    return Round(state, Win(time_ms, state.round, seat, min(margins, default=None)), stand_ins)


def _chart(rounds: Sequence[Round]) -> Chart:
    first = rounds[0].state
    traces = (
        Trace(tuple(len(played.state.drivers[seat].prizes) for played in rounds), seat)
        for seat in range(len(first.drivers))
    )
    title = (
        _("Cards by round, from round {round}", round=first.round) if first.round > 1 else _("Cards by round")
    )
    return Chart(title, _("Round"), tuple(traces), places=False)


def _quickest(wins: Sequence[Win]) -> Iterator[Earned]:
    if win := min(wins, default=None):
        why = _("took the winning car in {time} in round {round}", time=seconds(win.time_ms), round=win.round)
        yield Award(_("Quickest snatch"), win.seat, why), [win.round]


def _comeback(rules: Throttle, rounds: Sequence[Round]) -> Iterator[Earned]:
    """Of equal gaps, the later is better."""
    winner = rules.champion(rounds[-1].state)
    if winner is None:
        return
    gap, number = max(
        (len(rival.prizes) - len(state.drivers[winner].prizes), state.round)
        for state in (played.state for played in rounds)
        for rival in state.drivers
    )
    if gap >= COMEBACK_CARDS:
        why = _n(
            "was {count} card behind after round {round}, and won",
            "was {count} cards behind after round {round}, and won",
            gap,
            round=number,
        )
        yield Award(_("Best comeback"), winner, why), range(number + 1, len(rounds) + 1)


def _photo_finish(wins: Sequence[Win]) -> Iterator[Earned]:
    contested = [(win.margin_ms, win) for win in wins if win.margin_ms is not None]
    if contested and min(contested)[0] < PHOTO_FINISH_MS:
        margin_ms, win = min(contested)
        why = _("won round {round} by {time}", round=win.round, time=seconds(margin_ms, 3))
        why = why if margin_ms else _("won round {round} in a dead heat", round=win.round)
        yield Award(_("Photo finish"), win.seat, why), [win.round]


def _longest_run(rounds: Sequence[Round]) -> Iterator[Earned]:
    """Of equal runs, the first."""
    by_winner = groupby(rounds, lambda played: played.win.seat if played.win else None)
    runs = [(seat, [played.state.round for played in run]) for seat, run in by_winner if seat is not None]
    if long := [run for run in runs if len(run[1]) >= LONG_RUN]:
        seat, numbers = max(long, key=lambda run: len(run[1]))
        why = _n("won {count} round in a row", "won {count} rounds in a row", len(numbers))
        yield Award(_("On a roll"), seat, why), numbers


def _never_wrong(rules: Throttle, rounds: Sequence[Round], wins: Sequence[Win]) -> Iterator[Earned]:
    for seat, _won in Counter(win.seat for win in wins).most_common():
        snatched = [played.state for played in rounds if played.state.drivers[seat].car is not None]
        right = sum(state.drivers[seat].car == rules.leaders(state)[-1] for state in snatched)
        if right == len(snatched) >= MANY_SNATCHES:
            numbers = [state.round for state in snatched]
            why = _n(
                "snatched {count} car and never a wrong one",
                "snatched {count} cars and never a wrong one",
                right,
            )
            yield Award(_("Eagle eye"), seat, why), numbers


def _feats(rules: Throttle, rounds: Sequence[Round]) -> tuple[Feat, ...]:
    """Each seat's quickest right snatch that was no guess, on each length of circuit."""
    taken = [
        Taken(
            seat,
            state.round,
            len(state.circuit),
            driver.grab.at_ms - rules.reveal_ms(seat),
            right=driver.car == rules.leaders(state)[-1],
        )
        for state, _win, stand_ins in rounds
        for seat, driver in enumerate(state.drivers)
        if driver.grab and driver.car is not None and seat not in stand_ins
    ]
    slowest_first = sorted(traced(taken), key=lambda win: -win.time_ms)
    best = {(win.seat, win.cards): win.time_ms for win in slowest_first}
    return tuple(
        Feat(seat, "snatch", rules.data.deck, time_ms, "ms", terms=(("cards", cards),))
        for (seat, cards), time_ms in sorted(best.items())
    )


def feat_words(feat: Feat) -> tuple[Text, Text]:
    cards = dict(feat.terms).get("cards", 0)
    red = _n("Red deck, {count} card", "Red deck, {count} cards", cards)
    yellow = _n("Yellow deck, {count} card", "Yellow deck, {count} cards", cards)
    return _p("a record", "Snatch"), red if feat.where == "red" else yellow
