"""A phone and a TV in real Chromium show no English in another language."""

import pytest
from playwright.async_api import async_playwright

from lanrace.screens.directory import OpenPage
from lanrace.words import worded
from tests.needs import needs_browser
from tests.web.phone import CHROMIUM_FLAGS, SETTLED, TV, Phone
from tests.web.sockets import serving
from tests.words.evening import GUEST, HOST, SETUP, play_the_cup
from tests.words.made_up import LANGUAGE, english_in, translated

pytestmark = pytest.mark.slow

# The picker names each language in that language, whatever the page is in.
TEXTS = """() => [...document.querySelectorAll("body *:not(noscript, option[lang])")].flatMap((element) => [
  ...[...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE).map((node) => node.data),
  ...["aria-label", "aria-valuetext", "title", "placeholder", "alt"].map((it) => element.getAttribute(it)),
  ...["::before", "::after"].map((part) => getComputedStyle(element, part).content.match(/"(.*)"/)?.[1]),
]).concat(document.title).filter(Boolean)"""
PRESS = """(label) => {
  const controls = [...(document.querySelector(".sheet") ?? document).querySelectorAll("[data-offer]")];
  const control = controls.find((each) => each.onclick && each.textContent.includes(label));
  control?.onclick();
  return Boolean(control);
}"""


class Reader:
    """Notes every text of some pages, spoken ones included."""

    def __init__(self, phone, tv):
        self.phone, self.tv, self.shown, self.opened = phone, tv, set(), set()

    async def note(self):
        await self.phone.page.wait_for_timeout(120)
        for each in (self.phone, self.tv):
            await each.page.evaluate(SETTLED)
            self.shown.update(await each.page.evaluate(TEXTS))

    async def open_menu(self):
        await self.phone.page.get_by_label(translated("Menu"), exact=True).evaluate("(it) => it.onclick()")
        await self.note()

    async def follow(self, way):
        """Whether every label on the way could be pressed."""
        for label in way:
            if not await self.phone.page.evaluate(PRESS, worded(label, LANGUAGE)):
                return False
            await self.note()
        return True

    async def close_sheets(self):
        for _ in range(6):
            await self.phone.page.keyboard.press("Escape")

    async def read_every_page(self, screen, club):
        """Opens one page of each kind. Each of `due` is where to start, the labels to press, and the page."""
        due, found = [(start, (), start) for start in ((), ("menu",))], set()
        for start, way, address in due:
            if way and address[0] not in self.opened:
                if start:
                    await self.open_menu()
                self.opened |= {address[0]} if await self.follow(way) else set()
                await self.close_sheets()
            for label, opens in ways_on(OpenPage(address).page(screen, club)):
                if opens and opens[0] not in {*found, "record", "leave"}:
                    found.add(opens[0])
                    due.append((start, (*way, label), opens))


def ways_on(page):
    for section in page.sections if page else ():
        yield from ((row.label, row.action.opens) for row in section.rows if row.action)
    yield from ((action.label, action.opens) for action in (page.actions if page else ()))


async def test_a_phone_and_a_tv_show_no_english(made_up, party):
    table = await party.host(HOST, SETUP)
    async with serving(table) as laptop, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=needs_browser(), args=CHROMIUM_FLAGS)
        phone = await Phone.open(browser, f"{laptop.origin}/join/wrong", locale=LANGUAGE)
        reader = Reader(phone, await Phone.open(browser, laptop.tv_url, TV, touch=False, locale=LANGUAGE))
        await reader.tv.until(lambda: reader.tv.screen)
        await reader.note()
        await phone.page.goto(laptop.url)
        await phone.page.get_by_label(translated("Your name")).fill(GUEST)
        await reader.note()
        await phone.page.keyboard.press("Enter")
        await phone.until(lambda: phone.screen)
        guest = table.guest(phone.token)

        async def look(*, between_games):
            await reader.note()
            if guest.screen().briefing:
                await phone.page.keyboard.press("?")
                await phone.page.locator("[data-sheet=rules] h3, [data-sheet=rules] p").first.wait_for()
                await reader.note()
                await reader.close_sheets()
            if between_games:
                await reader.read_every_page(guest.screen(), table.club)

        await play_the_cup(party, table, guest, look)
        await table.close()
        await reader.note()
        await browser.close()
    assert not (english_left := sorted(filter(english_in, reader.shown))), "\n".join(english_left)
    assert {"league", "game", "replay"} <= reader.opened
    assert {translated("Cards won"), translated("Scan the code to join")} <= reader.shown


async def test_a_phone_and_a_tv_each_switch_language_and_keep_their_place(made_up, party):
    table = await party.host(HOST, SETUP)
    async with serving(table) as laptop, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=needs_browser(), args=CHROMIUM_FLAGS)
        page = (await Phone.open(browser, laptop.url, locale="en-GB")).page
        await page.get_by_label("Language").select_option(LANGUAGE)
        await page.get_by_label(translated("Your name")).fill(GUEST)
        await page.keyboard.press("Enter")
        menu = page.get_by_label(translated("Menu"), exact=True)
        await menu.wait_for()
        tv = await page.context.new_page()
        await tv.goto(laptop.tv_url)
        await tv.get_by_label("Language").select_option(LANGUAGE)
        await tv.get_by_label(translated("Language")).wait_for()
        await menu.evaluate("(it) => it.onclick()")
        await page.get_by_label(translated("Language")).select_option("en")
        await page.get_by_label("Menu", exact=True).wait_for()
        assert [each.name for each in table.local.screen().lobby.people] == [HOST, GUEST]
        await tv.reload()
        await tv.get_by_label(translated("Language")).wait_for()
        await browser.close()
