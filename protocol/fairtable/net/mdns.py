"""mDNS: says which table this peer is at, and reports where others say that they are.

A service names only the table's id, so no player's text goes near DNS. Questions go out from a port of their
own, which makes them *legacy unicast* ones (RFC 6762, section 6.7). Those are answered at once and to this
very process, even when copies share a machine or port 5353 is taken, and a failure to send is seen.
"""

import asyncio
import contextlib
import errno
import logging
import secrets
import socket
from collections.abc import Callable, Sequence
from typing import cast

from zeroconf import (  # type: ignore[attr-defined]  # The DNS classes are public but not in __all__.
    DNSAddress,
    DNSIncoming,
    DNSOutgoing,
    DNSQuestion,
    DNSRecord,
    DNSService,
    DNSText,
    RecordUpdate,
    RecordUpdateListener,
    ServiceInfo,
    Zeroconf,
)
from zeroconf import Error as ZeroconfError
from zeroconf.asyncio import AsyncZeroconf

from fairtable.net import advice, limits
from fairtable.net.addresses import Adapter, Address, is_here, is_plausible, reachable_hosts

log = logging.getLogger(__name__)

SERVICE = "_lanrace._tcp.local."
ANY_SERVICE = "_services._dns-sd._udp.local."
GROUP = ("224.0.0.251", 5353)
_QUERY, _PTR, _IN = 0, 12, 1
_MAX_RESPONDERS = 256
_BY_ADDRESS = "Joining by address still works."

Sighted = Callable[[Address, str], None]
"""Takes an address, and the id in hex of the table said to be there."""


class Mdns(RecordUpdateListener):
    """Bound to the adapters it was made with: when they change, close it and make another."""

    def __init__(self, own: Sequence[Adapter], sighted: Sighted, *, confined: bool) -> None:
        super().__init__()
        self._own = own
        self._hosts = reachable_hosts(own)
        self._sighted = sighted
        self._confined = confined
        self._zeroconf: AsyncZeroconf | None = None
        self._askers: list[_Asker] = []
        self._asked = False
        self.listen_error: OSError | None = None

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
    def responders(self) -> set[str]:
        """The other devices that have answered a question."""
        return {host for asker in self._askers for host in asker.responders if not is_here(host, self._own)}

    @property
    def warning(self) -> str | None:
        if error := self.send_error:
            if error.errno == errno.EHOSTUNREACH and advice.system() == "macos":
                return f"macOS is keeping this program off the local network.\n{advice.LOCAL_NETWORK_CURE}"
            return f"Multicast is blocked here ({error.strerror}), so tables are not listed.\n{_BY_ADDRESS}"
        if error := self.listen_error:
            return (
                f"Port 5353 cannot be used ({error.strerror}), so a table here is not listed.\n{_BY_ADDRESS}"
            )
        return None

    async def start(self) -> None:
        """Never fails: what could not be done shows in `warning`."""
        for host in self._hosts:
            try:
                self._askers.append(await _Asker.on(host, self._read))
            except OSError as error:
                log.info("cannot multicast from %s: %s", host, error)
        try:
            self._zeroconf = AsyncZeroconf(interfaces=list(self._hosts))
        except (OSError, RuntimeError) as error:
            log.warning("cannot listen for mDNS: %s", error)
            self.listen_error = error if isinstance(error, OSError) else OSError(errno.ENETDOWN, str(error))
        else:
            self._zeroconf.zeroconf.async_add_listener(self, None)

    async def advertise(self, table_id: bytes, port: int) -> None:
        if self._zeroconf is None:
            return
        name = secrets.token_hex(8)
        service = ServiceInfo(
            SERVICE,
            f"{name}.{SERVICE}",
            port,
            properties={"table": table_id.hex()},
            server=f"lanrace-{name}.local.",
            parsed_addresses=list(self._hosts[: limits.MAX_ADDRESSES]),
        )
        try:
            # A random name cannot clash, so the second of probing for one is skipped.
            await self._zeroconf.async_register_service(service, cooperating_responders=True)
        except (ZeroconfError, OSError) as error:
            log.warning("cannot advertise: %r", error)
            self.listen_error = OSError(errno.EIO, "mDNS did not start")

    def ask(self, service: str = SERVICE) -> None:
        question = DNSOutgoing(_QUERY, multicast=False, id_=secrets.randbits(16))
        question.add_question(DNSQuestion(service, _PTR, _IN))
        self._asked = True
        for asker in self._askers:
            asker.send(question.packets()[0])

    async def close(self) -> None:
        self._sighted = lambda address, table: None
        for asker in self._askers:
            asker.transport.close()
        if self._zeroconf is not None:
            with contextlib.suppress(ZeroconfError, OSError):
                await self._zeroconf.async_close()

    def async_update_records(self, zc: Zeroconf, now: float, records: list[RecordUpdate]) -> None:
        self._read([update.new for update in records])

    def _read(self, records: Sequence[DNSRecord]) -> None:
        alone = all(host.startswith("127.") for host in self._hosts)
        for address, table in sightings(records):
            if is_plausible(address, self._own, confined=self._confined, from_here=alone):
                self._sighted(address, table)


def sightings(records: Sequence[DNSRecord]) -> list[tuple[Address, str]]:
    """The services of ours in one packet's records."""
    live = [record for record in records if record.ttl > 0]
    found = []
    for service in live:
        if isinstance(service, DNSService) and service.key.endswith(SERVICE):
            texts = [r.text for r in live if isinstance(r, DNSText) and r.key == service.key]
            table = ServiceInfo(SERVICE, f"_.{SERVICE}", properties=b"".join(texts)).properties.get(b"table")
            hosts = [r.address for r in live if isinstance(r, DNSAddress) and r.key == service.server_key]
            found += [
                (Address(socket.inet_ntoa(host), service.port), (table or b"").decode("ascii", "replace"))
                for host in hosts[: limits.MAX_ADDRESSES]
                if len(host) == 4
            ]
    return found


class _Asker(asyncio.DatagramProtocol):
    """Asks on one adapter, and hears the direct answers."""

    def __init__(self, read: Callable[[Sequence[DNSRecord]], None]) -> None:
        self._read = read
        self.fault: OSError | None = None
        self.responders: set[str] = set()

    @classmethod
    async def on(cls, host: str, read: Callable[[Sequence[DNSRecord]], None]) -> "_Asker":
        sock = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        try:
            sock.bind((host, 0))
            sock.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, socket.inet_aton(host))
        except OSError:
            sock.close()
            raise
        return (await asyncio.get_running_loop().create_datagram_endpoint(lambda: cls(read), sock=sock))[1]

    def send(self, packet: bytes) -> None:
        self.fault = None
        self.transport.sendto(packet, GROUP)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.DatagramTransport, transport)

    def datagram_received(self, data: bytes, addr: tuple[str, int]) -> None:
        answer = DNSIncoming(data)
        if answer.valid and answer.is_response():
            if len(self.responders) < _MAX_RESPONDERS:
                self.responders.add(addr[0])
            self._read(answer.answers())

    def error_received(self, exc: Exception) -> None:
        log.debug("an mDNS question was not sent: %s", exc)
        self.fault = exc if isinstance(exc, OSError) else OSError(errno.EIO, str(exc))
