"""Whole games between real processes, on networks that make it hard to join."""

import socket
import struct
from urllib.parse import urlsplit

import aiohttp
import pytest

from fairtable.net.addresses import parse_address
from tests.lan.machines import wait_until
from tests.lan.players import Player, finish

pytestmark = pytest.mark.slow

SHORT_GAME = ("throttle", "--grace", 120)
CODE = ("--code", "purple otter")


@pytest.fixture
def three(lan, tmp_path):
    return [Player(name, lan[number], tmp_path) for number, name in enumerate(("Ann", "Bob", "Cy"), 1)]


async def greet_as_a_phone(url):
    """The kind of the server's first reply on a phone's socket."""
    origin = f"http://{urlsplit(url).netloc}"
    async with aiohttp.ClientSession() as session, session.ws_connect(f"{url}/socket", origin=origin) as page:
        await page.send_json({"do": "hello", "token": ""})
        return (await page.receive_json(timeout=60))["is"]


@pytest.mark.parametrize("lock", [(), CODE], ids=["open", "locked"])
def test_an_opener_that_drops_connections_is_joined_by_discovery(three, lock):
    ann, bob, _ = three
    ann.host.refuse_connections()
    ann.sit("host", *SHORT_GAME, "--players", 2, *lock).wait_for("table")
    bob.sit("join", *lock)
    finish([ann, bob], complete=True)


def test_an_opener_that_drops_everything_dials_out_by_address(three):
    ann, bob, _ = three
    ann.host.firewall()
    (address,) = bob.sit("join", "--wait", *CODE).wait_for("waiting")["addresses"]
    assert address == "10.77.0.2:27460"
    ann.sit("host", *SHORT_GAME, "--players", 2, "--dial", bob.host.address, *CODE)
    finish([ann, bob], complete=True)


def test_a_lobby_opened_with_no_network_is_joined_once_it_comes(three, on):
    ann, bob, _ = three
    ann.host.ip("address flush dev eth0")
    ann.sit("host", *SHORT_GAME, "--players", 2, "--phones").wait_for("table")
    wait_until(lambda: "Nobody can join yet" in ann.process.stderr)
    ann.host.ip(f"address add {ann.host.address}/24 dev eth0")
    table = ann.wait_for("table", address="10.77.0.1:27460")
    assert table["url"].startswith("http://10.77.0.1:7480/join/")
    assert on(2).run(greet_as_a_phone(table["url"])) == "door"
    bob.sit("join")
    finish([ann, bob], complete=True)


@pytest.mark.parametrize("router", [True, False], ids=["hotspot", "link-local"])
def test_three_peers_on_ipv6_alone_find_each_other_and_finish(three, on, router):
    ann, bob, cy = three
    for player in three:
        player.host.only_ipv6(router=router)
    table = ann.sit("host", *SHORT_GAME, "--players", 3, *["--phones"] * router).wait_for("table")
    assert table["address"] == f"[{ann.host.address}]:27460"
    if router:
        assert table["url"].startswith("http://[fd77::1]:7480/join/")
        assert on(2).run(greet_as_a_phone(table["url"])) == "door"
    bob.sit("join")
    cy.sit("join", "--interface", cy.host.address)
    finish(three, complete=True)


def test_both_ports_outlast_connections_that_are_reset(three, on):
    ann, bob, _ = three
    table = ann.sit("host", *SHORT_GAME, "--players", 2, "--phones").wait_for("table")
    with bob.host.inside():
        for address in (table["address"], urlsplit(table["url"]).netloc):
            for first_bytes in (b"", b"\x16\x03\x01", b"fairtable calls", b"GET / HTTP/1.1\r\n") * 5:
                with socket.create_connection(parse_address(address)) as connection:
                    connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
                    connection.sendall(first_bytes)
    assert on(2).run(greet_as_a_phone(table["url"])) == "door"
    bob.sit("join", table["address"])
    finish([ann, bob], complete=True)
