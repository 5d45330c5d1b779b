"""How a cup stands after its legs so far, and the leg that comes next. Every peer finds the same."""

from collections.abc import Sequence
from dataclasses import dataclass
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
    wins: int = 0
    carried: str = ""

    @property
    def points(self) -> int:
        return sum(filter(None, self.by_leg))

    @property
    def merit(self) -> tuple[int, ...]:
        """Level points go to the better result in the later game."""
        return self.points, *(points or 0 for points in reversed(self.by_leg))


@dataclass(frozen=True)
class PlayedLeg:
    number: int
    leg: Leg
    result: LegResult


class Progress:
    def __init__(self, cup: Cup, so_far: CupSoFar) -> None:
        self.cup, self.id = cup, so_far.definition.id
        self.played: list[PlayedLeg] = []
        self.number = 0
        """Of the next leg."""
        self.lives = cup.lives
        for result in so_far.legs:
            if not self.is_over:
                self.played.append(PlayedLeg(self.number, _bare_leg(cup.name, self.id, self.number), result))
                lost = bool(cup.lives) and not result.won
                self.number, self.lives = self.number + (not lost), self.lives - lost

    @property
    def is_over(self) -> bool:
        out_of_lives = bool(self.cup.lives) and not self.lives
        return out_of_lives or self.number >= self.cup.legs or len(self.played) >= MAX_LEGS

    def rows(self, after: int | None = None) -> list[Row]:
        """Best first, after that many games or else after all."""
        played, rows = self.played[:after], dict[Key, Row]()
        for index, each in enumerate(played):
            for entrant in each.result.entrants:
                key = key_of(entrant)
                row = rows.setdefault(key, Row(key, "", [None] * len(played)))
                row.name, row.carried, row.wins = entrant.name, entrant.carried, row.wins + entrant.won
                row.by_leg[index] = None if entrant.points is None else entrant.points * each.leg.weight
        return sorted(rows.values(), key=lambda row: row.merit, reverse=True)

    def next_leg(self, seats: Sequence[Key]) -> Leg:
        """Latecomers rank last, and carry nothing."""
        rows = {row.key: row for row in self.rows()}
        ranked = [seats.index(key) for key in rows if key in seats]
        ranks = tuple(dict.fromkeys([*ranked, *range(len(seats))])) if rows else ()
        carried = tuple(rows[key].carried if key in rows else "" for key in seats)
        return self.cup.leg(SoFar(self.number, self.id, ranks, carried))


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
def _bare_leg(cup: str, seed: bytes, number: int) -> Leg:
    return all_cups()[cup].leg(SoFar(number, seed))
