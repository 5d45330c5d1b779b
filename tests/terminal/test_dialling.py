"""The lobby's ways of getting another laptop in, on loopback."""

import dataclasses
import re
import socket

import pytest

from fairtable.net.addresses import parse_address
from fairtable.net.discovery import ask
from lanrace.store import Home
from lanrace.table.api.ports import Refused
from lanrace.table.api.settings import Player, Setup
from lanrace.table.connect import opening
from lanrace.terminal.run import run_home, run_table
from lanrace.web import serve
from tests.net.peers import LOOPBACK
from tests.terminal.driver import terminal


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


async def test_a_locked_table_dials_a_waiting_laptop_and_asks_it_for_the_code(environment, tmp_path):
    network = environment.network
    locked = dataclasses.replace(network, code="blue fox")
    table = await opening.host(environment.home, Player("Ana"), Setup(), locked)
    with Home(tmp_path / "ben") as home:
        home.remember("name", "Ben")
        second = dataclasses.replace(
            environment, home=home, network=dataclasses.replace(network, port=free_port())
        )
        async with terminal(run_table(environment, table)) as ana, terminal(run_home(second)) as ben:
            await ben.pick("Wait to be dialled")
            address = (await ben.until(lambda: re.search(r"127\.0\.0\.1:\d+", ben.text)))[0]
            await ana.pick("Dial a laptop")
            await ana.press("example.org", "enter")
            await ana.until("is not an address on this network")
            await ana.press("enter", address, "enter")
            await ana.until(f"Dialling {address}")
            await ben.until("This table is locked")
            await ben.press("blue fox", "enter")
            await ben.until("Ana's table")
            await ana.until(lambda: ana.shows("Ben") and not ana.shows("Dialling"))


async def test_a_game_alone_dials_nobody(home):
    table = await opening.solo(home, Player("Ana"), Setup())
    with pytest.raises(Refused, match="played alone"):
        table.dial("127.0.0.1")
    await table.close()


async def test_a_laptop_that_cannot_link_is_named_with_a_link_that_is_served(environment):
    served = []

    async def serve_phones(table):
        served.append(await serve(table, "127.0.0.1", 0))
        return served[0]

    table = await opening.host(environment.home, Player("Ana"), Setup(), environment.network)
    async with terminal(
        run_table(dataclasses.replace(environment, serve_phones=serve_phones), table)
    ) as term:
        newer = dataclasses.replace(LOOPBACK, protocol=LOOPBACK.protocol + 1, release=(9, 1))
        await ask([parse_address(table.listing.address)], newer)
        await term.until("The laptop at 127.0.0.1 runs lanrace 9.1")
        await term.until(lambda: served and term.shows(served[0].invitations[0].url))
        assert term.shows("Upgrade this machine")
