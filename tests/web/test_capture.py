"""A whole game as the Wi-Fi sees it: two browsers, one polling, beside a program that offers no key."""

import asyncio
import json

import aiohttp
import pytest

from tests.web.capture import Capture
from tests.web.evening import BROWSER, SERVER, TERMINAL
from tests.web.hidden_cards import cards_in
from tests.web.sockets import Page, play

pytestmark = [pytest.mark.slow, pytest.mark.timeout(900)]

CALM = {"reduced_motion": "reduce"}


def leaks(seen, token, line, screens):
    """Which of a player's secrets can be read in what was seen."""
    cards = (card for screen in screens for _, card in cards_in(screen, {"colour", "value"}))
    secrets = {
        "token": [token],
        "chat": [line],
        "card": {json.dumps(card, separators=(",", ":"), ensure_ascii=False) for card in cards},
        "press": ['"do":"press"', '"do": "press"'],
    }
    assert all(secrets.values())
    return {kind for kind, texts in secrets.items() if any(text.encode() in seen for text in texts)}


async def saved_record(phone):
    await phone.until(lambda: phone.result and phone.result["ok"] is not None)
    async with phone.page.expect_download() as download:
        await phone.page.get_by_role("button", name="Save the record").tap()
    return (await (await download.value).path()).read_bytes()


async def test_a_capture_holds_no_card_chat_line_token_or_record_of_a_browser(evening):
    lan = evening.lan
    with Capture(lan[SERVER]) as capture:
        await evening.host("paradox", "--timer", "0", "--players", "3")
        phones = [await evening.guest(f"Polls {polled}", polled=polled, **CALM) for polled in (False, True)]
        for number, phone in enumerate(phones):
            await phone.page.reload()  # So that the token travels both ways.
            await phone.page.get_by_label("Say something").fill(f"secret number {number}")
            await phone.tap_button("Send")
            await phone.page.get_by_text(f"secret number {number}").wait_for()
        async with aiohttp.ClientSession() as session:
            with lan[TERMINAL].inside():
                origin = evening.url.partition("/join/")[0]
                plain = Page(await session.ws_connect(f"{evening.url}/socket", origin=origin))
                await plain.send("hello")
                await plain.send("sit", name="Plain")
                token = (await plain.reply("welcome"))["token"]
                playing = asyncio.create_task(play(plain))
                await asyncio.gather(*(phone.get_ready() for phone in phones))
                await asyncio.gather(playing, *(phone.play_to_the_end() for phone in phones))
                records = [await saved_record(phone) for phone in phones]
                async with session.get(f"{evening.url}/record") as response:
                    record = await response.read()
    sealed, open_to_all = (capture.seen_of(lan[host].address) for host in (BROWSER, TERMINAL))

    assert b"/socket?seal=" in sealed and b"/poll?seal=" in sealed
    for number, phone in enumerate(phones):
        assert leaks(sealed, phone.token, f"secret number {number}", phone.games_shown) == set()
        assert phone.errors == []
    assert leaks(open_to_all, token, "secret number 0", plain.screens) == {"token", "chat", "card", "press"}
    assert records == [record, record]
    assert (record[-64:] in sealed, record[-64:] in open_to_all) == (False, True)
