"""Large text, large print, and what a screen reader is given."""

import pytest
from msgspec.structs import replace

from lanrace.screens.screen import Line
from tests.web.stage import Stage
from tests.web.staged_crowd import moments

pytestmark = pytest.mark.asyncio(loop_scope="module")

SIZE_OF = "(it) => parseFloat(getComputedStyle(it).fontSize)"
OFFERED = "(all) => all.map((each) => each.dataset.action)"
STEPPING = {"gear-up", "gear-down", "step:-1", "step:1"}


async def size_of(stage, selector):
    return await stage.page.locator(selector).first.evaluate(SIZE_OF)


@pytest.mark.parametrize(("text", "size_px"), [(150, 24), (300, 32)])
async def test_pages_follow_the_systems_text_size_up_to_double(chromium, text, size_px):
    stage = await Stage.open(chromium, text=text)
    await stage.draw(moments()["lobby"])
    assert await size_of(stage, "html") == size_px
    await stage.page.context.close()


@pytest.mark.slow
async def test_large_text_brings_large_print_until_the_board_is_asked_for(chromium):
    stage = await Stage.open(chromium, "320x568", text=200, reduced_motion="reduce")
    await stage.draw(moments()["carts plan, of twelve"])
    assert await size_of(stage, ".large-print .prompt") >= 32
    await stage.page.get_by_role("button", name="Show the board").tap()
    await stage.page.locator(".board.carts").wait_for()
    await stage.draw(moments()["carts plan, of twelve"])
    assert await stage.layout_faults() == []
    await stage.page.context.close()


@pytest.mark.slow
async def test_large_print_offers_every_action_of_every_game(chromium):
    stage = await Stage.open(chromium, reduced_motion="reduce")
    await stage.draw(moments()["menu"])
    await stage.page.get_by_role("dialog").get_by_role("button", name="Large print").tap()
    for name in ("carts draft", "carts plan", "carts turn", "paradox turn", "throttle race, 3 yellow"):
        await stage.draw(moment := moments()[name])
        actions = moment.screen.playing.scene.actions
        offered = await stage.page.locator(".large-print [data-action]").evaluate_all(OFFERED)
        assert sorted(offered) == sorted({each.id for each in actions if each.place != "menu"} - STEPPING)
        assert await stage.page.locator(".board").count() == 0 and await size_of(stage, "html") == 24
    assert stage.errors == []
    await stage.page.context.close()


async def test_a_screen_reader_is_told_the_race_and_each_new_line(stage):
    screen = moments()["carts plan"].screen
    await stage.begin(screen)
    board = screen.playing.scene.board
    told = await stage.page.get_by_role("main").aria_snapshot()
    assert f"A bend with limit {board.next_bend.plate.limit} is {board.next_bend.distance} space" in told
    assert all(seat.name in told for seat in screen.playing.seats)
    await stage.show(replace(screen, log=(*screen.log, Line(9, "Ben skidded."))))
    assert await stage.page.get_by_role("log").text_content() == "Ben skidded."


async def test_the_focus_goes_to_the_prompt_when_its_control_is_taken_away(stage):
    screen = moments()["carts plan"].screen
    await stage.begin(screen)
    await stage.page.locator("[data-action=go]").focus()
    await stage.show(moments()["carts moving"].screen)
    assert await stage.page.evaluate("document.activeElement.className") == "prompt"


async def test_the_tick_opens_its_details_and_a_foul_stays_in_view(stage):
    screen = moments()["foul play"].screen
    await stage.begin(replace(screen, playing=replace(screen.playing, fouls=())), "Fair play")
    assert screen.playing.fingerprint in await stage.page.get_by_role("dialog").inner_text()
    await stage.begin(screen)
    assert await stage.page.locator(".words .foul").all_inner_texts() == list(screen.playing.fouls)
    assert await stage.page.get_by_role("button", name="Someone cheated").count() == 1
