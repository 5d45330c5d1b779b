"""Turns what a player asks for into a household's note, and a note into words. Failures are `Refused`."""

from collections.abc import Mapping
from typing import assert_never

from fairtable.names import is_blank
from fairtable.text import MAX_NAME_CHARS, plain
from lanrace.league.history import History, Listed
from lanrace.league.notes import Change, Give, Merge, Rename, Strike
from lanrace.league.past import PastGame
from lanrace.league.people import People, folded
from lanrace.screens.club import SHORT_ID_CHARS
from lanrace.table.api.ports import Refused


def find_person(people: People, who: str) -> bytes:
    """By name, by a name with its number, or by id."""
    found = [person.id for person in people.called(who)] if len(who.strip()) <= MAX_NAME_CHARS else []
    found = found or [each for each in people.everyone if people.label(each).casefold() == folded(who)]
    found = found or list(dict.fromkeys(people.who(each) for each in people.ids if is_id_of(who, each)))
    if len(found) > 1:
        ids = ", ".join(sorted(f"{people.label(each)} is {each.hex()[:SHORT_ID_CHARS]}" for each in found))
        raise Refused(f"{len(found)} people are called {_quoted(who)}.\nGive an id instead: {ids}.")
    if not found:
        raise Refused(f"Nobody has the name or id {_quoted(who)}.\n`lanrace people` lists everyone.")
    return found[0]


def is_id_of(typed: str, whole: bytes) -> bool:
    return len(typed := typed.strip().lower()) >= SHORT_ID_CHARS and whole.hex().startswith(typed)


def find_game(history: History, number: int) -> Listed:
    for game in history.listed:
        if game.past.id == number:
            return game
    raise Refused(f"There is no game {number} in the history.\n`lanrace history` shows them.")


def find_seat(history: History, number: int, who: str) -> int:
    """Someone's seat in a past game. Of two, as after a merge, it is the one that does not count."""
    game, person = find_game(history, number), find_person(history.people, who)
    ranked = [seat for group in game.result.ranks for seat in group] if game.result else []
    if seats := [seat for seat in ranked or game.people if game.people.get(seat) == person]:
        return seats[-1]
    raise Refused(f"{history.people.label(person)} had no seat in game {number}.")


def checked_name(name: str) -> str:
    if len(plain(name, MAX_NAME_CHARS + 2)) > MAX_NAME_CHARS:
        raise Refused(f"A name has {MAX_NAME_CHARS} characters at most.")
    if is_blank(name):
        raise Refused("A name cannot be blank.")
    return plain(name, MAX_NAME_CHARS)


def renaming(people: People, who: str, name: str) -> Rename:
    return Rename(find_person(people, who), checked_name(name))


def merging(people: People, who: str, into: str) -> Merge:
    merge = Merge(find_person(people, who), find_person(people, into))
    if merge.person == merge.into:
        raise Refused(f"Those are both {people.label(merge.into)} already.")
    return merge


def giving(history: History, number: int, seat: int, to: str) -> Give:
    game, person = find_game(history, number), find_person(history.people, to)
    if seat not in game.people:
        raise Refused(f"Seat {seat} of game {number} is no person's.")
    if game.people[seat] == person:
        raise Refused(f"That result is {history.people.label(person)}'s already.")
    return Give(game.past.first_root, seat, person)


def change_words(change: Change, people: People, games: Mapping[bytes, PastGame]) -> str:
    """`games` are by root."""
    match change:
        case Rename(person, name):
            return f"Renamed {people.typed_name(person)} to {plain(name, MAX_NAME_CHARS)}"
        case Merge(person, into):
            return f"Merged {people.own_name(person)} into {people.label(into)}"
        case Give(root, seat, to) if root in games and seat < len(games[root].seats):
            name = plain(games[root].seats[seat].name, MAX_NAME_CHARS)
            return f"Gave {name}'s result in game {games[root].id} to {people.label(to)}"
        case Give(to=to):
            return f"Gave a result to {people.label(to)}"
        case Strike(root):
            return f"Struck out game {games[root].id}" if root in games else "Struck out a game"
        case _:
            assert_never(change)


def _quoted(typed: str) -> str:
    return f'"{plain(typed, 40)}"'
