"""Doodle by touch in Chromium."""

import asyncio
import base64
import json
import math
import subprocess
import sys

import pytest
from playwright.async_api import expect

from lanrace.games.doodle.themes import name_of
from lanrace.games.drawings import read_drawing
from lanrace.words import best_language, worded
from tests.web.evening import TERMINAL
from tests.web.phone import PATIENCE_S, SIDEWAYS, TV

pytestmark = pytest.mark.slow

SMALL = {"width": 320, "height": 568}
LOCALES = ("en-GB", "es-ES", "ja-JP")
BUSY_DRAWINGS = """async () => {
  const { writeDrawing } = await import("/static/strokes.js");
  const many = (length, make) => Array.from({ length }, (_, n) => make(n));
  const curl = (size) => many(400, (n) => [128 + size * Math.cos(n / 9), 128 + size * Math.sin(n / 7)]);
  const curls = many(30, (n) => ({ points: curl(20 + 2 * n), ink: n % 8, wide: false }));
  const dots = many(3000, (n) => ({ points: [[n % 256, n >> 4]], ink: 0, wide: true }));
  return [writeDrawing(curls, 2048), writeDrawing(dots, 2048)];
}"""


async def stroke(phone, *points):
    """Drags a finger through points of the paper, which is 256 across."""
    box = await phone.page.locator(".pad-paper").bounding_box()
    devtools = await phone.page.context.new_cdp_session(phone.page)
    for number, (x, y) in enumerate(points):
        finger = {"x": box["x"] + x * box["width"] / 256, "y": box["y"] + y * box["height"] / 256}
        await devtools.send(
            "Input.dispatchTouchEvent",
            {"type": "touchMove" if number else "touchStart", "touchPoints": [finger]},
        )
    await devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


async def tap_until(phone, action, condition):
    """A tap counts for nothing in the first moment of a question."""
    async with asyncio.timeout(PATIENCE_S):
        while not condition():
            await phone.tap(action)


async def send_drawing(phone):
    await tap_until(phone, "done", lambda: all(each["id"] != "done" for each in phone.actions))
    return next(each["drawing"] for each in reversed(phone.sent) if each["do"] == "press")


async def guess(phone):
    await phone.until(lambda: phone.board.get("stage") == "guess")
    await tap_until(phone, "thing 1", lambda: phone.actions[-1]["enabled"])
    await tap_until(phone, "send", lambda: not phone.actions)


async def test_the_pad_stays_under_the_finger_and_loses_nothing(evening):
    await evening.host("doodle", "--players", "1", "--bots", "2", "--rounds", "1", "--timer", "0")
    phone = await evening.open(evening.url, SMALL)
    await phone.sit("Ann")
    await phone.get_ready()
    await phone.until(lambda: phone.actions)
    await stroke(phone, (30, 220), (30, 120), (30, 30))
    await phone.page.get_by_label("Red").tap()
    await phone.page.get_by_label("Wide pen").tap()
    await stroke(phone, (60, 60), (200, 60))
    await stroke(phone, (9, 9), (99, 99))
    await phone.page.get_by_label("Undo").tap()
    await expect(phone.page.locator(".pad-paper path[d]")).to_have_count(2)
    assert await phone.layout_faults() == []
    await phone.reload()
    await phone.turn(SIDEWAYS)
    await stroke(phone, (100, 200), (220, 200))
    assert await phone.layout_faults() == []
    assert await phone.page.evaluate(
        "[...document.querySelectorAll('html, body, main')].every((each) => !each.scrollTop)"
    )

    strokes = read_drawing(base64.b64decode(await send_drawing(phone)))
    assert [(each.ink, each.wide) for each in strokes] == [(0, False), (1, True), (0, False)]
    wanted = [(30, 220), (30, 30), (60, 60), (200, 60), (100, 200), (220, 200)]
    drawn = [point for each in strokes for point in each.points]
    assert all(math.dist(one, other) <= 2 for one, other in zip(drawn, wanted, strict=True))

    busy = await phone.page.evaluate(BUSY_DRAWINGS)
    curls, dots = (base64.b64decode(each) for each in busy)
    assert len(curls) <= len(dots) == 2048 and (len(read_drawing(curls)), len(read_drawing(dots))) == (
        30,
        512,
    )
    assert phone.errors == []


async def test_twelve_browsers_on_two_laptops_play_in_three_languages_while_one_drops_out(evening):
    await evening.host("doodle", "--players", "12", "--rounds", "1", "--timer", "0")
    record = evening.folder / "second.record"
    second = await evening.serve_phones(TERMINAL, "--record", record)
    tv, phones = await evening.open(evening.tv_url, TV, touch=False, reduced_motion="reduce"), []
    for number in range(12):
        url, locale = (evening.url, second)[number % 2], LOCALES[number % 3]
        phones.append(phone := await evening.open(url, SMALL, locale=locale, reduced_motion="reduce"))
        await phone.page.locator("form input").first.fill(f"P{number}")
        await phone.page.locator("form .primary").tap()
        await phone.until(lambda phone=phone: phone.screen)
    for phone in phones:
        await phone.until(lambda phone=phone: phone.screen["briefing"])
        await phone.page.locator("footer .primary").tap()

    async def draw(number):
        await (phone := phones[number]).until(lambda: phone.actions)
        thing = phone.board["things"][phone.board["secret"]]
        name = worded(name_of(ord(thing["picture"][0])), best_language([LOCALES[number % 3]]))
        assert name in await phone.page.locator(".prompt").inner_text()
        await stroke(phone, (20 + 18 * number, 30), (200, 220), (30, 20 + 18 * number))

    async def draw_until_drawn(number):
        """A finger leaves no mark on a pad that has only just appeared, or that a pause covers."""
        phone = phones[number]
        async with asyncio.timeout(PATIENCE_S):
            while not await phone.page.locator(".pad-paper path[d]").count():
                await phone.until(lambda: phone.playing and not phone.playing["pause"])
                await draw(number)

    def saved(phone):
        return next((each["drawing"] for each in reversed(phone.sent) if each["do"] == "input"), "")

    *stayers, leaver = phones
    await draw_until_drawn(11)
    await leaver.until(lambda: len(base64.b64decode(saved(leaver))) == 8)
    half_made = saved(leaver)
    await leaver.page.goto("about:blank")
    evening.lan.split(TERMINAL)
    await draw(0)
    evening.lan.heal()
    for number in range(11):
        await draw_until_drawn(number)
    drawings = [await send_drawing(phone) for phone in stayers]

    await tv.until(lambda: tv.board["stage"] == "wait", 2 * PATIENCE_S)
    assert {sheet["drawing"] for sheet in tv.board["sheets"]} == {*drawings, half_made}
    for phone, own in zip((*stayers, tv), (*drawings, None), strict=True):
        sealed = [each for each in phone.games_shown if each["playing"]["scene"]["board"]["stage"] == "draw"]
        assert sealed and not any(
            each in json.dumps(sealed) for each in (*drawings, half_made) if each != own
        )
    assert all(screen["playing"]["scene"]["board"]["secret"] is None for screen in tv.games_shown)
    await leaver.page.goto(second)
    for phone in phones[:3]:
        await phone.until(lambda phone=phone: phone.board["stage"] == "guess")
        assert await phone.layout_faults() == []
    for phone in phones:
        await guess(phone)
    for phone in phones[:2]:
        await phone.until(lambda phone=phone: phone.result and phone.result["ok"])
    verified = await asyncio.to_thread(
        subprocess.check_output, [sys.executable, "-m", "lanrace", "verify", record, "--json"]
    )
    verdict = json.loads(verified)
    assert (verdict["ok"], verdict["complete"], verdict["ending"]) == (True, True, phones[0].result["ending"])
    assert [error for phone in (*phones, tv) for error in phone.errors] == []
