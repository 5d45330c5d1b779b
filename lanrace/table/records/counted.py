"""Which past games the league counts, and whose each seat is.

A person is known across nights by their name, in any case. A game counts once, however many copies
on this machine kept it, and of a game and its branches only the first to finish counts.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from fairtable.text import MAX_NAME_CHARS, plain
from lanrace.games.story import Feat
from lanrace.store import LeagueEntry, PastGame
from lanrace.table.api.club import Regular
from lanrace.table.api.screen import COLOURS

FOUL = ("cheated", "put out")
"""What a verdict says of a seat that earns nothing."""


@dataclass
class Counted:
    past: PastGame
    entry: LeagueEntry
    people: dict[int, str]
    """By seat, the `person_key` of each who earned their result."""
    feats: tuple[Feat, ...]

    @cached_property
    def places(self) -> dict[int, int]:
        """By seat, from 1, best first. Empty for a co-operative game."""
        return self.past.ranks()


def person_key(name: str) -> str:
    return plain(name, MAX_NAME_CHARS).casefold()


def counted_games(history: Iterable[PastGame]) -> list[Counted]:
    """The earliest first."""
    games: dict[str, Counted] = {}
    keys: dict[str, str] = {}
    for past in sorted(history, key=lambda past: (past.played_at_s, past.id)):
        if not (entry := past.entry) or not past.finished:
            continue
        people = {
            number: keys.get(seat.name) or keys.setdefault(seat.name, person_key(seat.name))
            for number, seat in enumerate(past.seats)
            if entry.entrants[number].earned and (number in past.places or not past.places)
        }
        first = games.setdefault(entry.root, Counted(past, entry, _unmistakable(people), entry.feats or ()))
        if first.past is not past and first.past.fingerprint == past.fingerprint:
            # Only a seat's own copy is sure to know that a bot played it.
            first.people = {seat: key for seat, key in first.people.items() if seat in people}
            first.feats = first.feats or entry.feats or ()
    return list(games.values())


def _unmistakable(people: dict[int, str]) -> dict[int, str]:
    """Terms from another machine may give a seat no name, or two seats the same one."""
    keys = list(people.values())
    return {seat: key for seat, key in people.items() if key and keys.count(key) == 1}


def regulars_of(games: Iterable[Counted]) -> dict[str, Regular]:
    """By `person_key`, the latest first, with the spelling and the colour that each last used."""
    found: dict[str, tuple[str, int | None]] = {}
    for game in games:
        for seat, key in reversed(game.people.items()):
            _, earlier = found.pop(key, ("", None))
            chosen = game.entry.entrants[seat].colour
            found[key] = game.past.seats[seat].name, chosen if chosen in range(len(COLOURS)) else earlier
    return {
        key: Regular(plain(name, MAX_NAME_CHARS), colour) for key, (name, colour) in reversed(found.items())
    }
