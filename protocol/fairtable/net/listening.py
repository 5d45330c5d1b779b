"""The listening port, and the limits on those who have not yet said who they are."""

import asyncio
import logging
from collections.abc import Callable, Sequence

from fairtable.net import limits, sockets
from fairtable.net.adapters import Adapter
from fairtable.net.addresses import DEFAULT_PORT, PORTS_TRIED
from fairtable.net.certificate import listening_context
from fairtable.net.connection import Accepted, Connection, OutgoingCall

log = logging.getLogger(__name__)

USUAL_PORTS = range(DEFAULT_PORT, DEFAULT_PORT + PORTS_TRIED)


class ListeningPort:
    """Hands each connection from an `allowed` host to `take`. It counts as a stranger until `passed`."""

    def __init__(self, allowed: Callable[[str], bool], take: Callable[[Connection], bool]) -> None:
        self.only: Adapter | None = None
        self.port = 0
        self._allowed = allowed
        self._take = take
        self._servers: list[asyncio.Server] = []
        self._strangers: list[Connection] = []
        self._arrivals = limits.HostAllowances(
            limits.CONNECTION_BURST, 1000 / limits.CONNECTIONS_PER_HOST_PER_S
        )

    async def open(self, only: Adapter | None, ports: Sequence[int]) -> None:
        tls = self._tls = listening_context()
        listeners = sockets.listen(only, ports)
        self.close()
        self.only, self.port = only, listeners[0].getsockname()[1]
        loop = asyncio.get_running_loop()
        for sock in listeners:
            self._servers.append(
                await loop.create_server(lambda: Accepted(*tls, self._arrived, self._known), sock=sock)
            )
        log.info("listening on port %d at %s", self.port, only.host if only else "every address")

    def call(self) -> Connection:
        """For a socket on which this peer calls another."""
        return OutgoingCall(*self._tls, self.port)

    def passed(self, connection: Connection) -> None:
        if connection in self._strangers:
            self._strangers.remove(connection)

    def close(self) -> None:
        while self._servers:
            self._servers.pop().close()
        for stranger in self._strangers:
            stranger.abort("closing")

    def _arrived(self, connection: Connection) -> None:
        if not self._allowed(connection.host):
            connection.abort("not from this network")
            return
        self._strangers = [other for other in self._strangers if not other.gone.is_set()]
        waiting = sum(other.host == connection.host for other in self._strangers)
        if waiting >= limits.MAX_STRANGERS_PER_HOST or not self._arrivals[connection.host].take(
            limits.now_ms()
        ):
            connection.abort("too many connections from one host")
            return
        if len(self._strangers) >= limits.MAX_STRANGERS:
            # The oldest goes, so that idle connections cannot hold the door shut.
            self._strangers.pop(0).abort("too many strangers")
        self._strangers.append(connection)

    def _known(self, connection: Connection) -> None:
        if not self._take(connection):
            connection.abort("not expected")
