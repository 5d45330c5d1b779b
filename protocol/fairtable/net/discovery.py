"""Tables nearby. mDNS only hints at them: a table is listed while one of its peers answers."""

import asyncio
import contextlib
import dataclasses
import logging
import time
from collections.abc import Callable, Sequence

from fairtable.net import advice, dialling, limits
from fairtable.net.adapters import is_within, require_adapters
from fairtable.net.addresses import Address, awkwardness
from fairtable.net.calls_in import CallsIn
from fairtable.net.connection import Connection
from fairtable.net.errors import NetError, Unreachable
from fairtable.net.handshake import Greeted
from fairtable.net.network_watch import NetworkWatch
from fairtable.net.table import Advert, Found, LinkSettings, Sighting
from fairtable.net.tasks import Tasks
from fairtable.reasons import Reason, why_of

log = logging.getLogger(__name__)

_FIRST_PAUSES_S = (0.2, 0.3, 0.5, 0.5, 0.5)
_PAUSE_S = 1.5
_SETTLE_S = 0.3
_POLL_S = 0.02


class Browser:
    """A live list of tables, each once. `changed` is called on the event loop."""

    def __init__(self, settings: LinkSettings, changed: Callable[[], None]) -> None:
        self.tables: tuple[Found, ...] = ()
        self.warning: Reason | None = None
        """Advice, if multicast cannot be used."""
        self.shut: Reason | None = None
        """Advice, while a peer says that it is there but can neither be connected to nor asked to call."""
        self.seen: dict[Address, Found | NetError | None] = {}
        """Every address that mDNS named, with its latest answer or failure. None while it has neither."""
        self.network = NetworkWatch(settings, self._sighted)
        self._settings = settings
        self._changed = changed
        self._watched: set[Address] = set()
        self._handier: dict[Address, Sequence[Address]] = {}
        self._sighted_s: dict[Address, float] = {}
        self._calls = CallsIn(settings)
        self._tasks = Tasks()

    @property
    def trouble(self) -> Reason | None:
        """Why a table may be missing from the list."""
        return self.warning or (None if self.tables else self.shut)

    @property
    def seen_once(self) -> dict[Address, Found | NetError | None]:
        """`seen`, less each address that did no better than a handier one of the same peer."""
        return {
            address: answer
            for address, answer in self.seen.items()
            if not self._handier.get(address)
            or (isinstance(answer, Found) and not self._answers(self._handier[address]))
        }

    async def start(self) -> None:
        self.network.look()
        await self.network.renew_mdns()
        self._publish()
        self._tasks.start(self._keep_asking())

    async def close(self) -> None:
        await self._tasks.stop()
        self._calls.close()
        await self.network.close()

    async def _keep_asking(self) -> None:
        pauses_s = iter(_FIRST_PAUSES_S)
        while True:
            await asyncio.sleep(next(pauses_s, _PAUSE_S))
            slept, moved = self.network.slept(), await self.network.moved()
            if slept or moved:
                await self.network.renew_mdns()
            self._publish()
            self.network.ask()

    def _sighted(self, sighting: Sighting) -> None:
        for address in sighting.addresses:
            if address in self.seen:
                self._sighted_s[address] = time.monotonic()
            if address in self._watched or len(self._watched) >= limits.MAX_DIALS:
                continue
            if len(self._handier) >= 2 * limits.MAX_DIALS:
                self.seen = {other: answer for other, answer in self.seen.items() if other in self._watched}
                self._handier = {other: self._handier[other] for other in self._watched}
            handier = [a for a in sighting.addresses if awkwardness(a.host) < awkwardness(address.host)]
            if not handier:
                self.seen.setdefault(address, None)
            self._watched.add(address)
            self._handier[address] = handier
            self._tasks.start(self._watch(address, handier))

    async def _watch(self, address: Address, handier: Sequence[Address]) -> None:
        """Ask until it stops answering, or a handier address of its peer does. A sighting starts it again."""
        try:
            await asyncio.sleep(limits.FALL_BACK_S * len({awkwardness(other.host) for other in handier}))
            while not self._answers(handier):
                self.seen.setdefault(address, None)
                call = await dialling.call(address, self._settings, self.network.own, calls=self._calls)
                self.seen[address] = await _found(address, *call)
                self._publish()
                await asyncio.sleep(_PAUSE_S)
            self.seen.pop(address, None)
            self._publish()
        except NetError as error:
            log.debug("no answer from %s: %r", address, error.__cause__ or error)
            self.seen[address] = error
            self._publish()
        finally:
            self._watched.discard(address)

    def _answers(self, addresses: Sequence[Address]) -> bool:
        return any(isinstance(self.seen.get(address), Found) for address in addresses)

    def _publish(self) -> None:
        tables: dict[bytes, Found] = {}
        for address in sorted(self.seen, key=self._distance):
            if isinstance(found := self.seen[address], Found):
                first = tables.get(found.table_id)
                tables[found.table_id] = (
                    dataclasses.replace(first, addresses=(*first.addresses, address)) if first else found
                )
        listed = tuple(
            sorted(tables.values(), key=lambda table: (table.advert.name.casefold(), table.table_id))
        )
        now = listed, self.network.warning, self._shut()
        if now != (self.tables, self.warning, self.shut):
            self.tables, self.warning, self.shut = now
            self._changed()

    def _shut(self) -> Reason | None:
        lately_s = time.monotonic() - 2 * limits.BEACON_EVERY_S
        self._sighted_s = {address: at_s for address, at_s in self._sighted_s.items() if at_s > lately_s}
        silent = [address for address in self._sighted_s if isinstance(self.seen.get(address), Unreachable)]
        return advice.shut(min(silent, key=self._distance)) if silent else None

    def _distance(self, address: Address) -> tuple[int, int]:
        own = self.network.own
        ranks = (rank for rank, adapter in enumerate(own) if is_within(address.host, [adapter]))
        return awkwardness(address.host), next(ranks, len(own))


async def find_tables(
    settings: LinkSettings,
    wait_s: float = 2.0,
    wanted: Callable[[Found], bool] | None = None,
    warn: Callable[[Reason], None] = lambda reason: None,
) -> tuple[Found, ...]:
    """The tables that answer within `wait_s`. With `wanted`, returns soon after one such table is seen.

    `warn` is told if there is a known reason why tables are missing.
    """
    browser = Browser(settings, lambda: None)
    try:
        await browser.start()
        await wait_until(lambda: wanted is not None and any(map(wanted, browser.tables)), wait_s)
        # On poor Wi-Fi a table may have been seen in time but not have answered yet.
        await wait_until(lambda: bool(browser.tables) or None not in browser.seen.values(), limits.CONNECT_S)
        if wanted is not None and browser.tables:
            await asyncio.sleep(_SETTLE_S)
        if trouble := browser.trouble:
            warn(trouble)
        return browser.tables
    finally:
        await browser.close()


async def wait_until(condition: Callable[[], bool], limit_s: float) -> None:
    deadline_s = time.monotonic() + limit_s
    while not condition() and time.monotonic() < deadline_s:
        await asyncio.sleep(_POLL_S)


async def ask(addresses: Sequence[Address], settings: LinkSettings) -> Found:
    """What table is at these addresses, without joining it. Raises `NetError`."""
    own = require_adapters(settings.interface)
    with contextlib.closing(CallsIn(settings)) as calls:
        return await dialling.first_to_answer(addresses, settings, own, b"", calls, _found)


async def _found(address: Address, connection: Connection, greeted: Greeted) -> Found:
    connection.abort("only asking")
    table_id, greeting = greeted.theirs.table_id, greeted.greeting
    locked = greeting is not None and greeting.advert is None
    advert = greeting.advert.tidied() if greeting and greeting.advert else Advert()
    name = advert.name or f"{'Locked table' if locked else 'Table'} {table_id[:2].hex().upper()}"
    advert = Advert(name, advert.game, advert.people, advert.playing)
    mismatch = why_of(greeted.mismatch) if greeted.mismatch else None
    return Found(table_id, advert, locked, (address,), mismatch, connection.caller is not None)
