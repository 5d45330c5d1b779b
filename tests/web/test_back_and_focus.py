"""Back, the keyboard's focus and a remote's arrows, round sheets and replays."""

import pytest
from playwright.async_api import expect

from tests.web.stage import Stage
from tests.web.staged_club import moments

pytestmark = pytest.mark.asyncio(loop_scope="module")

OPEN_LAYERS = "history.state?.layers ?? 0"


async def go_back(stage):
    await stage.page.evaluate(
        "new Promise((done) => { addEventListener('popstate', () => done()); history.back(); })"
    )
    await stage.finish_reading()


async def test_back_closes_a_replay_and_each_sheet_in_turn(stage):
    await stage.begin(moments()["history"].screen, "History", "Throttle", "Watch the replay")
    await expect(stage.page.locator(".replay")).to_be_visible()
    for sheet in ("Throttle", "History"):
        await go_back(stage)
        await expect(stage.page.get_by_role("dialog", name=sheet)).to_be_visible()
    await go_back(stage)
    await expect(stage.page.get_by_role("dialog")).to_have_count(0)
    await expect(stage.page.locator(".lobby")).to_be_visible()


async def test_a_sheet_that_is_closed_another_way_leaves_nothing_to_go_back_through(stage):
    await stage.begin(moments()["history"].screen, "Menu", "League")
    assert await stage.page.evaluate(OPEN_LAYERS) == 2
    await stage.show(moments()["carts briefing"].screen)
    while await stage.page.evaluate(OPEN_LAYERS):
        await stage.tell()
    await stage.tap("Rules")
    await go_back(stage)
    await expect(stage.page.get_by_role("dialog")).to_have_count(0)


async def test_a_sheet_takes_the_focus_keeps_it_and_gives_it_back(chromium):
    desk = await Stage.open(chromium, "1280x800", clock=True)
    await desk.begin(moments()["history"].screen)
    page, inside = desk.page, desk.page.locator("[role=dialog] :focus")
    await page.keyboard.press("Tab")
    for name in ("Menu", "League"):
        await page.get_by_role("button", name=name, exact=True).last.focus()
        await page.keyboard.press("Enter")
        await desk.settle()
        await expect(inside).to_have_count(1)
    for key in ["Shift+Tab"] * 3 + ["Tab"] * 20:
        await page.keyboard.press(key)
        assert await inside.count() == 1
    for name in ("League", "Menu"):
        await page.keyboard.press("Escape")
        await expect(page.get_by_role("button", name=name, exact=True).last).to_be_focused()
    await page.context.close()


async def test_arrows_leave_the_slider_and_the_list_of_a_replay(stage):
    await stage.begin(moments()["history"].screen, "History", "Throttle", "Watch the replay", "Pause")
    slider, views = stage.page.get_by_label("Moment"), stage.page.get_by_label("Whose view")
    moment = await slider.input_value()
    for control, key, reached in ((slider, "ArrowDown", "Step back"), (views, "ArrowUp", "Speed")):
        await control.focus()
        await stage.page.keyboard.press(key)
        await expect(stage.page.get_by_role("button", name=reached)).to_be_focused()
    assert (await slider.input_value(), await views.input_value()) == (moment, "watcher")
