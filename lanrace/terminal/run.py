"""The ways into the full screen. Each `run_` returns a few words to print after it, or an empty string.

The pages of a table are imported late, so that the home screen does not wait for them.
"""

import os
import sys
from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING, Any

from fairtable.names import is_blank
from lanrace.table.api.phones import Phones
from lanrace.table.api.ports import Refused, Table
from lanrace.table.api.settings import Player
from lanrace.terminal import navigation
from lanrace.terminal.display import Display
from lanrace.terminal.environment import Environment

if TYPE_CHECKING:
    from lanrace.table.records.replay import Replay


def has_terminal() -> bool:
    attached = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    return attached and os.environ.get("TERM") != "dumb"


def require_terminal(for_scripts: str = "Scripts can use --auto.") -> None:
    """Raise `Refused` unless there is a terminal to draw on."""
    if not has_terminal():
        raise Refused(
            "lanrace needs a terminal to draw on, and this is not one.\n"
            f"Run it in a terminal window. {for_scripts}"
        )


async def ask_name(environment: Environment) -> str | None:
    """The remembered name, which is asked for if there is none. None if the player quits instead."""
    if not is_blank(known := environment.home.preference("name")):
        return known
    display = Display(environment)
    return await display.run(navigation.name(display))


async def run_home(environment: Environment, straight_in: bool = False) -> str:
    first = "straight-in" if straight_in else None
    return await _run(environment, lambda display: navigation.home(display, first))


async def run_table(environment: Environment, table: Table, phones: Phones | None = None) -> str:
    """Sit at an open table. Closes it, and then the phone server, however the screen ends."""
    from lanrace.terminal.table_page import sit

    return await _run(environment, lambda display: sit(display, table, phones))


async def run_join(
    environment: Environment,
    player: Player,
    where: str | None,
    *,
    watch: bool = False,
    phones: bool = False,
    dialled: bool = False,
) -> str:
    """Join, asking which table and for its code if need be, and then sit at it. May raise `Refused`."""
    from lanrace.terminal.table_page import sit

    async def flow(display: Display) -> None:
        if table := await navigation.join(display, player, where, watch=watch, dialled=dialled):
            await sit(display, table, invite=phones)

    return await _run(environment, flow)


async def run_replay(environment: Environment, replay: "Replay") -> str:
    from lanrace.table.records.viewing import Viewing
    from lanrace.terminal.replay_page import ReplayPage

    async def flow(display: Display) -> None:
        await display.open(ReplayPage(display, Viewing(replay)))

    await _run(environment, flow)
    return replay.result.verdict


async def _run(environment: Environment, flow: Callable[[Display], Coroutine[Any, Any, object]]) -> str:
    display = Display(environment)
    await display.run(flow(display))
    return display.farewell
