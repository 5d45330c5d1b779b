"""The listening socket, and the limits on those who have not yet said who they are."""

import asyncio
import errno
import logging
import socket
import sys
from collections.abc import Callable, Sequence

from fairtable.net import limits
from fairtable.net.addresses import DEFAULT_PORT, PORTS_TRIED
from fairtable.net.certificate import listening_context
from fairtable.net.connection import Connection
from fairtable.net.errors import CannotListen

log = logging.getLogger(__name__)

USUAL_PORTS = range(DEFAULT_PORT, DEFAULT_PORT + PORTS_TRIED)


def bind(host: str, ports: Sequence[int]) -> socket.socket:
    """Listen on the first of the ports that is free."""
    cause = "it is not a port"
    for port in ports:
        sock = socket.socket(socket.AF_INET, socket.SOCK_STREAM)
        try:
            # On Windows SO_REUSEADDR would let two copies share one port.
            if sys.platform == "win32":
                sock.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
            else:
                sock.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            sock.bind((host, port))
            sock.listen()
            return sock
        except OverflowError:
            sock.close()
        except OSError as error:
            sock.close()
            cause = "another program is using it" if error.errno == errno.EADDRINUSE else str(error.strerror)
    raise CannotListen(
        f"Port {ports[0]} cannot be opened: {cause}.\nChoose another with --port, or leave it out."
    )


class ListeningPort:
    """Hands each new connection to `knocked`. It counts as a stranger until `passed`."""

    def __init__(self, knocked: Callable[[Connection], None]) -> None:
        self.host = ""
        self.port = 0
        self._knocked = knocked
        self._server: asyncio.Server | None = None
        self._strangers: list[Connection] = []
        self._arrivals = limits.HostAllowances(
            limits.CONNECTION_BURST, 1000 / limits.CONNECTIONS_PER_HOST_PER_S
        )

    async def open(self, host: str, ports: Sequence[int]) -> None:
        context, certificate = listening_context()
        sock = bind(host, ports)
        self.close()
        self.host, self.port = host, sock.getsockname()[1]
        self._server = await asyncio.get_running_loop().create_server(
            lambda: Connection(context, certificate, self._arrived), sock=sock
        )
        log.info("listening on %s:%d", host, self.port)

    def passed(self, connection: Connection) -> None:
        if connection in self._strangers:
            self._strangers.remove(connection)

    def close(self) -> None:
        if self._server is not None:
            self._server.close()
            self._server = None
        for stranger in self._strangers:
            stranger.abort("closing")

    def _arrived(self, connection: Connection) -> None:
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
        self._knocked(connection)
