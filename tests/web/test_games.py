"""Each game to its end in Chromium, by touch at 360x640, beside a peer at a real terminal."""

import asyncio
import json

import pytest

from lanrace.games.throttle.mazes import CARS, LETTERS, Maze
from lanrace.table.records.replay import Replay
from tests.web.hidden_cards import check_carts_secrets, check_paradox_secrets
from tests.web.phone import SIDEWAYS, UPRIGHT

pytestmark = [pytest.mark.slow, pytest.mark.timeout(600)]

MARKUP = "<img src=x onerror=f()>"
CLICK_THE_RESULT_AT_ONCE = """() => new MutationObserver((_, observer) => {
  const button = document.querySelector(".result footer button");
  if (button) { observer.disconnect(); button.click(); }
}).observe(document.body, {childList: true, subtree: true})"""
SMALL_TV = {"width": 960, "height": 540}


async def sit_down(evening, game):
    await evening.host(game, "--players", "3", "--timer", "0")
    first, second = await evening.guest(MARKUP), await evening.guest("Second", reduced_motion="reduce")
    tv = await evening.open(evening.tv_url, SMALL_TV, touch=False, reduced_motion="reduce")
    evening.join_at_a_terminal()
    await asyncio.gather(first.get_ready(), second.get_ready(), evening.get_the_terminal_ready())
    await evening.let_the_terminal_take_a_break()
    await second.page.evaluate(CLICK_THE_RESULT_AT_ONCE)
    return first, second, tv


async def check_the_page(phone):
    """The name is text, and everything fits and can be touched either way up."""
    await phone.page.get_by_text(MARKUP).first.wait_for(state="attached")
    assert await phone.page.locator('img[src="x"]').count() == 0
    for size in (SIDEWAYS, UPRIGHT):
        await phone.turn(size)
        assert await phone.layout_faults() == []


async def finish(evening, first, second, tv):
    record = await evening.download_and_verify(first)
    await check_the_page(second)
    await tv.page.get_by_text(first.result["fingerprint"]).wait_for(state="attached")
    assert all(request["do"] != "dismiss" for request in second.sent)
    while second.result:
        await second.page.evaluate("document.querySelector('.result footer button')?.click()")
        await asyncio.sleep(0.1)
    await second.page.locator(".lobby [data-section=scores]").get_by_text(MARKUP).wait_for()
    origin = evening.url.partition("/join/")[0]
    assert origin.startswith("http://10.") and not await first.page.evaluate("isSecureContext")
    for phone, other in ((first, second), (second, first), (tv, first), (tv, second)):
        assert phone.errors == []
        assert all(url.startswith(origin) for url in phone.fetched)
        assert other.token not in json.dumps(phone.frames)
    return Replay(record)


async def test_a_cart_race(evening):
    first, second, tv = await sit_down(evening, "carts")
    await first.tap(await first.until(lambda: first.pick()))
    await first.tap("card:0")
    hand = await first.until(lambda: (own := first.board["own"]["hand"])[0]["lifted"] and own)
    seat = first.playing["seat"]
    await first.reload()
    assert (first.playing["seat"], first.board["own"]["hand"]) == (seat, hand)
    await first.page.locator('.lifted[data-action="card:0"]').wait_for()
    await check_the_page(first)

    await asyncio.gather(first.play_to_the_end(), second.play_to_the_end())
    replay = await finish(evening, first, second, tv)

    assert len(first.result["places"]) == 3
    for phone in (first, second, tv):
        check_carts_secrets(replay, phone.games_shown)


def winning_car(board):
    car = LETTERS.index(board["die"])
    for maze in board["mazes"]:
        car = Maze(**maze).leads_to(car)
    return CARS[car]


async def snatch_every_round(phone, choose):
    while await phone.next_action():
        board = phone.board
        await phone.until(lambda board=board: phone.clock_ms > board["reveal_ms"] + 400 or not phone.pick())
        if phone.pick() and phone.board["round"] == board["round"]:
            free = [car["name"] for car in phone.board["cars"] if car["holder"] is None]
            await phone.tap(car if (car := choose(board)) in free else "pass")


async def test_throttle(evening):
    first, second, tv = await sit_down(evening, "throttle")
    before_ms = await first.until(lambda: first.clock_ms > 1000 and first.clock_ms)
    race = first.playing["race"]
    await first.reload()
    reloaded = len(first.sent)
    report = await first.until(lambda: next((r for r in first.sent[reloaded:] if r["do"] == "clock"), None))
    assert report["race"] > race or report["clock_ms"] >= before_ms
    await check_the_page(first)

    await asyncio.gather(snatch_every_round(first, winning_car), snatch_every_round(second, lambda _: None))
    await finish(evening, first, second, tv)

    times_ms = [request["clock_ms"] for request in first.sent if request["do"] == "press"]
    assert times_ms and min(times_ms) > 0
    boards = [screen["playing"]["scene"]["board"] for screen in tv.games_shown]
    assert any(board["racers"][first.playing["seat"]]["car"] for board in boards)


async def flag_for_the_tv(first, second, tv):
    """Once the table waits for a phone: the bot may play first, and clear a paradox or pass on the turn."""
    await asyncio.gather(*(phone.until(lambda phone=phone: phone.playing) for phone in (first, second)))
    phones = {phone.playing["seat"]: phone for phone in (first, second)}
    await first.until(lambda: first.board["turn"] in phones and len(first.board["hand"]) == 5)
    await phones[first.board["turn"]].next_action()
    panel = next(panel for panel in first.board["panels"] if not panel["cleared"])
    await first.tap_until_pressed(panel["flag_action"])

    def flags():
        return {each["number"]: each["flags"] for each in tv.board.get("panels", ())}

    await tv.until(lambda: first.playing["seat"] in flags().get(panel["number"], ()))


async def test_paradox(evening):
    first, second, tv = await sit_down(evening, "paradox")
    await flag_for_the_tv(first, second, tv)
    hand = first.board["hand"]
    await first.reload()
    assert first.board["hand"] == hand
    await check_the_page(first)

    await asyncio.gather(first.play_to_the_end(), second.play_to_the_end())
    replay = await finish(evening, first, second, tv)

    for phone in (first, second, tv):
        check_paradox_secrets(replay, phone.games_shown)
