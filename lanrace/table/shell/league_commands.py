"""Carries out the commands that mend this laptop's league. No other laptop hears of them."""

from fairtable.node.outputs import CannotDo
from lanrace.screens import commands as c
from lanrace.table.lobby.visitors import Visitor
from lanrace.table.shell.loop import Shell
from lanrace.table.shell.screens import may_mend_league
from lanrace.words import _


def mend_league(shell: Shell, visitor: Visitor, command: c.LeagueCommand) -> None:
    if not may_mend_league(shell, visitor):
        raise CannotDo(_("Only the organiser, or the person at this laptop, can change its league."))
    note = shell.club.mend(command)
    shell.visitors.tell(
        visitor, _("Undone: {change}", change=note.words) if isinstance(command, c.Undo) else note.words
    )
