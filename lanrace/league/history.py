"""Past games under the household's notes: which are listed, which count, and whose each seat is."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass

from msgspec import Struct

from fairtable.result import Result
from lanrace.league.notes import Give, Note, Strike, in_force
from lanrace.league.past import PastGame
from lanrace.league.people import People, Person


@dataclass(frozen=True)
class Listed:
    past: PastGame
    result: Result | None
    people: dict[int, bytes]
    """By seat."""


@dataclass(frozen=True)
class Counted:
    past: PastGame
    result: Result
    people: dict[int, bytes]
    """By seat, those whose seats count, the best placed first."""
    places: dict[int, int]
    """By seat, from 1. Empty in a co-operative game."""

    def is_win(self, seat: int) -> bool:
        return self.result.is_win(seat)


class Bearing(Struct, frozen=True):
    """All that the notes change about some games."""

    merged: dict[bytes, bytes] = {}
    given: dict[tuple[bytes, int], bytes] = {}
    struck: frozenset[bytes] = frozenset()


class Corrections:
    """The notes that are in force, ready to apply to any game."""

    def __init__(self, names: Mapping[bytes, str], persons: Iterable[Person], notes: Sequence[Note]) -> None:
        """`names` are those on the seats, which stand in for anyone whose own row is damaged."""
        self.people = People([*(Person(*each) for each in names.items()), *persons], notes)
        self.notes = in_force(notes)
        changes = [note.change for note in self.notes]
        self._struck = {change.root for change in changes if isinstance(change, Strike)}
        self._given = {
            (change.root, change.seat): self.people.who(change.to)
            for change in changes
            if isinstance(change, Give) and self.people.who(change.to) in self.people.everyone
        }

    def listed(self, games: Iterable[PastGame]) -> list[Listed]:
        """Without those that are struck out."""
        return [self._listed(past) for past in games if past.first_root not in self._struck]

    def bearing_on(self, roots: Container[bytes], seated: Iterable[bytes]) -> Bearing:
        """While this stays the same, so does what `listed` makes of games with these roots and people."""
        return Bearing(
            {person: into for person in seated if (into := self.people.who(person)) != person},
            {(root, seat): to for (root, seat), to in self._given.items() if root in roots},
            frozenset(root for root in self._struck if root in roots),
        )

    def _listed(self, past: PastGame) -> Listed:
        people = {
            number: self._given.get((past.first_root, number)) or self.people.who(seat.person)
            for number, seat in enumerate(past.seats)
            if seat.person
        }
        return Listed(past, past.credited, people)


def names_in(games: Iterable[PastGame]) -> dict[bytes, str]:
    """By person, the last name that they played under."""
    return {seat.person: seat.name for past in games for seat in past.seats if seat.person}


def counted(listed: Iterable[Listed]) -> list[Counted]:
    """One for each game and its branches."""
    standing: dict[bytes, Counted] = {}
    for game in listed:
        rival = standing.get(root := game.past.first_root)
        if game.result and (rival is None or game.result.standing > rival.result.standing):
            places = game.result.places
            standing[root] = Counted(game.past, game.result, _counting(game, game.result, places), places)
    return list(standing.values())


def _counting(game: Listed, result: Result, places: dict[int, int]) -> dict[int, bytes]:
    """Someone whom the notes have left with two seats in one game has the better of them."""
    seats: dict[bytes, int] = {}
    for seat in places or game.people:
        if seat in game.people and result.seats[seat].counts:
            seats.setdefault(game.people[seat], seat)
    return {seat: person for person, seat in seats.items()}
