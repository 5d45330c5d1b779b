"""A phone, or a TV, in real Chromium. It plays by touch, and keeps every frame that it is sent."""

import asyncio
import json
import random

from playwright.async_api import TimeoutError as BrowserTimeout

UPRIGHT = {"width": 360, "height": 640}
SIDEWAYS = {"width": 640, "height": 360}
TV = {"width": 1920, "height": 1080}
PATIENCE_S = 90
NO_PROGRESS = ("flag", "gear", "step", "cool", "turn-up")
BRISK_GEAR = "gear:3"
CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
]

LAYOUT_FAULTS = """() => {
  const faults = [];
  const name = (e) => `${e.tagName} ${e.getAttribute("class")} "${e.textContent.slice(0, 20)}"`;
  for (const e of document.querySelectorAll("html, main, .columns, .sheet .body, .words, .actions")) {
    if (e.scrollWidth > e.clientWidth + 1) faults.push(`${name(e)} is too wide`);
  }
  for (const e of document.querySelectorAll("button, a, input, select, summary, [data-action]")) {
    const box = (e.closest("label") ?? e).getBoundingClientRect();
    const [width, height] = [e.offsetWidth ?? 0, e.offsetHeight ?? 0];
    if (box.width === 0 || e.tabIndex < 0 || document.documentElement.matches(".tv")) continue;
    if (Math.min(Math.max(box.width, width), Math.max(box.height, height)) < 43.9) {
      faults.push(`${name(e)} is ${box.width.toFixed(1)}x${box.height.toFixed(1)}`);
    }
    if (box.left < -1 || box.right > innerWidth + 1) faults.push(`${name(e)} is off the side`);
  }
  return faults;
}"""


class Phone:
    def __init__(self, page):
        self.page = page
        self.frames = []
        self.sent = []
        self.errors = []
        self.fetched = []
        self.screen = None
        self.taps = 0
        self._dice = random.Random(1)
        self._news = asyncio.Event()
        page.set_default_timeout(PATIENCE_S * 1000)
        page.on("websocket", self._listen)
        page.on("request", lambda request: self.fetched.append(request.url))
        page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))

    @classmethod
    async def open(cls, browser, url, size=UPRIGHT, *, touch=True, **options):
        context = await browser.new_context(viewport=size, has_touch=touch, is_mobile=touch, **options)
        phone = cls(await context.new_page())
        phone.response = await phone.page.goto(url)
        return phone

    def _listen(self, socket):
        socket.on("framereceived", self._receive)
        socket.on("framesent", lambda text: self.sent.append(json.loads(text)))

    def _receive(self, text):
        self.frames.append(frame := json.loads(text))
        if frame["is"] == "show":
            self.screen = frame["screen"]
        self._news.set()

    @property
    def playing(self):
        return self.screen and self.screen["playing"]

    @property
    def result(self):
        return self.screen and self.screen["result"]

    @property
    def actions(self):
        return self.playing["scene"]["actions"] if self.playing and not self.result else []

    async def until(self, condition, patience_s=PATIENCE_S):
        async with asyncio.timeout(patience_s):
            while not (value := condition()):
                self._news.clear()
                await self._news.wait()
        return value

    async def sit(self, name, *, guided=False):
        await self.page.get_by_label("Your name").fill(name)
        if guided:
            await self.page.get_by_label("coach me").check()
        await self.tap_button("Take a seat")
        await self.until(lambda: self.screen)

    async def tap_button(self, label):
        await self.page.get_by_role("button", name=label, exact=True).tap()

    async def tap(self, action):
        """Touch an action's element where it stands, and wait a moment for the table to answer."""
        before = self.screen
        try:
            await self.page.locator(f'[data-action="{action}"]').first.tap(timeout=3000)
            await self.until(lambda: self.screen is not before, 2)
        except (BrowserTimeout, TimeoutError):
            return  # The game moved on first. A page that can never be tapped fails to reach its result.
        self.taps += 1

    def pick(self):
        """What a player with no plan would touch now: the main button, or else anything new."""
        offered = [a for a in self.actions if a["enabled"] and not a["selected"]]
        if any(a["id"] == BRISK_GEAR for a in offered):
            return BRISK_GEAR
        useful = [a for a in offered if not a["id"].startswith(NO_PROGRESS)]
        return useful and self._dice.choice([a for a in useful if a["primary"]] or useful)["id"]

    async def next_action(self):
        """None once the game has ended."""
        action = await self.until(lambda: self.result or self.pick())
        return None if self.result else action

    async def play_to_the_end(self):
        while action := await self.next_action():
            await self.tap(action)

    async def layout_faults(self):
        return await self.page.evaluate(LAYOUT_FAULTS)
