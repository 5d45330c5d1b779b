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
from lanrace.terminal.language import _
from lanrace.terminal.widgets import STEPS, Button, Field, Item, Menu, column, footer, panel

T = TypeVar("T")

_COLUMNS = 60
_READER_COLUMNS = 84


def _lines(canvas: Canvas, text: str) -> list[Spans]:
    columns = min(canvas.width, _COLUMNS) - 4
    return [line for part in text.splitlines() for line in paragraph(part, columns)]


class Dialog(Page[T]):
    """A box with the text at its top and the buttons at its foot."""

    floats = fades = True

    def __init__(self, title: str, text: str) -> None:
        self.title, self.text = title, text

    def draw(self, canvas: Canvas) -> None:
        if self.field:
            self.field.draw(self._draw_box(canvas, 1))
        else:
            self._draw_box(canvas, 0)

    def _draw_box(self, canvas: Canvas, rows: int) -> Canvas:
        """Returns the rows between the text and the buttons."""
        lines = _lines(canvas, self.text)
        top = len(lines) + 1 + bool(lines)
        box = column(canvas, _COLUMNS, top + rows + 3 + bool(rows))
        inside = footer(panel(box, self.title, "accent"), self.buttons())
        inside.lines(1, lines)
        return inside.above(inside.height - 1).below(top)


class MessageDialog(Dialog[None]):
    def buttons(self) -> list[Button]:
        return [Button("enter", _("OK"), self.close)]

    def key(self, key: str) -> bool:
        return super().key("enter" if key == "escape" else key)


class WaitDialog(Dialog[None]):
    def buttons(self) -> list[Button]:
        return [Button("escape", _("Cancel"), self.close)]

    async def over(self, display: Display, work: Coroutine[Any, Any, T]) -> T | None:
        """Do slow work behind this box, which can cancel it."""
        task = asyncio.create_task(work)
        task.add_done_callback(lambda _task: self.close())
        try:
            await display.open(self)
        finally:
            task.cancel()
            await asyncio.wait([task])
        return None if task.cancelled() else task.result()


async def wait(display: Display, text: str, work: Coroutine[Any, Any, T]) -> T | None:
    return await WaitDialog(_("One moment"), text).over(display, work)


class InputDialog(Dialog[str]):
    field: Field

    def __init__(self, title: str, text: str, most: int, start: str = "") -> None:
        super().__init__(title, text)
        self.field = Field(start, most)

    def buttons(self) -> list[Button]:
        return [Button("enter", _("OK"), self._accept, "on-green"), *super().buttons()]

    def _accept(self) -> None:
        if typed := self.field.text.strip():
            self.close(typed)


class MenuDialog(Dialog[None]):
    """A list that closes as one of its items is run."""

    def __init__(self, title: str, items: Sequence[Item], text: str = "", selected: str = "") -> None:
        super().__init__(title, text)
        self._given, self._menu = items, Menu(selected)

    def draw(self, canvas: Canvas) -> None:
        items = self._items()
        note_rows = max((len(_lines(canvas, item.note)) + 1 for item in items if item.note), default=0)
        body, current = self._draw_box(canvas, len(items) + note_rows), self._menu.current(items)
        self._menu.draw(body.above(body.height - note_rows), items, current)
        if current:
            body.paragraph(body.height - note_rows + 1, current.note, "dim")

    def key(self, key: str) -> bool:
        return self._menu.key(self._items(), key) or super().key(key)

    def _items(self) -> list[Item]:
        return self._closing(self._given)

    def _closing(self, items: Sequence[Item]) -> list[Item]:
        """Those with a `step` change in place."""

        def close_and(run: Callable[[], object]) -> None:
            self.close()
            run()

        return [
            replace(item, run=partial(close_and, item.run)) if item.run and not item.step else item
            for item in items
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
    await display.open(MenuDialog(title, items, text))
    return picked[0] if picked else None


def confirm(display: Display, title: str, why: str, yes: str, do: Callable[[], object]) -> None:
    """Ask again before something that cannot be undone."""
    answers = [Item(_("No"), display.redraw, key="n"), Item(yes, do, key="y")]
    display.open(MenuDialog(title, answers, why))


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
