"""How much the server takes from browsers. Every limit is far above real play."""

import asyncio
from collections.abc import Callable

from aiohttp import web

MAX_MESSAGE_BYTES = 4096
MESSAGES_PER_S = 60
"""A race clock takes 20."""
MESSAGE_BURST = 400
"""Room for all that a phone sent while the Wi-Fi stalled."""
MAX_CONNECTIONS = 160
MAX_CONNECTIONS_PER_ADDRESS = 48
TV_GUESSES_PER_S = 1
TV_GUESS_BURST = 20
READ_GAP_S = 0.25
"""The rest after each look at the disk for one page."""
HELLO_S = 10
HEARTBEAT_S = 6
SILENCE_S = 1.5 * HEARTBEAT_S
"""As long as aiohttp gives a socket to answer its heartbeat."""
POLL_S = 2
"""How long a request for replies is held open."""


class Gate(asyncio.Protocol):
    """Hands a new connection to aiohttp, unless it is not `allowed` or there are too many already."""

    def __init__(self, server: web.Server, allowed: Callable[[str], bool]) -> None:
        self._server = server
        self._allowed = allowed

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        hosts = [_host(handler.transport) for handler in self._server.connections if handler.transport]
        host = _host(transport)
        crowded = len(hosts) >= MAX_CONNECTIONS or hosts.count(host) >= MAX_CONNECTIONS_PER_ADDRESS
        if crowded or not self._allowed(host):
            transport.close()
            return
        handler = self._server()
        transport.set_protocol(handler)
        handler.connection_made(transport)


def _host(transport: asyncio.BaseTransport) -> str:
    return str((transport.get_extra_info("peername") or ("",))[0])
