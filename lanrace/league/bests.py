"""Personal bests of the people who have played at this household's machines."""

import re

from msgspec import Struct

from lanrace.games.courses import told_apart
from lanrace.league.history import Counted, History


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


def personal_bests(history: History) -> list[Best]:
    local = {game.people.get(seat) for game in history.listed for seat in game.past.local}
    tracks = list({_track(game) for game in history.counted})
    setups = dict(zip(tracks, told_apart(tracks), strict=True))
    bests: dict[tuple[str, str, str, str], Best] = {}
    runs: dict[tuple[str, str, str, str], int] = {}
    for game in history.counted:
        for seat, person in game.people.items():
            if person in local:
                key = (history.people.label(person), game.past.game, setups[_track(game)], person.hex())
                runs[key] = _count(bests.setdefault(key, Best(*key)), game, seat, runs.get(key, 0))
    return [bests[key] for key in sorted(bests)]


def _track(game: Counted) -> tuple[str, str]:
    """Its setup and its course, as two files of one name may hold different tracks."""
    return game.past.setup, min((feat.course for feat in game.past.feats), default="")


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
    """How long this seat took, where the game's measure runs on until the last seat is home.

    Release 0.1.0 stored no feats, but the words that it stored for a seat open with the same count.
    """
    for feat in game.past.feats:
        if (feat.seat, feat.title, feat.unit) == (seat, "Race", "rounds"):
            return feat.value
    measures = game.result.measures
    if "rounds" in measures and (said := re.match(r"(\d{1,9}) rounds?\b", game.past.seats[seat].words)):
        return int(said[1])
    return measures.get("rounds")
