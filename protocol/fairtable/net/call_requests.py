"""Asking a peer to call back, over mDNS, which firewalls often let through when they drop connections.

    asker                                       peer at HOST:PORT
    question, with any cookie       ->
                                    <-          the right cookie, sent to the question's source
    question, with that cookie      ->
                                    <-          a TCP connection to the question's source

A request names no host to be called. The cookie shows that the asker hears what is sent to its source, so a
forged source gets one small datagram and no call. The questions are multicast, and also sent straight to
where the peer's beacon came from, if it has one.
"""

import hmac
import logging
import re
import secrets
import time
from collections.abc import Sequence
from dataclasses import dataclass
from ipaddress import ip_address
from typing import Any

from zeroconf import DNSOutgoing, DNSText  # type: ignore[attr-defined]  # Public, but not in __all__.

from fairtable.allowance import Allowance
from fairtable.encoding import pack
from fairtable.net import limits
from fairtable.net.adapters import Adapter, is_here, is_plausible, is_within, leading_to
from fairtable.net.addresses import Address
from fairtable.net.mdns import WORD, is_beacon, services
from fairtable.net.multicast import IN, TXT, Asker, Datagram, GroupMember

log = logging.getLogger(__name__)

_COOKIE_BYTES = 12
_RESPONSE = 0x8400
_NAME = re.compile(
    r"([0-9a-f]{24})\.([0-9]{1,5})\.([0-9a-f]{8}|[0-9a-f]{32})\.([0-9]{1,5})\._call\._lanrace\._tcp\.local\."
)


@dataclass(frozen=True)
class CallRequest:
    peer: Address
    """Who is asked."""
    port: int
    """Where the asker listens."""
    cookie: bytes = bytes(_COOKIE_BYTES)

    @property
    def name(self) -> str:
        host = ip_address(self.peer.host).packed.hex()
        return f"{self.cookie.hex()}.{self.port}.{host}.{self.peer.port}._call._lanrace._tcp.local."

    @classmethod
    def read(cls, name: str) -> "CallRequest | None":
        if not (parts := _NAME.fullmatch(name)):
            return None
        peer = Address(str(ip_address(bytes.fromhex(parts[3]))), int(parts[4]))
        return cls(peer, int(parts[2]), bytes.fromhex(parts[1]))


class Requester:
    """The asker's side, for one peer."""

    def __init__(self, peer: Address, port: int, own: Sequence[Adapter]) -> None:
        self._request = CallRequest(peer, port)
        self._ways = leading_to(peer.host, own)
        self._askers: list[Asker] = []
        self._member: GroupMember | None = None
        self._beacon_source: tuple[Any, ...] | None = None

    async def open(self) -> None:
        for adapter in self._ways:
            try:
                self._askers.append(await self._asker().open(adapter))
            except OSError as error:
                log.info("cannot ask for a call from %s: %s", adapter.host, error)
        try:
            self._member = await GroupMember(self._overheard).open(self._ways, WORD)
        except OSError as error:
            log.info("cannot listen for beacons: %s", error)

    def ask(self) -> None:
        for asker in self._askers:
            asker.ask(self._request.name, TXT)
            if self._beacon_source:
                asker.ask(self._request.name, TXT, to=self._beacon_source)

    def close(self) -> None:
        for endpoint in filter(None, (*self._askers, self._member)):
            endpoint.close()

    def _overheard(self, datagram: Datagram) -> None:
        on_the_link = is_within(datagram.host, self._ways) or datagram.host.startswith("fe80:")
        if not (is_beacon(datagram) and on_the_link):
            return
        if any(self._request.peer in addresses for _, addresses in services(datagram.dns.answers())):
            first, self._beacon_source = self._beacon_source is None, datagram.source
            if first:
                self.ask()

    def _asker(self) -> Asker:
        def answered(datagram: Datagram) -> None:
            request = self._request
            for record in datagram.dns.answers()[:1]:
                if isinstance(record, DNSText) and record.key == request.name:
                    cookie = record.text[1:]
                    if len(cookie) == _COOKIE_BYTES:
                        to = datagram.source if datagram.from_asker else None
                        asker.ask(CallRequest(request.peer, request.port, cookie).name, TXT, to=to)

        asker = Asker(answered)
        return asker


class RequestChecker:
    """The side that is asked."""

    def __init__(self) -> None:
        self._secret = secrets.token_bytes(32)
        self._cookies = Allowance(limits.COOKIE_BURST, 1000 / limits.COOKIES_PER_S)
        self._calls = limits.HostAllowances(limits.CALL_BURST_PER_HOST, 1000 / limits.CALLS_PER_HOST_PER_S)

    def check(self, datagram: Datagram, own: Sequence[Adapter], port: int) -> tuple[Address, Adapter] | None:
        """Whom to call and from which address, if this is a request to this peer from a proven source."""
        questions = datagram.dns.questions
        request = CallRequest.read(questions[0].key) if len(questions) == 1 else None
        if request is None or request.peer.port != port:
            return None
        source = next((adapter for adapter in own if adapter.host == request.peer.host), None)
        asker = Address(datagram.host, request.port)
        if source is None or is_here(asker.host, own):
            return None
        if not is_plausible(asker, [source], confined=True, from_here=False):
            return None
        epoch = int(time.monotonic() // limits.COOKIE_S)
        cookie = hmac.digest(self._secret, pack((asker, epoch)), "sha256")[:_COOKIE_BYTES]
        if hmac.compare_digest(request.cookie, cookie):
            return (asker, source) if self._calls[asker.host].take(limits.now_ms()) else None
        if self._cookies.take(limits.now_ms()):
            answer = DNSOutgoing(_RESPONSE, multicast=False, id_=datagram.dns.id)
            answer.add_question(questions[0])
            answer.add_answer_at_time(DNSText(request.name, TXT, IN, 1, bytes([len(cookie)]) + cookie), 0)
            datagram.reply(answer.packets()[0])
        return None
