"""The three shapes that an opened page takes: something to read, a floating menu, or a list with details.

The navigator keeps the `page` of each up to date, so a sheet holds nothing but where the reader is.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial

from lanrace.screens.pages import Address, Page, Podium, Row, Section
from lanrace.terminal import display as terminal
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.dialogs import MenuDialog
from lanrace.terminal.display import now_ms
from lanrace.terminal.language import _
from lanrace.terminal.pages.document import Document
from lanrace.terminal.pages.items import Run, buttons_of, chosen_id, item_id, items_of
from lanrace.terminal.pages.pictures import picture_block
from lanrace.terminal.pages.podium import CONFETTI_MS, CONFETTI_STEP_MS, draw_confetti
from lanrace.terminal.pages.text import details, section_lines
from lanrace.terminal.widgets import Button, Item, Menu, band, column, footer, panel

_TWO_COLUMNS = 76
_LEAPS = {"pageup": -10, "pagedown": 10}


class TextSheet(terminal.Page[None]):
    def __init__(self, page: Page, run: Run) -> None:
        self.page, self._document, self._since_ms = page, Document(run), now_ms()

    def draw(self, canvas: Canvas) -> None:
        body = _frame(canvas, self.page, self.buttons())
        if cheers(self.page):
            draw_confetti(body, shown_ms := now_ms() - self._since_ms)
            if shown_ms < CONFETTI_MS:
                self.display.redraw_in(CONFETTI_STEP_MS)
        self._document.draw(body, self.page)

    def buttons(self) -> list[Button]:
        return [*self._document.buttons(self.page), *super().buttons()]

    def key(self, key: str) -> bool:
        goes_back = key == "enter" and not self.page.actions
        return super().key("escape") if goes_back else self._document.key(self.page, key) or super().key(key)


class MenuSheet(MenuDialog):
    def __init__(self, page: Page, run: Run, own: Callable[[], Sequence[Item]]) -> None:
        """`own` gives the terminal's own lines, which come before the ways out."""
        super().__init__(page.title, (), selected=chosen_id(page.sections))
        self.page, self._run, self._own = page, run, own

    def draw(self, canvas: Canvas) -> None:
        prose = (row for section in self.page.sections if section.kind == "prose" for row in section.rows)
        self.title, self.text = (
            self.page.title,
            "\n".join(("☆ " if row.picture else "") + row.label for row in prose),
        )
        super().draw(canvas)

    def _items(self) -> list[Item]:
        actions = tuple(Row(each.label, note=each.note, action=each) for each in self.page.actions)
        sections = [
            each for each in (*self.page.sections, Section("actions", rows=actions)) if each.kind != "prose"
        ]
        staying = items_of(self.display, [each for each in sections if each.id != "leaving"], self._run)
        leaving = items_of(self.display, [each for each in sections if each.id == "leaving"], self._run)
        items = [*staying, *self._closing(self._own()), *leaving]
        if all(item.step for item in items):  # Settings take left and right, so no cursor reaches the button.
            items.append(Item(_("Back"), self.close))
        return items


class ListSheet(terminal.Page[None]):
    """Enter presses the selected row. A click selects one, and a second click presses it."""

    def __init__(self, page: Page, run: Run, peek: Callable[[Address], Page | None]) -> None:
        self.page, self._run = page, run
        self._peek = lru_cache(maxsize=1)(lambda address, _beside: peek(address))
        self._menu, self._shown = Menu(chosen_id(page.sections)), ""

    def draw(self, canvas: Canvas) -> None:
        page, items = self.page, self._items()
        if not (current := self._menu.current(items)):
            return
        canvas = column(_frame(canvas, page, self.buttons()), 120, 36)
        if canvas.width >= _TWO_COLUMNS:
            pictured = any(section.id == "shelf" for section in page.sections)
            split = canvas.width * (36 if pictured else 50) // 100
            lines = canvas.part(0, 0, split, canvas.height)
            beside = canvas.after(split)
        else:
            split = min(len(items) + 2, canvas.height * 2 // 5)
            lines = canvas.above(split)
            beside = canvas.below(split)
        self._menu.draw(panel(lines, ""), items, current)
        self._shown, row = current.id, _rows(page)[current.id]
        self._draw_details(panel(beside, row.label), row)

    def _draw_details(self, canvas: Canvas, row: Row) -> None:
        """A row with nothing of its own to tell shows the page that it opens."""
        if lines := details(row, canvas.width):
            rows, draw = picture_block(row.picture, canvas.height - max(len(lines), 4), canvas.width)
            draw(canvas.above(rows))
            canvas.lines(rows, lines)
        elif row.action and row.action.opens and (ahead := self._peek(row.action.opens, row)):
            y = 0
            for section in (each for each in ahead.sections if each.kind != "buttons"):
                y = canvas.paragraph(y, section.title, "accent bold")
                y = canvas.lines(y, section_lines(section, canvas.width)) + 1

    def key(self, key: str) -> bool:
        items = self._items()
        live, current = [item for item in items if item.run], self._menu.current(items)
        leaps = _LEAPS | {"home": -len(live), "end": len(live)}
        if current and key in leaps:
            self._menu.selected = live[max(0, min(live.index(current) + leaps[key], len(live) - 1))].id
            return True
        self._shown = current.id if current else ""
        return super().key(key) or self._menu.key(items, key)

    def _items(self) -> list[Item]:
        def click(item: Item) -> None:
            if item.id == self._shown and item.run:
                item.run()

        items = [item for item in items_of(self.display, self.page.sections, self._run) if item.label]
        return [replace(item, run=partial(click, item)) if item.run else item for item in items]

    def buttons(self) -> list[Button]:
        current = self._menu.current(self._items())
        action = _rows(self.page)[current.id].action if current else None
        first = [Button("enter", action.label, partial(self._run, action), "on-green")] if action else []
        return [*first, *buttons_of(self.page.actions, self._run), *super().buttons()]


Sheet = TextSheet | MenuSheet | ListSheet


def is_chosen_from(page: Page) -> bool:
    return any(section.kind == "cards" or row.action for section in page.sections for row in section.rows)


def _frame(canvas: Canvas, page: Page, buttons: Sequence[Button]) -> Canvas:
    """Draw the page's title, status and buttons. Returns what is left between them."""
    canvas = footer(band(canvas, page.title), buttons)
    canvas.centre(canvas.height - 1, page.status, "good")
    return canvas.above(canvas.height - bool(page.status))


def _rows(page: Page) -> dict[str, Row]:
    return {item_id(section, row): row for section in page.sections for row in section.rows}


def cheers(page: Page) -> bool:
    return any(isinstance(section.picture, Podium) and section.picture.trophy for section in page.sections)
