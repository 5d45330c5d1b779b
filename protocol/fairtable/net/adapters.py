"""This machine's own addresses: which work, which to tell others, and what can be dialled from them."""

import re
import socket
import sys
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from ipaddress import IPv4Interface, IPv4Network, IPv6Interface, ip_network

import ifaddr

from fairtable.net.addresses import Address, awkwardness, ip_of
from fairtable.net.errors import BadAddress
from fairtable.reasons import because
from fairtable.text import plain

_VIRTUAL = re.compile(
    r"^(docker|br-|veth(?!ernet)|virbr|vmnet|vboxnet|lx[cd]br|podman|cni|flannel|bridge\d|u?tun|tap|wg|zt|ppp"
    r"|ipsec|awdl|llw|anpi|ap\d|lo\d?$)"
    r"|virtual|vethernet|vmware|hyper-v|vpn|wireguard|tailscale|zerotier|wintun|tunnel|hamachi|bluetooth",
    re.IGNORECASE,
)
_PRIVATE = [
    ip_network(network)
    for network in ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "fc00::/7")
]
_TRANSLATOR = IPv4Network("192.0.0.0/29")
"""On a hotspot with only IPv6, every laptop has the same one of these, for its own use."""
_ELSEWHERE = {socket.AF_INET: "203.0.113.1", socket.AF_INET6: "2001:db8:ffff::1"}
"""Set aside for documentation, so only a default route leads there."""


@dataclass(frozen=True)
class Adapter:
    """One address of this machine."""

    name: str
    interface: IPv4Interface | IPv6Interface
    index: int = 0
    """The system's number for the adapter, which IPv6 needs for multicast and link-local addresses."""

    @cached_property
    def host(self) -> str:
        return str(self.interface.ip)

    @property
    def family(self) -> socket.AddressFamily:
        return socket.AF_INET if self.interface.version == 4 else socket.AF_INET6

    @cached_property
    def loopback(self) -> bool:
        return self.interface.ip.is_loopback

    @cached_property
    def link_local(self) -> bool:
        return self.interface.ip.is_link_local

    @cached_property
    def virtual(self) -> bool:
        """A VPN, container or virtual machine adapter, going by its name."""
        return not self.loopback and bool(_VIRTUAL.search(self.name))

    def socket_address(self, host: str, port: int) -> tuple[str, int] | tuple[str, int, int, int]:
        """How a socket is told of a host that is reached through this adapter."""
        if ":" not in host:
            return host, port
        return host, port, 0, self.index if host.startswith(("fe80:", "ff02:")) else 0


def adapters(interface: str | None = None) -> tuple[Adapter, ...]:
    """The addresses that work now, likeliest to be the home network first and loopback last.

    With `interface`, an address or an adapter's name, just that one, or none if it is not there.
    """
    working = [adapter for adapter in _listed() if is_of_use(adapter) and _is_live(adapter)]
    if interface is None:
        return rank(working, _default_hosts())
    wanted = interface.strip().removeprefix("[").removesuffix("]")
    ip, zone = ip_of(wanted), wanted.partition("%")[2]
    if ip is None:
        return rank([adapter for adapter in working if adapter.name == wanted])[:1]
    if ip.version == 4 and ip.is_loopback:
        # Linux and Windows answer on all of 127/8 though they list one address; macOS does not.
        working = list(filter(_can_bind, [Adapter("loopback", IPv4Interface((ip, 8)))]))
    return tuple(adapter for adapter in in_zone(working, zone) if adapter.interface.ip == ip)[:1]


def require_adapters(interface: str | None) -> tuple[Adapter, ...]:
    """As `adapters`, but an `interface` that is not there is an error."""
    found = adapters(interface)
    if interface is not None and not found:
        choices = ", ".join(adapter.host for adapter in one_for_each_network(adapters()))
        raise BadAddress(because("no such interface", interface=plain(interface, 60), choices=choices))
    return found


def is_of_use(adapter: Adapter) -> bool:
    """Every tunnel has a link-local address, with or without a network, and none leads to a neighbour."""
    return adapter.interface.ip not in _TRANSLATOR and not (adapter.virtual and adapter.link_local)


def rank(found: Sequence[Adapter], routed: Collection[str] = ()) -> tuple[Adapter, ...]:
    """`routed` are the hosts from which the system would reach the internet."""
    used = {adapter.name for adapter in found if adapter.host in routed}

    def order(adapter: Adapter) -> tuple[bool, ...]:
        interface, unused = adapter.interface, adapter.name not in used
        odd = adapter.virtual or (interface.version == 4 and interface.network.prefixlen > 30)
        return (
            adapter.loopback,
            odd and unused,
            adapter.link_local,
            odd,
            unused,
            interface.version == 6,
            not interface.ip.is_private,
        )

    return tuple(sorted(found, key=order))


def in_zone(own: Sequence[Adapter], zone: str) -> list[Adapter]:
    """Those that a zone names, by name or number. With no zone, all."""
    return [a for a in own if zone.casefold() in ("", "".join(a.name.casefold().split()), str(a.index))]


def one_for_each_network(own: Sequence[Adapter]) -> list[Adapter]:
    """IPv6 gives an adapter several addresses on one network, and any of them will do."""
    kept: dict[object, Adapter] = {}
    for adapter in own:
        interface = adapter.interface
        kept.setdefault(interface if interface.version == 4 else (adapter.name, interface.network), adapter)
    return list(kept.values())


def reachable(own: Sequence[Adapter]) -> list[Adapter]:
    """Where other machines may find this one. Loopback counts only on a machine that has nothing else."""
    return one_for_each_network([adapter for adapter in own if not adapter.loopback] or own[:1])


def hosts_to_show(own: Sequence[Adapter]) -> tuple[str, ...]:
    """Those to read out. Nobody is asked to type a long address while a short one is likelier to work."""
    found = reachable(own)
    limit = awkwardness(found[0].host) if found and not found[0].link_local else 2
    return tuple(adapter.host for adapter in found if awkwardness(adapter.host) <= limit)


def is_offline(own: Sequence[Adapter]) -> bool:
    return all(adapter.loopback for adapter in own)


def is_plausible(address: Address, own: Sequence[Adapter], *, confined: bool, from_here: bool) -> bool:
    """Whether to dial an address that came from anyone but the player at this machine.

    Nobody can steer this machine to the internet, to a system port, or to its own loopback unless they are
    `from_here`, on this very machine.
    """
    ip = ip_of(address.host)
    if ip is None or str(ip) != address.host or not 1024 <= address.port < 65536:
        return False
    if ip.is_loopback:
        return from_here and any(adapter.loopback for adapter in own)
    for network in (adapter.interface.network for adapter in own):
        if ip in network:
            return network.num_addresses < 4 or ip not in (network.network_address, network.broadcast_address)
    return not confined and any(ip in network for network in _PRIVATE)


def may_connect(host: str, own: Sequence[Adapter], *, confined: bool) -> bool:
    """Whether to take a connection. No router hides an IPv6 address from the internet, so this does."""
    ip = ip_of(host)
    if ip is None:
        return False
    local = ip.version == 4 or ip.is_link_local or any(ip in network for network in _PRIVATE)
    return (local and not confined) or is_within(host, own)


def leading_to(host: str, own: Sequence[Adapter]) -> list[Adapter]:
    """The adapters on a host's network. For a link-local host that may be several."""
    ip, zone = ip_of(host), host.partition("%")[2]
    return [a for a in one_for_each_network(in_zone(own, zone)) if ip and ip in a.interface.network]


def is_within(host: str, own: Sequence[Adapter]) -> bool:
    """Whether a host is on the network of one of these adapters."""
    return bool(leading_to(host, own))


def is_here(host: str, own: Sequence[Adapter]) -> bool:
    return host.startswith("127.") or host == "::1" or any(host == adapter.host for adapter in own)


def _listed() -> Iterator[Adapter]:
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            if isinstance(ip.ip, str):
                yield Adapter(adapter.nice_name, IPv4Interface((ip.ip, ip.network_prefix)))
            else:
                # A leased or temporary address is listed as a network of one, but has neighbours.
                host, _, zone = ip.ip
                prefix = 128 if host == "::1" else min(ip.network_prefix, 64)
                yield Adapter(adapter.nice_name, IPv6Interface((host, prefix)), zone or adapter.index or 0)


def _is_live(adapter: Adapter) -> bool:
    return _can_bind(adapter) and _has_carrier(adapter.name)


def _can_bind(adapter: Adapter) -> bool:
    """An address cannot be bound while it is being checked for a clash or, on Windows, is unplugged."""
    try:
        with socket.socket(adapter.family) as probe:
            probe.bind(adapter.socket_address(adapter.host, 0))
    except OSError:
        return False
    return True


if sys.platform == "linux":
    import fcntl

    def _has_carrier(name: str) -> bool:
        """Linux keeps an unplugged adapter's address, and lets it be bound."""
        get_flags, running = 0x8913, 0x40
        try:
            with socket.socket() as probe:
                answer = fcntl.ioctl(probe, get_flags, name.encode().ljust(40, b"\0"))
        except OSError:
            return True
        return bool(int.from_bytes(answer[16:18], sys.byteorder) & running)

else:

    def _has_carrier(name: str) -> bool:
        return True


def _default_hosts() -> list[str]:
    """Connecting a datagram socket picks a route, and sends nothing."""
    hosts = []
    for family, elsewhere in _ELSEWHERE.items():
        try:
            with socket.socket(family, socket.SOCK_DGRAM) as probe:
                probe.connect((elsewhere, 9))
                hosts.append(probe.getsockname()[0])
        except OSError:
            continue
    return hosts
