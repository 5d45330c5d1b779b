import errno
from ipaddress import ip_interface

import pytest

from fairtable.net import advice
from fairtable.net.adapters import (
    Adapter,
    hosts_to_show,
    is_of_use,
    is_plausible,
    may_connect,
    rank,
    reachable,
)
from fairtable.net.addresses import DEFAULT_PORT, Address, parse_address
from fairtable.net.errors import BadAddress
from lanrace.words.reasons import explained
from tests.said import raises_saying


def machine(*adapters):
    return [Adapter(name, ip_interface(interface)) for name, interface in adapters]


HOME = machine(("wlan0", "192.168.1.5/24"), ("lo", "127.0.0.1/8"))
HOTSPOT = machine(("en0", "2001:db8:1::5/64"), ("en0", "fe80::5/64"), ("lo0", "::1/128"))


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("192.168.1.20", ("192.168.1.20", DEFAULT_PORT)),
        (" 192.168.1.20 : 4000\n", ("192.168.1.20", 4000)),
        ("192.168.001.020", ("192.168.1.20", DEFAULT_PORT)),
        ("１９２.１６８.１.２０：４０００", ("192.168.1.20", 4000)),
        ("anns-laptop.local:4000", ("anns-laptop.local", 4000)),
        ("[fd00::20]:4000", ("fd00::20", 4000)),
        ("[FD00:0:0::0020]", ("fd00::20", DEFAULT_PORT)),
        ("::1", ("::1", DEFAULT_PORT)),
        ("[fe80::1%wlan0]:4000", ("fe80::1%wlan0", 4000)),
        ("[::ffff:192.168.1.20]", ("192.168.1.20", DEFAULT_PORT)),
    ],
)
def test_addresses_as_people_type_them(typed, address):
    assert parse_address(typed) == address
    assert parse_address(str(Address(*address))) == address


@pytest.mark.parametrize(
    "typed",
    [
        "",
        ":4000",
        "192.168.1",
        "192.168.1.256",
        "1.2.3.4:",
        "1.2.3.4:0",
        "1.2.3.4:65536",
        "[fd00::20",
        "[fd00::20]:",
        "[fd00::20]4000",
        "[anns-laptop]",
        "fd00:::20",
        "[::]",
        "ff02::1",
        "fe80::1%",
        "fd00::1%wlan0",
        "1.2.3.4%wlan0",
        "a/b",
        "a" * 999,
    ],
)
def test_what_is_not_an_address_gets_an_example(typed):
    with raises_saying(BadAddress, r"such as 192\.168"):
        parse_address(typed)


@pytest.mark.parametrize(
    "name",
    [
        "docker0",
        "br-1a2b",
        "utun3",
        "tailscale0",
        "vboxnet0",
        "Hyper-V Virtual Ethernet Adapter",
        "TAP-Windows V9",
    ],
)
def test_the_home_network_is_offered_before_a_virtual_one_and_loopback_never(name):
    own = rank(
        machine(
            ("lo", "127.0.1.1/8"), (name, "10.8.0.2/24"), ("eth0", "169.254.3.4/16"), ("en0", "10.0.0.7/24")
        )
    )
    assert hosts_to_show(own) == ("10.0.0.7", "169.254.3.4", "10.8.0.2")


@pytest.mark.parametrize(
    ("own", "routed", "shown"),
    [
        ([("Ethernet", "169.254.3.4/16"), ("Wi-Fi", "10.0.0.7/24")], "10.0.0.7", "10.0.0.7 169.254.3.4"),
        ([("Dock", "10.1.0.7/24"), ("Wi-Fi", "10.0.0.7/24")], "10.0.0.7", "10.0.0.7 10.1.0.7"),
        ([("Ethernet", "169.254.3.4/16"), ("Hyper-V", "10.0.0.7/24")], "10.0.0.7", "10.0.0.7 169.254.3.4"),
        ([("wg0", "10.8.0.2/24"), ("wlan0", "10.0.0.7/24")], "10.8.0.2", "10.0.0.7 10.8.0.2"),
        ([("en0", "fd00::7/64"), ("en0", "fe80::7/64"), ("en0", "10.0.0.7/24")], "fd00::7", "10.0.0.7"),
        ([("en0", "fe80::7/64"), ("en0", "fd00::7/64"), ("en0", "fd00::8/64")], "fd00::8", "fd00::7"),
        ([("utun0", "fe80::1/64"), ("awdl0", "fe80::2/64"), ("en0", "fe80::7/64")], "", "fe80::7"),
        ([("lo0", "fe80::1/64"), ("lo0", "::1/128"), ("lo0", "127.0.0.1/8")], "", "127.0.0.1"),
    ],
    ids=["unplugged", "two", "bridged", "vpn", "both families", "ipv6", "link-local", "nothing"],
)
def test_the_address_read_out_first_is_that_of_the_network_in_use(own, routed, shown):
    assert hosts_to_show(rank(list(filter(is_of_use, machine(*own))), [routed])) == tuple(shown.split())


def test_the_address_that_a_hotspot_gives_every_laptop_is_never_advertised():
    own = rank(list(filter(is_of_use, [*machine(("en0", "192.0.0.2/32")), *HOTSPOT])), ["192.0.0.2"])
    assert [adapter.host for adapter in reachable(own)] == ["2001:db8:1::5", "fe80::5"]


@pytest.mark.parametrize(
    ("host", "dialled", "accepted"),
    [
        ("2001:db8:1::9", True, True),
        ("fe80::9", True, True),
        ("fd00::9", True, True),
        ("2001:db8:2::9", False, False),
        ("fe80::9%en0", False, True),
        ("::1", False, True),
        ("ff02::1", False, False),
        ("::", False, False),
        ("::ffff:7f00:1", False, False),
    ],
)
def test_over_ipv6_the_internet_is_neither_dialled_nor_let_in(host, dialled, accepted):
    assert is_plausible(Address(host, DEFAULT_PORT), HOTSPOT, confined=False, from_here=False) == dialled
    assert may_connect(host, HOTSPOT, confined=False) == accepted


@pytest.mark.parametrize(
    ("host", "port", "free", "confined"),
    [
        ("192.168.1.9", 27460, True, True),
        ("192.168.2.9", 27460, True, False),
        ("192.168.1.9", 22, False, False),
        ("192.168.1.9", 70000, False, False),
        ("192.168.1.255", 27460, False, False),
        ("203.0.113.7", 27460, False, False),
        ("169.254.3.4", 27460, False, False),
        ("127.0.0.1", 27460, False, False),
        ("0.0.0.0", 27460, False, False),
        ("224.0.0.251", 27460, False, False),
        ("example.org", 27460, False, False),
    ],
)
def test_which_addresses_another_machine_can_have_this_one_dial(host, port, free, confined):
    assert is_plausible(Address(host, port), HOME, confined=False, from_here=False) == free
    assert is_plausible(Address(host, port), HOME[:1], confined=True, from_here=False) == confined


@pytest.mark.parametrize(
    ("system", "own", "error", "words"),
    [
        ("macos", HOME, OSError(errno.EHOSTUNREACH, ""), "Local Network"),
        ("linux", HOME, OSError(errno.EHOSTUNREACH, ""), "guest Wi-Fi"),
        ("windows", HOME, TimeoutError(), "firewall"),
        ("wsl", HOME, TimeoutError(), "mirrored networking"),
        ("linux", HOME, PermissionError(), "This machine's firewall or VPN"),
        ("linux", HOME[1:], OSError(errno.ENETUNREACH, ""), "on no network"),
        ("linux", HOTSPOT, OSError(errno.ENETUNREACH, ""), "has no IPv4 address"),
    ],
)
def test_a_failure_to_connect_is_two_lines_of_advice(monkeypatch, system, own, error, words):
    monkeypatch.setattr(advice, "system", lambda: system)
    message = explained(advice.unreachable(Address("192.168.1.9", 27460), error, own))
    assert words in message
    assert len(message.splitlines()) == 2
