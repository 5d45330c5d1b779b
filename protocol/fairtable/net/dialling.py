"""Reaching a table at an address."""

import asyncio
import socket
import time
from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

from fairtable.encoding import Malformed
from fairtable.net import advice, handshake, limits, sockets
from fairtable.net.adapters import Adapter, in_zone, is_within
from fairtable.net.addresses import Address, awkwardness, ip_of
from fairtable.net.calls_in import CallsIn
from fairtable.net.connection import Connection
from fairtable.net.errors import BadAddress, NetError, Unreachable
from fairtable.net.table import LinkSettings
from fairtable.net.tasks import first_success
from fairtable.reasons import because

T = TypeVar("T")

_RETRY_S = 0.25
_PATIENCE_S = 2.0
_SILENCE_PATIENCE_S = 6.0


async def resolve(addresses: Sequence[Address]) -> list[Address]:
    """Turn machines' names into numbers."""
    found: list[Address] = []
    for host, port in addresses:
        if ip_of(host):
            found.append(Address(host, port))
            continue
        try:
            async with asyncio.timeout(limits.CONNECT_S):
                answers = await asyncio.get_running_loop().getaddrinfo(host, port, type=socket.SOCK_STREAM)
        except (OSError, UnicodeError):
            raise BadAddress(because("no such host", host=host)) from None
        named = [Address(str(answer[4][0]), port) for answer in answers]
        found += sorted(named, key=lambda address: awkwardness(address.host))
    if not found:
        raise BadAddress(because("no address"))
    return list(dict.fromkeys(found))


def check_route(address: Address, settings: LinkSettings, own: Sequence[Adapter]) -> None:
    zone = address.host.partition("%")[2]
    if zone and not in_zone(own, zone):
        raise BadAddress(because("no such adapter", zone=zone))
    if settings.confined and not is_within(address.host, own):
        raise BadAddress(
            because("outside the interface", host=address.host, interface=str(settings.interface))
        )


async def call(
    address: Address,
    settings: LinkSettings,
    own: Sequence[Adapter],
    table_id: bytes = b"",
    calls: CallsIn | None = None,
) -> tuple[Connection, handshake.Greeted]:
    """Connect, or with `calls` be called instead, and hear what table is there. The caller closes it."""
    check_route(address, settings, own)
    direct = asyncio.create_task(_connect(address, own, own[0] if settings.confined else None))
    ways = (
        [direct] if calls is None else [direct, asyncio.create_task(calls.instead_of(direct, address, own))]
    )
    try:
        connection = await first_success(ways, lambda spare: spare.abort("another came first"))
        return connection, await greet(connection, settings, table_id)
    except (OSError, Malformed) as error:
        raise advice.unreachable(address, error, own) from error


async def greet(connection: Connection, settings: LinkSettings, table_id: bytes) -> handshake.Greeted:
    try:
        async with asyncio.timeout(limits.HANDSHAKE_S):
            await connection.secure()
            return await handshake.hear(connection, settings, table_id)
    except BaseException:
        connection.abort("no greeting")
        raise


async def _connect(address: Address, own: Sequence[Adapter], source: Adapter | None) -> Connection:
    async with asyncio.timeout(limits.CONNECT_S):
        sock = await sockets.connect(address, own, source)
    return (await asyncio.get_running_loop().create_connection(Connection, sock=sock))[1]


async def first_to_answer(
    addresses: Sequence[Address],
    settings: LinkSettings,
    own: Sequence[Adapter],
    table_id: bytes,
    calls_in: CallsIn,
    use: Callable[[Address, Connection, handshake.Greeted], Awaitable[T]],
) -> T:
    """Call all the addresses side by side, and `use` those that answer, one at a time, until one serves.

    A table's own refusal is final, so a wrong code costs one guess however many addresses there are.
    """
    targets = await resolve(addresses)
    calls = {
        asyncio.create_task(_call_again(target, settings, own, table_id, calls_in)): target
        for target in targets
    }
    failures: dict[Address, NetError] = {}
    try:
        while calls:
            done, _ = await asyncio.wait(calls, return_when=asyncio.FIRST_COMPLETED)
            task = next(task for task in calls if task in done)
            address = calls.pop(task)
            try:
                return await use(address, *task.result())
            except (Unreachable, BadAddress) as error:
                failures[address] = error
        raise failures[targets[0]]
    finally:
        for task in calls:
            if not task.cancel() and not task.cancelled() and task.exception() is None:
                task.result()[0].abort("another address answered first")


async def _call_again(
    address: Address, settings: LinkSettings, own: Sequence[Adapter], table_id: bytes, calls: CallsIn
) -> tuple[Connection, handshake.Greeted]:
    """A table that is only just opening, or poor Wi-Fi, gets a little more time than one call gives."""
    began_s = time.monotonic()
    while True:
        try:
            return await call(address, settings, own, table_id, calls)
        except Unreachable as error:
            patience_s = _SILENCE_PATIENCE_S if isinstance(error.__cause__, TimeoutError) else _PATIENCE_S
            if time.monotonic() - began_s > patience_s:
                raise
        await asyncio.sleep(_RETRY_S)
