"""What befalls one guest in Chromium, at a real table on loopback whose laptop has no seat."""

import asyncio
import re
from contextlib import AsyncExitStack
from urllib.parse import urlsplit

import pytest
import pytest_asyncio
from playwright.async_api import expect

from lanrace.games import find
from lanrace.table.api.settings import Setup
from lanrace.table.play.seat import LocalSeat
from lanrace.table.shell.game_session import GameSession
from lanrace.table.shell.table import ShellTable
from tests.table.party import Party, is_asked, make_a_move, playing, until
from tests.web.phone import PATIENCE_S, Phone
from tests.web.sockets import serving

pytestmark = [pytest.mark.slow, pytest.mark.asyncio(loop_scope="module")]
expect.set_options(timeout=PATIENCE_S * 1000)


class Visit:
    """Pip on a phone. To get through a game quickly, Pip's moves are made at the laptop."""

    def __init__(self, chromium, party, stack):
        self._chromium, self.party, self._stack = chromium, party, stack

    async def begin(self, setup, **browser):
        self.table = await self.party.host("vm", setup, seated=False)
        self.laptop = await self._stack.enter_async_context(serving(self.table))
        self.phone = await Phone.open(self._chromium, self.laptop.url, reduced_motion="reduce", **browser)
        self._stack.push_async_callback(self.phone.page.context.close)
        await self.phone.sit("Pip")
        return self.phone.page

    async def tap(self, *labels):
        for label in labels:
            await self.phone.tap_button(label)

    async def play(self, level="hard"):
        def checked_result():
            make_a_move(self.pip, level)
            self.party.jump(500)
            return (result := self.pip.screen().result) and result.ok and result

        await until(lambda: playing(self.pip) and not self.pip.screen().result)
        result = await until(checked_result)
        await self.phone.page.get_by_text(result.fingerprint).wait_for(state="attached")
        return result


@pytest_asyncio.fixture(loop_scope="module")
async def visit(chromium, tmp_path, monkeypatch):
    def seat_phone(*arguments, seat_phone=ShellTable.seat_phone, **options):
        visit.pip = seat_phone(*arguments, **options)
        return visit.pip

    party = Party(tmp_path, monkeypatch)
    monkeypatch.setattr(ShellTable, "seat_phone", seat_phone)
    async with AsyncExitStack() as stack:
        stack.push_async_callback(party.close)
        yield (visit := Visit(chromium, party, stack))


async def test_a_laptop_with_no_seat_is_not_shown_as_a_person(visit):
    page = await visit.begin(Setup())
    visit.pip.set_watching(True)
    await expect(page.locator("footer")).to_contain_text("Take a seat")
    await expect(page.locator("[data-section=people]")).to_contain_text("Pip")
    await visit.tap("Menu")
    await page.get_by_role("dialog").wait_for()
    assert "vm" not in (await page.locator("body").inner_text()).replace("vm's table", "")


@pytest.mark.newcomers
async def test_a_newcomer_alone_is_briefed_once_and_each_challenge_leads_to_the_next(visit):
    first, second = find("carts").challenges[:2]
    page = await visit.begin(Setup(timer_s=0))
    await visit.tap("Challenges")
    await page.get_by_role("dialog").get_by_role("button", name=first.title).tap()
    await expect(page.locator(".briefing [data-section=rules]")).to_be_visible()
    await visit.tap("Ready")
    while not any(star.earned for star in (await visit.play()).stars):
        await visit.tap("Play on", "Start")
    await visit.tap("Next challenge")
    await visit.phone.until(lambda: visit.phone.playing and not visit.phone.result)
    assert visit.phone.screen["lobby"]["challenge"] == second.title
    assert sum(request["do"] == "ready" for request in visit.phone.sent) == 1


async def test_a_lost_leg_says_why_and_a_game_after_the_cup_has_its_own_result(visit):
    page = await visit.begin(Setup("paradox", cup="expedition", rivals={"bot": 1}, level="easy", timer_s=0))
    while not visit.pip.screen().lobby.cup.over:
        visit.pip.dismiss_result()
        visit.pip.start()
        if not (result := await visit.play("random")).won:
            await expect(page.locator("[data-section=outcome]")).to_contain_text(result.reason)
            await expect(page.locator("[data-section=cup]")).to_contain_text(", lost)")
    assert visit.pip.screen().lobby.cup.lost
    await visit.tap("To the podium")
    await page.locator("main.ceremony footer button").first.tap()
    await visit.tap("Start")
    result = await visit.play()
    await expect(page.locator("[data-section=outcome]")).to_contain_text(result.headline)
    await expect(page.locator("footer button")).to_have_text(["Play on"])
    await expect(page.locator("[data-section=cup]")).to_have_count(0)


async def test_a_snatch_that_a_slow_link_brings_in_a_later_round_counts_for_nothing(visit, monkeypatch):
    page = await visit.begin(Setup("throttle", rivals={"bot": 1}, timer_s=0), polled=True)
    phone, link_is_clear, arrived, played = visit.phone, asyncio.Event(), [], []

    async def hold(route):
        await link_is_clear.wait()
        await route.continue_()

    def press(session, visitor, command, press=GameSession.press):
        arrived.append(command)
        with monkeypatch.context() as during:
            during.setattr(LocalSeat, "play", lambda _, move: played.append(move))
            press(session, visitor, command)

    monkeypatch.setattr(GameSession, "press", press)
    await visit.tap("Start")
    first = await until(
        lambda: is_asked(visit.pip) and playing(visit.pip).race is not None and playing(visit.pip)
    )
    rules = visit.table._shell.sessions.current.kit.rules
    earliest_ms = rules.reveal_ms(0) + rules.data.reaction_ms
    await phone.until(lambda: phone.clock_ms >= earliest_ms)
    await page.route(re.compile(r"/poll/[^/]+$"), hold)
    car = page.locator(f'[data-action="{first.scene.actions[0].id}"]').last
    await car.tap()

    def in_a_later_round():
        visit.party.jump(500)
        return playing(visit.pip).race not in (None, first.race) and is_asked(visit.pip)

    await until(in_a_later_round)
    visit.party.jump(earliest_ms)
    assert not arrived
    link_is_clear.set()
    await until(lambda: arrived)
    assert ([each.race for each in arrived], played) == ([first.race], [])
    await phone.until(lambda: phone.playing["race"] != first.race and phone.clock_ms >= earliest_ms)
    await car.tap()
    await until(lambda: played)


async def test_a_covering_bot_is_one_state_until_the_seat_is_taken_over(visit):
    page = await visit.begin(Setup(rivals={"bot": 1}, timer_s=30, values={"laps": "9"}))
    await visit.tap("Start")
    await until(lambda: is_asked(visit.pip))
    prompt = str(playing(visit.pip).scene.prompt)
    await expect(page.locator("main")).to_contain_text(prompt)
    await until(lambda: playing(visit.pip).resting or visit.party.jump(2000))
    await expect(page.locator("main")).to_contain_text("A bot is playing for you")
    for asking in (prompt, "Your turn"):
        await expect(page.locator("main")).not_to_contain_text(asking)
    await visit.tap("Rules")
    await expect(page.get_by_role("dialog")).to_contain_text("A bot is playing for you")
    await visit.tap("Take over")
    await expect(page.get_by_text("A bot is playing for you.", exact=True)).to_have_count(0)
    assert not playing(visit.pip).resting


async def test_the_chat_is_still_there_after_the_laptop_resumes(visit):
    page = await visit.begin(Setup(rivals={"bot": 1}, timer_s=0))
    await page.get_by_label("Say something").fill("Back after tea")
    await visit.tap("Send", "Start")
    await until(lambda: is_asked(visit.pip))
    await visit.laptop.phones.close()
    await visit.party.kill(visit.table)
    table = await visit.party.resume("vm", seated=False)
    async with serving(table, urlsplit(visit.laptop.url).port):
        await visit.phone.reload()
        await visit.tap("Log and chat")
        await expect(page.get_by_role("dialog").get_by_text("Pip: Back after tea")).to_have_count(1)
