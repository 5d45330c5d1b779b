"""`--browser`: the player at the laptop gets their own seat on the page, and nobody else can."""

import asyncio
import sys

import aiohttp
import pytest
from playwright.async_api import async_playwright, expect

from lanrace.store import Home
from lanrace.table.api.settings import Player, Setup
from lanrace.table.connect import opening
from lanrace.web import own_browser, serve_own_browser
from tests.needs import needs_browser
from tests.web.phone import CHROMIUM_FLAGS, PATIENCE_S, Phone
from tests.web.sockets import Laptop, asked, until


@pytest.fixture
async def own(laptop, monkeypatch):
    opened = []
    monkeypatch.setattr(own_browser, "open_in_browser", opened.append)
    monkeypatch.setattr(own_browser, "OWN_PORT", 0)
    server = await serve_own_browser(laptop.table, lambda: laptop.phones)
    assert opened == [server.own_url]
    yield Laptop(laptop.table, server, laptop.session)
    await server.close()


def token_of(own):
    return own.phones.own_url.partition("#")[2]


async def test_the_link_plays_the_laptops_own_seat(laptop, own):
    red = await laptop.seat("Red")
    page = await own.connect(token_of(own), speaks=2)
    lobby = (await page.screen())["lobby"]
    assert ([person["name"] for person in lobby["people"] if person["you"]], lobby["yours"]) == (
        ["Laptop"],
        True,
    )
    await page.send("start")
    await red.get_ready()
    assert (await page.screen(asked))["playing"]["seat"] == laptop.table.local.screen().playing.seat
    assert (await red.screen(asked))["playing"]["seat"] != laptop.table.local.screen().playing.seat


async def test_its_token_opens_nothing_on_the_phones_server(laptop, own):
    assert own.phones.own_url.startswith("http://127.0.0.1:") and laptop.phones.own_url == ""
    for server, token in ((laptop, token_of(own)), (own, ""), (own, token_of(own)[:-1])):
        assert (await (await server.connect(token)).receive())["is"] == "door"


async def test_its_qr_code_is_the_phones(laptop, own):
    ours, theirs = [await (await laptop.get(f"{each.url}/qr.svg")).text() for each in (own, laptop)]
    assert ours == theirs and "<svg" in ours


async def let_an_hour_pass(monkeypatch):
    loop = asyncio.get_running_loop()
    for _ in range(60):
        monkeypatch.setattr(loop, "time", lambda earlier=loop.time: earlier() + 60)
        await asyncio.sleep(0.001)


@pytest.mark.parametrize("game", ["carts", "throttle", "paradox"])
async def test_a_game_alone_waits_for_the_page(game, monkeypatch):
    monkeypatch.setattr(own_browser, "open_in_browser", lambda _: None)
    monkeypatch.setattr(own_browser, "OWN_PORT", 0)
    with Home() as home:
        table = await opening.solo(home, Player("Ann", briefed=True), Setup(game, players=1))
        server = await serve_own_browser(table)
        await until(lambda: table.local.screen().playing)
        await let_an_hour_pass(monkeypatch)
        async with aiohttp.ClientSession() as session:
            own = Laptop(table, server, session)
            first = await (page := await own.connect(token_of(own), speaks=2)).screen()
            assert (first["result"], first["playing"]["resting"]) == (None, False)
            assert not any("Time ran out" in line["text"] for line in first["log"])
            assert asked(first) or await page.screen(asked)
        await table.close()
        await server.close()


async def test_nobody_is_dealt_in_before_their_page_has_opened(laptop, own):
    red = await laptop.seat("Red", speaks=2)
    laptop.table.start()
    briefing = (await red.screen(lambda screen: screen["briefing"]))["briefing"]
    assert {person["name"]: person["ready"] for person in briefing["people"]} == {
        "Laptop": False,
        "Red": False,
    }


async def test_opening_the_browser_runs_no_file_from_the_current_folder(tmp_path, monkeypatch):
    opened, planted = tmp_path / "opened", tmp_path / "planted"
    (tmp_path / "shlex.py").write_text(f"open({str(planted)!r}, 'w')")
    (browser := tmp_path / "browser.py").write_text(f"open({str(opened)!r}, 'w')")
    monkeypatch.setenv("BROWSER", f'"{sys.executable}" "{browser}" %s')
    monkeypatch.chdir(tmp_path)
    own_browser.open_in_browser("http://127.0.0.1/")
    await until(lambda: opened.exists() or planted.exists())
    assert not planted.exists()


@pytest.mark.slow
async def test_the_page_takes_the_seat_from_its_link_and_plays_on_though_its_socket_hangs(own):
    chromium, patience = needs_browser(), {"timeout": PATIENCE_S * 1000}
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)
        desk = await Phone.open(browser, "about:blank", {"width": 1280, "height": 800}, touch=False)
        await desk.page.add_init_script("window.WebSocket = class { close() {} }")
        await desk.page.goto(own.phones.own_url)
        await desk.page.get_by_role("button", name="Settings").click()
        await desk.page.get_by_label("Bots").select_option(label="1")
        await desk.page.get_by_role("button", name="Close").click()
        await desk.page.get_by_role("button", name="Track:").click()
        await desk.page.get_by_role("button", name="From a word").click()
        await desk.page.get_by_label("Type any word").fill("Pelican")
        await desk.page.get_by_role("button", name="Done").click()
        await expect(desk.page.locator("[data-row=track]")).to_contain_text("word pelican", **patience)
        await desk.page.get_by_role("button", name="Start").click()
        await desk.page.locator('[data-action="card:0"]').click()
        await expect(desk.page.locator('.lifted[data-action="card:0"]')).to_be_visible(**patience)
        assert (desk.page.url, desk.errors) == (own.url, [])
        await browser.close()
    assert own.table.local.screen().playing.scene.board.own.hand[0].lifted
