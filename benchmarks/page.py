"""How quickly the page opens and answers, in Chromium slowed down to a cheap phone's pace."""

import asyncio
import statistics

from playwright.async_api import async_playwright

from benchmarks.lab import Row
from fairtable.room.talk import SAY_EVERY_MS
from tests.needs import needs_browser
from tests.web.phone import CHROMIUM_FLAGS, NO_SOCKETS, UPRIGHT

SLOWDOWN = 4
OPENINGS = 15
ANSWERS = 21
MOST_OPENING_MS = 1000
MOST_ANSWER_MS = 50

NOTE_THE_DOOR = """window.doorAt = new Promise((done) => {
  const look = () => document.querySelector(".door") && done(performance.now());
  new MutationObserver(look).observe(document, {childList: true, subtree: true});
});"""
TIME_A_CHAT_LINE = """(text) => new Promise((done) => {
  const form = document.querySelector("form.say"), log = document.querySelector(".talk");
  const start = performance.now();
  const watcher = new MutationObserver(() => {
    if (!log.textContent.includes(text)) return;
    watcher.disconnect();
    done(performance.now() - start);
  });
  watcher.observe(log, {childList: true, subtree: true, characterData: true});
  form.elements.text.value = text;
  form.requestSubmit();
})"""


async def time_the_page(browser, url, *, polled):
    """The median milliseconds to open the page as far as its door, and to see one's own chat line."""
    page = await browser.new_page(viewport=UPRIGHT)
    await page.add_init_script(NOTE_THE_DOOR + NO_SOCKETS * polled)
    devtools = await page.context.new_cdp_session(page)
    await devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    openings, answers = [], []
    for _ in range(OPENINGS):
        await page.goto(url)
        openings.append(await page.evaluate("doorAt"))
    await page.get_by_label("Your name").fill("Polled" if polled else "Socket")
    await page.get_by_role("button", name="Take a seat").click()
    await page.locator("form.say").wait_for()
    for number in range(ANSWERS):
        await asyncio.sleep(SAY_EVERY_MS / 1000)
        answers.append(await page.evaluate(TIME_A_CHAT_LINE, f"line {number} of {polled}"))
    await page.close()
    return statistics.median(openings), statistics.median(answers)


async def _both_ways(url):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=needs_browser(), args=CHROMIUM_FLAGS)
        return [await time_the_page(browser, url, polled=polled) for polled in (False, True)]


def measure_page(lab):
    url = lab.talker("lanrace", "host", "--no-seat", "--json").until("table")["url"]
    with lab.lan[2].inside():
        openings, answers = zip(*asyncio.run(_both_ways(url)), strict=True)
    for measure, (socket_ms, polled_ms), most_ms in (
        ("the page opens on a slow phone", openings, MOST_OPENING_MS),
        ("the page answers a tap on a slow phone", answers, MOST_ANSWER_MS),
    ):
        result = f"{socket_ms:.0f} ms ({polled_ms:.0f} by polling)"
        yield Row(measure, f"under {most_ms} ms", result, socket_ms < most_ms)
