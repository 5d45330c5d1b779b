"""Ratings from one game's results, by `openskill`'s Plackett-Luce model.

Bots, and other seats that are no person's, are rivals of a fixed strength, so that a win over an easy
one is worth little. A person's seat that a bot played is left out. In a co-operative game, each person
wins or loses against the game itself, which is as strong as a newcomer.

A game in which only one person's seat counts is practice, and moves no rating.
"""

from msgspec import Struct

from lanrace.league.history import Counted

NEWCOMER = 1000
_POINTS_A_MU = 40
_FIRST_MU, _FIRST_SIGMA = 25.0, 25 / 3
_FIXED_MU = {"easy": 17.0, "medium": _FIRST_MU, "hard": 33.0}
_FIXED_SIGMA = 2.0


class Form(Struct, frozen=True, array_like=True):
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


def add_rating(forms: dict[bytes, Form], game: Counted) -> None:
    """`forms` are by person."""
    is_practice = len(game.people) < 2
    seated = {seat: forms.get(person, Form()) for seat, person in game.people.items()}
    rated = {} if is_practice else _rated(game, seated)
    for seat, form in seated.items():
        mu, sigma = rated.get(seat, (form.mu, form.sigma))
        wins, rated_games = form.wins + game.is_win(seat), form.rated_games + (not is_practice)
        forms[game.people[seat]] = Form(form.games + 1, wins, rated_games, mu, sigma, not game.places)


def model_version() -> str:
    """Ratings may differ from one to the next: 6.1 misrated ties."""
    import openskill

    return f"openskill {openskill.__version__}"


def _rated(game: Counted, seated: dict[int, Form]) -> dict[int, tuple[float, float]]:
    """By seat, mu and sigma afterwards."""
    result = game.result
    if not game.places:
        places = [0 if result.won else 2, 1]
        return {seat: _rate([form, _fixed("medium")], places)[0] for seat, form in seated.items()}
    seats = [seat for seat in game.places if seat in seated or result.seats[seat].credit == "rival"]
    rivals = [seated.get(seat) or _fixed(result.seats[seat].level) for seat in seats]
    return dict(zip(seats, _rate(rivals, [game.places[seat] for seat in seats]), strict=True))


def _fixed(level: str) -> Form:
    return Form(mu=_FIXED_MU.get(level, _FIRST_MU), sigma=_FIXED_SIGMA)


def _rate(rivals: list[Form], places: list[int]) -> list[tuple[float, float]]:
    from openskill.models import PlackettLuce

    model = PlackettLuce()
    rated = model.rate([[model.rating(form.mu, form.sigma)] for form in rivals], ranks=[*places])
    return [(after.mu, after.sigma) for (after,) in rated]
