"""The ways to sit down at a table. Each raises `Refused` with advice for the player."""

from collections.abc import Callable

from lanrace.store import Home
from lanrace.table.ports import OpenTable
from lanrace.table.screen import Nearby
from lanrace.table.wishes import Network, Player, Setup, Unfinished


async def solo(home: Home, player: Player, setup: Setup) -> OpenTable:
    """A table of one peer, with no sockets and no timers."""
    raise NotImplementedError


async def host(home: Home, player: Player, setup: Setup, network: Network) -> OpenTable:
    raise NotImplementedError


async def join(home: Home, player: Player, where: str | None, network: Network) -> OpenTable:
    """`where` is a table's name or `ADDRESS[:PORT]`. None is the only table nearby.

    Raises `WhichTable` if several fit, and `NeedsCode` if the table is locked.
    """
    raise NotImplementedError


async def watch(home: Home, player: Player, where: str | None, network: Network) -> OpenTable:
    """Like `join`, without asking for a seat."""
    raise NotImplementedError


async def resume(home: Home, player: Player, table_id: str | None, network: Network) -> OpenTable:
    """Return to the unfinished game whose id starts with `table_id`, or else to the last one."""
    raise NotImplementedError


def unfinished(home: Home) -> list[Unfinished]:
    """The latest first."""
    raise NotImplementedError


async def nearby(network: Network) -> list[Nearby]:
    """Look around for a moment."""
    raise NotImplementedError


class Lookout:
    """A live list of the tables nearby: `async with Lookout(network, redraw) as lookout`."""

    def __init__(self, network: Network, changed: Callable[[], None]) -> None:
        self.tables: list[Nearby] = []
        self.trouble = ""
        """Why tables cannot be found by themselves on this machine, if so."""

    async def __aenter__(self) -> "Lookout":
        raise NotImplementedError

    async def __aexit__(self, *_: object) -> None:
        raise NotImplementedError
