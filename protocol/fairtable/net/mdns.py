"""mDNS: says which table this peer is at, and reports where others say that they are.

A service names only the table's id, so no player's text goes near DNS.
"""

import asyncio
import contextlib
import errno
import logging
import secrets
from collections.abc import Callable, Sequence
from ipaddress import ip_address

from zeroconf import (  # type: ignore[attr-defined]  # The DNS classes are public but not in __all__.
    DNSAddress,
    DNSRecord,
    DNSService,
    DNSText,
    ServiceInfo,
)
from zeroconf import Error as ZeroconfError
from zeroconf.asyncio import AsyncZeroconf

from fairtable.net import advice, limits
from fairtable.net.adapters import Adapter, is_here, is_offline, is_plausible, reachable
from fairtable.net.addresses import Address
from fairtable.net.multicast import PTR, TXT, Asker, Datagram, GroupMember
from fairtable.net.table import Sighting
from fairtable.reasons import Reason, because

log = logging.getLogger(__name__)

SERVICE = "_lanrace._tcp.local."
BEACON = f"_beacon.{SERVICE}"
WORD = b"_lanrace"
"""Every packet that matters holds this."""
ANY_SERVICE = "_services._dns-sd._udp.local."
_MAX_RESPONDERS = 256


class Mdns:
    """Bound to the adapters it was made with: when they change, close it and make another."""

    def __init__(
        self,
        own: Sequence[Adapter],
        sighted: Callable[[Sighting], None],
        questioned: Callable[[Datagram], None],
        *,
        confined: bool,
    ) -> None:
        self.listen_error: OSError | None = None
        self._own = own
        self._sighted = sighted
        self._questioned = questioned
        self._confined = confined
        self._families = _by_family(reachable(own))
        self._askers: list[Asker] = []
        self._members: list[GroupMember] = []
        self._advertisers: list[AsyncZeroconf] = []
        self._responders: set[str] = set()
        self._records: list[DNSRecord] = []
        self._asked = False

    @property
    def send_error(self) -> OSError | None:
        """Why the last question could be sent on no adapter."""
        faults = [asker.fault for asker in self._askers]
        if not self._asked:
            return None
        if not faults:
            return OSError(errno.ENETDOWN, "no adapter can multicast")
        return faults[0] if all(faults) else None

    @property
    def responders(self) -> int:
        """How many other devices have answered a question. One may answer in both families."""
        others = [":" in host for host in self._responders if not is_here(host, self._own)]
        return max(others.count(True), others.count(False))

    @property
    def warning(self) -> Reason | None:
        if error := self.send_error:
            if error.errno == errno.EHOSTUNREACH and advice.system() == "macos":
                return because("macos blocks multicast")
            return because("multicast blocked", detail=str(error.strerror))
        if error := self.listen_error:
            return because("mdns port taken", detail=str(error.strerror))
        return None

    async def start(self) -> None:
        """Ask who is there, and listen. Never fails: what could not be done shows in `warning`."""
        for family in self._families:
            for adapter in family:
                try:
                    self._askers.append(await Asker(self._answered).open(adapter))
                except OSError as error:
                    log.info("cannot multicast from %s: %s", adapter.host, error)
        self.ask()
        for family in self._families:
            try:
                self._members.append(await GroupMember(self._heard).open(family, WORD))
            except OSError as error:
                self._cannot_listen(family, error)

    async def advertise(self, table_id: bytes, port: int) -> None:
        name = secrets.token_hex(8)
        for family in self._families:
            service = ServiceInfo(
                SERVICE,
                f"{name}.{SERVICE}",
                port,
                properties={"table": table_id.hex()},
                server=f"lanrace-{name}.local.",
                parsed_addresses=[adapter.host for adapter in reachable(self._own)[: limits.MAX_ADDRESSES]],
            )
            self._records = [service.dns_service(), service.dns_text(), *service.dns_addresses()]
            try:
                # One for each family, as macOS lets no socket join the groups of both.
                advertiser = AsyncZeroconf(interfaces=[adapter.host for adapter in family])
                self._advertisers.append(advertiser)
                # A random name cannot clash, so the second of probing for one is skipped.
                await advertiser.async_register_service(service, cooperating_responders=True)
            except OSError as error:
                self._cannot_listen(family, error)
            except (ZeroconfError, RuntimeError) as error:
                self._cannot_listen(family, OSError(errno.EIO, f"mDNS did not start: {error!r}"))

    def ask(self, service: str = SERVICE) -> None:
        self._asked = True
        for asker in self._askers:
            asker.ask(service, PTR)

    def beacon(self) -> None:
        """Say what is advertised, unasked, as a firewall may be dropping every question.

        Windows' firewall then lets in what is sent straight back for three seconds, such as a call request.
        """
        for asker in self._askers:
            asker.ask(BEACON, TXT, telling=self._records)

    async def close(self) -> None:
        for endpoint in (*self._askers, *self._members):
            endpoint.close()
        await asyncio.gather(*map(_withdraw, self._advertisers))

    def _cannot_listen(self, family: Sequence[Adapter], error: OSError) -> None:
        log.warning("cannot use mDNS at %s: %s", family[0].host, error)
        if family is self._families[0]:
            self.listen_error = error

    def _answered(self, datagram: Datagram) -> None:
        if datagram.dns.is_response() and len(self._responders) < _MAX_RESPONDERS:
            self._responders.add(datagram.host)
        self._heard(datagram)

    def _heard(self, datagram: Datagram) -> None:
        if not (datagram.dns.is_response() or is_beacon(datagram)):
            self._questioned(datagram)
            return
        own = self._own
        for table, addresses in services(datagram.dns.answers()):
            plausible = tuple(
                a
                for a in addresses
                if is_plausible(a, own, confined=self._confined, from_here=is_offline(own))
            )
            self._sighted(Sighting(table, plausible, datagram.host))


def is_beacon(datagram: Datagram) -> bool:
    return datagram.from_asker and [question.key for question in datagram.dns.questions] == [BEACON]


def services(records: Sequence[DNSRecord]) -> list[tuple[str, list[Address]]]:
    """Those of ours in one packet's records: each one's table id in hex, and its addresses."""
    live = [record for record in records if record.ttl > 0]
    found = []
    for service in live:
        if isinstance(service, DNSService) and service.key.endswith(SERVICE):
            texts = [r.text for r in live if isinstance(r, DNSText) and r.key == service.key]
            table = ServiceInfo(SERVICE, f"_.{SERVICE}", properties=b"".join(texts)).properties.get(b"table")
            hosts = [r.address for r in live if isinstance(r, DNSAddress) and r.key == service.server_key]
            addresses = [Address(str(ip_address(h)), service.port) for h in hosts if len(h) in (4, 16)]
            found.append(((table or b"").decode("ascii", "replace"), addresses[: limits.MAX_ADDRESSES]))
    return found


def _by_family(own: Sequence[Adapter]) -> list[list[Adapter]]:
    """The likelier family first. IPv6 multicasts once on each adapter, from its link-local address if any."""
    v6 = {a.index: a for a in sorted(own, key=lambda a: a.link_local) if a.interface.version == 6}
    families = [[a for a in own if a.interface.version == 4], list(v6.values())]
    return sorted(filter(None, families), key=lambda family: family[0].family != own[0].family)


async def _withdraw(advertiser: AsyncZeroconf) -> None:
    with contextlib.suppress(ZeroconfError, OSError):
        await advertiser.async_close()
