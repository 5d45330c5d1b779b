"""Personal bests of the people who have played at this household's machines."""

from collections.abc import Callable

from msgspec import Struct

from lanrace.games.courses import told_apart
from lanrace.league.history import Counted, History
from lanrace.league.past import PastSetup


class Best(Struct):
    name: str
    game: str
    setup: str
    person: str
    """Their id, in hex."""
    games: int = 0
    wins: int = 0
    streak: int = 0
    """The most wins in a row."""
    place: int | None = None
    rounds: int | None = None
    """The fewest rounds in a game that was won, if the game counts them. In a race, their own."""


def personal_bests(history: History, setup_words: Callable[[str, PastSetup], str]) -> list[Best]:
    """`setup_words` gives the English for a game's setup."""
    local = {game.people.get(seat) for game in history.listed for seat in game.past.local}
    setups = _same_setups({(game.past.game, game.past.setup) for game in history.counted}, setup_words)
    # Two files of one name may hold different tracks, which their courses tell apart.
    kinds = [(g.past.game, setups[g.past.game, g.past.setup], _course(g)) for g in history.counted]
    distinct = sorted(set(kinds))
    told = told_apart([(setup_words(name, setup), course) for name, setup, course in distinct])
    labels = dict(zip(distinct, told, strict=True))
    bests: dict[object, Best] = {}
    runs: dict[object, int] = {}
    for game, kind in zip(history.counted, kinds, strict=True):
        for seat, person in game.people.items():
            if person in local:
                if (key := (person, kind)) not in bests:
                    bests[key] = Best(
                        history.people.label(person), game.past.game, labels[kind], person.hex()
                    )
                runs[key] = _count(bests[key], game, seat, runs.get(key, 0))
    return sorted(bests.values(), key=lambda best: (best.name, best.game, best.setup, best.person))


def _same_setups(
    setups: set[tuple[str, PastSetup]], words: Callable[[str, PastSetup], str]
) -> dict[tuple[str, PastSetup], PastSetup]:
    """An earlier release's setup, of which only words are known, stands for the one that reads the same."""
    by_words = {(game, words(game, setup)): setup for game, setup in sorted(setups) if not setup.old_words}
    return {
        (game, setup): by_words.get((game, setup.old_words), setup) if setup.old_words else setup
        for game, setup in setups
    }


def _course(game: Counted) -> str:
    return min((feat.course for feat in game.past.feats), default="")


def _count(best: Best, game: Counted, seat: int, run: int) -> int:
    """Add one game to `best`, and return the run of wins after it."""
    best.games += 1
    if place := game.places.get(seat):
        best.place = min(place, best.place or place)
    if not game.is_win(seat):
        return 0
    best.wins += 1
    best.streak = max(best.streak, run + 1)
    if rounds := own_rounds(game, seat):
        best.rounds = min(rounds, best.rounds or rounds)
    return run + 1


def own_rounds(game: Counted, seat: int) -> int | None:
    """How long this seat took, even if the game went on until the last seat was home."""
    return game.past.seats[seat].rounds or game.result.measures.get("rounds")
