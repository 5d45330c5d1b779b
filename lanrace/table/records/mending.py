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
from lanrace.words import _, _n, joined


def find_person(people: People, who: str) -> bytes:
    """By name, by a name with its number, or by id."""
    found = [person.id for person in people.called(who)] if len(who.strip()) <= MAX_NAME_CHARS else []
    found = found or [each for each in people.everyone if people.label(each).casefold() == folded(who)]
    found = found or list(dict.fromkeys(people.who(each) for each in people.ids if is_id_of(who, each)))
    typed = plain(who, 40)
    if len(found) > 1:
        pairs = sorted((people.label(each), each.hex()[:SHORT_ID_CHARS]) for each in found)
        ids = joined(", ", (_("{name} is {id}", name=name, id=id) for name, id in pairs))
        raise Refused(
            _n(
                '{count} person is called "{name}".\nGive an id instead: {ids}.',
                '{count} people are called "{name}".\nGive an id instead: {ids}.',
                len(found),
                name=typed,
                ids=ids,
            )
        )
    if not found:
        raise Refused(_('Nobody has the name or id "{name}".\n`lanrace people` lists everyone.', name=typed))
    return found[0]


def is_id_of(typed: str, whole: bytes) -> bool:
    return len(typed := typed.strip().lower()) >= SHORT_ID_CHARS and whole.hex().startswith(typed)


def find_game(history: History, number: int) -> Listed:
    for game in history.listed:
        if game.past.id == number:
            return game
    raise Refused(
        _("There is no game {number} in the history.\n`lanrace history` shows them.", number=number)
    )


def find_seat(history: History, number: int, who: str) -> int:
    """Someone's seat in a past game. Of two, as after a merge, it is the one that does not count."""
    game, person = find_game(history, number), find_person(history.people, who)
    ranked = [seat for group in game.result.ranks for seat in group] if game.result else []
    if seats := [seat for seat in ranked or game.people if game.people.get(seat) == person]:
        return seats[-1]
    raise Refused(_("{name} had no seat in game {number}.", name=history.people.label(person), number=number))


def checked_name(name: str) -> str:
    if len(plain(name, MAX_NAME_CHARS + 2)) > MAX_NAME_CHARS:
        raise Refused(_("A name has {most} characters at most.", most=MAX_NAME_CHARS))
    if is_blank(name):
        raise Refused(_("A name cannot be blank."))
    return plain(name, MAX_NAME_CHARS)


def renaming(people: People, who: str, name: str) -> Rename:
    return Rename(find_person(people, who), checked_name(name))


def merging(people: People, who: str, into: str) -> Merge:
    merge = Merge(find_person(people, who), find_person(people, into))
    if merge.person == merge.into:
        raise Refused(_("Those are both {name} already.", name=people.label(merge.into)))
    return merge


def giving(history: History, number: int, seat: int, to: str) -> Give:
    game, person = find_game(history, number), find_person(history.people, to)
    if seat not in game.people:
        raise Refused(_("Seat {seat} of game {number} is no person's.", seat=seat, number=number))
    if game.people[seat] == person:
        raise Refused(_("That result is {name}'s already.", name=history.people.label(person)))
    return Give(game.past.first_root, seat, person)


def change_words(change: Change, people: People, games: Mapping[bytes, PastGame]) -> str:
    """`games` are by root."""
    match change:
        case Rename(person, name):
            return _(
                "Renamed {name} to {other_name}",
                name=people.typed_name(person),
                other_name=plain(name, MAX_NAME_CHARS),
            )
        case Merge(person, into):
            return _(
                "Merged {name} into {other_name}", name=people.own_name(person), other_name=people.label(into)
            )
        case Give(root, seat, to) if root in games and seat < len(games[root].seats):
            name = plain(games[root].seats[seat].name, MAX_NAME_CHARS)
            return _(
                "Gave {name}'s result in game {id} to {other_name}",
                name=name,
                id=games[root].id,
                other_name=people.label(to),
            )
        case Give(to=to):
            return _("Gave a result to {name}", name=people.label(to))
        case Strike(root):
            return _("Struck out game {id}", id=games[root].id) if root in games else _("Struck out a game")
        case _:
            assert_never(change)
