"""Personal bests of the people who have played at this machine."""

from collections.abc import Sequence

from msgspec import Struct

from lanrace.store.kept import PastGame


class Best(Struct):
    name: str
    game: str
    setup: str
    games: int = 0
    wins: int = 0
    streak: int = 0
    """The most wins in a row."""
    place: int | None = None
    rounds: int | None = None
    """The fewest rounds in a game that was won, if the game counts them."""


def personal_bests(history: Sequence[PastGame]) -> list[Best]:
    """A game that two copies on this machine both played is listed twice, but each seat is local in one."""
    bests: dict[tuple[str, str, str], Best] = {}
    runs: dict[tuple[str, str, str], int] = {}
    for past in sorted(history, key=lambda past: past.id):
        for number, seat in enumerate(past.seats):
            if seat.local and (past.places or past.won is not None):
                key = (seat.name, past.game, past.setup)
                runs[key] = _count(bests.setdefault(key, Best(*key)), past, number, runs.get(key, 0))
    return [bests[key] for key in sorted(bests)]


def _count(best: Best, past: PastGame, seat: int, run: int) -> int:
    """Add one game to `best`, and return the run of wins after it."""
    best.games += 1
    if past.places:
        place = past.places.index(seat) + 1
        best.place = min(place, best.place or place)
    if not past.won and past.places[:1] != (seat,):
        return 0
    best.wins += 1
    best.streak = max(best.streak, run + 1)
    if rounds := past.measures.get("rounds"):
        best.rounds = min(rounds, best.rounds or rounds)
    return run + 1
