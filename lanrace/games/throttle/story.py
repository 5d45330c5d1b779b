"""The story of a finished game: cards by round, the awards that were earned, and times for the league."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from lanrace.games.awards import MOST_AWARDS
from lanrace.games.story import Award, Chart, Feat, Logged, Story, Trace
from lanrace.games.throttle import model as m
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
    cards: int
    margin_ms: int | None
    """Over the next seat to go for that car."""


class Round(NamedTuple):
    state: m.State
    """Once its cars were checked."""
    win: Win | None
    """None too if a stand-in won it."""


def story(rules: Throttle, log: Sequence[Logged[m.State]]) -> Story:
    by_round = groupby(log, lambda frame: frame.state.round)
    rounds = [played for _, frames in by_round if (played := _round(rules, list(frames)))]
    if not rounds:
        return Story()
    wins = [played.win for played in rounds if played.win]
    awards = (
        *_quickest(wins),
        *_comeback(rules, rounds),
        *_photo_finish(wins),
        *_longest_run(rounds),
        *_never_wrong(rounds, wins),
    )
    whole = log[0].state.round == 0
    return Story(_chart(rounds), tuple(islice(awards, MOST_AWARDS)), _feats(rules, wins) if whole else ())


def _round(rules: Throttle, frames: Sequence[Logged[m.State]]) -> Round | None:
    events = [event for frame in frames for event in frame.events]
    check = next((event for event in events if isinstance(event, m.Check)), None)
    if check is None:
        return None
    state, seat = frames[-1].state, check.seat
    grab = None if seat is None else state.drivers[seat].grab
    if seat is None or grab is None or any(seat in frame.stand_ins for frame in frames):
        return Round(state, None)
    margins = (event.margin_ms for event in events if isinstance(event, m.Beaten) and event.by == seat)
    time_ms = grab.at_ms - rules.reveal_ms(seat)
    return Round(state, Win(time_ms, state.round, seat, len(state.circuit), min(margins, default=None)))


def _chart(rounds: Sequence[Round]) -> Chart:
    first = rounds[0].state
    traces = (
        Trace(tuple(len(played.state.drivers[seat].prizes) for played in rounds), seat)
        for seat in range(len(first.drivers))
    )
    title = "Cards by round" + f", from round {first.round}" * (first.round > 1)
    return Chart(title, "Round", tuple(traces), places=False)


def _quickest(wins: Sequence[Win]) -> Iterator[Award]:
    if win := min(wins, default=None):
        why = f"took the winning car in {seconds(win.time_ms)} in round {win.round}"
        yield Award("Quickest snatch", win.seat, why)


def _comeback(rules: Throttle, rounds: Sequence[Round]) -> Iterator[Award]:
    """Of equal gaps, the later is better."""
    winner = rules.champion(rounds[-1].state)
    if winner is None:
        return
    gap, number = max(
        (len(rival.prizes) - len(state.drivers[winner].prizes), state.round)
        for state, _ in rounds
        for rival in state.drivers
    )
    if gap >= COMEBACK_CARDS:
        yield Award("Best comeback", winner, f"was {gap} cards behind after round {number}, and won")


def _photo_finish(wins: Sequence[Win]) -> Iterator[Award]:
    contested = [(win.margin_ms, win) for win in wins if win.margin_ms is not None]
    if contested and min(contested)[0] < PHOTO_FINISH_MS:
        margin_ms, win = min(contested)
        margin = f"by {seconds(margin_ms, 3)}" if margin_ms else "in a dead heat"
        yield Award("Photo finish", win.seat, f"won round {win.round} {margin}")


def _longest_run(rounds: Sequence[Round]) -> Iterator[Award]:
    """Of equal runs, the first."""
    winners = groupby(played.win.seat if played.win else None for played in rounds)
    runs = [(seat, len(list(run))) for seat, run in winners if seat is not None]
    seat, length = max(runs, key=lambda run: run[1], default=(0, 0))
    if length >= LONG_RUN:
        yield Award("On a roll", seat, f"won {length} rounds in a row")


def _never_wrong(rounds: Sequence[Round], wins: Sequence[Win]) -> Iterator[Award]:
    """It takes the whole game to know."""
    snatches = Counter(
        seat for state, _ in rounds for seat, driver in enumerate(state.drivers) if driver.car is not None
    )
    for seat, right in Counter(win.seat for win in wins).most_common():
        if rounds[0].state.round == 1 and right == snatches[seat] >= MANY_SNATCHES:
            yield Award("Eagle eye", seat, f"snatched {right} cars and never a wrong one")


def _feats(rules: Throttle, wins: Sequence[Win]) -> tuple[Feat, ...]:
    """Each seat's quickest winning snatch, on each length of circuit."""
    best = {(win.seat, win.cards): win.time_ms for win in sorted(wins, reverse=True)}
    deck = rules.data.deck.capitalize()
    return tuple(
        Feat(seat, "Snatch", f"{deck} deck, {count(cards, 'card')}", time_ms, "ms")
        for (seat, cards), time_ms in sorted(best.items())
    )
