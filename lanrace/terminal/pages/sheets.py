"""The three shapes that an opened page takes: a floating menu, a list with details, or something to read."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial

from lanrace.screens.pages import Action, Address, Page, Podium, Row, Section
from lanrace.terminal import display as terminal
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.dialogs import draw_menu_box
from lanrace.terminal.display import Display, now_ms
from lanrace.terminal.language import _
from lanrace.terminal.pages.document import Document
from lanrace.terminal.pages.items import buttons_of, chosen_id, item_id, items_of
from lanrace.terminal.pages.pictures import picture_block
from lanrace.terminal.pages.podium import CONFETTI_MS, CONFETTI_STEP_MS, draw_confetti
from lanrace.terminal.pages.text import details, section_lines
from lanrace.terminal.widgets import Button, Item, Menu, band, column, footer, panel, press_button

_TWO_COLUMNS = 76
_LEAPS = {"pageup": -10, "pagedown": 10}


class Sheet(terminal.Page[None]):
    """A page that is read. It is fetched for each drawing, so it keeps nothing but where the reader is."""

    def __init__(
        self,
        display: Display,
        page: Callable[[], Page | None],
        run: Callable[[Action, "Sheet"], object] = lambda action, sheet: None,
        peek: Callable[[Address], Page | None] = lambda address: None,
        more: Callable[[], Sequence[Item]] = tuple,
    ) -> None:
        self._page, self._more = page, more
        self._run: Callable[[Action], object] = lambda action: run(action, self)
        self._peek = lru_cache(maxsize=1)(lambda address, _beside: peek(address))
        self._document, self._since_ms = Document(self._run), now_ms()
        first = page()
        self._menu = Menu(chosen_id(first.sections) if first else "")
        if first and _cheers(first):
            display.sound("finish")

    def draw(self, canvas: Canvas) -> None:
        if page := self._page():
            self._draw(canvas, page)

    def key(self, key: str) -> bool:
        page = self._page()
        return bool(page and self._key(page, key)) or super().key(key)

    def _draw(self, canvas: Canvas, page: Page) -> None:
        body = _above_status(
            footer(band(canvas, page.title), [*self._document.buttons(page), self._back()]), page
        )
        if _cheers(page):
            draw_confetti(body, shown_ms := now_ms() - self._since_ms)
            if shown_ms < CONFETTI_MS:
                self.display.redraw_in(CONFETTI_STEP_MS)
        self._document.draw(body, page)

    def _key(self, page: Page, key: str) -> bool:
        if key == "enter" and not page.actions:
            self.close()
            return True
        return self._document.key(page, key)

    def _back(self) -> Button:
        return Button("escape", _("Back"), self.close)


class MenuSheet(Sheet):
    floats = fades = True

    def _draw(self, canvas: Canvas, page: Page) -> None:
        prose = (row for section in page.sections if section.kind == "prose" for row in section.rows)
        text = "\n".join(("☆ " if row.picture else "") + row.label for row in prose)
        draw_menu_box(canvas, page.title, text, self._menu, self._items(page), self._back())

    def _key(self, page: Page, key: str) -> bool:
        return self._menu.key(self._items(page), key)

    def _items(self, page: Page) -> list[Item]:
        """The terminal's own lines come before the ways out."""
        actions = Section(
            "actions", rows=tuple(Row(each.label, note=each.note, action=each) for each in page.actions)
        )
        sections = [each for each in (*page.sections, actions) if each.kind != "prose"]
        staying = items_of(self.display, [each for each in sections if each.id != "leaving"], self._run)
        leaving = items_of(self.display, [each for each in sections if each.id == "leaving"], self._run)
        own = [
            each if each.step else replace(each, run=partial(self._close_and, each)) for each in self._more()
        ]
        items = [*staying, *own, *leaving]
        if all(item.step for item in items):  # Settings take left and right, so no cursor reaches the button.
            items.append(Item(_("Back"), self.close))
        return items

    def _close_and(self, item: Item) -> None:
        self.close()
        if item.run:
            item.run()


class ListSheet(Sheet):
    """Enter presses the selected row. A click selects one, and a second click presses it."""

    _shown = ""

    def _draw(self, canvas: Canvas, page: Page) -> None:
        items = self._items(page)
        if not (current := self._menu.current(items)):
            return
        canvas = column(_above_status(footer(band(canvas, page.title), self._buttons(page)), page), 120, 36)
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

    def _key(self, page: Page, key: str) -> bool:
        items = self._items(page)
        live, current = [item for item in items if item.run], self._menu.current(items)
        leaps = _LEAPS | {"home": -len(live), "end": len(live)}
        if current and key in leaps:
            self._menu.selected = live[max(0, min(live.index(current) + leaps[key], len(live) - 1))].id
            return True
        self._shown = current.id if current else ""
        return press_button(self._buttons(page), key) or self._menu.key(items, key)

    def _items(self, page: Page) -> list[Item]:
        def click(item: Item) -> None:
            if item.id == self._shown and item.run:
                item.run()

        items = [item for item in items_of(self.display, page.sections, self._run) if item.label]
        return [replace(item, run=partial(click, item)) if item.run else item for item in items]

    def _buttons(self, page: Page) -> list[Button]:
        current = self._menu.current(self._items(page))
        action = _rows(page)[current.id].action if current else None
        first = [Button("enter", action.label, partial(self._run, action), "on-green")] if action else []
        return [*first, *buttons_of(page.actions, self._run), self._back()]


def sheet_for(page: Page) -> type[Sheet]:
    if page.kind == "menu":
        return MenuSheet
    chosen_from = any(
        section.kind == "cards" or row.action for section in page.sections for row in section.rows
    )
    return ListSheet if chosen_from else Sheet


def _above_status(canvas: Canvas, page: Page) -> Canvas:
    """Draw the page's status along the bottom. Returns what is left above it."""
    canvas.centre(canvas.height - 1, page.status, "good")
    return canvas.above(canvas.height - bool(page.status))


def _rows(page: Page) -> dict[str, Row]:
    return {item_id(section, row): row for section in page.sections for row in section.rows}


def _cheers(page: Page) -> bool:
    return any(isinstance(section.picture, Podium) and section.picture.trophy for section in page.sections)
