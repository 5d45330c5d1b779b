"""Turns what a player asks for into a household's note, and a note into words. Failures are `Refused`."""

import os
from collections.abc import Mapping
from typing import assert_never

from msgspec.structs import replace

from fairtable.names import is_blank
from fairtable.text import MAX_NAME_CHARS, plain
from lanrace.league.history import Corrections, Listed
from lanrace.league.notes import NOTE_ID_BYTES, Change, Give, Merge, Note, Rename, Strike
from lanrace.league.past import PastGame
from lanrace.league.people import People, folded
from lanrace.league.totals import Totals
from lanrace.screens import commands as c
from lanrace.screens.club import SHORT_ID_CHARS, NoteCard
from lanrace.store import Home
from lanrace.store.kept_league import League
from lanrace.table.api.ports import Refused
from lanrace.table.records.own_person import add_person
from lanrace.words import _, _n, joined


class Mender:
    """For one change. It reads the people and notes for itself, so `league` need not be current."""

    def __init__(self, home: Home, league: League | None) -> None:
        self._home, self._totals = home, league.totals if league else Totals()
        self._corrections = self._read()
        self._people = self._corrections.people

    def mend(self, command: c.LeagueCommand) -> NoteCard:
        if isinstance(command, c.Undo):
            note = self._note(command.note)
            self._home.people.take_in((), [replace(note, undone=True)])
            return note_card(self._home, note, self._people, self._totals.roots)
        note = self._home.people.add_note(os.urandom(NOTE_ID_BYTES), self._change(command))
        return note_card(self._home, note, self._read().people, self._totals.roots)

    def seat_of(self, number: int, who: str) -> int:
        """Someone's seat in a past game. Of two, as after a merge, it is the one that does not count."""
        game, person = self._game(number), find_person(self._people, who)
        ranked = [seat for group in game.result.ranks for seat in group] if game.result else []
        if seats := [seat for seat in ranked or game.people if game.people.get(seat) == person]:
            return seats[-1]
        raise Refused(
            _("{name} had no seat in game {number}.", name=self._people.label(person), number=number)
        )

    def _read(self) -> Corrections:
        return Corrections(self._totals.names, *self._home.people.read())

    def _change(self, command: c.Rename | c.Merge | c.Give | c.Strike) -> Change:
        people = self._people
        match command:
            case c.Rename(who, name):
                return Rename(find_person(people, who), checked_name(name))
            case c.Merge(who, into):
                merge = Merge(find_person(people, who), find_person(people, into))
                if merge.person == merge.into:
                    raise Refused(_("Those are both {name} already.", name=people.label(merge.into)))
                return merge
            case c.Give(number, seat, to, new):
                if seat not in (game := self._game(number)).people:
                    raise Refused(_("Seat {seat} of game {number} is no person's.", seat=seat, number=number))
                person = add_person(self._home, checked_name(to)) if new else find_person(people, to)
                if game.people[seat] == person:
                    raise Refused(_("That result is {name}'s already.", name=people.label(person)))
                return Give(game.past.first_root, seat, person)
            case c.Strike(number):
                return Strike(self._game(number).past.first_root)

    def _game(self, number: int) -> Listed:
        for game in self._corrections.listed(self._home.games.numbered([number])):
            return game
        raise Refused(
            _("There is no game {number} in the history.\n`lanrace history` shows them.", number=number)
        )

    def _note(self, typed: str) -> Note:
        """With no id, the latest."""
        for note in reversed(self._corrections.notes):
            if not typed or _is_id_of(typed, note.id):
                return note
        missing = _(
            "There is no change {change} to undo.\n`lanrace undo --list` shows them.", change=plain(typed, 40)
        )
        raise Refused(missing if typed else _("There is nothing to undo."))


def find_person(people: People, who: str) -> bytes:
    """By name, by a name with its number, or by id."""
    found = [person.id for person in people.called(who)] if len(who.strip()) <= MAX_NAME_CHARS else []
    found = found or [each for each in people.everyone if people.label(each).casefold() == folded(who)]
    found = found or list(dict.fromkeys(people.who(each) for each in people.ids if _is_id_of(who, each)))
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


def _is_id_of(typed: str, whole: bytes) -> bool:
    return len(typed := typed.strip().lower()) >= SHORT_ID_CHARS and whole.hex().startswith(typed)


def checked_name(name: str) -> str:
    if len(plain(name, MAX_NAME_CHARS + 2)) > MAX_NAME_CHARS:
        raise Refused(_("A name has {most} characters at most.", most=MAX_NAME_CHARS))
    if is_blank(name):
        raise Refused(_("A name cannot be blank."))
    return plain(name, MAX_NAME_CHARS)


def note_card(home: Home, note: Note, people: People, roots: Mapping[bytes, int]) -> NoteCard:
    number = roots.get(note.change.root) if isinstance(note.change, Give | Strike) else None
    past = next(home.games.numbered([number]), None) if number else None
    return NoteCard(note.id.hex(), _change_words(note.change, people, past))


def _change_words(change: Change, people: People, past: PastGame | None) -> str:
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
        case Give(seat=seat, to=to) if past and seat < len(past.seats):
            return _(
                "Gave {name}'s result in game {id} to {other_name}",
                name=plain(past.seats[seat].name, MAX_NAME_CHARS),
                id=past.id,
                other_name=people.label(to),
            )
        case Give(to=to):
            return _("Gave a result to {name}", name=people.label(to))
        case Strike():
            return _("Struck out game {id}", id=past.id) if past else _("Struck out a game")
        case _:
            assert_never(change)
