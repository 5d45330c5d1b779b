"""A page that is read: a briefing, a result or a podium. It has tabs, and scrolls where it must."""

import math
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from lanrace.screens.pages import Action, Page, Section
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.glyphs import wrap
from lanrace.terminal.language import _
from lanrace.terminal.pages.items import Run, buttons_of
from lanrace.terminal.pages.pictures import Block, blank, picture_block
from lanrace.terminal.pages.text import section_lines
from lanrace.terminal.widgets import STEPS, Button, button_rows, column, draw_buttons, press_button

_MOST_COLUMNS = 84
_HEADLINES = {"outcome": "accent bold", "ceremony": "on-yellow bold"}
_SPOILERS = ("outcome", "stars")


class Document:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._tab, self._seen = "", {""}
        self._top = self._last_top = 0

    def show(self, tab: str) -> None:
        self._tab, self._top = tab, 0
        self._seen.add(tab)

    def buttons(self, page: Page) -> list[Button]:
        """The page's actions, and its rows that have keys. Enter first shows a cup's standings."""
        rows = (row for section in page.sections for row in section.rows)
        buttons = buttons_of(
            (*page.actions, *(row.action for row in rows if row.action and row.action.key)), self._run
        )
        unseen = next(
            (each.tab for each in page.sections if each.id == "cup" and each.tab not in self._seen), ""
        )
        if unseen and page.kind == "result" and page.actions and not page.actions[0].opens:
            buttons[0] = Button("enter", unseen, partial(self.show, unseen), "on-green")
        return buttons

    def draw(self, canvas: Canvas, page: Page, untold: float = 0) -> None:
        """`untold` is the share of a result's places, from the first down, that are still to be shown."""
        top = self._draw_tabs(canvas, page)
        canvas = column(canvas.below(top).inset(), _MOST_COLUMNS)
        blocks = self._blocks(
            [each for each in page.sections if each.tab == self._tab_of(page)], canvas, untold
        )
        height = sum(rows for rows, _draw in blocks)
        shown = height if height <= canvas.height else canvas.height - 1
        self._last_top = height - shown
        self._top = min(self._top, self._last_top)
        if self._last_top:
            words = _("▼ more") if self._top < self._last_top else _("▲ back")
            canvas.right(shown, words, "accent bold", partial(self._scroll_on, shown))
        window = canvas.above(shown) if self._last_top else column(canvas, canvas.width, shown)
        y = -self._top
        for rows, draw in blocks:
            if rows and y + rows > 0 and y < shown:
                draw(window.part(0, y, window.width, rows))
            y += rows

    def key(self, page: Page, key: str) -> bool:
        if key in STEPS and self._last_top:
            self._top = max(0, self._top + STEPS[key])
            return True
        return press_button([*self._tabs(page), *self.buttons(page)], key)

    def _tab_of(self, page: Page) -> str:
        tabs = [each.tab for each in page.sections if each.tab]
        return self._tab if self._tab in tabs else next(iter(tabs), "")

    def _tabs(self, page: Page) -> list[Button]:
        tabs = dict.fromkeys(each.tab for each in page.sections if each.tab)
        return [
            Button(
                str(n), tab, partial(self.show, tab), "on-blue" if tab == self._tab_of(page) else "on-grey"
            )
            for n, tab in enumerate(tabs, 1)
        ]

    def _draw_tabs(self, canvas: Canvas, page: Page) -> int:
        """Between chequered flags. Returns the row after them."""
        if not (tabs := self._tabs(page)):
            return 0
        canvas.put(0, 0, ("#." if canvas.ascii else "▀▄") * canvas.width, "dim")
        if len(tabs) == 1:
            return 1
        column(canvas.row(0), sum(tab.width + 1 for tab in tabs) + 1).fill()
        return draw_buttons(canvas, 0, tabs, centred=True)

    def _blocks(self, sections: Sequence[Section], canvas: Canvas, untold: float) -> list[Block]:
        """The pictures get what the text leaves, and the gaps between sections what is left after that."""
        parts = [(_title(each, canvas.width), self._body(each, canvas.width, untold)) for each in sections]
        spare = canvas.height - sum(title[0] + sum(rows for rows, _draw in body) for title, body in parts)
        pictures = []
        for section in sections:
            pictures.append(picture_block(section.picture, spare - 1, canvas.width))
            spare -= pictures[-1][0]
        blocks: list[Block] = []
        for section, (title, body), picture in zip(sections, parts, pictures, strict=True):
            if blocks and spare:  # A page that scrolls anyway has room for every gap.
                blocks.append(blank(1))
                spare -= 1
            gap = int(spare > 0 and bool(title[0] and picture[0]))
            spare -= gap
            own: list[Block] = [(title[0] + gap, title[1]), picture, *body]
            is_spoiler = untold and section.id in _SPOILERS
            blocks += [blank(rows) for rows, _draw in own] if is_spoiler else own
        return blocks

    def _body(self, section: Section, columns: int, untold: float) -> list[Block]:
        lines = section_lines(section, columns)
        if untold and section.id == "places":
            hidden = replace(section, rows=section.rows[: math.ceil(untold * len(section.rows))])
            count = len(section_lines(hidden, columns))
            lines[:count] = [[] for _line in range(count)]
        keyless: list[Action] = [row.action for row in section.rows if row.action and not row.action.key]
        buttons = buttons_of(keyless, self._run)
        return [
            (len(button_rows(buttons, columns)), lambda canvas: draw_buttons(canvas, 0, buttons)),
            (len(lines), lambda canvas: canvas.lines(0, lines)),
        ]

    def _scroll_on(self, rows: int) -> None:
        self._top = self._top + rows if self._top < self._last_top else 0


def _title(section: Section, columns: int) -> Block:
    title = "" if section.title == section.tab or section.id == "awards" else section.title
    style, centred = _HEADLINES.get(section.id, "accent bold"), section.id in _HEADLINES
    return len(wrap(title, columns)), lambda canvas: canvas.paragraph(0, title, style, centred=centred)
