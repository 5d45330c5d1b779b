"""Whole tables of phones: how they spread over laptops, and how they outlast a lost link or a restart."""

import asyncio
from contextlib import AsyncExitStack
from urllib.parse import urlsplit

import pytest

from lanrace.store import Home
from lanrace.table.api.settings import Player, Setup
from lanrace.table.connect import opening
from lanrace.table.play.playback import Playback
from tests.web import brisk
from tests.web.sockets import LOOPBACK, asked, play, serving, until


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(Playback, "add", brisk.adding_faster(1_000_000))


@pytest.mark.parametrize(("laptops", "phones_each"), [(1, 5), (3, 1)])
async def test_phones_finish_a_race(laptops, phones_each):
    async with AsyncExitStack() as stack:
        tables, pages = [], []
        for number in range(laptops):
            home, player = stack.enter_context(Home()), Player(f"Laptop {number}", seated=False)
            if tables:
                tables.append(await opening.join(home, player, tables[0].listing.address, LOOPBACK))
            else:
                tables.append(
                    await opening.host(
                        home, player, Setup(players=laptops * phones_each, timer_s=0), LOOPBACK
                    )
                )
            laptop = await stack.enter_async_context(serving(tables[-1]))
            pages += [await laptop.seat(f"Phone {number}{n}") for n in range(phones_each)]
        results = await asyncio.gather(*map(play, pages))
    assert len({result["fingerprint"] for result in results}) == 1
    assert all(result["ok"] and len(result["places"]) == len(pages) for result in results)


@pytest.mark.slow
async def test_a_marked_bot_plays_for_a_lost_phone_until_it_is_back():
    with Home() as home:
        setup = Setup(values={"track": "kilnhill"}, players=2, timer_s=0)
        table = await opening.host(home, Player("Laptop", seated=False), setup, LOOPBACK)
        async with serving(table) as laptop:
            lost = await laptop.seat("Lost")
            table.set_timer(1, laptop.people()["Lost"].id)
            other = await laptop.seat("Other")
            await lost.get_ready()
            await other.get_ready()
            seat = (await lost.screen(lambda screen: screen["playing"]))["playing"]["seat"]
            await lost.socket.close()
            await until(lambda: not laptop.people()["Lost"].present)
            playing = asyncio.create_task(play(other))
            await until(lambda: "bot" in table.local.screen().playing.seats[seat].mark)
            playing.cancel()
            back = (await (await laptop.connect(lost.token)).screen())["playing"]
    assert (back["seat"], back["seats"][seat]["mark"]) == (seat, "")


async def test_the_link_and_the_seat_outlast_a_restart_of_the_laptop():
    player = Player("Laptop", seated=False)
    with Home() as home:
        setup = Setup(rivals={"bot": 1}, players=1, timer_s=0)
        async with serving(await opening.host(home, player, setup, LOOPBACK)) as before:
            page = await before.seat("Red")
            await page.get_ready()
            hand = (await page.screen(asked))["playing"]["scene"]["board"]["own"]["hand"]
    with Home() as home:
        table = await opening.resume(home, player, None, LOOPBACK)
        async with serving(table, urlsplit(before.url).port) as after:
            screen = await (await after.connect(page.token)).screen(asked)
    assert urlsplit(after.url).path == urlsplit(before.url).path
    assert screen["playing"]["scene"]["board"]["own"]["hand"] == hand
