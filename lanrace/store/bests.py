"""Personal bests of the people who have played at this machine."""

import re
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
    """The fewest rounds in a game that was won, if the game counts them. In a race, their own."""


def personal_bests(history: Sequence[PastGame]) -> list[Best]:
    """A game that two copies on this machine both played is listed twice, but each seat is local in one."""
    bests: dict[tuple[str, str, str], Best] = {}
    runs: dict[tuple[str, str, str], int] = {}
    for past in sorted(history, key=lambda past: past.id):
        for number, seat in enumerate(past.seats):
            if seat.local and past.finished:
                key = (seat.name, past.game, past.setup)
                runs[key] = _count(bests.setdefault(key, Best(*key)), past, number, runs.get(key, 0))
    return [bests[key] for key in sorted(bests)]


def _count(best: Best, past: PastGame, seat: int, run: int) -> int:
    """Add one game to `best`, and return the run of wins after it."""
    best.games += 1
    if place := past.ranks().get(seat):
        best.place = min(place, best.place or place)
    if not past.won and place != 1:
        return 0
    best.wins += 1
    best.streak = max(best.streak, run + 1)
    if rounds := own_rounds(past, seat):
        best.rounds = min(rounds, best.rounds or rounds)
    return run + 1


def own_rounds(past: PastGame, seat: int) -> int | None:
    """How long this seat took, where the game's measure runs on until the last seat is home.

    A game whose record has not been read has no feats yet, but the seat's words open with the same count.
    """
    for feat in (past.entry and past.entry.feats) or ():
        if (feat.seat, feat.title, feat.unit) == (seat, "Race", "rounds"):
            return feat.value
    if "rounds" in past.measures and (said := re.match(r"(\d{1,9}) rounds?\b", past.seats[seat].words)):
        return int(said[1])
    return past.measures.get("rounds")
