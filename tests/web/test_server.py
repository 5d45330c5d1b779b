"""The server on loopback, in front of a real table, with sockets in place of browsers."""

import asyncio
import re
import socket
from urllib.parse import urlsplit

import aiohttp
import pytest
import segno

from lanrace.table.api.ports import Refused
from lanrace.web import limits, serve, server
from lanrace.web.static_files import STATIC
from lanrace.web.visits import REPLACED, SERVER_CLOSED
from tests.web.sockets import asked, until


async def test_the_qr_code_holds_a_link_with_a_long_key(laptop):
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/join/[\w-]{22,}", laptop.url)
    expected = segno.make_qr(laptop.url, error="l").matrix
    assert [bytearray(row) for row in laptop.phones.invitations[0].qr] == list(expected)


@pytest.mark.parametrize(
    "path", ["", "/join", "/join/", "/join/wrong", "/join/é", "/join/wrong/record", "/tv/wrong"]
)
async def test_without_the_key_there_is_only_advice(laptop, path):
    response = await laptop.get(laptop.origin + path)
    assert (response.status, "Scan the code" in await response.text()) == (403, True)


async def test_a_socket_needs_the_key_and_the_tv_code_is_not_it(laptop):
    for url in (f"{laptop.origin}/join/wrong", laptop.tv_url.replace("/tv/", "/join/")):
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await laptop.connect(url=url)


async def test_another_host_name_or_origin_is_refused(laptop):
    port = urlsplit(laptop.url).port
    assert (await laptop.get(laptop.url)).status == 200
    assert (await laptop.get(laptop.url, Host=f"rebound.example:{port}")).status == 403
    for origin in (None, "null", "http://other.example", f"http://127.0.0.1:{port + 1}"):
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await laptop.session.ws_connect(f"{laptop.url}/socket", origin=origin)


async def test_the_laptops_own_names_are_served_and_none_that_a_stranger_could_register(laptop, monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "Anns-Mac.fritz.box")
    port = urlsplit(laptop.url).port
    for name in ("Anns-Mac.local", "anns-mac", "anns-mac.lan", "anns-mac.fritz.box"):
        response = await laptop.get(laptop.url, Host=f"{name}:{port}")
        assert response.status == 200
        assert f"ws://{name.lower()}:{port}" in response.headers["Content-Security-Policy"]
    for name in ("anns-mac.example", "anns-mac.local.example", "bobs-mac.local"):
        assert (await laptop.get(laptop.url, Host=f"{name}:{port}")).status == 403


async def test_every_answer_carries_the_policy(laptop):
    for url in (laptop.url, laptop.tv_url + "/qr.svg", laptop.origin, f"{laptop.origin}/static/main.js"):
        policy = (await laptop.get(url)).headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy


async def test_only_the_pages_own_files_are_served(laptop):
    assert (await laptop.get(f"{laptop.origin}/static/main.js")).content_type == "text/javascript"
    assert (await laptop.get(f"{laptop.origin}/static/..%2Fserver.py")).status == 404


def test_no_script_can_turn_text_into_markup():
    scripts = list(STATIC.rglob("*.js"))
    sinks = re.compile(r"innerHTML|outerHTML|insertAdjacentHTML|document\.write|DOMParser|\beval\(")
    assert scripts and [path.name for path in scripts if sinks.search(path.read_text("utf-8"))] == []


async def test_the_tv_address_forgives_case_and_rations_guesses(laptop):
    code = laptop.tv_url[-8:]
    for _ in range(limits.TV_GUESS_BURST + 5):
        assert (await laptop.get(f"{laptop.origin}/tv/{code.upper()}/")).status == 200
    guesses = [laptop.get(f"{laptop.origin}/tv/wrong{n}") for n in range(2 * limits.TV_GUESS_BURST)]
    assert {response.status for response in await asyncio.gather(*guesses)} == {403, 429}


@pytest.mark.slow
async def test_a_token_finds_its_own_seat_and_replaces_the_older_page(laptop):
    first, _ = await laptop.seat("Red"), await laptop.seat("Blue")
    again = await laptop.connect(first.token)
    people = (await again.screen())["lobby"]["people"]
    assert [person["name"] for person in people if person["you"]] == ["Red"]
    assert await first.closed() == REPLACED
    assert laptop.people()["Red"].present
    await again.socket.close()
    await until(lambda: not laptop.people()["Red"].present)


async def test_a_near_miss_or_the_laptops_own_token_opens_no_seat(laptop):
    red = await laptop.seat("Red")
    for token in (red.token[:-1], red.token + "x", "é", laptop.table.local.token):
        page = await laptop.connect(token)
        assert (await page.socket.receive_json())["is"] == "door"
        assert "sit down first" in await page.refusal("press", action="go")


async def test_a_request_cannot_name_another_seat(laptop):
    red, blue = await laptop.seat("Red"), await laptop.seat("Blue")
    await red.send("press", action="card:0", token=blue.token)
    assert await red.closed() == aiohttp.WSCloseCode.POLICY_VIOLATION


async def test_phones_are_told_while_there_is_a_tv_to_play_the_music(laptop):
    red = await laptop.seat("Red")
    assert not (await red.screen())["has_tv"]
    tv = await laptop.connect(url=laptop.tv_url)
    await red.screen(lambda screen: screen["has_tv"])
    await tv.socket.close()
    await red.screen(lambda screen: not screen["has_tv"])


async def test_a_late_guest_and_a_tv_watch_with_no_cards_and_no_say(laptop):
    red = await laptop.seat("Red")
    await laptop.start(red)
    assert (await red.screen(asked))["playing"]["scene"]["board"]["own"]["hand"]
    for page in (await laptop.seat("Late"), await laptop.connect(red.token, laptop.tv_url)):
        playing = (await page.screen(lambda screen: screen["playing"]))["playing"]
        assert (playing["seat"], playing["scene"]["board"]["own"]) == (None, None)
        assert "only" in (await page.refusal("pause", on=True)).lower()
    assert not laptop.table.local.screen().playing.pause


async def test_a_thirteenth_person_waits(laptop):
    pages = [await laptop.seat(f"Phone {n}") for n in range(12)]
    people = (await pages[-1].screen())["lobby"]["people"]
    assert [person["role"] for person in people] == ["playing"] * 12 + ["waiting"]


async def test_a_guest_cannot_run_the_laptops_lobby(laptop):
    assert "Laptop is the organiser" in await (await laptop.seat("Red")).refusal("start")
    assert laptop.table.local.screen().playing is None


@pytest.mark.parametrize("laptop", [False], indirect=True)
async def test_the_phone_that_runs_a_lobby_cannot_name_a_file(laptop, tmp_path):
    red = await laptop.seat("Red")
    assert "on the laptop" in await red.refusal("option", name="track", value=str(tmp_path / "track.toml"))
    await red.send("option", name="track", value="kilnhill")
    await red.screen(lambda screen: screen["lobby"]["values"].get("track") == "kilnhill")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        '{"do": "nothing"}',
        '{"do": "press", "action": "go", "clock_ms": -1}',
        "[" * 4000,
        '{"do": "say", "text": "\\ud800"}',
    ],
    ids=range(6),
)
async def test_nonsense_closes_the_socket_and_keeps_the_seat(laptop, text, caplog):
    red = await laptop.seat("Red")
    await red.socket.send_str(text)
    assert await red.closed() == aiohttp.WSCloseCode.POLICY_VIOLATION
    assert (await (await laptop.connect(red.token)).reply("welcome"))["token"] == red.token
    assert not caplog.records


async def test_a_message_past_the_limit_closes_the_socket(laptop):
    red = await laptop.seat("Red")
    await red.send("say", text="x" * limits.MAX_MESSAGE_BYTES)
    assert await red.closed() == aiohttp.WSCloseCode.MESSAGE_TOO_BIG


async def test_too_many_messages_close_the_socket(laptop):
    red = await laptop.seat("Red")
    for _ in range(3 * limits.MESSAGE_BURST):
        await red.send("clock", race=0, clock_ms=0)
    assert await red.closed() == aiohttp.WSCloseCode.POLICY_VIOLATION


async def test_a_connection_past_the_limit_is_closed_and_play_goes_on(laptop, monkeypatch):
    red = await laptop.seat("Red")
    monkeypatch.setattr(limits, "MAX_CONNECTIONS_PER_ADDRESS", 1)
    with pytest.raises(aiohttp.ClientConnectionError):
        await laptop.get(laptop.url)
    await red.send("help")
    assert (await red.reply("topics"))["topics"]


async def test_a_taken_port_gives_way_and_a_wrong_interface_is_named(laptop):
    port = urlsplit(laptop.url).port
    second = await serve(laptop.table, "127.0.0.1", port)
    await second.close()
    assert urlsplit(second.invitations[0].url).port > port
    with pytest.raises(Refused, match="no address"):
        await serve(laptop.table, "no-such-adapter")


async def test_phones_are_told_why_the_table_closed(laptop):
    red = await laptop.seat("Red")
    closing = asyncio.create_task(red.closed())
    await laptop.table.close()
    await laptop.phones.close()
    assert await closing == SERVER_CLOSED
    assert red.last[-1]["screen"]["closed"]


async def test_the_laptop_is_kept_awake_and_says_so(laptop):
    await until(lambda: "kept awake" in laptop.phones.warning)


async def test_advice_comes_after_a_wait_and_goes_with_the_first_phone(laptop, monkeypatch):
    assert "no network" in laptop.phones.advice[0]
    monkeypatch.setattr(server, "hosts_to_show", lambda _: ("192.0.2.7", "198.51.100.7"))
    monkeypatch.setattr(server, "LOOK_AROUND_S", 0.01)
    monkeypatch.setattr(server, "PATIENCE_S", 0)
    phones = await serve(laptop.table, "127.0.0.1", 0)
    assert phones.advice == ()
    await until(lambda: phones.advice)
    assert all(
        cause in " ".join(phones.advice)
        for cause in ("firewall", "Guest Wi-Fi", "Nearby devices", "198.51.100.7")
    )
    await phones.close()
    await laptop.seat("Red")
    assert (laptop.phones.advice, laptop.phones.connected) == ((), 1)
