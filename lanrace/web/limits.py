"""How much the server takes from browsers. Every limit is far above real play."""

import asyncio
from collections.abc import Callable
from time import monotonic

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
HELLO_S = 10
HEARTBEAT_S = 6


class Allowance:
    """A token bucket."""

    def __init__(self, per_s: float, burst: float, clock: Callable[[], float] = monotonic) -> None:
        self._per_s = per_s
        self._burst = self._left = burst
        self._clock = clock
        self._at_s = clock()

    def take(self) -> bool:
        now_s = self._clock()
        self._left = min(self._burst, self._left + (now_s - self._at_s) * self._per_s)
        self._at_s = now_s
        if self._left < 1:
            return False
        self._left -= 1
        return True

    def give_back(self) -> None:
        self._left += 1


class Gate(asyncio.Protocol):
    """Hands a new connection to aiohttp, unless there are too many already."""

    def __init__(self, server: web.Server) -> None:
        self._server = server

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        hosts = [_host(handler.transport) for handler in self._server.connections if handler.transport]
        if len(hosts) >= MAX_CONNECTIONS or hosts.count(_host(transport)) >= MAX_CONNECTIONS_PER_ADDRESS:
            transport.close()
            return
        handler = self._server()
        transport.set_protocol(handler)
        handler.connection_made(transport)


def _host(transport: asyncio.BaseTransport) -> object:
    return (transport.get_extra_info("peername") or (None,))[0]
