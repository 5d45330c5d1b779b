"""Seats that win or lose together."""

from collections.abc import Sequence
from itertools import groupby

from msgspec import Struct

from fairtable.rules import Outcome


class Team(Struct, frozen=True):
    name: str
    seats: tuple[int, ...]
    score: int
    """More is better. Teams with the same score share a place."""


def ranked(teams: Sequence[Team]) -> list[tuple[int, ...]]:
    """The seats that share each place, the best first."""
    best_first = sorted(teams, key=lambda team: -team.score)
    by_score = groupby(best_first, lambda team: team.score)
    return [tuple(seat for team in equals for seat in team.seats) for _score, equals in by_score]


def team_outcome(teams: Sequence[Team]) -> Outcome:
    """Every seat must be in one team."""
    return Outcome(tuple(seat for seats in ranked(teams) for seat in seats))
