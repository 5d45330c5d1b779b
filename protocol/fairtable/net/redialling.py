"""Dialling every peer of the table that this one has no link to, for as long as it takes."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Awaitable, Callable

from fairtable.net import limits
from fairtable.net.adapters import is_here
from fairtable.net.addresses import Address, awkwardness
from fairtable.net.book import REBUFFED_WAIT_S, Book, BookEntry
from fairtable.net.errors import Duplicate, NetError, OtherVersion, SharedKey, TurnedAway
from fairtable.net.links import Links, short
from fairtable.net.listening import ListeningPort
from fairtable.net.network_watch import NetworkWatch
from fairtable.net.table import Listener, Sighting
from fairtable.net.tasks import Tasks

log = logging.getLogger(__name__)


class Redialler:
    def __init__(
        self,
        book: Book,
        links: Links,
        listener: Listener,
        network: NetworkWatch,
        listening: ListeningPort,
        link_to: Callable[[Address], Awaitable[object]],
    ) -> None:
        self.soon = asyncio.Event()
        self.dialling: set[Address] = set()
        self.tasks = Tasks()
        self._book = book
        self._links = links
        self._listener = listener
        self._network = network
        self._listening = listening
        self._link_to = link_to
        self._shared_key: SharedKey | None = None

    def missing(self) -> dict[bytes, BookEntry]:
        return {key: entry for key, entry in self._book.entries.items() if not self._links.get(key)}

    async def run(self) -> None:
        while True:
            self.soon.clear()
            missing = self.missing()
            for key, entry in missing.items():
                if entry.due_s <= time.monotonic():
                    self._dial_entry(key, entry)
            wait_s = min(entry.due_s for entry in missing.values()) - time.monotonic() if missing else None
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(wait_s):
                    await self.soon.wait()

    async def first_round(self) -> None:
        """Wait briefly for a link, or for every dial to fail. Raises `SharedKey` if one met with that."""
        for key, entry in self.missing().items():
            self._dial_entry(key, entry)
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(limits.FIRST_ROUND_S):
                while self.dialling and not (self._links.standing() or self._shared_key):
                    await asyncio.sleep(limits.LOOK_AGAIN_S)
        if self._shared_key:
            raise self._shared_key

    def dial(self, address: Address, key: bytes | None, after_s: float = 0) -> None:
        own = self._network.own
        is_self = address.port == self._listening.port and any(address.host == a.host for a in own)
        # However many false hints are being tried, there is room for the place where a peer was last met.
        entry = self._book.entries.get(key or b"")
        has_room = len(self.dialling) < limits.MAX_DIALS or (
            entry and entry.met and address == entry.addresses[0]
        )
        if has_room and not is_self and address not in self.dialling:
            self.dialling.add(address)
            self.tasks.start(self._try(address, key, after_s))

    def sighted(self, sighting: Sighting) -> None:
        """Anyone can announce this table, so only the announcer itself is dialled, and only in need."""
        missing = self.missing()
        known = [entry for key, entry in self._book.entries.items() if key not in missing or entry.complaint]
        from_here = is_here(sighting.sender, self._network.own)
        for address in sighting.addresses if missing else ():
            is_sender = address.host == sighting.sender or (
                from_here and is_here(address.host, self._network.own)
            )
            if is_sender and not any(address in entry.addresses for entry in known):
                self.dial(address, None)

    def lost(self, key: bytes) -> None:
        if (entry := self._book.entries.get(key)) and not entry.complaint:
            self._book.hurry(key)
        self.soon.set()

    def rebuffed(self, key: bytes, error: NetError) -> None:
        if entry := self._book.entries.get(key):
            entry.due_s = time.monotonic() + REBUFFED_WAIT_S
            if entry.complaint != str(error):
                entry.complaint = str(error)
                log.info("rebuffed by %s: %r", short(key), error)
                self._listener.rebuffed(key, error)

    def _dial_entry(self, key: bytes, entry: BookEntry) -> None:
        entry.back_off()
        for address in entry.addresses if self._listener.admit(key) is None else ():
            behind = awkwardness(address.host) - awkwardness(entry.addresses[0].host)
            self.dial(address, key, max(behind, 0) * limits.FALL_BACK_S)

    async def _try(self, address: Address, key: bytes | None, after_s: float) -> None:
        try:
            if after_s:
                await asyncio.sleep(after_s)
                if self._links.get(key or b""):
                    return
            await self._link_to(address)
        except Duplicate:
            pass
        except NetError as error:
            log.debug("no link to %s: %r", address, error.__cause__ or error)
            is_refusal = isinstance(error, TurnedAway | OtherVersion | SharedKey)
            if key is not None and is_refusal and not self._links.get(key):
                self._shared_key = error if isinstance(error, SharedKey) else self._shared_key
                self.rebuffed(key, error)
        finally:
            self.dialling.discard(address)
