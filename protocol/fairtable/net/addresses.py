"""Addresses, as people type them and as peers tell each other."""

import re
import unicodedata
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import NamedTuple

from fairtable.net.errors import BadAddress
from fairtable.reasons import because
from fairtable.text import plain

DEFAULT_PORT = 27460
PORTS_TRIED = 20

_HOST_NAME = re.compile(r"[a-z0-9_]([a-z0-9_-]{0,62})(\.[a-z0-9_][a-z0-9_-]{0,62})*\.?", re.IGNORECASE)
_BRACKETED = re.compile(r"\[(.*)\](?::(.*))?")


class Address(NamedTuple):
    host: str
    """A zone, as in `fe80::1%wlan0`, means nothing to another machine, so only a typed host has one."""
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    def without_zone(self) -> "Address":
        return Address(self.host.partition("%")[0], self.port)


def ip_of(host: str) -> IPv4Address | IPv6Address | None:
    """The number that a host spells, whatever its zone. None for a name."""
    try:
        return ip_address(host.partition("%")[0])
    except ValueError:
        return None


def awkwardness(host: str) -> int:
    """Of one machine's addresses, IPv4 is tried first, then IPv6, then link-local IPv6."""
    return 0 if ":" not in host else 2 if host.startswith("fe80:") else 1


def opens_in_a_browser(host: str) -> bool:
    """A link-local IPv6 address needs a zone, which browsers do not take."""
    return awkwardness(host) < 2


def parse_address(text: str) -> Address:
    """Read `HOST`, `HOST:PORT` or `[IPV6]:PORT`, where HOST is an address or a machine's name."""
    typed = "".join(unicodedata.normalize("NFKC", text).split())
    if bracketed := _BRACKETED.fullmatch(typed):
        host, port = _number(bracketed[1]), bracketed[2]
    elif typed.count(":") > 1:
        host, port = _number(typed), None
    else:
        name, colon, rest = typed.partition(":")
        host, port = _number(name) or _name(name), rest if colon else None
    if host is None or not (port is None or (re.fullmatch(r"[0-9]{1,5}", port) and 0 < int(port) < 65536)):
        raise BadAddress(
            because("not an address", text=plain(text, 60), other_port=DEFAULT_PORT + 1, port=DEFAULT_PORT)
        )
    return Address(host, int(port or DEFAULT_PORT))


def _number(typed: str) -> str | None:
    if re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,3}){3}", typed):
        typed = ".".join(str(int(part)) for part in typed.split("."))  # A resolver would read 010 as octal.
    ip, (_, percent, zone) = ip_of(typed), typed.partition("%")
    if isinstance(ip, IPv6Address):
        ip = ip.ipv4_mapped or ip
    if ip is None or (ip.version == 6 and (ip.is_multicast or ip.is_unspecified)):
        return None
    if percent and not (awkwardness(str(ip)) == 2 and zone and zone == plain(zone, 60)):
        return None
    return f"{ip}{percent}{zone}"


def _name(typed: str) -> str | None:
    fits = len(typed) <= 253 and _HOST_NAME.fullmatch(typed) and not re.fullmatch(r"[0-9.]+", typed)
    return typed if fits else None
