"""Keeps up with this machine's adapters, its sleeps, and mDNS on whatever network it is on now."""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from fairtable.net.adapters import Adapter, adapters, is_offline, require_adapters
from fairtable.net.table import LinkSettings, Sighting
from fairtable.reasons import Reason

if TYPE_CHECKING:
    from fairtable.net.mdns import Mdns
    from fairtable.net.multicast import Datagram

log = logging.getLogger(__name__)

SLEPT_S = 10.0
ADAPTERS_EVERY_S = 2.0


class NetworkWatch:
    def __init__(
        self,
        settings: LinkSettings,
        sighted: Callable[[Sighting], None],
        questioned: "Callable[[Datagram], None]" = lambda _: None,
    ) -> None:
        self.own: tuple[Adapter, ...] = ()
        self.mdns: Mdns | None = None
        self._settings = settings
        self._sighted = sighted
        self._questioned = questioned
        self._seen_s = self._listed_s = 0.0

    @property
    def warning(self) -> Reason | None:
        return self.mdns.warning if self.mdns else None

    def look(self) -> None:
        """The first look, at which a missing interface is an error."""
        self.own = require_adapters(self._settings.interface)
        log.info("adapters: %s", _names(self.own))

    def slept(self) -> bool:
        """Whether long has passed since the last call. Only the wall clock runs on in sleep everywhere."""
        last_s, self._seen_s = self._seen_s, time.time()
        return last_s > 0 and self._seen_s - last_s > SLEPT_S

    async def moved(self) -> bool:
        """Whether the adapters have changed. Listing them can be slow: seldom, and off the loop."""
        if time.monotonic() - self._listed_s < ADAPTERS_EVERY_S:
            return False
        self._listed_s = time.monotonic()
        try:
            own = await asyncio.to_thread(adapters, self._settings.interface)
        except OSError as error:
            log.warning("cannot list the adapters: %s", error)
            return False
        if own == self.own:
            return False
        self.own = own
        log.info("adapters changed: %s", _names(own))
        return True

    async def renew_mdns(self, table_id: bytes = b"", port: int = 0) -> None:
        """Start afresh on today's adapters, advertising a table if given one, and ask who is there."""
        await self.close()
        if not self._settings.discovery or not self.own:
            return
        from fairtable.net.mdns import Mdns  # zeroconf is slow to import.

        mdns = self.mdns = Mdns(self.own, self._sighted, self._questioned, confined=self._settings.confined)
        await mdns.start()
        if table_id:
            await mdns.advertise(table_id, port)

    def ask(self) -> None:
        if self.mdns is not None:
            self.mdns.ask()

    def beacon(self) -> None:
        if self.mdns is not None and not is_offline(self.own):
            self.mdns.beacon()

    async def close(self) -> None:
        mdns, self.mdns = self.mdns, None
        if mdns is not None:
            await asyncio.shield(mdns.close())


def _names(own: tuple[Adapter, ...]) -> str:
    return ", ".join(f"{adapter.name} {adapter.interface}" for adapter in own) or "none"
