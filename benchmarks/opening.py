"""From opening the link until the page can be used, on weak Wi-Fi, against a bare page of one file."""

import asyncio
import statistics
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from playwright.async_api import async_playwright

from benchmarks.lab import Row
from benchmarks.slow_wifi import SlowWifi
from benchmarks.wifi import ROUND_TRIP_S
from tests.needs import needs_browser
from tests.web.phone import CHROMIUM_FLAGS, UPRIGHT

BITS_PER_S = 5e6
VISITS = 5
BARE_PAGE = b'<!doctype html><title>Bare</title><link rel="icon" href="data:,"><input name="name">'
NOTE_WHEN_USABLE = """window.usableAt = new Promise((done) => {
  const note = () => done(performance.now());
  const look = () => document.querySelector("input, .board > *") && requestAnimationFrame(note);
  new MutationObserver(look).observe(document, {childList: true, subtree: true});
});"""


class BarePage(BaseHTTPRequestHandler):
    wbufsize = -1

    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.send_header("Content-Length", len(BARE_PAGE))
        self.end_headers()
        self.wfile.write(BARE_PAGE)

    def log_message(self, *_):
        pass


async def _new_phone(browser):
    page = await browser.new_page(viewport=UPRIGHT)
    await page.add_init_script(NOTE_WHEN_USABLE)
    return page


async def _open_ms(page, url):
    await page.goto("about:blank")
    await page.goto(url)
    return await page.evaluate("usableAt")


async def _time_visits(url, bare_url):
    times = {"bare": [], "first": [], "second": [], "reload": []}
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=needs_browser(), args=CHROMIUM_FLAGS)
        for _ in range(VISITS):
            page = await _new_phone(browser)
            for kind, address in (("bare", bare_url), ("first", url), ("second", url)):
                times[kind].append(await _open_ms(page, address))
            await page.close()
        page = await _new_phone(browser)
        await page.goto(url)
        await page.get_by_label("Your name").fill("Ann")
        await page.get_by_role("button", name="Take a seat").click()
        await page.get_by_role("button", name="Start").click()
        while not await page.locator(".board > *").count():
            await asyncio.sleep(1)
            for ready in await page.get_by_role("button", name="Ready").all():
                await ready.dispatch_event("click")
        for _ in range(VISITS):
            await page.reload()
            times["reload"].append(await page.evaluate("usableAt"))
    return {kind: statistics.median(each) for kind, each in times.items()}


def measure_opening(lab):
    with SlowWifi(lab.lan, (1, 2), ROUND_TRIP_S, BITS_PER_S):
        laptop = SlowWifi.address(1)
        table = ("--no-seat", "--bots", 11, "--timer", 300, "--interface", laptop, "--json")
        url = lab.talker("lanrace", "host", *table).until("table")["url"]
        with lab.lan[1].inside():
            bare = ThreadingHTTPServer((laptop, 0), BarePage)
        threading.Thread(target=bare.serve_forever, daemon=True).start()
        with bare, lab.lan[2].inside():
            ms = asyncio.run(_time_visits(url, f"http://{laptop}:{bare.server_port}/"))
            bare.shutdown()
    for kind, measure, most in (
        ("first", "from opening the link to the name field, on weak Wi-Fi", 4),
        ("second", "the same on a second visit", 3),
        ("reload", "from a reload in a race of twelve to the board", 3),
    ):
        times = ms[kind] / ms["bare"]
        result = f"{times:.1f} times: {ms[kind]:.0f} ms, against {ms['bare']:.0f}"
        yield Row(measure, f"within {most} times a bare page", result, times <= most)
