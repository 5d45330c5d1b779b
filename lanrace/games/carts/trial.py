"""Bots try a track, to tell its maker how long it takes and where it bites."""

from collections import Counter
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from fairtable.encoding import digest
from fairtable.stream import Stream
from fairtable.terms import Seat
from lanrace.games.carts import events as e
from lanrace.games.carts.bots import Bots
from lanrace.games.carts.box import race_data
from lanrace.games.carts.presenter.words import bend_words
from lanrace.games.carts.rules import CartRules
from lanrace.games.carts.track import Track
from lanrace.games.playout import Playout
from lanrace.words import Text, _, _n

RACES = 3
_LEVELS = ("medium", "easy", "medium", "easy")
_MOST_LAPS = 2
"""A longer race is worked out from these, which bounds the work."""
_LONG_ROUNDS = 25


class Trial(Struct, frozen=True):
    rounds_a_lap: int
    finished: bool
    """Whether every bot got home in every race."""
    lines: tuple[Text, ...]
    rounds: tuple[tuple[int, ...], ...]
    """The first race, to watch: each cart's `pos` on the grid and after each round."""


class _Run(NamedTuple):
    rounds: list[tuple[int, ...]]
    finishes: list[int]
    """The round in which each cart got home. One that did not is left out."""
    tolls: Counter[int]
    """The embers that each bend cost, by its place in the lap."""


def trial(track: Track) -> Trial:
    """The same course and laps always give the same."""
    tried = replace(track, laps=min(track.laps, _MOST_LAPS))
    runs = [_race(tried, number) for number in range(RACES)]
    finishes = [round for run in runs for round in run.finishes]
    a_lap = sum(finishes) / max(1, len(finishes)) / tried.laps
    whole = round(a_lap * track.laps)
    lines = [_n("A lap takes about {count} round.", "A lap takes about {count} rounds.", round(a_lap))]
    if whole > _LONG_ROUNDS:
        lines.append(
            _n(
                "The race is a long one, of {count} round.",
                "The race is a long one, of {count} rounds.",
                whole,
            )
        )
    elif track.laps > 1:
        lines.append(_n("The race takes about {count} round.", "The race takes about {count} rounds.", whole))
    tolls = sum((run.tolls for run in runs), Counter())
    if tolls and len(track.bends) > 1:
        dearest = max(track.bends, key=lambda bend: tolls[bend.at])
        lines.append(_("Most embers are spent at {bend}.", bend=bend_words(track, dearest.at, dearest.limit)))
    return Trial(round(a_lap), len(finishes) == RACES * len(_LEVELS), tuple(lines), tuple(runs[0].rounds))


def _race(track: Track, number: int) -> _Run:
    rules = CartRules(race_data(track), [Seat(level, "bot", level) for level in _LEVELS])
    bots, stream = Bots(rules), Stream(digest("carts trial", track.course, number))
    playout = Playout(rules, stream)
    race = playout.state
    rounds: list[tuple[int, ...]] = []
    tolls: Counter[int] = Counter()
    for events in playout.steps(lambda view: bots.move(view, _LEVELS[view.seat or 0], stream)):
        for toll in (event for event in events if isinstance(event, e.Toll)):
            tolls[toll.pos % track.length] += toll.cost
        if race.round > len(rounds) or race.phase == "over":
            rounds.append(tuple(cart.pos for cart in race.carts))
    finishes = [cart.finish_round for cart in race.carts if cart.finish_round]
    return _Run(rounds, finishes, tolls)
