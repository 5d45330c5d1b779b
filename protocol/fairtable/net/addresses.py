"""Addresses: as people type them, as this machine has them, and which of them may be dialled."""

import ipaddress
import re
import socket
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Interface
from typing import NamedTuple

import ifaddr

from fairtable.net.errors import BadAddress
from fairtable.text import plain

DEFAULT_PORT = 27460
PORTS_TRIED = 20

_VIRTUAL = re.compile(
    r"^(docker|br-|veth(?!ernet)|virbr|vmnet|vboxnet|lx[cd]br|podman|cni|flannel|bridge\d|u?tun|tap|wg|zt|ppp|ipsec)"
    r"|virtual|vethernet|vmware|hyper-v|vpn|wireguard|tailscale|zerotier|wintun|tunnel|hamachi|bluetooth",
    re.IGNORECASE,
)
_HOST_NAME = re.compile(r"[a-z0-9_]([a-z0-9_-]{0,62})(\.[a-z0-9_][a-z0-9_-]{0,62})*\.?", re.IGNORECASE)


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"


def parse_address(text: str) -> Address:
    """Read `HOST` or `HOST:PORT`, where HOST is an IPv4 address or a machine's name."""
    typed = "".join(unicodedata.normalize("NFKC", text).split())
    host, colon, port = typed.partition(":")
    bad = BadAddress(
        f'"{plain(text, 60)}" is not an address.\n'
        f"Type the one on the opener's screen, such as 192.168.1.20 or 192.168.1.20:{DEFAULT_PORT + 1}."
    )
    if colon and not (re.fullmatch(r"[0-9]{1,5}", port) and 0 < int(port) < 65536):
        raise bad
    if re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,3}){3}", host):
        host = ".".join(str(int(part)) for part in host.split("."))  # A resolver would read 010 as octal.
        if _ipv4(host) is None:
            raise bad
    elif len(host) > 253 or not _HOST_NAME.fullmatch(host) or re.fullmatch(r"[0-9.]+", host):
        raise bad
    return Address(host, int(port) if colon else DEFAULT_PORT)


@dataclass(frozen=True)
class Adapter:
    """One IPv4 address of this machine."""

    name: str
    interface: IPv4Interface

    @property
    def host(self) -> str:
        return str(self.interface.ip)

    @property
    def loopback(self) -> bool:
        return self.interface.is_loopback

    @property
    def virtual(self) -> bool:
        """A VPN, container or virtual machine adapter, going by its name."""
        return bool(_VIRTUAL.search(self.name))


def adapters(interface: str | None = None) -> tuple[Adapter, ...]:
    """This machine's addresses, likeliest to be the home network first and loopback last.

    With `interface`, an address or an adapter's name, just that one, or none if it is not there.
    """
    found = rank(
        [
            Adapter(adapter.nice_name, IPv4Interface((ip.ip, ip.network_prefix)))
            for adapter in ifaddr.get_adapters()
            for ip in adapter.ips
            if isinstance(ip.ip, str)
        ]
    )
    if interface is None:
        return found
    wanted = interface.strip()
    if (ip := _ipv4(wanted)) is not None and ip.is_loopback and _can_bind(wanted):
        return (Adapter("loopback", IPv4Interface((ip, 8))),)
    return tuple(adapter for adapter in found if wanted in (adapter.host, adapter.name))[:1]


def require_adapters(interface: str | None) -> tuple[Adapter, ...]:
    """As `adapters`, but an `interface` that is not there is an error."""
    found = adapters(interface)
    if interface is not None and not found:
        choices = ", ".join(adapter.host for adapter in adapters())
        raise BadAddress(f'This machine has no address "{plain(interface, 60)}".\nUse one of: {choices}.')
    return found


def rank(found: Sequence[Adapter]) -> tuple[Adapter, ...]:
    def order(adapter: Adapter) -> tuple[bool, ...]:
        ip = adapter.interface.ip
        alone = adapter.interface.network.prefixlen > 30
        return adapter.loopback, adapter.virtual or alone, ip.is_link_local, not ip.is_private

    return tuple(sorted(found, key=order))


def reachable_hosts(own: Sequence[Adapter]) -> tuple[str, ...]:
    """The addresses to tell others. Loopback counts only on a machine that has no other."""
    return tuple(a.host for a in own if not a.loopback) or tuple(a.host for a in own[:1])


def is_plausible(address: Address, own: Sequence[Adapter], *, confined: bool, from_here: bool) -> bool:
    """Whether to dial an address that came from another peer or from mDNS, rather than from the player.

    Nobody can steer this machine to the internet, to a system port, or to its own loopback unless they are
    `from_here`, on this very machine.
    """
    ip = _ipv4(address.host)
    if ip is None or not 1024 <= address.port < 65536 or ip.is_multicast or ip.is_unspecified:
        return False
    if ip.is_loopback:
        return from_here and any(adapter.loopback for adapter in own)
    for network in (adapter.interface.network for adapter in own):
        if ip in network:
            return network.prefixlen > 30 or ip not in (network.network_address, network.broadcast_address)
    return not confined and any(ip in network for network in _PRIVATE)


def is_within(host: str, own: Sequence[Adapter]) -> bool:
    """Whether a host is on the network of one of these adapters."""
    ip = _ipv4(host)
    return ip is not None and any(ip in adapter.interface.network for adapter in own)


def is_here(host: str, own: Sequence[Adapter]) -> bool:
    return host.startswith("127.") or any(host == adapter.host for adapter in own)


_PRIVATE = [
    ipaddress.IPv4Network(network)
    for network in ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10")
]


def _ipv4(host: str) -> IPv4Address | None:
    try:
        return IPv4Address(host)
    except ValueError:
        return None


def _can_bind(host: str) -> bool:
    """Linux and Windows answer on all of 127/8 though they list one address; macOS does not."""
    with socket.socket() as probe:
        try:
            probe.bind((host, 0))
        except OSError:
            return False
    return True
