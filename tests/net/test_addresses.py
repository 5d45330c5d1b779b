import errno
from ipaddress import IPv4Interface

import pytest

from fairtable.net import advice
from fairtable.net.addresses import (
    DEFAULT_PORT,
    Adapter,
    Address,
    is_plausible,
    parse_address,
    rank,
    reachable_hosts,
)
from fairtable.net.errors import BadAddress


def machine(*adapters):
    return [Adapter(name, IPv4Interface(interface)) for name, interface in adapters]


HOME = machine(("wlan0", "192.168.1.5/24"), ("lo", "127.0.0.1/8"))


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("192.168.1.20", ("192.168.1.20", DEFAULT_PORT)),
        (" 192.168.1.20 : 4000\n", ("192.168.1.20", 4000)),
        ("192.168.001.020", ("192.168.1.20", DEFAULT_PORT)),
        ("１９２.１６８.１.２０：４０００", ("192.168.1.20", 4000)),
        ("anns-laptop.local:4000", ("anns-laptop.local", 4000)),
    ],
)
def test_addresses_as_people_type_them(typed, address):
    assert parse_address(typed) == address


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
        "::1",
        "a/b",
        "a" * 999,
    ],
)
def test_what_is_not_an_address_gets_an_example(typed):
    with pytest.raises(BadAddress, match=r"such as 192\.168"):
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
    assert reachable_hosts(own) == ("10.0.0.7", "169.254.3.4", "10.8.0.2")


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
    ],
)
def test_a_failure_to_connect_is_two_lines_of_advice(monkeypatch, system, own, error, words):
    monkeypatch.setattr(advice, "system", lambda: system)
    message = str(advice.unreachable(Address("192.168.1.9", 27460), error, own))
    assert words in message
    assert len(message.splitlines()) == 2
