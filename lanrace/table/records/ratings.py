"""Ratings from one game's results, by `openskill`'s Plackett-Luce model.

Bots, and other seats that are no person's, are rivals of a fixed strength, so that a win over an easy
one is worth little. A person's seat that a bot played is left out. In a co-operative game, each person
wins or loses against the game itself, which is as strong as a newcomer.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from lanrace.table.records.counted import Counted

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
    mu: float = _FIRST_MU
    sigma: float = _FIRST_SIGMA
    in_team: bool = False
    """Their last result was a whole team's."""

    @property
    def rating(self) -> int:
        """One deviation under the model's best guess, so that one lucky game does not top the table."""
        return round(NEWCOMER + _POINTS_A_MU * (self.mu - self.sigma - (_FIRST_MU - _FIRST_SIGMA)))


def forms_of(games: Iterable[Counted], known: Rated) -> tuple[dict[str, Form], Rated]:
    """By `person_key`, with every contest that it took. The games come earliest first."""
    forms: dict[str, Form] = {}
    rated: Rated = {}
    for game in games:
        seated = {seat: forms.setdefault(key, Form()) for seat, key in game.people.items()}
        for seat, form in seated.items():
            form.games += 1
            form.wins += bool(game.past.won) or game.places.get(seat) == 1
            form.in_team = not game.past.places
        for contest in _contests(game, seated):
            before = tuple((form.mu, form.sigma, place) for form, place in contest)
            rated[before] = known.get(before) or _rate(before)
            for (form, _), after in zip(contest, rated[before], strict=True):
                form.mu, form.sigma = after
    return forms, rated


def _contests(game: Counted, seated: dict[int, Form]) -> list[list[tuple[Form, int]]]:
    """Each is a list of rivals with their places."""
    past = game.past
    if not past.places:
        return [[(form, 0 if past.won else 2), (_fixed("medium"), 1)] for form in seated.values()]
    rivals = [
        (seated.get(seat) or _fixed(game.entry.entrants[seat].level), place)
        for seat, place in game.places.items()
        if seat in seated or past.seats[seat].kind != "human"
    ]
    return [rivals] if seated and len(rivals) > 1 else []


def _fixed(level: str) -> Form:
    return Form(mu=_FIXED_MU.get(level, _FIRST_MU), sigma=_FIXED_SIGMA)


def _rate(contest: Contest) -> list[tuple[float, float]]:
    from openskill.models import PlackettLuce

    model = PlackettLuce()
    teams = [[model.rating(mu, sigma)] for mu, sigma, _ in contest]
    rated = model.rate(teams, ranks=[place for _, _, place in contest])
    return [(after.mu, after.sigma) for (after,) in rated]
