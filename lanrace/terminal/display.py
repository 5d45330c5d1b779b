"""The full screen as a stack of pages. A flow is a coroutine that shows one page after another."""

import asyncio
import sys
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from time import perf_counter
from typing import Any, Generic, TypeVar

from lanrace.games.presenting import Sound
from lanrace.store import StoreError
from lanrace.table.api.ports import Refused
from lanrace.terminal.canvas import Canvas, Drag, Press, Stop
from lanrace.terminal.cursor import ARROWS, Cursor
from lanrace.terminal.environment import Environment
from lanrace.terminal.glyphs import cut
from lanrace.terminal.language import _, said
from lanrace.terminal.logo import draw_logo
from lanrace.terminal.notices import Notices
from lanrace.terminal.sound import Speaker
from lanrace.terminal.widgets import WHEEL, Button, Field, column, key_name, press_button
from lanrace.terminal.window import application

T = TypeVar("T")

LEAST_COLUMNS, LEAST_ROWS = 40, 20


def now_ms() -> int:
    return int(perf_counter() * 1000)


class Page(Generic[T]):
    """Something that has the keyboard until it closes."""

    floats = False
    """Whether the page beneath it shows through."""
    fades = False
    """Whether the page beneath it is greyed out."""
    field: Field | None = None
    """It takes the keys that no button has, what is pasted, and what was typed while there was no page."""
    display: "Display"
    cursor: Cursor
    answer: "asyncio.Future[T | None]"

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def drawn(self) -> None:
        """What `draw` drew has gone to the terminal."""

    def stops(self, drawn: list[Stop]) -> list[Stop]:
        """Where the cursor goes, given what was drawn, in reading order but with the top row last."""
        return drawn

    def changed(self) -> None:
        """The table has changed."""

    def buttons(self) -> list[Button]:
        return [Button("escape", _("Back"), self.close)]

    def key(self, key: str) -> bool:
        """Returns whether the key means anything here."""
        return press_button(self.buttons(), key) or bool(self.field and self.field.key(key))

    def paste(self, text: str) -> None:
        if self.field:
            self.field.insert(text)

    def press(self, action: str) -> None:
        """A click on a game's action."""

    def close(self, answer: T | None = None) -> None:
        if not self.answer.done():
            self.display.pages.remove(self)
            self.answer.set_result(answer)
            self.display.redraw()


class Display:
    def __init__(self, environment: Environment) -> None:
        self.environment = environment
        self.pages: list[Page[Any]] = []
        self.farewell = ""
        """Printed once the terminal is restored."""
        self.app = application(self)
        self.app.after_render += lambda _app: self._drawn()
        self.muted = environment.home.preference("muted") == "on"
        self.ascii = (
            environment.ascii or environment.home.preference("ascii") == "on" or not self._speaks_unicode()
        )
        self.in_browser = environment.browser
        self._speaker = Speaker(self.app.output.bell)
        self._canvas = Canvas(0, 0)
        self._drag: Drag | None = None
        self._painted: list[Page[Any]] = []
        self._notices = Notices(self.redraw_in)
        self._alarm: asyncio.TimerHandle | None = None
        self._ticker: asyncio.TimerHandle | None = None
        self._touch_up: Callable[[], None] | None = None
        self._errands: set[asyncio.Task[object]] = set()
        self._typed_ahead: list[str] = []
        self._drawing = asyncio.Event()
        self._failure: BaseException | None = None

    async def run(self, flow: Coroutine[Any, Any, T]) -> T | None:
        """Show the flow's pages until it returns. If the player quits first, it is cancelled."""
        task = asyncio.create_task(flow)
        await asyncio.sleep(0)
        try:
            with suppress(EOFError, OSError):  # The terminal was closed.
                await self.app.run_async(
                    pre_run=lambda: task.add_done_callback(lambda _task: self.quit()),
                    set_exception_handler=False,
                    handle_sigint=False,
                )
        finally:
            for running in (*self._errands, task):
                if not running.cancelling():
                    running.cancel()
            await asyncio.wait([*self._errands, task])
            self._speaker.close()
        if self._failure:
            raise self._failure
        return None if task.cancelled() else task.result()

    def quit(self) -> None:
        if self.app.future and not self.app.future.done():
            self.app.exit()

    def open(self, page: Page[T]) -> "asyncio.Future[T | None]":
        """Put a page on top. Await the result for its answer, which is None if the player backed out."""
        page.display, page.answer = self, asyncio.get_running_loop().create_future()
        page.cursor = Cursor()
        self.pages.append(page)
        typed, self._typed_ahead = self._typed_ahead, []
        for key in typed if page.field else ():
            self.key(key)
        self.redraw()
        return page.answer

    def close_all(self) -> None:
        for page in self.pages[::-1]:
            page.close()

    def errand(self, work: Coroutine[Any, Any, object]) -> None:
        """Run a side flow, such as a question and what follows from its answer."""

        async def guarded() -> None:
            with self.guard():
                await work
            self.redraw()

        task: asyncio.Task[object] = asyncio.create_task(guarded())
        self._errands.add(task)
        task.add_done_callback(self._errands.discard)
        task.add_done_callback(lambda _task: work.close())

    @contextmanager
    def guard(self) -> Iterator[None]:
        """Show a refusal as a notice. Any other error restores the terminal before it is raised."""
        try:
            yield
        except (Refused, StoreError) as refusal:
            self.notify(str(refusal))
        except Exception as error:
            self._failure = self._failure or error
            self.quit()

    def notify(self, text: str, *, one_line: bool = False, lasting: bool = False) -> None:
        text = cut(said(text), self._canvas.width - 2) if one_line else said(text)
        self._notices.add(text, now_ms(), lasting)
        self.redraw()

    def redraw(self) -> None:
        self._touch_up = None
        self.app.invalidate()

    def touch_up_in(self, delay_ms: int, touch_up: Callable[[], None]) -> None:
        """Like `redraw_in`, but if nothing else has changed by then, the last drawing is only touched up."""
        self._touch_up = touch_up
        if self._ticker:
            self._ticker.cancel()
        self._ticker = asyncio.get_running_loop().call_later(delay_ms / 1000, self.app.invalidate)

    def redraw_in(self, delay_ms: int) -> None:
        loop = asyncio.get_running_loop()
        when_s = loop.time() + delay_ms / 1000
        if self._alarm is None or when_s < self._alarm.when():
            self._cancel_alarm()
            self._alarm = loop.call_at(when_s, self.redraw)

    async def next_drawing(self) -> None:
        self._drawing.clear()
        self.redraw()
        await self._drawing.wait()

    def sound(self, sound: Sound) -> None:
        if sound and not self.muted:
            self._speaker.play(sound)

    def toggle_sound(self) -> None:
        self.muted = not self.muted
        self.notify(_("Sound is off. M turns it on.") if self.muted else _("Sound is on."))
        self.environment.home.remember("muted", "on" if self.muted else "off")

    def toggle_browser(self) -> None:
        self.in_browser = not self.in_browser

    def toggle_ascii(self) -> None:
        self.ascii = not self.ascii
        self.environment.home.remember("ascii", "on" if self.ascii else "off")

    def paint(self, width: int, height: int, colour: bool) -> Canvas:
        touch_up, self._touch_up = self._touch_up, None
        if (
            touch_up
            and len(self._painted) == 1
            and (width, height) == (self._canvas.width, self._canvas.height)
        ):
            touch_up()
            return self._canvas
        self._cancel_alarm()
        self._canvas = canvas = Canvas(width, height, ascii=self.ascii, colour=colour)
        self._painted = []
        if width < LEAST_COLUMNS or height < LEAST_ROWS:
            canvas.paragraph(
                0,
                _(
                    "Make this window larger: at least {columns} by {rows}.",
                    columns=LEAST_COLUMNS,
                    rows=LEAST_ROWS,
                ),
            )
            return canvas
        solid = max((depth for depth, page in enumerate(self.pages) if not page.floats), default=0)
        self._painted = self.pages[solid:]
        room = self._notices.room_left(canvas, now_ms())
        with self.guard():
            if not self._painted or self._painted[0].floats:
                draw_logo(column(canvas, 66), roomy=height >= 24)
            for depth, page in enumerate(self._painted):
                if depth and page.fades:
                    canvas.fade()
                canvas.stops.clear()
                page.draw(room)
            for top in self._painted[-1:]:
                top.cursor.draw(room, top.stops(sorted(canvas.stops.values(), key=_reading_order)))
        self._notices.draw(canvas)
        return canvas

    def key(self, key: str) -> None:
        """One character, or a name such as `enter` or `wheel-up`."""
        self._dismiss_notice()
        if key == "c-c":
            self.quit()
        elif not self.pages:
            self._typed_ahead.append(key)
        else:
            self._to_top_page(lambda page: self._key(page, key))

    def paste(self, text: str) -> None:
        self._dismiss_notice()
        self._to_top_page(lambda page: page.paste(text))

    def click(self, x: int, y: int) -> None:
        self._dismiss_notice()
        self._drag = self._canvas.drag_at(x, y) if self._painted[-1:] == self.pages[-1:] else None
        if self._drag:
            self._drag(x, y, True)
        press = self._canvas.pressed_at(x, y)
        if press is not None and self._painted[-1:] == self.pages[-1:]:
            self.pages[-1].cursor.hide()
            self._to_top_page(lambda page: _press(page, press))

    def drag(self, x: int, y: int) -> bool:
        """The mouse has moved with its button held. Returns whether that changed anything."""
        if self._drag:
            self._drag(x, y, False)
            self.redraw()
        return self._drag is not None

    def _key(self, page: Page[Any], key: str) -> None:
        if key == "enter" and page.cursor.stop:
            _press(page, page.cursor.stop.press)
        elif page.key(key):
            page.cursor.hide()
        elif key in ARROWS:
            page.cursor.move(ARROWS[key])
        elif key not in WHEEL:
            self.notify(_hint(key))

    def _dismiss_notice(self) -> None:
        self._notices.dismiss_passing()
        self.redraw()

    def _to_top_page(self, call: Callable[[Page[Any]], object]) -> None:
        if self.pages:
            with self.guard():
                call(self.pages[-1])

    def _drawn(self) -> None:
        self._drawing.set()
        for page in self._painted:
            page.drawn()

    def _cancel_alarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm = None

    def _speaks_unicode(self) -> bool:
        return sys.platform == "win32" or self.app.output.encoding().lower().startswith("utf")


def _press(page: Page[Any], press: Press) -> None:
    if isinstance(press, str):
        page.press(press)
    else:
        press()


def _reading_order(stop: Stop) -> tuple[bool, int, int]:
    return stop.lines.start == 0, stop.lines.start, stop.columns.start


def _hint(key: str) -> str:
    """AZERTY and Czech digit rows type other characters, and Cyrillic and Greek layouts no Latin letter."""
    if len(key) > 1 or key == " " or (key.isascii() and key.isalnum()):
        return _("{key} does nothing now. The arrows choose, and Enter presses.", key=key_name(key))
    return _(
        "“{key}” is no key here: keys are digits and Latin letters. Or use the arrows and Enter.", key=key
    )
