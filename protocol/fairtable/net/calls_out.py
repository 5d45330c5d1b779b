"""Calling a machine that cannot connect to this one: because it asked, or a player typed its address."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from fairtable.encoding import Malformed
from fairtable.net import advice, dialling, limits, sockets
from fairtable.net.adapters import Adapter, is_offline, is_plausible
from fairtable.net.addresses import Address, ip_of, parse_address
from fairtable.net.connection import Connection
from fairtable.net.errors import BadAddress, Duplicate, NetError, OtherVersion
from fairtable.net.listening import ListeningPort
from fairtable.net.network_watch import NetworkWatch
from fairtable.net.table import Dial, LinkSettings
from fairtable.net.tasks import Tasks
from fairtable.reasons import Why, because

if TYPE_CHECKING:
    from fairtable.net.call_requests import RequestChecker
    from fairtable.net.multicast import Datagram

log = logging.getLogger(__name__)

_CALL_AGAIN_S = 1.0


class CallsOut:
    def __init__(
        self,
        settings: LinkSettings,
        network: NetworkWatch,
        listening: ListeningPort,
        answer: Callable[[Connection], Awaitable[None]],
        changed: Callable[[], None],
    ) -> None:
        """`answer` plays the acceptor on a connection, and raises unless that makes a link."""
        self.dials: dict[Address, Dial] = {}
        self.linked_on_request = False
        self._settings = settings
        self._network = network
        self._listening = listening
        self._answer = answer
        self._changed = changed
        self._checker: RequestChecker | None = None
        self._requested: list[str] = []
        self._tasks = Tasks()

    def questioned(self, datagram: "Datagram") -> None:
        from fairtable.net.call_requests import RequestChecker  # zeroconf is slow to import.

        self._checker = self._checker or RequestChecker()
        if wanted := self._checker.check(datagram, self._network.own, self._listening.port):
            asker, source = wanted
            busy = self._requested.count(asker.host) >= limits.MAX_CALLS_PER_HOST
            if not busy and len(self._requested) < limits.MAX_CALLS:
                self._requested.append(asker.host)
                self._tasks.start(self._call_on_request(asker, source))

    def dial(self, text: str) -> None:
        address, own, confined = parse_address(text), self._network.own, self._settings.confined
        bare = address.without_zone()
        if is_offline(own) and not confined:
            raise BadAddress(because("offline"))
        if not ip_of(bare.host) or not is_plausible(bare, own, confined=confined, from_here=is_offline(own)):
            raise BadAddress(because("address off the network", address=str(address)))
        dialling.check_route(address, self._settings, own)
        if bare.port == self._listening.port and any(adapter.host == bare.host for adapter in own):
            raise BadAddress(because("own address", address=str(address)))
        if address in self.dials and not self.dials[address].failure:
            return
        if sum(not dial.failure for dial in self.dials.values()) >= limits.MAX_TYPED_DIALS:
            raise BadAddress(because("too many dials", most=limits.MAX_TYPED_DIALS))
        self.dials[address] = Dial(address)
        self._tasks.start(self._keep_calling(address))

    async def close(self) -> None:
        await self._tasks.stop()

    async def _call_on_request(self, asker: Address, source: Adapter) -> None:
        try:
            await self._answer(await self._connect(asker, source))
            self.linked_on_request = True
            self._changed()
        except (NetError, Malformed, OSError) as error:
            log.debug("no link from calling %s back: %r", asker, error)
        finally:
            self._requested.remove(asker.host)

    async def _keep_calling(self, address: Address) -> None:
        self._changed()
        if failure := await self._call_until_linked(address):
            shown = self.dials[address] = Dial(address, failure)
            self._changed()
            await asyncio.sleep(limits.FAILURE_SHOWN_S)
            if self.dials.get(address) is not shown:
                return
        del self.dials[address]
        self._changed()

    async def _call_until_linked(self, address: Address) -> Why:
        """Its player may not be waiting yet, or may have to type a code, so most failures are not final."""
        loop = asyncio.get_running_loop()
        until_s = loop.time() + limits.KEEP_CALLING_S
        while loop.time() < until_s:
            own = self._network.own
            try:
                dialling.check_route(address, self._settings, own)
                await self._answer(await self._connect(address, own[0] if self._settings.confined else None))
                return ""
            except (Duplicate, OtherVersion):
                return ""  # It is at the table already, or is listed among the incompatible peers.
            except (NetError, Malformed, OSError) as error:
                log.debug("no link from calling %s: %r", address, error)
            await asyncio.sleep(_CALL_AGAIN_S)
        return advice.nobody_waiting(address)

    async def _connect(self, address: Address, source: Adapter | None) -> Connection:
        async with asyncio.timeout(limits.CONNECT_S):
            sock = await sockets.connect(address, self._network.own, source)
        return (await asyncio.get_running_loop().create_connection(self._listening.call, sock=sock))[1]
