"""The page that phones and TVs show, and the server that a peer runs for them."""

from collections.abc import Callable

from lanrace.table.api.phones import PHONE_PORT, Phones
from lanrace.table.api.ports import Table


async def serve(table: Table, interface: str | None = None, port: int | None = None) -> Phones:
    """Seat phones at `table` until the result is closed. Raises `Refused` if it cannot listen.

    `interface` confines the server to one address. The port is by default the one that this table last used.
    One that is taken gives way to the next free one.
    """
    from lanrace.web.server import Server

    server = Server(table, interface)
    await server.open((table.phone_port or PHONE_PORT) if port is None else port)
    table.keep_phone_port(server.port)
    return server


async def serve_own_browser(table: Table, phones: Callable[[], Phones | None] = lambda: None) -> Phones:
    """Open this machine's own seat in its browser. The page can show the QR code of `phones`.

    Until the page opens, its player is not ready for a game, and a game with no other person waits.
    """
    table.local.set_connected(False)
    from lanrace.web.own_browser import OWN_PORT, OwnServer, open_in_browser

    server = OwnServer(table, phones)
    await server.open(OWN_PORT)
    open_in_browser(server.own_url)
    return server
