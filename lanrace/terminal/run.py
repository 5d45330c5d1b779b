"""The ways into the full screen. Each `run_` returns a few words to print after it, or an empty string.

The pages of a table are imported late, so that the home screen does not wait for them.
"""

import os
import sys
from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING, Any

from lanrace.table.api.phones import Phones
from lanrace.table.api.ports import Refused, Table
from lanrace.table.api.settings import Player
from lanrace.terminal import visits
from lanrace.terminal.desk import Desk
from lanrace.terminal.shell import Shell

if TYPE_CHECKING:
    from lanrace.table.records.replay import Replay


def require_terminal(for_scripts: str = "Scripts can use --auto.") -> None:
    """Raise `Refused` unless there is a terminal to draw on."""
    attached = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    if not attached or os.environ.get("TERM") == "dumb":
        raise Refused(
            "lanrace needs a terminal to draw on, and this is not one.\n"
            f"Run it in a terminal window. {for_scripts}"
        )


async def ask_name(desk: Desk) -> str | None:
    """The remembered name, which is asked for if there is none. None if the player quits instead."""
    if known := desk.home.preference("name"):
        return known
    shell = Shell(desk)
    return await shell.run(visits.name(shell))


async def run_home(desk: Desk) -> str:
    return await _run(desk, visits.home)


async def run_table(desk: Desk, table: Table, phones: Phones | None = None) -> str:
    """Sit at an open table. Closes it, and then the phone server, however the screen ends."""
    from lanrace.terminal.sitting import sit

    return await _run(desk, lambda shell: sit(shell, table, phones))


async def run_join(
    desk: Desk, player: Player, where: str | None, *, watch: bool = False, phones: bool = False
) -> str:
    """Join, asking which table and for its code if need be, and then sit at it. May raise `Refused`."""
    from lanrace.terminal.sitting import sit

    async def flow(shell: Shell) -> None:
        if table := await visits.join(shell, player, where, watch=watch):
            await sit(shell, table, invite=phones)

    return await _run(desk, flow)


async def run_replay(desk: Desk, replay: "Replay") -> str:
    from lanrace.terminal.replaying import Replaying

    async def flow(shell: Shell) -> None:
        await shell.open(Replaying(shell, replay))

    await _run(desk, flow)
    return replay.result.verdict


async def _run(desk: Desk, flow: Callable[[Shell], Coroutine[Any, Any, object]]) -> str:
    shell = Shell(desk)
    await shell.run(flow(shell))
    return shell.farewell
