"""The ways into the full screen. Each `run_` returns a few words to print after it, or an empty string."""

from lanrace.table.phones import Phones
from lanrace.table.ports import Table
from lanrace.table.replay import Replay
from lanrace.table.wishes import Player
from lanrace.terminal.desk import Desk


def require_terminal() -> None:
    """Raise `Refused` unless there is a terminal to draw on."""
    raise NotImplementedError


async def ask_name(desk: Desk) -> str | None:
    """The remembered name, which is asked for if there is none. None if the player quits instead."""
    raise NotImplementedError


async def run_home(desk: Desk) -> str:
    raise NotImplementedError


async def run_table(desk: Desk, table: Table, phones: Phones | None = None) -> str:
    """Sit at an open table. Closes it, and then the phone server, however the screen ends."""
    raise NotImplementedError


async def run_join(desk: Desk, player: Player, where: str | None, *, watch: bool = False, phones: bool = False) -> str:
    """Join, asking which table and for its code if need be, and then sit at it. May raise `Refused`."""
    raise NotImplementedError


async def run_replay(desk: Desk, replay: Replay) -> str:
    raise NotImplementedError
