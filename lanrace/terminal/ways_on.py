"""What a person can do about a game that cannot go on, or goes on without them."""

from functools import partial

from lanrace.screens import commands as c
from lanrace.screens.screen import Playing
from lanrace.table.api.ports import Table
from lanrace.terminal.dialogs import confirm
from lanrace.terminal.display import Display
from lanrace.terminal.widgets import Item

_END = "End the game"
_ABOUT_END = "Nobody wins it, and the table goes back to the lobby."


def ways_on(display: Display, table: Table, playing: Playing) -> list[Item]:
    items = []
    if playing.can_retake:
        items.append(
            Item(
                "Take my seat back",
                partial(table.local.do, c.Retake()),
                key="r",
                note="If those playing agree.",
            )
        )
    if playing.can_end:
        end = partial(confirm, display, _END, _ABOUT_END, partial(table.local.do, c.EndGame()))
        items.append(Item(_END, end, key="e", note=_ABOUT_END))
    return items
