"""Small pages that float over another: a question, a list, something to read, a wait."""

import asyncio
from collections.abc import Callable, Coroutine, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from lanrace.games.presenting import Topic
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.display import Display, Page
from lanrace.terminal.glyphs import Spans, paragraph
from lanrace.terminal.language import _, said
from lanrace.terminal.widgets import STEPS, Button, Field, Item, Menu, column, footer, panel, press_button

T = TypeVar("T")

_COLUMNS = 60
_READER_COLUMNS = 84


def _lines(canvas: Canvas, text: str) -> list[Spans]:
    columns = min(canvas.width, _COLUMNS) - 4
    return [line for part in text.splitlines() for line in paragraph(part, columns)]


def _open_box(canvas: Canvas, title: str, text: str, rows: int, buttons: Sequence[Button]) -> Canvas:
    """Draw a box with the text at its top and the buttons at its foot. Returns the rows between."""
    lines = _lines(canvas, text)
    top = len(lines) + 1 + bool(lines)
    inside = footer(panel(column(canvas, _COLUMNS, top + rows + 3 + bool(rows)), title, "accent"), buttons)
    inside.lines(1, lines)
    return inside.part(0, top, inside.width, inside.height - top - 1)


class MessageDialog(Page[None]):
    floats = fades = True

    def __init__(self, title: str, text: str, button: str = "", key: str = "enter") -> None:
        self._title, self.text, self._button = title, said(text), Button(key, button or _("OK"), self.close)

    def draw(self, canvas: Canvas) -> None:
        _open_box(canvas, self._title, self.text, 0, [self._button])

    def key(self, key: str) -> bool:
        return press_button([self._button], key) or super().key(key)


async def wait(display: Display, text: str, work: Coroutine[Any, Any, T]) -> T | None:
    """Do slow work behind a box that can cancel it."""
    return await wait_behind(display, MessageDialog(_("One moment"), text, _("Cancel"), "escape"), work)


async def wait_behind(display: Display, page: Page[None], work: Coroutine[Any, Any, T]) -> T | None:
    task = asyncio.create_task(work)
    task.add_done_callback(lambda _task: page.close())
    try:
        await display.open(page)
    finally:
        task.cancel()
        await asyncio.wait([task])
    return None if task.cancelled() else task.result()


class InputDialog(Page[str]):
    floats = fades = takes_typing = True

    def __init__(self, title: str, text: str, most: int, start: str = "") -> None:
        self._title, self._text, self._field = title, text, Field(start, most)
        self._buttons = [
            Button("enter", _("OK"), self._accept, "on-green"),
            Button("escape", _("Back"), self.close),
        ]

    def draw(self, canvas: Canvas) -> None:
        self._field.draw(_open_box(canvas, self._title, self._text, 1, self._buttons))

    def key(self, key: str) -> bool:
        return press_button(self._buttons, key) or self._field.key(key)

    def paste(self, text: str) -> None:
        self._field.insert(text)

    def _accept(self) -> None:
        if self._field.text.strip():
            self.close(self._field.text.strip())


def draw_menu_box(
    canvas: Canvas, title: str, text: str, menu: Menu, items: Sequence[Item], back: Button
) -> None:
    note_rows = max((len(_lines(canvas, item.note)) + 1 for item in items if item.note), default=0)
    body = _open_box(canvas, title, text, len(items) + note_rows, [back])
    current = menu.current(items)
    menu.draw(body.above(body.height - note_rows), items, current)
    if current:
        body.paragraph(body.height - note_rows + 1, current.note, "dim")


class MenuDialog(Page[None]):
    """A list that closes as one of its items is run. Items with a `step` change in place."""

    floats = fades = True

    def __init__(
        self, title: str, items: Callable[[], Sequence[Item]], text: str = "", selected: str = ""
    ) -> None:
        self._title, self._source, self._text, self._menu = title, items, text, Menu(selected)

    def draw(self, canvas: Canvas) -> None:
        back = Button("escape", _("Back"), self.close)
        draw_menu_box(canvas, self._title, self._text, self._menu, self._items(), back)

    def key(self, key: str) -> bool:
        return self._menu.key(self._items(), key) or super().key(key)

    def _items(self) -> list[Item]:
        def close_and(run: Callable[[], object]) -> None:
            self.close()
            run()

        return [
            replace(item, run=partial(close_and, item.run)) if item.run and not item.step else item
            for item in self._source()
        ]


async def pick(
    display: Display,
    title: str,
    answers: Mapping[str, T],
    notes: Mapping[str, str] | None = None,
    text: str = "",
) -> T | None:
    """Both mappings are by label."""
    picked: list[T] = []
    items = [
        Item(label, partial(picked.append, answer), key=str(n) * (n < 10), note=(notes or {}).get(label, ""))
        for n, (label, answer) in enumerate(answers.items(), 1)
    ]
    await display.open(MenuDialog(title, lambda: items, text))
    return picked[0] if picked else None


def confirm(display: Display, title: str, why: str, yes: str, do: Callable[[], object]) -> None:
    """Ask again before something that cannot be undone."""
    answers = [Item(_("No"), display.redraw, key="n"), Item(yes, do, key="y")]
    display.open(MenuDialog(title, lambda: answers, why))


class Reader(Page[None]):
    """Text that scrolls. `lines` gives each line and its style for a width."""

    floats = fades = True

    def __init__(self, title: str, lines: Callable[[int], list[Spans]], from_end: bool = False) -> None:
        self._title, self._lines = title, lines
        self._top: int | None = None if from_end else 0
        self._rows = self._last_top = 0
        self.pinned: Callable[[Canvas], Canvas] = lambda canvas: canvas
        """Draws what must stay in view, and returns the room that is left."""
        self.pinned_key: Callable[[str], bool] = lambda key: False
        """Takes the keys of what is pinned."""

    def draw(self, canvas: Canvas) -> None:
        canvas = self.pinned(canvas)
        lines = self._lines(min(canvas.width, _READER_COLUMNS) - 4)
        box = column(canvas.below(1), _READER_COLUMNS, len(lines) + 4)
        scrolling = [
            Button("up", _("Back"), lambda: self.key("pageup")),
            Button("down", _("More"), lambda: self.key("pagedown")),
        ]
        buttons = [
            *(scrolling if len(lines) + 4 > box.height else ()),
            Button("escape", _("Close"), self.close),
        ]
        body = footer(panel(box, self._title, "accent"), buttons)
        self._rows = body.height - 1
        self._last_top = max(0, len(lines) - self._rows)
        top = self._last_top if self._top is None else min(self._top, self._last_top)
        body.lines(0, lines[top : top + self._rows])
        if self._last_top:
            body.right(self._rows, f"{100 * top // self._last_top}%", "dim")

    def key(self, key: str) -> bool:
        if self.pinned_key(key):
            return True
        far = self._last_top
        steps = STEPS | {
            "pageup": -self._rows,
            "pagedown": self._rows,
            " ": self._rows,
            "home": -far,
            "end": far,
        }
        if key in steps:
            top = far if self._top is None else min(self._top, far)
            self._top = max(0, top + steps[key])
        elif key in ("escape", "enter", "tab", "?", "q"):
            self.close()
        else:
            return False
        return True


def help_page(keys: Sequence[tuple[str, str]], topics: Sequence[Topic], *, keys_first: bool = True) -> Reader:
    """A game's own topic on keys joins the screen's."""

    def lines(columns: int) -> list[Spans]:
        def prose(topic: Topic) -> list[Spans]:
            return [line for text in topic.paragraphs for line in paragraph(text, columns)]

        on_keys = [[(_("Keys"), "accent bold")]]
        on_keys += [line for topic in topics if topic.keyboard for line in prose(topic)]
        margin = max(len(key) for key, _meaning in keys) + 2
        for key, meaning in keys:
            on_keys += paragraph(meaning, columns, lead=(key.ljust(margin), ""))
        rules = [[[(topic.heading, "accent bold")], *prose(topic)] for topic in topics if not topic.keyboard]
        sections = [on_keys, *rules] if keys_first else [*rules, on_keys]
        return [line for section in sections for line in ([], *section)][1:]

    return Reader(_("Help"), lines)
