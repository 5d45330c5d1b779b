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
from lanrace.games.throttle.rules import Throttle
from lanrace.games.throttle.words import seconds
from lanrace.games.wording import count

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
    rounds = [played for _, frames in by_round if (played := _round(rules, list(frames)))]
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
        *_never_wrong(rounds, wins),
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
    margins = (event.margin_ms for event in events if isinstance(event, m.Beaten) and event.by == seat)
    time_ms = grab.at_ms - rules.reveal_ms(seat)
    return Round(state, Win(time_ms, state.round, seat, min(margins, default=None)), stand_ins)


def _chart(rounds: Sequence[Round]) -> Chart:
    first = rounds[0].state
    traces = (
        Trace(tuple(len(played.state.drivers[seat].prizes) for played in rounds), seat)
        for seat in range(len(first.drivers))
    )
    title = "Cards by round" + f", from round {first.round}" * (first.round > 1)
    return Chart(title, "Round", tuple(traces), places=False)


def _quickest(wins: Sequence[Win]) -> Iterator[Earned]:
    if win := min(wins, default=None):
        why = f"took the winning car in {seconds(win.time_ms)} in round {win.round}"
        yield Award("Quickest snatch", win.seat, why), [win.round]


def _comeback(rules: Throttle, rounds: Sequence[Round]) -> Iterator[Earned]:
    """Of equal gaps, the later is better."""
    winner = rules.champion(rounds[-1].state)
    if winner is None:
        return
    gap, number = max(
        (len(rival.prizes) - len(state.drivers[winner].prizes), state.round)
        for state, _, _ in rounds
        for rival in state.drivers
    )
    if gap >= COMEBACK_CARDS:
        why = f"was {gap} cards behind after round {number}, and won"
        yield Award("Best comeback", winner, why), range(number + 1, len(rounds) + 1)


def _photo_finish(wins: Sequence[Win]) -> Iterator[Earned]:
    contested = [(win.margin_ms, win) for win in wins if win.margin_ms is not None]
    if contested and min(contested)[0] < PHOTO_FINISH_MS:
        margin_ms, win = min(contested)
        margin = f"by {seconds(margin_ms, 3)}" if margin_ms else "in a dead heat"
        yield Award("Photo finish", win.seat, f"won round {win.round} {margin}"), [win.round]


def _longest_run(rounds: Sequence[Round]) -> Iterator[Earned]:
    """Of equal runs, the first."""
    by_winner = groupby(rounds, lambda played: played.win.seat if played.win else None)
    runs = [(seat, [played.state.round for played in run]) for seat, run in by_winner if seat is not None]
    if long := [run for run in runs if len(run[1]) >= LONG_RUN]:
        seat, numbers = max(long, key=lambda run: len(run[1]))
        yield Award("On a roll", seat, f"won {len(numbers)} rounds in a row"), numbers


def _never_wrong(rounds: Sequence[Round], wins: Sequence[Win]) -> Iterator[Earned]:
    snatches = Counter(
        seat for state, _, _ in rounds for seat, driver in enumerate(state.drivers) if driver.car is not None
    )
    for seat, right in Counter(win.seat for win in wins).most_common():
        if right == snatches[seat] >= MANY_SNATCHES:
            numbers = [win.round for win in wins if win.seat == seat]
            yield Award("Eagle eye", seat, f"snatched {right} cars and never a wrong one"), numbers


def _feats(rules: Throttle, rounds: Sequence[Round]) -> tuple[Feat, ...]:
    """Each seat's quickest winning snatch that was no guess, on each length of circuit."""
    taken = [
        Taken(
            seat,
            state.round,
            len(state.circuit),
            driver.grab.at_ms - rules.reveal_ms(seat),
            right=win is not None and win.seat == seat,
        )
        for state, win, stand_ins in rounds
        for seat, driver in enumerate(state.drivers)
        if driver.grab and driver.car is not None and seat not in stand_ins
    ]
    slowest_first = sorted(traced(taken), key=lambda win: -win.time_ms)
    best = {(win.seat, win.cards): win.time_ms for win in slowest_first}
    deck = rules.data.deck.capitalize()
    return tuple(
        Feat(seat, "Snatch", f"{deck} deck, {count(cards, 'card')}", time_ms, "ms")
        for (seat, cards), time_ms in sorted(best.items())
    )
