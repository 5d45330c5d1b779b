"""The real page in Chromium with no table behind it: a test hands it screens, and sees what it sends."""

import asyncio
import json
import re
from urllib.parse import parse_qs, urlsplit

from msgspec.structs import replace

from fairtable.net.addresses import Address
from lanrace.screens.avatars import AVATARS
from lanrace.screens.club import Regular
from lanrace.screens.screen import REACTIONS
from lanrace.web import messages as m
from lanrace.web.open_pages import OpenPages
from lanrace.web.reading import Reader, Replays
from lanrace.web.seal import Seal
from lanrace.web.server import invitation_at
from lanrace.web.static_files import PAGE, static_files
from lanrace.words import ENGLISH, as_json
from lanrace.words.languages import page_catalogue
from tests.web.long_words import start_in
from tests.web.phone import AT_REST, LAYOUT_FAULTS, PATIENCE_S, SETTLED
from tests.web.staged import NAMES, on_a_tv
from tests.web.staged_club import MadeUpTable

SITE = "http://table.invalid"
SIZES = {"320x568": True, "390x844": True, "568x320": True, "1280x800": False, "1920x1080": False}
"""Whether each is a touch screen."""
TV_SIZES = ("960x540", "1280x720", "1920x1080")
REGULARS = (
    Regular(NAMES[1], 3, "r1", NAMES[1], 7),
    Regular(NAMES[3], None, "r3", NAMES[3], 12),
    Regular("Ann", 0, "ann", "Ann", 2),
)
DOOR = m.DoorReply(
    f"{NAMES[0]}'s table",
    24,
    tuple(m.Absentee(f"p{n}", NAMES[n], n) for n in (4, 5)),
    REGULARS,
    avatars=tuple(m.FreeAvatar(n, each.name) for n, each in enumerate(AVATARS)),
)
WELCOME = m.WelcomeReply("token", REACTIONS, 200)
PING_STEP_MS = 1000
SEEN_MS = 1100
"""By then every control takes a tap."""
NOTE_MARKS = """{
  const parse = JSON.parse;
  JSON.parse = (text) => {
    const value = parse(text);
    if (value?.is === "mark") window.mark = value.number;
    return value;
  };
}"""
PUT_AWAY = """() => {
  const open = document.querySelector(".notice, .switches [aria-pressed=true]");
  open?.onclick();
  return Boolean(open);
}"""
HAS_PLAYED = (
    "['carts', 'throttle', 'paradox'].forEach((game) => localStorage[`lanrace.1.played ${game}`] = 'yes')"
)


class Stage:
    def __init__(self, page, *, tv, clock, language=ENGLISH):
        self.language = language
        self.page, self._tv, self._clock = page, tv, clock
        self.sent = []
        self.following = ()
        self.reads = []
        self.errors = []
        self.help = None
        self.mute = False
        self._socket = self._seal = None
        self._greeted = asyncio.Event()
        self._games = self._marks = 0
        self._unheard = []
        """What has been sent since the last mark that the page saw."""
        self._reader = self._new_reader()
        self.invitation = invitation_at(Address("10.0.0.7", 7480), "key")
        self._reads = []
        self._pages, self._screen = OpenPages(MadeUpTable.club), None
        page.set_default_timeout(PATIENCE_S * 1000)
        page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))

    @classmethod
    async def open(
        cls,
        browser,
        size="390x844",
        *,
        tv=False,
        new=False,
        clock=False,
        text=100,
        language=ENGLISH,
        **options,
    ):
        """Unless `new`, this browser has played every game. With `clock`, its time moves only by `wait`.

        `text` is the browser's own text size, in per cent.
        """
        width, height = map(int, size.split("x"))
        touch = not tv and SIZES[size]
        context = await browser.new_context(
            viewport={"width": width, "height": height}, has_touch=touch, is_mobile=touch, **options
        )
        stage = cls(page := await context.new_page(), tv=tv, clock=clock, language=language)
        if text != 100:
            settings = await context.new_cdp_session(page)
            await settings.send("Page.setFontSizes", {"fontSizes": {"standard": 16 * text // 100}})
        if not new:
            await page.add_init_script(HAS_PLAYED)
        if clock:
            await page.clock.install(time=0)
            await page.clock.pause_at(3600)
        await page.route("**/*", _serve)
        await page.route_web_socket(re.compile("/socket"), stage._connect)
        await page.add_init_script(NOTE_MARKS)
        await page.goto(f"{SITE}/{'tv' if tv else 'join'}/key")
        await stage._greeted.wait()
        return stage

    def _new_reader(self):
        return Reader(MadeUpTable(), Replays(), lambda: self.invitation)

    def _connect(self, socket):
        self._socket = socket
        self._seal = seal = Seal.answering(parse_qs(urlsplit(socket.url).query)["seal"][0])
        socket.on_message(lambda sealed: self._hear(seal.requests.unseal(sealed)))
        socket.send(seal.public_key)

    def _hear(self, text):
        request = json.loads(text)
        if self.mute:
            return
        if request["do"] == "ping":
            self.reply(m.PongReply())
        elif request["do"] == "hello":
            if self.language != ENGLISH:
                self.reply(m.WordsReply(page_catalogue(self.language)))
            self.reply(m.PongReply())
            self._greeted.set()
        elif request["do"] == "help":
            self.reply(self.help)
        elif request["do"] == "pages":
            self.following = m.read_request(text).addresses
            self._pages.follow(self.following)
            self._send_pages()
        elif isinstance(reading := m.read_request(text), m.Reading):
            self.reads.append(reading)
            self._reads.append(asyncio.create_task(self._read(reading)))
        elif request["do"] != "clock":
            self.sent.append(request)

    async def _read(self, request):
        self.reply(await self._reader.answer(request))

    async def finish_reading(self):
        """Returns once the page has drawn all that it asked the club for."""
        await self.tell()
        await self.tell()
        while self._reads:
            await self._reads.pop(0)
            await self.tell()

    def reply(self, reply):
        """A screen is sent with its pages, and a welcome stands for a new connection."""
        if isinstance(reply, m.WelcomeReply):
            self._pages.follow(())
            self._reader = self._new_reader()
        if isinstance(reply, m.ShowReply):
            self._screen = on_a_tv(reply.screen) if self._tv else reply.screen
            self._pages.forget()
            self._send(as_json(self._pages.show(self._screen), self.language))
            self._send_pages()
        else:
            self._send(as_json(reply, self.language))

    def _send_pages(self):
        for page in self._pages.changed(self._screen):
            self.reply(page)

    def _send(self, text):
        self._unheard.append(text)
        self._socket.send(self._seal.replies.seal(text))

    async def tell(self, *replies):
        """Returns once the page has handled them.

        A busy machine may leave the page's pings unanswered for so long that it drops its socket and dials
        again. What was sent on the old socket is lost, so it is sent again on the new one.
        """
        for reply in replies:
            self.reply(reply)
        self._marks += 1
        self._send(as_json({"is": "mark", "number": self._marks}))
        socket = self._socket
        async with asyncio.timeout(PATIENCE_S):
            while await self.page.evaluate("window.mark") != self._marks:
                if self._socket is not socket:
                    socket, lost, self._unheard = self._socket, self._unheard, []
                    for text in lost:
                        self._send(text)
                await asyncio.sleep(0.005)
        self._unheard = []

    async def clear(self):
        self.mute, self.sent = False, []
        while await self.page.evaluate(PUT_AWAY):
            pass

    async def show(self, screen):
        await self.tell(m.ShowReply(screen))

    async def enter(self, screen, topics=()):
        """As a page that has just connected, and draws the game if there is one."""
        self.help = m.TopicsReply(topics, (screen.playing or screen.lobby).game)
        await self.tell(DOOR, WELCOME, m.ShowReply(screen))
        if screen.briefing:
            await self.page.locator(".example > *").first.wait_for()
        elif screen.playing and not screen.result:
            await self.page.locator(f".board.{screen.playing.game}, .large-print").wait_for()

    async def begin(self, screen, *taps):
        await self.enter(screen)
        await self.settle()
        for name in taps:
            await self.tap(name)
            await self.settle()

    async def settle(self):
        """Returns once the page has what it asked for, and all of it takes a tap."""
        await self.finish_reading()
        while self._clock and await self.page.locator("[data-unseen]").count():
            await self.wait(SEEN_MS // 3)

    def as_new_game(self, screen):
        """So that no clock carries over from the last."""
        if not screen.playing:
            return screen
        self._games += 1
        fingerprint = screen.playing.fingerprint + " " * self._games
        return replace(screen, playing=replace(screen.playing, fingerprint=fingerprint))

    async def draw(self, moment, *, tv=False):
        screen = self.as_new_game(moment.tv if tv else moment.screen)
        await self.clear()
        await self.enter(replace(screen, log=screen.log[:3]), moment.topics)
        await self.show(screen)
        for name in () if tv and moment.tv != moment.screen else moment.taps:
            await self._button(name).evaluate("(button) => button.onclick({target: button})")
            await self.finish_reading()
        await self.finish_reading()
        await self.page.evaluate(SETTLED)
        await self.page.evaluate(AT_REST)

    def _button(self, name):
        start = re.escape(name) if self.language == ENGLISH else start_in(self.language, name)
        return self.page.get_by_role("button", name=re.compile(f"^(?:{start})")).last

    async def middle(self, selector):
        box = await self.page.locator(selector).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    async def tap(self, name):
        await self.settle()
        await self._button(name).tap()

    async def wait(self, time_ms):
        """Move the page's clock on, in steps between which its pings are answered."""
        for start_ms in range(0, time_ms, PING_STEP_MS):
            await self.page.clock.run_for(min(PING_STEP_MS, time_ms - start_ms))
            if not self.mute:
                await self.tell()

    async def requests(self):
        """What the page has sent since this was last asked, each of which the server could read."""
        await self.tell()
        sent, self.sent = self.sent, []
        assert all(m.read_request(json.dumps(request)) for request in sent)
        return sent

    async def layout_faults(self):
        return await self.page.evaluate(LAYOUT_FAULTS)


async def _serve(route):
    path = urlsplit(route.request.url).path
    file = static_files().at(path.removeprefix("/static/") if path.startswith("/static/") else PAGE)
    if file is None:
        return await route.fulfill(status=404)
    return await route.fulfill(body=file.body, content_type=file.content_type)
