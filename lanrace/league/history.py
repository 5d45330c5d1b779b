"""The games that a machine keeps, in order, with each seat's person under the household's notes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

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


class History:
    def __init__(self, games: Iterable[PastGame], persons: Iterable[Person], notes: Sequence[Note]) -> None:
        ordered = sorted(games, key=lambda past: past.position)
        # The seats give a name to anyone whose own row is damaged.
        named = {seat.person: seat.name for past in ordered for seat in past.seats if seat.person}
        self.people = People([*(Person(*each) for each in named.items()), *persons], notes)
        changes = [note.change for note in in_force(notes)]
        struck = {change.root for change in changes if isinstance(change, Strike)}
        self._given = {
            (change.root, change.seat): change.to
            for change in changes
            if isinstance(change, Give) and self.people.who(change.to) in self.people.everyone
        }
        self.listed = [self._listed(past) for past in ordered if past.first_root not in struck]
        """The earliest first, without those that are struck out."""
        self.counted = _counted(self.listed)
        """The earliest first, and one for each game and its branches."""

    def stars(self, person: bytes) -> dict[tuple[str, str], int]:
        """By game and challenge, the most that this person has earned in one go."""
        person, stars = self.people.who(person), dict[tuple[str, str], int]()
        for game in self.counted:
            if game.past.challenge and game.people.get(0) == person:
                rung = game.past.game, game.past.challenge
                stars[rung] = max(stars.get(rung, 0), game.past.stars)
        return stars

    def _listed(self, past: PastGame) -> Listed:
        people = {
            number: self.people.who(self._given.get((past.first_root, number), seat.person))
            for number, seat in enumerate(past.seats)
            if seat.person
        }
        return Listed(past, past.credited, people)


def _counted(listed: Sequence[Listed]) -> list[Counted]:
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
