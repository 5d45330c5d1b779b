"""Lets a test write `guest.pick_game("carts")` for `guest.do(PickGame("carts"))`, and so for every command.

A table gives the command as the person at its machine.
"""

import typing

from lanrace.screens.commands import Command, Ready
from lanrace.table.shell.guest import ShellGuest
from lanrace.table.shell.table import ShellTable

COMMANDS = {command.__name__: command for command in typing.get_args(Command)}


def giving(do, name):
    """A function that builds the command of this snake_case name and gives it to `do`."""
    if (command := COMMANDS.get(name.title().replace("_", ""))) is None:
        raise AttributeError(name)
    return lambda *args, **fields: do(command(*args, **fields))


def always_ready(guest):
    """From now on this person answers every briefing as soon as their screen shows it."""

    def answer():
        shown = guest._shell.snapshot.table.briefing_until_ms and guest._visitor.connected
        if shown and not guest._visitor.closed and guest.screen().briefing.can_ready:
            guest.do(Ready())

    guest._shell.subscribe(answer)
    answer()
    return guest


def install():
    ShellGuest.__getattr__ = lambda guest, name: giving(guest.do, name)
    ShellTable.__getattr__ = lambda table, name: giving(table.local.do, name)
