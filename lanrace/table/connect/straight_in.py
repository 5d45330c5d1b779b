"""Getting to a table with no questions asked, as after a double click."""

from collections.abc import Sequence
from contextlib import suppress

from lanrace.screens.screen import Nearby
from lanrace.store import Home
from lanrace.table.api.ports import Refused, Table
from lanrace.table.api.settings import Network, Player, Setup, Unfinished
from lanrace.table.connect import opening


def own_game(unfinished: Sequence[Unfinished], tables: Sequence[Nearby]) -> Unfinished | None:
    """The player's game, if it may be going on at one of these tables. A locked table hides its name."""
    busy = [table for table in tables if table.playing or table.locked]
    for game in unfinished:
        if not game.alone and any(table.locked or table.name == game.table for table in busy):
            return game
    return None


async def straight_in(home: Home, player: Player, network: Network) -> Table:
    """Back to the player's own game, or to the only open table nearby, or else to a new table."""
    tables: list[Nearby] = []
    with suppress(Refused):  # A machine that cannot look can still open a table, whose lobby says why.
        tables = [table for table in await opening.nearby(network) if not table.locked]
    if game := own_game(opening.unfinished(home), tables):
        return await opening.resume(home, player, game.id, network)
    if len(tables) == 1:
        return await opening.join(home, player, tables[0].address, network)
    return await opening.host(home, player, Setup(), network)
