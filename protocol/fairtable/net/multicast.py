"""The datagram sockets of mDNS, in IPv4 and IPv6 alike. Unlike zeroconf's, they say who sent a packet."""

import asyncio
import contextlib
import errno
import logging
import secrets
import socket
import struct
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Self, cast

from zeroconf import (  # type: ignore[attr-defined]  # The DNS classes are public but not in __all__.
    DNSIncoming,
    DNSOutgoing,
    DNSQuestion,
    DNSRecord,
)

from fairtable.net.adapters import Adapter

log = logging.getLogger(__name__)

PORT = 5353
PTR, TXT, IN = 12, 16, 1
_GROUPS = {socket.AF_INET: "224.0.0.251", socket.AF_INET6: "ff02::fb"}


@dataclass(frozen=True)
class Datagram:
    dns: DNSIncoming
    source: tuple[Any, ...]
    """The sender's socket address, as the packet's header has it."""
    reply: Callable[[bytes], None]

    @property
    def host(self) -> str:
        return str(self.source[0]).partition("%")[0]

    @property
    def from_asker(self) -> bool:
        """Whether its source port is one process's own, and not shared like that of mDNS."""
        return bool(self.source[1] >= 1024 and self.source[1] != PORT)


class _Endpoint(asyncio.DatagramProtocol):
    def __init__(self, heard: Callable[[Datagram], None]) -> None:
        self.fault: OSError | None = None
        self._heard = heard

    async def _take(self, sock: socket.socket) -> Self:
        await asyncio.get_running_loop().create_datagram_endpoint(lambda: self, sock=sock)
        return self

    def close(self) -> None:
        self._transport.close()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.DatagramTransport, transport)

    def datagram_received(self, data: bytes, addr: tuple[Any, ...]) -> None:
        if (dns := DNSIncoming(data)).valid:
            self._heard(Datagram(dns, addr, lambda packet: self._transport.sendto(packet, addr)))

    def error_received(self, exc: Exception) -> None:
        log.debug("an mDNS packet was not sent: %s", exc)
        self.fault = exc if isinstance(exc, OSError) else OSError(errno.EIO, str(exc))


class Asker(_Endpoint):
    """Asks from one address, and hears the direct answers.

    Its port is its own, which makes its questions *legacy unicast* ones (RFC 6762, section 6.7). Those are
    answered at once and to this very process, even when copies share a machine or port 5353 is taken.
    """

    async def open(self, adapter: Adapter) -> Self:
        self._group = adapter.socket_address(_GROUPS[adapter.family], PORT)
        with contextlib.ExitStack() as on_failure:
            sock = on_failure.enter_context(socket.socket(adapter.family, socket.SOCK_DGRAM))
            sock.bind(adapter.socket_address(adapter.host, 0))
            if adapter.family == socket.AF_INET:
                sock.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, adapter.interface.ip.packed)
            else:
                sock.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_MULTICAST_IF, adapter.index)
            on_failure.pop_all()
        return await self._take(sock)

    def ask(
        self, name: str, kind: int, *, to: tuple[Any, ...] | None = None, telling: Sequence[DNSRecord] = ()
    ) -> None:
        """Ask everyone, or else one socket address."""
        question = DNSOutgoing(0, multicast=False, id_=secrets.randbits(16))
        question.add_question(DNSQuestion(name, kind, IN))
        for record in telling:
            question.add_additional_answer(record)
        self.fault = None
        self._transport.sendto(question.packets()[0], to or self._group)


class GroupMember(_Endpoint):
    """Hears what is multicast on adapters of one family, if it holds a certain word."""

    async def open(self, own: Sequence[Adapter], word: bytes) -> Self:
        self._word = word
        family = own[0].family
        with contextlib.ExitStack() as on_failure:
            sock = on_failure.enter_context(socket.socket(family, socket.SOCK_DGRAM))
            sock.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            if sys.platform != "win32":
                with contextlib.suppress(OSError):
                    sock.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
            if family == socket.AF_INET6:
                sock.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 1)
            sock.bind(("", PORT))
            on_failure.pop_all()
        for adapter in own:
            try:
                _join(sock, adapter)
            except OSError as error:
                log.debug("not joining the mDNS group at %s: %s", adapter.host, error)
        return await self._take(sock)

    def datagram_received(self, data: bytes, addr: tuple[Any, ...]) -> None:
        if self._word in data:
            super().datagram_received(data, addr)


def _join(sock: socket.socket, adapter: Adapter) -> None:
    group = socket.inet_pton(adapter.family, _GROUPS[adapter.family])
    if adapter.family == socket.AF_INET:
        sock.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, group + adapter.interface.ip.packed)
    else:
        sock.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_JOIN_GROUP, group + struct.pack("@I", adapter.index))
