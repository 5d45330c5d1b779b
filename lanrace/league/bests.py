"""Personal bests of the people who have played at this household's machines."""

from collections.abc import Callable, Container

from msgspec import Struct

from lanrace.games.courses import told_apart
from lanrace.league.history import Counted
from lanrace.league.past import PastSetup
from lanrace.league.people import People


class Run(Struct, frozen=True, array_like=True):
    """How one person did in some games of one kind, one after another."""

    games: int = 0
    wins: int = 0
    streak: int = 0
    """The most wins in a row."""
    first_streak: int = 0
    """The wins before their first loss."""
    last_streak: int = 0
    """The wins since their last loss."""
    place: int | None = None
    rounds: int | None = None
    """The fewest rounds in a game that was won, if the game counts them. In a race, their own."""

    def then(self, later: "Run") -> "Run":
        return Run(
            self.games + later.games,
            self.wins + later.wins,
            max(self.streak, later.streak, self.last_streak + later.first_streak),
            self.first_streak + later.first_streak * (self.wins == self.games),
            later.last_streak + self.last_streak * (later.wins == later.games),
            _least(self.place, later.place),
            _least(self.rounds, later.rounds),
        )


class Best(Struct, frozen=True):
    name: str
    game: str
    setup: str
    person: bytes
    run: Run


Kind = tuple[str, PastSetup, str]
"""A game, its setup and its course. Two files of one name may hold different tracks."""

Runs = dict[Kind, dict[bytes, Run]]


def add_runs(runs: Runs, game: Counted) -> None:
    """Each kind's dict is replaced and never changed, so that copies of `runs` can share them."""
    kind = game.past.game, game.past.setup, min((feat.course for feat in game.past.feats), default="")
    runs[kind] = by_person = dict(runs.get(kind, ()))
    for seat, person in game.people.items():
        won = int(game.is_win(seat))
        run = Run(1, won, won, won, won, game.places.get(seat), (won and own_rounds(game, seat)) or None)
        by_person[person] = by_person.get(person, Run()).then(run)


def own_rounds(game: Counted, seat: int) -> int | None:
    """How long this seat took, even if the game went on until the last seat was home."""
    return game.past.seats[seat].rounds or game.result.measures.get("rounds")


def personal_bests(
    runs: Runs, local: Container[bytes], people: People, setup_words: Callable[[str, PastSetup], str]
) -> list[Best]:
    """`setup_words` gives the English for a game's setup."""
    joined = _with_old_setups_joined(runs, setup_words)
    labels = told_apart([(setup_words(game, setup), course) for game, setup, course in joined])
    bests = (
        Best(people.label(person), game, label, person, run)
        for ((game, _, _), by_person), label in zip(joined.items(), labels, strict=True)
        for person, run in by_person.items()
        if person in local
    )
    return sorted(bests, key=lambda best: (best.name, best.game, best.setup, best.person))


def _with_old_setups_joined(runs: Runs, words: Callable[[str, PastSetup], str]) -> Runs:
    """An earlier release's setup, of which only words are known, stands for the one that reads the same."""
    by_words = {(game, words(game, setup)): setup for game, setup, _ in sorted(runs) if not setup.old_words}
    joined: Runs = {}
    for (game, setup, course), by_person in runs.items():
        todays = by_words.get((game, setup.old_words), setup) if setup.old_words else setup
        so_far = joined.setdefault((game, todays, course), {})
        so_far |= {who: so_far[who].then(run) if who in so_far else run for who, run in by_person.items()}
    return joined


def _least(one: int | None, other: int | None) -> int | None:
    return min(one, other) if one and other else one or other
