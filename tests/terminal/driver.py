"""Runs the real application with a pipe for its keyboard and an emulated terminal for its screen."""

import asyncio
import re
from contextlib import asynccontextmanager

import pyte
from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.output.vt100 import Vt100_Output

KEYS = {
    "enter": "\r",
    "space": " ",
    "tab": "\t",
    "escape": "\x1b",
    "backspace": "\x7f",
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "home": "\x1b[H",
    "end": "\x1b[F",
    "pagedown": "\x1b[6~",
    "ctrl-c": "\x03",
    "ctrl-u": "\x15",
}
SIZES = [(40, 24), (80, 24), (140, 40)]
PATIENCE_S = 60
CURSOR_COLOUR = "ff87ff"


class Terminal:
    def __init__(self, columns, rows, pipe, encoding):
        self.screen = pyte.Screen(columns, rows)
        self.encoding = encoding
        self.written = ""
        self.task = None
        self._stream, self._pipe = pyte.Stream(self.screen), pipe
        self._session = None
        self._lines = None

    def write(self, data):
        self.written += data
        self._stream.feed(data)
        self._lines = None

    def flush(self):
        pass

    def size(self):
        return Size(self.screen.lines, self.screen.columns)

    @property
    def lines(self):
        if self._lines is None:
            columns, rows = range(self.screen.columns), range(self.screen.lines)
            self._lines = ["".join(self.screen.buffer[y][x].data for x in columns) for y in rows]
        return self._lines

    @property
    def text(self):
        return "\n".join(self.lines)

    def shows(self, words):
        """Whether the words are on screen, even if they wrap."""
        return words in self.text or words in " ".join(re.sub("[│|]", " ", self.text).split())

    async def until(self, wanted):
        """Wait for some words to show, or for a function to return something true."""
        deadline = asyncio.get_running_loop().time() + PATIENCE_S
        while not (found := wanted() if callable(wanted) else self.shows(wanted)):
            if self.task.done():
                raise AssertionError(f"The screen ended with {self.task.result()!r} before {wanted!r}")
            assert asyncio.get_running_loop().time() < deadline, f"Never saw {wanted!r} in\n{self.text}"
            await asyncio.sleep(0.01)
        return found

    async def press(self, *keys):
        """Named keys or text. Returns once the screen has been drawn after each."""
        for key in keys:
            await self.send(KEYS.get(key, key))

    async def click(self, words, *, last=False):
        await self.until(lambda: words in self.text)
        await self.click_at(*self.find(words, last=last))

    async def click_at(self, x, y):
        await self.send(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    def find(self, words, *, last=False):
        """The column and row where some words start."""
        y = [y for y, line in enumerate(self.lines) if words in line][-1 if last else 0]
        cells = [self.screen.buffer[y][x].data for x in range(self.screen.columns)]
        return next(x for x, cell in enumerate(cells) if cell and "".join(cells[x:]).startswith(words)), y

    @property
    def pointed(self):
        """The text between the sides of the cursor."""
        rows = [
            [(x, row[x]) for x in range(self.screen.columns)] for _, row in sorted(self.screen.buffer.items())
        ]
        lit = [(row, [x for x, cell in row if cell.bg == CURSOR_COLOUR]) for row in rows]
        return " ".join("".join(cell.data for _, cell in row[xs[0] : xs[-1] + 1]) for row, xs in lit if xs)

    async def choose(self, pattern, arrow="right"):
        """Move the cursor by an arrow until it is on something that fits the pattern, and press Enter."""
        for _ in range(40):
            if re.search(pattern, self.pointed):
                return await self.press("enter")
            await self.press(arrow)
        raise AssertionError(f"The cursor never reached {pattern!r} in\n{self.text}")

    async def pick(self, label):
        """Go down a menu to a line, and press Enter."""
        for _ in range(40):
            if re.search(rf"►(?:(?!   )[^│\n])* *{re.escape(label)}", self.text):
                return await self.press("enter")
            await self.press("down")
        raise AssertionError(f"The selection never reached {label!r} in\n{self.text}")

    async def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self._lines = None
        await self.send("\x0c")

    async def send(self, data):
        app = await self.until(lambda: self._session.app)
        handled_at = []

        def note(_):
            handled_at[:] = [app.render_counter]

        app.key_processor.after_key_press += note
        self._pipe.send_text(data)
        await self.until(lambda: handled_at or app.is_done or self.task.done())
        app.key_processor.after_key_press -= note
        app.invalidate()
        await self.until(lambda: not app.is_running or app.render_counter > handled_at[0])

    async def ended(self):
        """What the `run_` function returned."""
        return await asyncio.wait_for(asyncio.shield(self.task), PATIENCE_S)


@asynccontextmanager
async def terminal(run, columns=80, rows=24, *, colour=True, encoding="utf-8"):
    """`async with terminal(run_table(environment, table)) as term`. Leaving the block presses Ctrl-C."""
    with create_pipe_input() as pipe:
        term = Terminal(columns, rows, pipe, encoding)
        depth = ColorDepth.DEPTH_8_BIT if colour else ColorDepth.DEPTH_1_BIT
        output = Vt100_Output(term, term.size, "xterm-256color", depth, enable_cpr=False)

        async def in_session():
            with create_app_session(pipe, output) as term._session:
                return await run

        term.task = asyncio.create_task(in_session())
        await term.until(lambda: term.text.strip())
        try:
            yield term
        finally:
            pipe.send_text(KEYS["ctrl-c"])
            await term.ended()
