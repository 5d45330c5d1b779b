"""Ratings from one game's results, by `openskill`'s Plackett-Luce model.

Bots, and other seats that are no person's, are rivals of a fixed strength, so that a win over an easy
one is worth little. A person's seat that a bot played is left out. In a co-operative game, each person
wins or loses against the game itself, which is as strong as a newcomer.

A game in which only one person's seat counts is practice, and moves no rating.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from lanrace.league.history import Counted

NEWCOMER = 1000
_POINTS_A_MU = 40
_FIRST_MU, _FIRST_SIGMA = 25.0, 25 / 3
_FIXED_MU = {"easy": 17.0, "medium": _FIRST_MU, "hard": 33.0}
_FIXED_SIGMA = 2.0

Contest = tuple[tuple[float, float, int], ...]
"""Each rival's mu, sigma and place."""
Rated = dict[Contest, list[tuple[float, float]]]
"""Each rival's mu and sigma afterwards."""


@dataclass
class Form:
    """How one person has done at one game."""

    games: int = 0
    wins: int = 0
    rated_games: int = 0
    """Those that were not practice."""
    mu: float = _FIRST_MU
    sigma: float = _FIRST_SIGMA
    in_team: bool = False
    """Their last result was a whole team's."""

    @property
    def rating(self) -> int:
        """One deviation under the model's best guess, so that one lucky game does not top the table."""
        return round(NEWCOMER + _POINTS_A_MU * (self.mu - self.sigma - (_FIRST_MU - _FIRST_SIGMA)))


def forms_of(games: Iterable[Counted], known: Rated) -> tuple[dict[bytes, Form], Rated]:
    """By person, with every contest that it took. The games come earliest first."""
    forms: dict[bytes, Form] = {}
    rated: Rated = {}
    for game in games:
        seated = {seat: forms.setdefault(person, Form()) for seat, person in game.people.items()}
        is_practice = len(seated) < 2
        for seat, form in seated.items():
            form.games += 1
            form.wins += game.is_win(seat)
            form.rated_games += not is_practice
            form.in_team = not game.places
        for contest in () if is_practice else _contests(game, seated):
            before = tuple((form.mu, form.sigma, place) for form, place in contest)
            rated[before] = known.get(before) or _rate(before)
            for (form, _), after in zip(contest, rated[before], strict=True):
                form.mu, form.sigma = after
    return forms, rated


def _contests(game: Counted, seated: dict[int, Form]) -> list[list[tuple[Form, int]]]:
    """Each is a list of rivals with their places."""
    result = game.result
    if not game.places:
        return [[(form, 0 if result.won else 2), (_fixed("medium"), 1)] for form in seated.values()]
    return [
        [
            (seated.get(seat) or _fixed(result.seats[seat].level), place)
            for seat, place in game.places.items()
            if seat in seated or result.seats[seat].credit == "rival"
        ]
    ]


def _fixed(level: str) -> Form:
    return Form(mu=_FIXED_MU.get(level, _FIRST_MU), sigma=_FIXED_SIGMA)


def _rate(contest: Contest) -> list[tuple[float, float]]:
    from openskill.models import PlackettLuce

    model = PlackettLuce()
    teams = [[model.rating(mu, sigma)] for mu, sigma, _ in contest]
    rated = model.rate(teams, ranks=[place for _, _, place in contest])
    return [(after.mu, after.sigma) for (after,) in rated]
