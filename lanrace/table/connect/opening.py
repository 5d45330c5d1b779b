"""The ways to sit down at a table. Each raises `Refused` with advice for the player.

The home screen imports this before its first paint, so all that is slow to load is imported on use.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Self

from fairtable.net.errors import NetError
from fairtable.text import MAX_NAME_CHARS, plain
from lanrace.screens.screen import Nearby
from lanrace.store import Home
from lanrace.table.api.ports import Refused, Table
from lanrace.table.api.settings import Network, Player, Setup, Unfinished
from lanrace.table.api.titles import table_title
from lanrace.words import _
from lanrace.words.reasons import explained

if TYPE_CHECKING:
    from fairtable.net.discovery import Browser


async def solo(home: Home, player: Player, setup: Setup) -> Table:
    """A table of one peer, with no sockets and no timers."""
    from lanrace.table.connect import entering

    return await entering.open_table(home, player, setup, None)


async def host(home: Home, player: Player, setup: Setup, network: Network) -> Table:
    from lanrace.table.connect import entering

    return await entering.open_table(home, player, setup, network)


async def join(home: Home, player: Player, where: str | None, network: Network) -> Table:
    """`where` is a table's name, or part of it, or `ADDRESS[:PORT]`. None is the only table nearby.

    Raises `WhichTable` if several fit, and `NeedsCode` if the table is locked.
    """
    from lanrace.table.connect import entering

    return await entering.join(home, player, where, network)


async def be_dialled(
    home: Home, player: Player, network: Network, waiting: Callable[[tuple[str, ...]], None]
) -> Table:
    """Like `join`, for the first table that dials this machine. `waiting` is told where, at each change."""
    from lanrace.table.connect import entering

    return await entering.be_dialled(home, player, network, waiting)


def waiting_words(addresses: tuple[str, ...]) -> str:
    if not addresses:
        return _("This machine is on no network yet. Connect it to the opener's Wi-Fi.")
    address, others = addresses[0], ", ".join(addresses[1:3])
    address = _("{address} (or {others})", address=address, others=others) if others else address
    return _("Ask the opener to pick Dial a laptop in the lobby, and to type {address}", address=address)


async def watch(home: Home, player: Player, where: str | None, network: Network) -> Table:
    """Like `join`, without asking for a seat."""
    from lanrace.table.connect import entering

    return await entering.join(home, replace(player, seated=False, watches=True), where, network)


async def resume(home: Home, player: Player, number: int | None, network: Network) -> Table:
    """Return to the saved evening with this `id`, or else to the last one."""
    from lanrace.table.connect import entering

    return await entering.resume(home, player, number, network)


async def straight_in(home: Home, player: Player, network: Network) -> Table:
    """With no questions asked: to the player's own game, the only open table nearby, or a new table."""
    tables: list[Nearby] = []
    with suppress(Refused):  # A machine that cannot look can still open a table, whose lobby says why.
        tables = [table for table in await nearby(network) if not table.locked]
    if game := own_game(unfinished(home), tables):
        return await resume(home, player, game.id, network)
    if len(tables) == 1:
        return await join(home, player, tables[0].address, network)
    return await host(home, player, Setup(), network)


def own_game(unfinished: Sequence[Unfinished], tables: Sequence[Nearby]) -> Unfinished | None:
    """The player's game, if it may be going on at one of these tables. A locked table hides its name."""
    busy = [table for table in tables if table.playing or table.locked]
    for game in unfinished:
        if not game.alone and any(table.locked or table.name == game.table for table in busy):
            return game
    return None


def unfinished(home: Home, spoilt: Callable[[str], None] = lambda _: None) -> list[Unfinished]:
    """The latest first. `spoilt` is told of each that cannot be read."""
    found = []
    for each in home.saved_tables(spoilt):
        from lanrace.table.records.saved_cup import saved_cup_words
        from lanrace.table.records.saving import opener_of, read_evening

        try:
            evening = read_evening(each.data)
        except Refused as refusal:
            spoilt(f"Unfinished game {each.id}: {' '.join(str(refusal).split())}")
        else:
            names = tuple(plain(name, MAX_NAME_CHARS) for name in evening.names)
            alone, phones = not evening.ticket, bool(evening.phone_port) or len(evening.visitors) > 1
            found.append(
                Unfinished(
                    each.id,
                    table_title(opener_of(each)),
                    evening.game,
                    names,
                    alone,
                    phones,
                    evening.in_game,
                    saved_cup_words(evening.cup),
                )
            )
    return found


async def nearby(network: Network, warn: Callable[[str], None] = lambda _: None) -> list[Nearby]:
    """Look around for a moment. `warn` is told why, if tables cannot be found from this machine."""
    from fairtable.net.discovery import find_tables
    from lanrace.table.connect.discovery import listing, settings_for

    try:
        return [
            listing(found)
            for found in await find_tables(settings_for(network), warn=lambda why: warn(explained(why)))
        ]
    except NetError as error:
        raise Refused(explained(error)) from None


class Lookout:
    """A live list of the tables nearby: `async with Lookout(network, redraw) as lookout`."""

    def __init__(self, network: Network, changed: Callable[[], None]) -> None:
        self.tables: list[Nearby] = []
        self.trouble = ""
        """Why tables cannot be found by themselves on this machine, if so."""
        self._network = network
        self._changed = changed
        self._browser: Browser | None = None

    async def __aenter__(self) -> Self:
        if not self._network.discovery:
            self.trouble = _("Discovery is off. Join by address.")
            return self
        from fairtable.net.discovery import Browser
        from lanrace.table.connect.discovery import settings_for

        try:
            self._browser = Browser(settings_for(self._network), self._look)
            await self._browser.start()
        except NetError as error:
            self.trouble = explained(error)
            self._changed()
        else:
            self._look()
        return self

    async def __aexit__(self, *exception: object) -> None:
        if self._browser:
            await self._browser.close()

    def _look(self) -> None:
        from lanrace.table.connect.discovery import listing

        if self._browser:
            self.tables = [listing(found) for found in self._browser.tables]
            self.trouble = explained(self._browser.trouble or "")
        self._changed()
