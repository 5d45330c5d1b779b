"""Many games between bots, with no network. The same seed gives the same games on every machine."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from fairtable.encoding import digest
from fairtable.rules import Event, Move, View
from fairtable.stream import Stream
from fairtable.terms import Seat
from lanrace.games.contract import LEVELS, BadSetup, Game, Kit
from lanrace.games.playout import Playout

Z_95 = 1.96
FEWEST_FOR_INTERVAL = 30
"""With fewer values, the normal approximation gives a mean an interval that is far too narrow."""


def seat_words(game: Game[Any]) -> list[str]:
    """What a seat of this game can be."""
    return ["random", *LEVELS, *(f"{kind}-{level}" for kind in game.own_kinds for level in LEVELS)]


def line_up(game: Game[Any], words: Sequence[str]) -> tuple[Seat, ...]:
    known = seat_words(game)
    if wrong := [word for word in words if word not in known]:
        raise BadSetup(f"A seat in {game.name} cannot be {wrong[0]!r}.\nChoose from {', '.join(known)}.")
    if not game.min_seats <= len(words) <= game.max_seats:
        raise BadSetup(
            f"{game.title} takes {game.min_seats} to {game.max_seats} seats, not {len(words)}.\n"
            "List them as in `--seats hard,easy`."
        )
    parts = [word.rpartition("-") for word in words]
    return tuple(
        Seat(word, kind or "bot", level) for word, (kind, _, level) in zip(words, parts, strict=True)
    )


class BotGame:
    """The game with this `number` in the run of `seed`. It does not depend on the games before it."""

    def __init__(self, kit: Kit[Any], seats: Sequence[Seat], seed: int, number: int) -> None:
        self.fingerprint = digest("sim", str(seed), number)
        self.playout = Playout(kit.rules, Stream(self.fingerprint))
        self._finish = kit.finish
        self._decide = _decider(kit, seats, Stream(digest("sim bots", self.fingerprint)))

    def __iter__(self) -> Iterator[Sequence[Event]]:
        """Play on to the end, giving the events of each answer."""
        return self.playout.steps(self._decide)

    def finish(self) -> None:
        """Play on to the end, sooner for making no events."""
        self._finish(self.playout, self._decide)


def _decider(kit: Kit[Any], seats: Sequence[Seat], stream: Stream) -> Callable[[View[Any]], Move]:
    bot, levels = kit.bot, [seat.level for seat in seats]
    return lambda view: bot(view, levels[view.seat or 0], stream)


@dataclass(frozen=True)
class Estimate:
    """A mean and its 95 % confidence interval."""

    mean: float
    low: float
    high: float


def proportion(hits: int, trials: int) -> Estimate:
    """Wilson's score interval, which holds up near 0 and 1."""
    middle = hits + Z_95**2 / 2
    reach = Z_95 * math.sqrt(hits * (trials - hits) / trials + Z_95**2 / 4)
    scale = trials + Z_95**2
    return Estimate(hits / trials, max(0, (middle - reach) / scale), min(1, (middle + reach) / scale))


class Average:
    def __init__(self) -> None:
        self.count = self._sum = self._squares = 0
        self.least = self.most = 0

    def add(self, value: int) -> None:
        self.least = min(self.least, value) if self.count else value
        self.most = max(self.most, value) if self.count else value
        self.count += 1
        self._sum += value
        self._squares += value * value

    def estimate(self) -> Estimate:
        """By the normal approximation, cut to the values seen, so that both ends are possible."""
        mean = self._sum / self.count
        variance = (self.count * self._squares - self._sum**2) / (self.count * max(1, self.count - 1))
        reach = Z_95 * math.sqrt(variance / self.count)
        return Estimate(mean, max(self.least, mean - reach), min(self.most, mean + reach))


class Tally:
    def __init__(self, seats: int) -> None:
        self.games = 0
        self.decisions = 0
        self.wins = [0] * seats
        self.places: defaultdict[int, Average] = defaultdict(Average)
        """By seat, counting from 1. Empty in a co-operative game."""
        self.measures: defaultdict[str, Average] = defaultdict(Average)

    def add(self, kit: Kit[Any], playout: Playout[Any]) -> None:
        outcome = kit.rules.outcome(playout.state)
        self.games += 1
        self.decisions += playout.decisions
        for seat in range(len(self.wins)) if outcome.won else outcome.places[:1]:
            self.wins[seat] += 1
        for place, seat in enumerate(outcome.places, 1):
            self.places[seat].add(place)
        for name, value in kit.measures(playout.state).items():
            self.measures[name].add(value)
