"""How a cup stands after its legs so far, and the leg that comes next. Every peer finds the same."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache

from fairtable.room.notes import CupSoFar, Entrant, LegResult, Plan
from fairtable.room.people import Attendee
from fairtable.terms import MAX_LEGS
from lanrace.games import all_cups
from lanrace.games.cups import Cup, Leg, SoFar

Key = bytes | str
"""A person's id, or a rival's name."""


@dataclass
class Row:
    key: Key
    name: str
    by_leg: list[int | None]
    """What it earned in each game."""
    wins: int = 0
    carried: str = ""
    made_up: dict[int, int] = field(default_factory=dict)
    """What it is given for each game in which it waited for a seat."""

    @property
    def counted(self) -> list[int | None]:
        return [self.made_up.get(index, points) for index, points in enumerate(self.by_leg)]

    @property
    def points(self) -> int:
        return sum(filter(None, self.counted))

    @property
    def merit(self) -> tuple[int, ...]:
        """Level points go to the better result in the later game."""
        return self.points, *(points or 0 for points in reversed(self.counted))


@dataclass(frozen=True)
class PlayedLeg:
    number: int
    leg: Leg
    result: LegResult

    @property
    def spread(self) -> tuple[int, int]:
        """The fewest and the most points that anyone earned in it."""
        earned = [each.points * self.leg.weight for each in self.result.entrants if each.points is not None]
        return min(earned, default=0), max(earned, default=0)


class Progress:
    def __init__(self, cup: Cup, so_far: CupSoFar) -> None:
        self.cup, self.id = cup, so_far.definition.id
        self.played: list[PlayedLeg] = []
        self.number = 0
        """Of the next leg."""
        self.lives = cup.lives
        stated = so_far.legs[0].cup_legs if so_far.legs else so_far.length
        self.legs = min(stated, cup.legs) if cup.one_of_each and stated else cup.legs
        for result in so_far.legs:
            if not self.is_over:
                leg = _bare_leg(cup.name, SoFar(self.number, self.id, is_last=self._is_last))
                self.played.append(PlayedLeg(self.number, leg, result))
                lost = bool(cup.lives) and not result.won
                self.number, self.lives = self.number + (not lost), self.lives - lost

    @property
    def _is_last(self) -> bool:
        return self.number == self.legs - 1

    @property
    def is_over(self) -> bool:
        out_of_lives = bool(self.cup.lives) and not self.lives
        return out_of_lives or self.number >= self.legs or len(self.played) >= MAX_LEGS

    def rows(self, after: int | None = None) -> list[Row]:
        """Best first, after that many games or else after all."""
        played, rows = self.played[:after], dict[Key, Row]()
        for index, each in enumerate(played):
            for entrant in each.result.entrants:
                key = key_of(entrant)
                row = rows.setdefault(key, Row(key, "", [None] * len(played)))
                row.name, row.carried, row.wins = entrant.name, entrant.carried, row.wins + entrant.won
                row.by_leg[index] = None if entrant.points is None else entrant.points * each.leg.weight
        for row in rows.values():
            row.made_up = _made_up(row, played)
        return sorted(rows.values(), key=lambda row: row.merit, reverse=True)

    def next_leg(self, seats: Sequence[Key]) -> Leg:
        """Latecomers rank last, and carry nothing."""
        rows = {row.key: row for row in self.rows()}
        ranked = [seats.index(key) for key in rows if key in seats]
        ranks = tuple(dict.fromkeys([*ranked, *range(len(seats))])) if rows else ()
        carried = tuple(rows[key].carried if key in rows else "" for key in seats)
        return self.cup.leg(SoFar(self.number, self.id, ranks, carried, self._is_last))


def _made_up(row: Row, played: Sequence[PlayedLeg]) -> dict[int, int]:
    """Whoever waited for a seat is taken to have done as well in that game as in those that they played.

    Games pay on different scales, so what carries over is how far they came between the worst and the best.
    """
    spreads = [each.spread for each in played]
    shares = [
        Fraction(points - fewest, most - fewest)
        for points, (fewest, most) in zip(row.by_leg, spreads, strict=True)
        if points is not None and fewest < most
    ]
    form = sum(shares, Fraction()) / len(shares) if shares else Fraction(1, 2)
    return {
        index: fewest + round(form * (most - fewest))
        for index, (each, (fewest, most)) in enumerate(zip(played, spreads, strict=True))
        if row.key in each.result.waiting and row.key not in map(key_of, each.result.entrants)
    }


def key_of(entrant: Entrant) -> Key:
    return entrant.person or entrant.name


def progress_of(so_far: CupSoFar | None) -> Progress | None:
    """None for no cup, or one that this machine lacks."""
    cup = all_cups().get(so_far.definition.name) if so_far else None
    return Progress(cup, so_far) if cup and so_far else None


def leg_of(plan: Plan, attendees: Sequence[Attendee]) -> Leg | None:
    """The leg that the plan's game is, for these people, if it can be one."""
    progress = progress_of(plan.running_cup)
    if progress is None or progress.is_over or plan.game not in progress.cup.games:
        return None
    return progress.next_leg(seats_in(plan, attendees))


def seats_in(plan: Plan, attendees: Sequence[Attendee]) -> list[Key]:
    seats: list[Key] = [*(attendee.person for attendee in attendees), *(rival.name for rival in plan.rivals)]
    return seats[: plan.max_seats]


@lru_cache(maxsize=2 * MAX_LEGS)
def _bare_leg(cup: str, so_far: SoFar) -> Leg:
    return all_cups()[cup].leg(so_far)
