"""The track editor in Chromium, by touch, at a real table."""

import pytest
from playwright.async_api import expect

from lanrace.games.carts.track_file import read_track
from lanrace.games.carts.trial import trial
from lanrace.screens.commands import PickTrack, SetRivals, Start
from lanrace.screens.screen import Rival
from lanrace.store import Home
from lanrace.table.api.settings import Player, Setup
from lanrace.table.connect import opening
from lanrace.table.play.playback import Playback
from tests.carts.strokes import BAD, GOOD
from tests.table.party import race_carelessly
from tests.web.brisk import adding_faster
from tests.web.phone import PATIENCE_S, SETTLED, Phone
from tests.web.sockets import LOOPBACK, serving

pytestmark = [pytest.mark.slow, pytest.mark.asyncio(loop_scope="module")]
expect.set_options(timeout=PATIENCE_S * 1000)

SMALL = {"width": 320, "height": 568}


class Maker:
    """Someone with the editor open."""

    def __init__(self, phone, devtools):
        self.phone, self.page, self._devtools = phone, phone.page, devtools

    @classmethod
    async def open(cls, browser, laptop, name, size=SMALL, **options):
        phone = await Phone.open(browser, laptop.url, size, **options)
        await phone.sit(name)
        await phone.page.locator("button[data-row=track]").tap()
        await phone.tap_button("Draw a track")
        await phone.page.locator(".drawing-board").wait_for()
        return cls(phone, await phone.page.context.new_cdp_session(phone.page))

    @property
    def track(self):
        drafts = [frame["draft"] for frame in self.phone.frames if frame["is"] == "draft"]
        return read_track("draft", drafts[-1]["text"])

    async def answer(self, act, *kinds):
        """Do something, and wait for the first reply of one of these kinds, or a refusal."""
        heard = len(self.phone.frames)
        await act
        wanted = (*(kinds or ["draft"]), "unfit")
        reply = await self.phone.until(
            lambda: next((f for f in self.phone.frames[heard:] if f["is"] in wanted), None)
        )
        await self.page.evaluate(SETTLED)
        return reply

    async def swipe(self, points):
        for number, (x, y) in enumerate(points):
            touch = {"type": "touchMove" if number else "touchStart", "touchPoints": [{"x": x, "y": y}]}
            await self._devtools.send("Input.dispatchTouchEvent", touch)
        await self._devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    async def draw(self, stroke):
        """Returns the bots' trial, or the refusal."""
        if not await self.page.locator(".sketching").count():
            await self.phone.tap_button("Redraw")
        await self.page.evaluate(SETTLED)
        box = await self.page.locator(".drawing-board").bounding_box()
        scale = min(box["width"] / 1000, box["height"] / 800)
        points = [(box["x"] + x * scale, box["y"] + y * scale) for x, y in [*stroke[::2], stroke[-1]]]
        return await self.answer(self.swipe(points), "trial")

    async def middle(self, selector, number=0):
        box = await self.page.locator(selector).nth(number).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.fixture
def home(tmp_path):
    with Home(tmp_path) as home:
        yield home


async def at_a_review(browser, laptop, size=SMALL):
    phone = await Phone.open(browser, laptop.url, size, reduced_motion="reduce")
    await phone.sit("Ann")
    guest = laptop.table.guest(phone.token)
    for command in (PickTrack("market-dash"), SetRivals((Rival("veteran", "easy"),)), Start()):
        guest.do(command)
    await race_carelessly(guest)
    await phone.until(lambda: phone.result and phone.result["review"] and phone.result["ok"])
    return phone


async def hosted(home):
    return serving(await opening.host(home, Player("Laptop", seated=False), Setup(timer_s=0), LOOPBACK))


async def test_each_loop_gives_a_track_that_bots_finish_or_says_what_is_wrong(chromium, home):
    async with await hosted(home) as laptop:
        maker = await Maker.open(chromium, laptop, "Ann", reduced_motion="reduce")
        for name in ("shaky box", "left open", "overshot", "with a curl", "small"):
            tried = (await maker.draw(GOOD[name]))["trial"]
            assert tried["finished"] and tried["rounds_a_lap"] == trial(maker.track).rounds_a_lap, name
            await expect(maker.page.locator(".findings")).to_contain_text(
                f"about {tried['rounds_a_lap']} rounds"
            )
        for name in ("tap", "tiny", "half", "eight", "pinched"):
            stroke, why = BAD[name]
            await maker.draw(stroke)
            await expect(maker.page.get_by_role("alert")).to_contain_text(why)
            assert await maker.page.locator(".drawing-board .fault").count() == (why != "too small")
        assert await maker.page.evaluate("scrollY") == 0
        assert maker.phone.errors == []
        await maker.page.context.close()


async def test_a_guest_changes_a_track_through_a_reload_and_the_organiser_keeps_it(chromium, home):
    async with await hosted(home) as laptop:
        organiser = await Phone.open(chromium, laptop.url, SMALL, reduced_motion="reduce")
        await organiser.sit("Ann")
        maker = await Maker.open(chromium, laptop, "Ben", reduced_motion="reduce")
        page = maker.page
        await maker.draw(GOOD["box"])
        drawn = maker.track
        assert len(drawn.bends) == 4 and await maker.phone.layout_faults() == []

        first, second = await maker.middle(".handle", 0), await maker.middle(".handle", 1)
        halfway = [(a + b) / 2 for a, b in zip(first, second, strict=True)]
        await maker.answer(maker.swipe([first, (first[0] + 12, first[1] + 12), halfway]))
        assert abs(maker.track.bends[0].at - (drawn.bends[0].at + drawn.bends[1].at) / 2) <= 2
        await expect(page.locator(".notes")).to_contain_text("is on a straight")
        assert await maker.phone.layout_faults() == []
        await maker.answer(maker.phone.tap_button("Undo"))
        assert maker.track == drawn

        await maker.swipe([first])
        await maker.answer(maker.phone.tap_button("Limit: more"))
        await maker.answer(page.get_by_label("Name of the bend").fill('Gran\'s "Gate"'))
        await maker.phone.tap_button("Done")
        await maker.answer(page.get_by_label("Name of the track").fill("Ben's <b>Box"))
        await maker.answer(maker.phone.tap_button("Snow"))
        made = maker.track
        assert (made.name, made.scenery) == ("Ben's <b>Box", "snow")
        assert (made.bends[0].name, made.bends[0].limit) == ('Gran\'s "Gate"', drawn.bends[0].limit + 1)

        await maker.answer(page.reload())
        await expect(page.get_by_label("Name of the track")).to_have_value(made.name)
        await maker.answer(maker.phone.tap_button("Offer"), "shelved")
        assert not (home.folder / "tracks").exists()

        await organiser.page.locator("button[data-row=track]").tap()
        await organiser.page.locator("[data-row^=drawn] button").tap()
        await organiser.tap_button("Keep and race here")
        await organiser.until(lambda: organiser.screen["lobby"]["track"]["course"] == made.course)
        [file] = (home.folder / "tracks").iterdir()
        assert read_track(file.name, file.read_text("utf-8")) == made
        await expect(page.locator(".notice")).to_contain_text("is on the shelf")
        assert maker.phone.errors == organiser.errors == []
        for phone in (organiser, maker.phone):
            await phone.page.context.close()


async def test_a_lesson_opens_its_position_with_both_plans(chromium, home, monkeypatch):
    monkeypatch.setattr(Playback, "add", adding_faster(1000))
    async with await hosted(home) as laptop:
        phone = await at_a_review(chromium, laptop)
        lesson = phone.result["review"][0]
        await phone.page.get_by_role("button", name="Show lesson 1").tap()
        await expect(phone.page.locator(".compared")).to_contain_text(lesson["better"])
        [shown] = [frame for frame in phone.frames if frame["is"] == "moment"]
        board = shown["playing"]["scene"]["board"]
        assert board["round"] == lesson["position"]["place"][0] and board["own"]["hand"]
        for route in board["routes"]:
            await expect(phone.page.locator(".board")).to_contain_text(route["label"])
        assert [route["kind"] for route in board["routes"]] == ["played", "better"][
            : 1 + bool(lesson["position"]["better"])
        ]

        await phone.tap_button("Step on")
        await expect(phone.page.locator(".compared")).to_have_count(0)
        await phone.tap_button("To the lesson")
        await expect(phone.page.locator(".compared")).to_contain_text(lesson["why"])
        assert phone.errors == []
        await phone.page.context.close()
