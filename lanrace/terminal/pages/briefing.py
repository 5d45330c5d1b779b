"""The briefing's shape: its text scrolls, while the people, the clock and Ready stay in view."""

import math

from msgspec.structs import replace

from lanrace.screens.pages import Page
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.glyphs import paragraph
from lanrace.terminal.language import _
from lanrace.terminal.pages.document import Document
from lanrace.terminal.pages.text import section_lines
from lanrace.terminal.widgets import column

_MOST_COLUMNS = 84


def countdown(page: Page, left_ms: int) -> str:
    return _("{status} {seconds} s left.", status=page.status, seconds=math.ceil(left_ms / 1000))


def draw_briefing(canvas: Canvas, document: Document, page: Page, left_ms: int) -> None:
    """Where not everything fits, the terms come before the rules."""
    columns = min(canvas.width - 2, _MOST_COLUMNS)
    pinned = [line for each in page.sections if each.id == "ready" for line in section_lines(each, columns)]
    pinned += paragraph(countdown(page, left_ms), columns, "bold")
    rows = canvas.height - len(pinned) - 1
    text = [each for each in page.sections if each.id != "ready" and each.kind != "buttons"]
    if sum(len(section_lines(each, columns)) + 1 for each in text) > rows:
        text.sort(key=lambda each: -each.side)
    document.draw(canvas.above(rows), replace(page, sections=tuple(text)))
    column(canvas, columns).lines(rows + 1, pinned)
