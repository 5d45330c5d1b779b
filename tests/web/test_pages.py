"""What happens round the games, in Chromium: the door, the lobby, keys, and losing the Wi-Fi."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from tests.web.evening import BROWSER
from tests.web.phone import PATIENCE_S

pytestmark = pytest.mark.timeout(600)
expect.set_options(timeout=PATIENCE_S * 1000)

KEEP_TOKEN = "token => localStorage.setItem(`lanrace.1.token ${location.pathname}`, token)"
PRESS_FOR_ANOTHER = """([own, other]) => new Promise((resolve) => {
  const socket = new WebSocket(`ws://${location.host}${location.pathname}/socket`);
  socket.onopen = () => socket.send(JSON.stringify({do: "hello", token: own}));
  socket.onmessage = () => socket.send(JSON.stringify({do: "press", action: "card:0", token: other}));
  socket.onclose = (event) => resolve(event.code);
})"""
COUNT_NOTES = """() => {
  window.notes = 0;
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (at) { window.notes++; start.call(this, at); };
}"""


@pytest.mark.slow
async def test_keys_tokens_and_a_lobby_run_from_a_phone(evening):
    await evening.host("paradox", "--timer", "600")
    stranger = await evening.open(evening.url.rpartition("/")[0])
    assert stranger.response.status == 403
    await expect(stranger.page.get_by_role("heading")).to_have_text("Scan the code to join")

    red, blue = await evening.guest("Red"), await evening.guest("Blue", guided=True)
    await red.tap_button("Cart race")
    await expect(blue.page.locator("[data-row=game]")).to_contain_text("Cart race")
    await blue.page.get_by_label("Say something").fill("<b>hello</b>")
    await blue.tap_button("Send")
    await expect(red.page.get_by_text("Blue: <b>hello</b>")).to_be_visible()
    assert await red.layout_faults() + await blue.layout_faults() == []
    await red.tap_button("Start")
    await asyncio.gather(red.get_ready(), blue.get_ready())
    await expect(blue.page.locator(".coach")).to_be_visible()
    await red.until(red.pick)
    assert not red.playing["scene"]["coach"]
    await expect(red.page.get_by_role("timer")).to_have_text(re.compile(r"\d+m"))

    await stranger.page.goto(evening.url)
    await stranger.page.evaluate(KEEP_TOKEN, blue.token[:-2] + "!!")
    await stranger.page.reload()
    await stranger.page.get_by_label("Your name").wait_for()
    assert {frame["is"] for frame in stranger.frames} <= {"door", "keep", "pong", "words"}
    await stranger.sit("Late")
    await expect(stranger.page.locator(".actions p")).to_have_text(stranger.playing["left_out"])
    assert stranger.board["own"] is None

    assert await red.page.evaluate(PRESS_FOR_ANOTHER, [red.token, blue.token]) == 1008
    await red.tap_button("Play here instead")
    await red.tap_button("Menu")
    await red.tap_button("Pause")
    await expect(blue.page.locator(".pause").get_by_text("Red paused the table.")).to_be_visible()
    assert not any(card["lifted"] for phone in (red, blue) for card in phone.board["own"]["hand"])
    await blue.tap_button("Carry on")
    await expect(red.page.locator(".pause")).to_have_count(0)

    await stranger.tap_button("Menu")
    await stranger.tap_button("Leave the table")
    await stranger.tap_button("Leave")
    await stranger.page.get_by_label("Your name").wait_for()
    await red.until(lambda: all(person["name"] != "Late" for person in red.screen["lobby"]["people"]))


async def test_a_keyboard_plays_by_the_usual_keys(evening):
    await evening.host("carts", "--players", "1", "--bots", "1", "--timer", "0")
    desk = await evening.open(evening.url, {"width": 1000, "height": 700}, touch=False)
    page, press = desk.page, desk.page.keyboard.press
    await page.evaluate(COUNT_NOTES)
    await page.get_by_label("Your name").fill("Desk")
    await press("Enter")
    await page.get_by_role("button", name="Ready").click(trial=True)
    await press("Enter")
    await page.locator('[data-action="card:0"]').click(trial=True)

    await press("?")
    await expect(page.get_by_role("dialog").get_by_role("heading", name="Keys")).to_be_attached()
    await press("Escape")
    await press("f")
    await expect(page.get_by_role("button", name="Circuit")).to_have_attribute("aria-pressed", "true")
    await press("m")
    await expect(page.get_by_role("button", name="Sound on")).to_be_visible()
    notes = await page.evaluate("notes")
    for key in ("G", "1", "2", "Space"):
        await press(key)
    await desk.until(lambda: desk.board["carts"][desk.playing["seat"]]["speed"] is not None)
    assert len(desk.board["carts"][desk.playing["seat"]]["played"]) == 2
    assert await page.evaluate("notes") == notes
    await press("m")
    assert await page.evaluate("notes") > notes
    assert desk.errors == []


@pytest.mark.slow
async def test_a_phone_that_drops_off_the_wifi_is_covered_for_and_gets_its_seat_back(evening):
    await evening.host("carts", "--players", "1", "--bots", "1", "--timer", "3", "--track", "long-common")
    phone = await evening.guest("Red")
    await phone.get_ready()
    await phone.until(lambda: phone.playing)
    seat = phone.playing["seat"]
    await phone.page.evaluate("window.samePage = true")

    evening.lan.unplug(BROWSER)
    await expect(phone.page.get_by_text("Reconnecting")).to_be_visible()
    evening.lan.heal()
    await expect(phone.page.get_by_text("Reconnecting")).to_have_count(0)

    await phone.until(lambda: phone.board["round"] > 1)
    assert (phone.playing["seat"], await phone.page.evaluate("samePage")) == (seat, True)


async def test_a_game_with_no_drawing_code_is_played_by_its_prompt_and_buttons(evening):
    await evening.host("carts", "--bots", "1", "--timer", "600")
    phone = await evening.open(evening.url)
    await phone.page.route("**/boards/carts.*", lambda route: route.fulfill(status=404))
    await phone.sit("Ana")
    await phone.tap_button("Start")
    await phone.get_ready()
    await expect(phone.page.locator(".prompt")).to_contain_text("Pick 1 card")
    await expect(phone.page.get_by_role("button", name="Set off")).to_be_visible()
    await expect(phone.page.locator(".board > *")).to_have_count(0)
