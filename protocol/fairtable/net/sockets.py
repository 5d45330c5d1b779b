"""Listening and connecting over TCP, in IPv4 and IPv6 alike."""

import asyncio
import errno
import socket
import sys
from collections.abc import Sequence
from contextlib import ExitStack

from fairtable.net.adapters import Adapter, leading_to
from fairtable.net.addresses import Address, awkwardness
from fairtable.net.errors import CannotListen
from fairtable.net.tasks import first_success
from fairtable.reasons import Why, because

_TRIES_FOR_ANY_PORT = 8


def listen(only: Adapter | None, ports: Sequence[int]) -> list[socket.socket]:
    """Listen on the first of the ports that is free: at one address, or else at all of both families."""
    cause: Why = because("no such port")
    for port in ports:
        # The port that the system picks for IPv4 may be taken in IPv6.
        for _ in range(_TRIES_FOR_ANY_PORT if port == 0 else 1):
            try:
                if only is None:
                    return _listen_everywhere(port)
                return [_listener(only.family, only.socket_address(only.host, port))]
            except OverflowError:
                pass
            except OSError as error:
                taken = error.errno == errno.EADDRINUSE
                cause = because("port taken") if taken else str(error.strerror)
    raise CannotListen(because("cannot listen", port=ports[0], cause=cause), cause)


async def connect(address: Address, own: Sequence[Adapter], source: Adapter | None) -> socket.socket:
    """A link-local host may be behind any adapter, so each is tried. Raises `OSError`."""
    host, port = address.without_zone()
    if source is not None:
        return await _connect(source.socket_address(host, port), source.socket_address(source.host, 0))
    if awkwardness(host) < 2:
        return await _connect((host, port), None)
    routes = [_connect(via.socket_address(host, port), None) for via in leading_to(address.host, own)]
    if not routes:
        raise OSError(errno.ENETUNREACH, "no adapter has a link-local address")
    return await first_success(routes, socket.socket.close)


def _listen_everywhere(port: int) -> list[socket.socket]:
    """Two sockets, because systems disagree on when one for both families clashes with another program's."""
    first = _listener(socket.AF_INET, ("0.0.0.0", port))
    try:
        return [first, _listener(socket.AF_INET6, ("::", first.getsockname()[1]))]
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            return [first]  # IPv6 is turned off.
        first.close()
        raise


def _listener(family: socket.AddressFamily, where: tuple[object, ...]) -> socket.socket:
    with ExitStack() as on_failure:
        sock = on_failure.enter_context(socket.socket(family))
        # On Windows SO_REUSEADDR would let two copies share one port.
        if sys.platform == "win32":
            sock.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
        else:
            sock.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if family == socket.AF_INET6:
            sock.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 1)
        sock.bind(where)
        sock.listen()
        on_failure.pop_all()
    return sock


async def _connect(
    target: tuple[str, int] | tuple[str, int, int, int], source: tuple[object, ...] | None
) -> socket.socket:
    with ExitStack() as on_failure:
        sock = on_failure.enter_context(
            socket.socket(socket.AF_INET6 if ":" in target[0] else socket.AF_INET)
        )
        sock.setblocking(False)
        if source is not None:
            sock.bind(source)
        await asyncio.get_running_loop().sock_connect(sock, target)
        on_failure.pop_all()
    return sock
