"""Which TCP connections the server takes, and when it cuts one that has stalled."""

import asyncio
from collections.abc import Callable
from typing import cast

from aiohttp import web

from lanrace.web import limits


class Gate(asyncio.Protocol):
    """Hands a new connection to aiohttp, unless it is not `allowed` or there are too many already."""

    def __init__(self, server: web.Server, allowed: Callable[[str], bool]) -> None:
        self._server = server
        self._allowed = allowed

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        hosts = [_host(handler.transport) for handler in self._server.connections if handler.transport]
        host = _host(transport)
        crowded = (
            len(hosts) >= limits.MAX_CONNECTIONS or hosts.count(host) >= limits.MAX_CONNECTIONS_PER_ADDRESS
        )
        if crowded or not self._allowed(host):
            transport.close()
            return
        watched = _Watched(self._server(), cast(asyncio.Transport, transport))
        transport.set_protocol(watched)


class _Watched(asyncio.Protocol):
    """Passes a connection's events to aiohttp, and cuts it once it makes no headway.

    aiohttp only ever closes politely, which waits for ever on a peer that has stopped reading.
    """

    def __init__(self, handler: asyncio.Protocol, transport: asyncio.Transport) -> None:
        self._handler, self._transport = handler, transport
        self._received_bytes = 0
        handler.connection_made(transport)
        self._check(None)

    def data_received(self, data: bytes) -> None:
        self._received_bytes += len(data)
        self._handler.data_received(data)

    def eof_received(self) -> bool | None:
        return self._handler.eof_received()

    def pause_writing(self) -> None:
        self._handler.pause_writing()

    def resume_writing(self) -> None:
        self._handler.resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        self._handler.connection_lost(exc)

    def _check(self, before: tuple[str, int] | None) -> None:
        """While something waits to be sent, only sending is headway. Otherwise receiving is."""
        unsent_bytes = self._transport.get_write_buffer_size()
        headway = ("unsent", unsent_bytes) if unsent_bytes else ("received", self._received_bytes)
        if headway == before:
            self._transport.abort()
        else:
            self._timer = asyncio.get_running_loop().call_later(limits.STALL_S, self._check, headway)


def _host(transport: asyncio.BaseTransport) -> str:
    return str((transport.get_extra_info("peername") or ("",))[0])
