"""Carries out the commands that mend this laptop's league. No other laptop hears of them."""

from typing import assert_never

from fairtable.node.outputs import CannotDo
from lanrace.screens import commands as c
from lanrace.screens.club import Club, NoteCard
from lanrace.table.lobby.visitors import Visitor
from lanrace.table.shell.loop import Shell


def mend_league(shell: Shell, visitor: Visitor, command: c.LeagueCommand) -> None:
    if not shell.views.may_mend_league(visitor):
        raise CannotDo("Only the organiser, or the person at this laptop, can change its league.")
    note = _note_for(shell.club, command)
    shell.visitors.tell(visitor, f"Undone: {note.words}" if isinstance(command, c.Undo) else note.words)


def _note_for(club: Club, command: c.LeagueCommand) -> NoteCard:
    match command:
        case c.Rename(who, name):
            return club.rename(who, name)
        case c.Merge(who, into):
            return club.merge(who, into)
        case c.Give(number, seat, to):
            return club.give(number, seat, to)
        case c.Strike(number):
            return club.strike(number)
        case c.Undo(note):
            return club.undo(note)
        case _:
            assert_never(command)
