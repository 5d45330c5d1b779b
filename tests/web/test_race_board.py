"""The race's board in a browser: what its camera keeps in sight, how it moves, and when it rests."""

from functools import cache

import pytest
from msgspec.structs import replace

from lanrace.games.carts.box import SKIES
from lanrace.games.carts.scenery import SCENERIES
from lanrace.games.carts.shape import lay_out
from lanrace.games.carts.track import Bend, Track
from tests.web.stage import Stage
from tests.web.whole_race import PARTY, whole_race

pytestmark = pytest.mark.asyncio(loop_scope="module")

LONG_ENOUGH_MS = 6000
COUNT_FRAMES = """() => {
  window.frames_drawn = 0;
  window.requestAnimationFrame = (draw) => setTimeout(() => (frames_drawn++, draw(performance.now())), 100);
}"""
CARTS = "() => [...document.querySelectorAll('.road .cart')].map((cart) => cart.style.transform)"
# A cart's canvas and a pin's box both lie round the spot that they stand on.
OUT_OF_SIGHT = """(selectors) => {
  const road = document.querySelector(".road").getBoundingClientRect();
  const covers = [...document.querySelectorAll(".carts .sign, .carts button")];
  const over = covers.map((each) => each.getBoundingClientRect());
  return selectors.filter((selector) => {
    const box = document.querySelector(selector).getBoundingClientRect();
    const [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
    const holds = ({ left, top, right, bottom }) => left < x && x < right && top < y && y < bottom;
    return !holds(road) || over.some(holds);
  });
}"""
LAND = "() => document.querySelector('.land').toDataURL('image/jpeg', 0.1)"
SMALL_LAND = """() => {
  const brush = Object.assign(document.createElement("canvas"), { width: 40, height: 30 }).getContext("2d");
  brush.imageSmoothingQuality = "high";
  brush.drawImage(document.querySelector(".land"), 0, 0, 40, 30);
  return [...brush.getImageData(0, 0, 40, 30).data];
}"""
LINES_OF_THE_LOG = """() => {
  const log = document.querySelector(".words .log"), edge = log.getBoundingClientRect();
  const lines = [...log.children].map((line) => line.getBoundingClientRect());
  const seen = lines.filter((it) => it.height && it.left < edge.right - 1 && it.bottom > edge.top + 1);
  return seen.map(({ top }) => (top < edge.top - 1 ? "cut" : "whole"));
}"""


@cache
def race(seat, track="millpond"):
    return list(whole_race(seat, track=track))


def first_with(kind):
    """The take before the first of a kind, and that one."""
    takes = race(None)
    at = next(number for number, take in enumerate(takes) if kind in take.kinds)
    return takes[at - 1].screen, takes[at].screen


def with_board(screen, **changes):
    scene = replace(screen.playing.scene, board=replace(screen.playing.scene.board, **changes))
    return replace(screen, playing=replace(screen.playing, scene=scene))


async def a_tv(chromium, **options):
    stage = await Stage.open(chromium, "960x540", tv=True, clock=True, **options)
    await stage.page.evaluate(COUNT_FRAMES)
    return stage


@pytest.mark.parametrize(
    ("size", "track"),
    [
        ("320x568", "millpond"),
        *(
            pytest.param(size, track, marks=pytest.mark.slow)
            for size, track in (("568x320", "millpond"), ("320x568", "salt-flats"), ("568x320", "frost-pass"))
        ),
    ],
)
async def test_a_phone_always_shows_its_own_cart_and_the_next_bend(chromium, size, track):
    stage = await Stage.open(chromium, size, reduced_motion="reduce")
    takes = [take for take in race(0, track) if take.board.focus == 0 and take.board.next_bend][1:]
    await stage.begin(takes[0].screen)
    for take in takes[:: len(takes) // 12]:
        await stage.show(take.screen)
        bend = f'.pin[data-pos="{take.board.next_bend.plate.space - 0.5}"] > .limit'
        assert await stage.page.evaluate(OUT_OF_SIGHT, [".cart.own", bend]) == []
    assert stage.errors == []
    await stage.page.context.close()


async def test_a_tap_on_a_rival_shows_their_discards_and_boiler(stage):
    take = next(take for take in race(0) if take.board.round == 3 and take.board.step == "plan")
    rival = take.board.carts[1]
    await stage.begin(take.screen, PARTY[1])
    told = " ".join((await stage.page.locator(".tray").inner_text()).split())
    discarded = sum(stack.count for stack in rival.discards)
    assert discarded > 0 and f"Boiler {rival.boiler} Discards: {discarded}" in told
    assert PARTY[1] in told and "Left to draw" not in told


async def test_a_cart_drives_to_where_a_fresh_page_draws_it_and_then_the_page_rests(chromium):
    stage, (before, after) = await a_tv(chromium), first_with("stoke")
    await stage.enter(before)
    await stage.show(after)
    setting_off = await stage.page.evaluate(CARTS)
    assert await stage.page.locator(".pop.is-stoke").count() == 1
    await stage.wait(LONG_ENOUGH_MS)
    arrived, frames = await stage.page.evaluate(CARTS), await stage.page.evaluate("frames_drawn")
    await stage.wait(LONG_ENOUGH_MS)
    assert 0 < frames == await stage.page.evaluate("frames_drawn")
    fresh = await a_tv(chromium)
    await fresh.enter(after)
    assert setting_off != arrived == await fresh.page.evaluate(CARTS)
    assert await fresh.page.evaluate("frames_drawn") == await fresh.page.locator(".pop").count() == 0
    for each in (stage, fresh):
        assert each.errors == []
        await each.page.context.close()


async def test_with_reduced_motion_each_moment_is_told_and_no_frame_is_drawn(chromium):
    stage = await a_tv(chromium, reduced_motion="reduce")
    told = {
        "lights": "Go!",
        "stoke": "+",
        "near-miss": "By a whisker!",
        "last-lap": "Home straight!",
        "win": "The winner!",
    }
    for kind, words in told.items():
        before, after = first_with(kind)
        await stage.enter(before)
        await stage.show(after)
        assert words in await stage.page.locator(".carts .stage").inner_text()
        await stage.wait(2000)
    assert (await stage.page.evaluate("frames_drawn"), stage.errors) == (0, [])
    await stage.page.context.close()


@pytest.mark.slow
async def test_every_landscape_and_sky_is_painted_in_a_way_of_its_own(chromium):
    stage, screen = await a_tv(chromium), race(None)[0].screen
    circuit = screen.playing.scene.board.circuit
    skies = [next(whole_race(weather=sky)).board.sky for sky in SKIES]
    screens = [with_board(screen, circuit=replace(circuit, scenery=each)) for each in SCENERIES]
    lands = set()
    for each in (*screens, *(with_board(screen, sky=sky) for sky in skies)):
        await stage.enter(each)
        lands.add(await stage.page.evaluate(LAND))
    assert (len(lands), stage.errors) == (len(SCENERIES) + len(SKIES), [])
    await stage.page.context.close()


async def test_a_browser_that_cannot_paint_off_the_screen_shows_the_same_land(chromium):
    lands = []
    for change in ("", "delete window.OffscreenCanvas"):
        stage = await a_tv(chromium)
        await stage.page.evaluate(f"() => {{ {change} }}")
        await stage.begin(race(None)[0].screen)
        is_painted_on = await stage.page.evaluate("!!document.querySelector('.land').getContext('2d')")
        assert (is_painted_on, stage.errors) == (bool(change), [])
        lands.append(await stage.page.evaluate(SMALL_LAND))
        await stage.page.context.close()
    assert len(set(lands[0])) > 50 and lands[0] == pytest.approx(lands[1], abs=8)


@pytest.mark.parametrize("size", ["320x568", "390x844"])
async def test_a_phone_shows_a_line_of_the_log_whole_or_not_at_all(chromium, size):
    stage, states = await Stage.open(chromium, size, reduced_motion="reduce"), set()
    await stage.begin(race(0)[0].screen)
    for take in race(0)[1:40]:
        await stage.show(take.screen)
        states.update(await stage.page.evaluate(LINES_OF_THE_LOG))
    assert states == {"whole"}
    await stage.page.context.close()


async def test_a_track_that_names_no_landscape_gets_one_from_its_name():
    def scenery(name):
        return lay_out(Track(name, 40, 1, (Bend(10, 4),))).scenery

    assert (scenery("Millpond Loop"), scenery("Frost Pass")) == ("millpond", "snow")
    assert {scenery(f"Track {number}") for number in range(100)} == set(SCENERIES)
