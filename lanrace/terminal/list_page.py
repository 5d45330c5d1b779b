"""A page with a list, and beside it more about the line that is selected."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from lanrace.terminal.canvas import Canvas
from lanrace.terminal.display import Page
from lanrace.terminal.widgets import Button, Item, Menu, band, column, footer, panel, press_button

T = TypeVar("T")

_TWO_COLUMNS = 76
_LEAPS = {"pageup": -10, "pagedown": 10}


@dataclass(frozen=True)
class Entry:
    item: Item
    """It needs an `id`, unless it is a heading."""
    title: str = ""
    draw: Callable[[Canvas], object] = lambda canvas: None


def heading(label: str, value: str = "") -> Entry:
    return Entry(Item(label, value=value, style="accent bold"))


class ListPage(Page[T]):
    """Enter runs the selected line. A click selects one, and a second click runs it."""

    verb = ""
    """What Enter does."""
    when_empty = ""
    list_share = 0.5

    def __init__(self, title: str, entries: Sequence[Entry], selected: str = "") -> None:
        self._title, self._entries, self._menu = title, entries, Menu(selected)
        self._items = [
            replace(each.item, run=partial(self._clicked, each.item.id)) if each.item.run else each.item
            for each in entries
        ]
        self._shown = ""

    def more_buttons(self) -> list[Button]:
        return []

    def draw(self, canvas: Canvas) -> None:
        canvas = column(footer(band(canvas, self._title), self._buttons()), 120, 36)
        current = self._menu.current(self._items)
        if current is None:
            column(canvas, min(canvas.width - 2, 56), 6).paragraph(0, self.when_empty, centred=True)
            return
        if canvas.width >= _TWO_COLUMNS:
            split = int(canvas.width * self.list_share)
            lines = canvas.part(0, 0, split, canvas.height)
            beside = canvas.part(split, 0, canvas.width - split, canvas.height)
        else:
            split = min(len(self._items) + 2, canvas.height * 2 // 5)
            lines = canvas.part(0, 0, canvas.width, split)
            beside = canvas.part(0, split, canvas.width, canvas.height - split)
        self._menu.draw(panel(lines, ""), self._items, current)
        self._shown, entry = current.id, self._entry(current.id)
        entry.draw(panel(beside, entry.title))

    def key(self, key: str) -> bool:
        live, current = [item for item in self._items if item.run], self._menu.current(self._items)
        leaps = _LEAPS | {"home": -len(live), "end": len(live)}
        if current and key in leaps:
            self._menu.selected = live[max(0, min(live.index(current) + leaps[key], len(live) - 1))].id
            return True
        self._shown = current.id if current else ""
        return press_button(self._buttons(), key) or self._menu.key(self._items, key)

    def _buttons(self) -> list[Button]:
        current = self._menu.current(self._items)
        run = self._entry(current.id).item.run if current else None
        first = [Button("enter", self.verb, run, "on-green")] if run else []
        return [*first, *self.more_buttons(), Button("escape", "Back", self.close)]

    def _entry(self, item_id: str) -> Entry:
        return next(each for each in self._entries if each.item.id == item_id)

    def _clicked(self, item_id: str) -> None:
        if item_id == self._shown and (run := self._entry(item_id).item.run):
            run()
