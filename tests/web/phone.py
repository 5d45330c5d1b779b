"""A phone, or a TV, in real Chromium. It plays by touch, and keeps every frame that it is sent."""

import asyncio
import json
import random
import re
from contextlib import suppress
from pathlib import Path

from tests.web.novice import actions_of, pick
from tests.web.sockets import whole

UPRIGHT = {"width": 360, "height": 640}
SIDEWAYS = {"width": 640, "height": 360}
TV = {"width": 1920, "height": 1080}
PATIENCE_S = 90
CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    # This replaces Playwright's list. Drawing an address bar that nobody sees costs a second a window.
    "--disable-features=MediaRouter,DialMediaRouteProvider,Translate,HttpsUpgrades,PaintHolding,"
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,PreloadTopChromeWebUI",
]

SETTLED = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
# On a busy machine a touch can land seconds after it was aimed, when the result has come up under it.
REACH = """(action) => {
  window.guard ??= (e) => e.isTrusted && e.target.closest(".result footer") && e.stopPropagation();
  addEventListener("click", guard, true);
  for (const element of document.querySelectorAll(`[data-action="${action}"]`)) {
    element.scrollIntoView({block: "nearest"});
    const box = element.getBoundingClientRect();
    const point = [box.x + box.width / 2, box.y + box.height / 2];
    if (document.elementFromPoint(...point)?.closest("[data-action]") === element) return point;
  }
}"""
KEEP_SOCKETS = """window.sockets = [];
WebSocket = class extends WebSocket { constructor(url) { super(url); sockets.push(this); } };"""
# The wire is sealed, so messages are noted where the page turns them into JSON and back.
NOTE_MESSAGES = """{
  const { parse, stringify } = JSON;
  JSON.parse = (text) => {
    const value = parse(text);
    if (value?.is || (Array.isArray(value) && value[0]?.startsWith?.("("))) noteReply(text);
    return value;
  };
  JSON.stringify = (value, ...more) => {
    const text = stringify(value, ...more);
    if (value?.do) noteRequest(text);
    return text;
  };
}"""
NO_SOCKETS = "window.WebSocket = class { constructor() { setTimeout(() => this.onclose()); } close() {} }"
LAYOUT_FAULTS = (
    f"() => {{ {Path(__file__).with_name('layout.js').read_text('utf-8')}; return layoutFaults(); }}"
)
AT_REST = """() => Promise.all(document.getAnimations().map((each) => {
  if (each.effect.getComputedTiming().endTime < Infinity) each.finish();
}))"""
FAULTS_AT_REST = f"() => {{ ({AT_REST})(); return ({LAYOUT_FAULTS})(); }}"
"""At a real table, where a card may still be sliding in from beyond the edge."""


class Phone:
    def __init__(self, page):
        self.page = page
        self._slots = {}
        self.frames = []
        self.sent = []
        self.errors = []
        self.fetched = []
        self.screen = None
        self.token = None
        self._clock = None
        self._dice = random.Random(1)
        self._news = asyncio.Event()
        page.set_default_timeout(PATIENCE_S * 1000)
        page.on("request", lambda request: self.fetched.append(request.url))
        page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))

    @classmethod
    async def open(cls, browser, url, size=UPRIGHT, *, touch=True, polled=False, **options):
        context = await browser.new_context(viewport=size, has_touch=touch, is_mobile=touch, **options)
        phone = cls(await context.new_page())
        await phone.page.expose_function("noteReply", lambda text: phone._receive(text))
        await phone.page.expose_function("noteRequest", lambda text: phone._send(text))
        await phone.page.add_init_script(NOTE_MESSAGES)
        await phone.page.add_init_script(NO_SOCKETS if polled else KEEP_SOCKETS)
        phone.response = await phone.page.goto(url)
        return phone

    def _send(self, text):
        self.sent.append(request := json.loads(text))
        if request["do"] == "clock":
            self._clock = request
        self._news.set()

    def _receive(self, text):
        self.frames.append(frame := whole(json.loads(text), self.screen, self._slots))
        if frame["is"] == "show":
            self.screen = frame["screen"]
        elif frame["is"] == "welcome":
            self.token = frame["token"]
        self._news.set()

    @property
    def playing(self):
        return self.screen and self.screen["playing"]

    @property
    def result(self):
        return self.screen and self.screen["result"]

    @property
    def board(self):
        return self.playing["scene"]["board"] if self.playing else {}

    @property
    def clock_ms(self):
        """The page's latest report on the race that it is showing."""
        running = self._clock and self.playing and self._clock["race"] == self.playing["race"]
        return self._clock["clock_ms"] if running else 0

    @property
    def games_shown(self):
        """Every screen of a game that it has been sent, up to the result."""
        screens = (frame["screen"] for frame in self.frames if frame["is"] == "show")
        return [screen for screen in screens if screen["playing"] and not screen["result"]]

    @property
    def actions(self):
        return actions_of(self.screen)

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

    async def reload(self):
        await self.page.reload()
        await self.page.locator(".board > *").first.wait_for()

    async def lock(self):
        """As when a phone sleeps: its link dies, and its scripts stand still."""
        await self.page.context.set_offline(True)
        await self.page.evaluate("sockets.forEach((socket) => socket.close())")
        self._devtools = await self.page.context.new_cdp_session(self.page)
        await self._devtools.send("Page.setWebLifecycleState", {"state": "frozen"})

    async def unlock(self):
        heard = len(self.frames)
        await self._devtools.send("Page.setWebLifecycleState", {"state": "active"})
        await self.page.context.set_offline(False)
        await self.until(lambda: {"welcome", "show"} <= {frame["is"] for frame in self.frames[heard:]})
        self.errors = [error for error in self.errors if "ERR_INTERNET_DISCONNECTED" not in error]

    def person(self, name):
        return next(each for each in self.screen["lobby"]["people"] if each["name"] == name)

    async def turn(self, size):
        await self.page.set_viewport_size(size)
        await self.page.evaluate(SETTLED)

    async def tap_button(self, label):
        await self.page.evaluate("removeEventListener('click', window.guard, true)")
        await self.page.get_by_role("button", name=re.compile(rf"^{re.escape(label)}($|\s)")).last.tap()

    async def tap(self, action):
        """Touch the middle of an action's element once nothing covers it, and wait for the table's answer."""
        before, sent = self.actions, len(self.sent)
        async with asyncio.timeout(PATIENCE_S):
            while not (point := await self.page.evaluate(REACH, action)):
                if all(offered["id"] != action for offered in self.actions):
                    return  # The game moved on first.
                await asyncio.sleep(0.05)
        await self.page.touchscreen.tap(*point)
        with suppress(TimeoutError):  # The element moved from under the finger, or the answer is the same.
            await self.until(lambda: any(request["do"] == "press" for request in self.sent[sent:]), 2)
            await self.until(lambda: self.actions != before, 3)

    async def tap_until_pressed(self, action):
        """A touch is lost if its element is still sliding into place, or has only just appeared."""
        sent = len(self.sent)
        async with asyncio.timeout(PATIENCE_S):
            while all(request.get("action") != action for request in self.sent[sent:]):
                await self.until(lambda: any(offered["id"] == action for offered in self.actions))
                await self.tap(action)

    async def get_ready(self):
        """Agree to the briefing, unless the game starts without that."""
        await self.until(
            lambda: (self.playing and not self.result) or (self.screen["briefing"] or {}).get("can_ready")
        )
        if self.screen["briefing"]:
            await self.tap_button("Ready")

    def pick(self):
        return pick(self.screen, self._dice)

    async def next_action(self):
        """None once the game has ended."""
        action = await self.until(lambda: self.result or self.pick())
        return None if self.result else action

    async def play_to_the_end(self):
        while action := await self.next_action():
            await self.tap(action)

    async def layout_faults(self):
        return await self.page.evaluate(FAULTS_AT_REST)
