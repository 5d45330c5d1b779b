"""The TV and the staged result: what one frame says, and that nothing waits for the show."""

import pytest
import pytest_asyncio
from msgspec.structs import replace
from playwright.async_api import expect

from lanrace.screens.screen import REACTIONS, Line, Score
from tests.web.stage import Stage
from tests.web.staged import seen
from tests.web.staged_show import FAMILY, LONGEST, Crowd

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.timeout(600)]

FOUR = Crowd(FAMILY[:4])
SMALL_TEXT = """() => {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), small = [];
  while (texts.nextNode()) {
    const text = texts.currentNode, element = text.parentElement;
    if (!text.data.trim() || element.closest(".spoken") || !element.getClientRects().length) continue;
    const matrix = element.getScreenCTM?.();
    const zoom = Number(element.closest(".columns")?.style.zoom || 1);
    const scale = matrix ? Math.hypot(matrix.a, matrix.b) : zoom;
    const size = parseFloat(getComputedStyle(element).fontSize) * scale;
    if (size < 0.022 * innerHeight) small.push(`${text.data.slice(0, 20)}: ${size.toFixed(1)}`);
  }
  return small;
}"""
TOLD = """() => {
  const shown = (selector) => [...document.querySelectorAll(selector)]
    .filter((each) => !each.closest(".veiled")).map((each) => each.textContent);
  return [
    shown("[data-section=places] .name").join(),
    shown("[data-section=outcome] h2").join(),
    shown("[data-section=awards] li").length,
    shown("[data-section=scores] .name")[0],
  ];
}"""
TOLD_AT_THE_END = ["Ann,Ben,Cleo,Grandpa Joe", "Ann wins!", 3, "Ann"]
COUNT_WORK = """() => {
  window.changes = 0;
  const all = {subtree: true, childList: true, attributeFilter: ["class"], characterData: true};
  new MutationObserver(() => changes++).observe(document.body, all);
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (draw) => (changes++, request(draw));
}"""


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def tv(chromium):
    stage = await Stage.open(chromium, "1280x720", tv=True, clock=True, reduced_motion="reduce")
    yield stage
    assert stage.errors == []


@pytest.mark.parametrize("names", [LONGEST, FAMILY[:5]])
@pytest.mark.slow
async def test_nothing_on_the_tv_is_cut_off_or_too_small_to_read_from_the_sofa(tv, names):
    faults = {}
    for name, moment in Crowd(names).moments().items():
        await tv.enter(moment.tv, moment.topics)
        await tv.wait(1)
        await tv.finish_reading()
        await expect(tv.page.locator("main.ceremony")).to_have_count(int(name == "podium"))
        faults[name] = await tv.layout_faults() + await tv.page.evaluate(SMALL_TEXT)
    assert {name: found for name, found in faults.items() if found} == {}


async def test_a_result_that_is_still_being_told_is_no_smaller(tv):
    crowd = Crowd(LONGEST)
    await tv.enter(crowd.last_move())
    await tv.show(crowd.result())
    assert await tv.page.locator(".veiled").count() > 12
    assert await tv.page.evaluate(SMALL_TEXT) == []


async def test_the_scores_list_nobody_who_has_not_played(stage):
    scores = Score("Ann", 3, 1, 1), Score("Ben", 0, 0, 0)
    await stage.enter(seen(FOUR.lobby(scores=scores)))
    await expect(stage.page.locator("[data-section=scores] .name")).to_have_text(["Ann"])


async def test_the_check_of_text_finds_small_print(tv):
    await tv.enter(FOUR.result())
    await tv.page.evaluate("document.querySelector('h1').style.fontSize = '15px'")
    assert await tv.page.evaluate(SMALL_TEXT) == ["Result: 15.0"]


async def test_a_result_is_told_from_last_place_to_first_then_the_awards_then_the_standings(stage):
    await stage.enter(FOUR.last_move())
    await stage.show(FOUR.result())
    told = []
    while not told or told[-1] != TOLD_AT_THE_END:
        if (now := await stage.page.evaluate(TOLD)) not in told:
            told.append(now)
        await stage.wait(800)
    everyone = TOLD_AT_THE_END[0]
    assert told == [
        *(
            [places, "", 0, "Grandpa Joe"]
            for places in ("Grandpa Joe", "Cleo,Grandpa Joe", "Ben,Cleo,Grandpa Joe")
        ),
        [everyone, "Ann wins!", 0, "Grandpa Joe"],
        *([everyone, "", awards, "Grandpa Joe"] for awards in (1, 2, 3)),
        [everyone, "Ann wins!", 3, "Grandpa Joe"],
        TOLD_AT_THE_END,
    ]
    assert await stage.page.locator(".gain").all_inner_texts() == ["+8", "+6", "+4", "+2"]


async def test_nobody_waits_for_the_telling(stage):
    await stage.enter(FOUR.last_move())
    await stage.show(FOUR.result())
    await stage.tap("Play on")
    assert [request["do"] for request in await stage.requests()] == ["dismiss"]
    assert await stage.page.evaluate(TOLD) != TOLD_AT_THE_END
    await stage.page.locator("[data-section=outcome]").tap()
    assert await stage.page.evaluate(TOLD) == TOLD_AT_THE_END


async def test_a_page_that_comes_late_or_hears_of_a_cheat_shows_the_whole_result(stage):
    ended = FOUR.result()
    await stage.enter(ended)
    assert await stage.page.evaluate(TOLD) == TOLD_AT_THE_END
    await expect(stage.page.get_by_text("Fingerprint:")).to_be_hidden()
    await stage.enter(FOUR.last_move())
    await stage.show(replace(ended, result=replace(ended.result, ok=None)))
    await stage.show(replace(ended, result=replace(ended.result, ok=False)))
    assert await stage.page.evaluate(TOLD) == TOLD_AT_THE_END
    await expect(stage.page.get_by_text("Fingerprint:")).to_be_visible()


async def test_one_frame_says_who_is_awaited_and_what_just_happened(tv):
    screen = FOUR.last_move()
    seats = tuple(replace(seat, waiting=n > 1) for n, seat in enumerate(screen.playing.seats))
    log = (
        Line(1, "Round 2."),
        Line(2, "Ben skidded."),
        Line(3, "Cleo: Ha!", "chat", avatar=4, remark="Ha!"),
        Line(4, "Dev discarded 4.", aside=True),
    )
    await tv.enter(replace(screen, playing=replace(screen.playing, seats=seats), log=log))
    await expect(tv.page.locator(".faces .badge")).to_have_count(2)
    await expect(tv.page.locator(".commentary")).to_have_text("Ben skidded.")
    await expect(tv.page.locator(".log, .remark")).to_have_count(0)


async def test_the_tv_counts_down_the_time_for_a_choice(tv):
    screen = FOUR.last_move()
    await tv.enter(replace(screen, playing=replace(screen.playing, timer_ms=42_000)))
    await expect(tv.page.get_by_role("timer")).to_have_text("42")
    await tv.wait(2100)
    await expect(tv.page.get_by_role("timer")).to_have_text("40")
    await tv.show(screen)
    await expect(tv.page.get_by_role("timer")).to_have_count(0)


async def test_a_watcher_reacts_with_one_tap_and_it_floats_on_the_tv_with_their_avatar(stage, tv):
    screen = FOUR.last_move()
    await stage.enter(replace(screen, playing=replace(screen.playing, seat=None)))
    await stage.tap(REACTIONS[0])
    assert await stage.requests() == [{"do": "say", "text": REACTIONS[0]}]
    await tv.enter(screen)
    await tv.show(replace(screen, log=(Line(1, "Cleo: <b>Hi", "chat", avatar=4, remark="<b>Hi"),)))
    await expect(tv.page.locator(".remark", has=tv.page.locator(".avatar"))).to_have_text("Cleo<b>Hi")
    await tv.wait(6000)
    await expect(tv.page.locator(".remark")).to_have_count(0)


async def test_bots_race_on_an_empty_tv_until_someone_comes_and_then_the_page_rests(tv):
    await tv.enter(seen(FOUR.lobby(people=(), scores=())))
    await expect(tv.page.locator(".idle .board.carts > *").first).to_be_attached()
    said = set()
    while len(said) < 3:
        said.add(await tv.page.locator(".commentary").inner_text())
        await tv.wait(3000)
        await tv.finish_reading()
    assert (await tv.page.locator(".qr").bounding_box())["height"] > 360
    assert await tv.page.evaluate(SMALL_TEXT) == []
    await tv.show(FOUR.moments()["lobby"].tv)
    await tv.finish_reading()
    await tv.wait(3000)
    await tv.page.evaluate(COUNT_WORK)
    tv.reads.clear()
    await tv.wait(5000)
    assert (tv.reads, await tv.page.evaluate("changes")) == ([], 0)
