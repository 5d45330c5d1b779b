"""Cups, colours, the shelf and replays under a finger, from staged screens."""

from pathlib import Path

import pytest
from msgspec.structs import replace
from playwright.async_api import expect

from lanrace.web import reading
from lanrace.web.messages import ReplayRequest
from tests.web.stage import DOOR, SEEN_MS, WELCOME, Stage
from tests.web.staged import NAMES, lobby, seen
from tests.web.staged_club import COLOURS, MadeUpClub, cup, dressed, ended, moments

pytestmark = pytest.mark.asyncio(loop_scope="module")

SEAT_COLOURS = "(all) => all.map((each) => each.style.getPropertyValue('--seat'))"


async def begin(stage, screen, *taps):
    await stage.begin(screen := moments()[screen].screen if isinstance(screen, str) else screen, *taps)
    return screen


async def tap(stage, *names):
    for name in names:
        await stage.tap(name)
        await stage.settle()


@pytest.mark.parametrize(
    ("name", "taps", "sent"),
    [
        ("lobby with a track", ["Medley"], [{"do": "cup", "name": "medley"}]),
        ("cup standings", ["Medley", "Cancel"], []),
        ("cup standings", ["Single", "Yes"], [{"do": "cup", "name": ""}]),
        ("lobby with a track", ["yellow"], [{"do": "colour", "colour": 2}]),
        ("lobby with a track", ["Menu", "Leave the table", "Cancel"], []),
    ],
)
async def test_each_control_sends_its_request(stage, name, taps, sent):
    await begin(stage, name, *taps)
    assert await stage.requests() == sent


async def test_a_list_sends_its_choice_and_moves_only_when_the_table_agrees(stage):
    await begin(stage, seen(lobby(rival_level="easy")), "Settings")
    bots = stage.page.get_by_label("Bots")
    await bots.select_option(label="1")
    assert await stage.requests() == [{"do": "rivals", "rivals": [{"kind": "bot", "level": "easy"}]}]
    assert await bots.evaluate("(list) => list.selectedOptions[0].text") == "none"


async def test_a_regular_sits_down_with_one_tap(stage):
    await stage.tell(DOOR)
    await stage.wait(SEEN_MS)
    await stage.tap("Ann")
    assert await stage.requests() == [
        {"do": "sit", "ask": True, "name": "Ann", "person": "ann", "guided": False}
    ]


async def test_a_double_tap_on_count_the_votes_does_not_start_the_game(stage):
    screen = await begin(stage, "cup ballot")
    point = await stage.middle("footer .button >> nth=0")
    await stage.page.touchscreen.tap(*point)
    await stage.show(replace(screen, lobby=replace(screen.lobby, cup=cup())))
    await stage.page.touchscreen.tap(*point)
    assert await stage.requests() == [{"do": "start"}]


async def test_the_last_result_leads_to_the_podium_and_then_to_the_table(stage):
    screen = await begin(stage, "cup result")
    await stage.show(replace(screen, lobby=replace(screen.lobby, cup=ended())))
    await tap(stage, "To the podium")
    await expect(stage.page.locator("[data-section=ceremony] h2")).to_have_text(ended().headline)
    assert await stage.page.locator(".rank-2 .name").all_inner_texts() == list(NAMES[1:3])
    assert await stage.requests() == []
    await tap(stage, "Play on")
    await stage.show(seen(dressed(lobby(), cup=ended())))
    assert await stage.requests() == [{"do": "dismiss"}]
    await expect(stage.page.locator(".lobby [data-section=cup]")).to_contain_text(ended().headline)


async def test_the_podium_can_be_seen_after_the_table_has_closed(stage):
    screen = await begin(stage, "cup result")
    last = replace(screen, lobby=replace(screen.lobby, cup=ended()), closed="The table has closed.")
    await stage.show(last)
    await stage.finish_reading()
    stage.mute = True
    await stage.wait(4000)
    await stage.page.get_by_role("button", name="To the podium").tap()
    await expect(stage.page.locator("[data-section=ceremony] h2")).to_have_text(ended().headline)


async def test_the_tv_goes_to_the_podium_by_itself_and_leaves_it_for_the_next_cup(chromium):
    tv = await Stage.open(chromium, "960x540", tv=True, clock=True, reduced_motion="reduce")
    screen = await begin(tv, "cup result")
    await tv.show(replace(screen, lobby=replace(screen.lobby, cup=ended())))
    await expect(tv.page.locator(".ceremony")).to_have_count(0)
    await tv.wait(10_000)
    await expect(tv.page.locator(".ceremony")).to_be_visible()
    await tv.show(moments()["cup standings"].tv)
    await expect(tv.page.locator(".lobby")).to_be_visible()
    await tv.page.context.close()


async def test_seats_are_drawn_in_their_own_colours(stage):
    screen = moments()["carts plan"].screen
    seats = tuple(replace(seat, colour=COLOURS[n]) for n, seat in enumerate(screen.playing.seats))
    playing = replace(screen.playing, seats=seats)
    await begin(stage, replace(screen, playing=playing))
    own = stage.page.locator(".runner.own > .badge")
    assert await own.evaluate_all(SEAT_COLOURS) == [f"var(--seat-{COLOURS[playing.seat]})"]
    await stage.show(replace(moments()["result"].screen, playing=playing))
    badges = await stage.page.locator("[data-section=places] .badge").evaluate_all(SEAT_COLOURS)
    assert badges == [f"var(--seat-{colour})" for colour in COLOURS]


async def test_a_press_is_marked_before_the_laptop_answers(stage):
    screen = await begin(stage, "carts plan")
    await stage.page.locator('[data-action="go"]').tap()
    await stage.wait(1000)
    await expect(stage.page.locator("[data-sent]")).to_have_attribute("data-action", "go")
    await stage.show(screen)
    await expect(stage.page.locator("[data-sent]")).to_have_count(0)


async def test_the_wait_for_a_silent_laptop_counts_down(stage):
    await begin(stage, "awaited")
    left = stage.page.locator(".awaited")
    before = int((await left.inner_text()).split()[-2])
    await stage.wait(2000)
    await expect(left).to_contain_text(f"Play goes on in {before - 2} s")


async def test_a_replay_runs_by_itself_to_its_ending_and_gives_way_to_a_briefing(stage):
    await begin(stage, "history", "History", "Throttle", "Watch")
    slider = stage.page.get_by_label("Moment")
    await stage.page.locator(".board.throttle").wait_for()
    while int(await slider.input_value()) < 2:
        await stage.wait(SEEN_MS)
        await stage.finish_reading()
    await slider.fill(await slider.get_attribute("max"))
    await tap(stage, "How it ended")
    await expect(stage.page.get_by_role("dialog").locator("[data-section=outcome] h2")).to_contain_text("win")
    await stage.show(moments()["carts briefing"].screen)
    await expect(stage.page.locator(".briefing")).to_be_visible()
    await stage.show(moments()["history"].screen)
    await expect(stage.page.locator(".lobby")).to_be_visible()
    assert await stage.requests() == []


async def test_a_record_that_cannot_be_read_says_why(stage):
    await begin(stage, "history", "History", "Lost", "Watch")
    await expect(stage.page.get_by_text("That record is missing.")).to_be_visible()
    await tap(stage, "Back", "Back", "Older")
    await expect(stage.page.get_by_role("button", name="Newer")).to_be_visible()


async def test_a_past_games_record_downloads_from_the_history(stage):
    await begin(stage, "history", "History", "Throttle")
    async with stage.page.expect_download() as download:
        await stage.tap("Save the record")
    assert Path(await (await download.value).path()).read_bytes() == MadeUpClub().record(1)


async def test_a_download_starts_again_on_a_new_connection(stage, monkeypatch):
    record = MadeUpClub().record(1)
    monkeypatch.setattr(reading, "RECORD_PART_BYTES", half := len(record) // 2 + 1)
    await begin(stage, "history", "History", "Throttle")
    reply, lost = stage.reply, [half]

    def losing_the_second_part(given):
        if getattr(given, "offset", None) in lost:
            lost.clear()
            given = WELCOME
        reply(given)

    monkeypatch.setattr(stage, "reply", losing_the_second_part)
    stage.reads.clear()
    async with stage.page.expect_download() as download:
        await stage.tap("Save the record")
    assert Path(await (await download.value).path()).read_bytes() == record
    assert [each.offset for each in stage.reads] == [0, half, half, 0, half]


async def test_a_replay_goes_on_from_where_it_was_on_a_new_connection(stage):
    await begin(stage, "history", "History", "Throttle", "Watch")
    await stage.page.get_by_label("Moment").fill("3")
    await stage.finish_reading()
    await stage.tell(WELCOME)
    await tap(stage, "Step on")
    assert stage.reads[-1] == ReplayRequest(1, moment=4)
    await expect(stage.page.locator(".replay .board.throttle")).to_be_visible()
