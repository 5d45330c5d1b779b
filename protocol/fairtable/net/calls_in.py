"""Getting a connection to a peer whose firewall drops them, by having that peer call.

On a call only TCP runs the other way. This side is still the dialler of TLS and of the handshake, so a
locked table is just as locked.
"""

import asyncio
import contextlib
import logging
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from fairtable.net.adapters import Adapter, is_here, is_within
from fairtable.net.addresses import Address
from fairtable.net.connection import Connection
from fairtable.net.errors import CannotListen
from fairtable.net.listening import USUAL_PORTS, ListeningPort
from fairtable.net.table import LinkSettings

if TYPE_CHECKING:
    from fairtable.net.call_requests import Requester

log = logging.getLogger(__name__)

_HEAD_START_S = 0.4
_ASK_AGAIN_S = 0.8


class CallsIn:
    def __init__(self, settings: LinkSettings, listening: ListeningPort | None = None) -> None:
        """Whoever gives a port passes its calls to `take`. Otherwise one is opened when first needed."""
        self._settings = settings
        self._borrowed = listening is not None
        self._listening = listening or ListeningPort(lambda host: True, self.take)
        self._waiting: dict[asyncio.Future[Connection], Address | None] = {}

    def take(self, connection: Connection) -> bool:
        """Hand a call to whoever waits for it. Returns whether anyone did."""
        for arrival, caller in self._waiting.items():
            if connection.caller and not arrival.done() and caller in (None, connection.caller):
                arrival.set_result(connection)
                return True
        return False

    async def from_anyone(self, within_s: float) -> Connection | None:
        with self._expecting(None) as arrival:
            await asyncio.wait([arrival], timeout=within_s)
            return self._collect(arrival)

    async def instead_of(
        self, direct: "asyncio.Task[Connection]", address: Address, own: Sequence[Adapter]
    ) -> Connection:
        """A call from `address`, which is asked for once `direct` is slow or has failed. Raises `OSError`."""
        address = address.without_zone()
        with self._expecting(address) as arrival, contextlib.ExitStack() as stack:
            await asyncio.wait([direct, arrival], timeout=_HEAD_START_S, return_when=asyncio.FIRST_COMPLETED)
            served = arrival.done() or (direct.done() and not direct.cancelled() and not direct.exception())
            requester = None if served else await self._requester(address, own, stack)
            while not arrival.done():
                if requester is None:
                    await asyncio.wait([direct, arrival], return_when=asyncio.FIRST_COMPLETED)
                else:
                    requester.ask()
                    await asyncio.wait([arrival], timeout=_ASK_AGAIN_S)
                if direct.done():
                    break
            if connection := self._collect(arrival):
                return connection
        raise TimeoutError

    def close(self) -> None:
        if not self._borrowed:
            self._listening.close()

    async def _requester(
        self, address: Address, own: Sequence[Adapter], stack: contextlib.ExitStack
    ) -> "Requester | None":
        if not self._settings.discovery or is_here(address.host, own) or not is_within(address.host, own):
            return None
        from fairtable.net.call_requests import Requester  # zeroconf is slow to import.

        only = own[0] if self._settings.confined else None
        if not self._borrowed and (not self._listening.port or self._listening.only != only):
            try:
                # From the top, to leave the first port to a table, yet fit a firewall's rule for the range.
                await self._listening.open(only, [*reversed(USUAL_PORTS[1:]), 0])
            except CannotListen as error:
                log.warning("cannot take calls: %s", error)
                return None
        requester = Requester(address, self._listening.port, own)
        stack.callback(requester.close)
        await requester.open()
        return requester

    def _collect(self, arrival: asyncio.Future[Connection]) -> Connection | None:
        del self._waiting[arrival]
        return arrival.result() if arrival.done() else None

    @contextlib.contextmanager
    def _expecting(self, caller: Address | None) -> Iterator[asyncio.Future[Connection]]:
        arrival: asyncio.Future[Connection] = asyncio.get_running_loop().create_future()
        self._waiting[arrival] = caller
        try:
            yield arrival
        finally:
            if arrival in self._waiting and (uncollected := self._collect(arrival)):
                uncollected.abort("no longer expected")
