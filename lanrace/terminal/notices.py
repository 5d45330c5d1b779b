"""Words that show over every page for a few seconds."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from lanrace.terminal.canvas import Canvas
from lanrace.terminal.glyphs import Spans, paragraph

_SHOWN_MS = 5000
_MOST_LASTING_ROWS = 4


class _Notice(NamedTuple):
    text: str
    until_ms: int


class Notices:
    """A passing notice lies over the top, and gives way to the next one or to any key.

    A lasting one goes early only by a click. So it hides nothing: it has rows of its own at the bottom.
    """

    def __init__(self, redraw_in: Callable[[int], None]) -> None:
        self._redraw_in = redraw_in
        self._passing: list[_Notice] = []
        self._lasting: list[_Notice] = []

    def add(self, text: str, now_ms: int, lasting: bool) -> None:
        notice = _Notice(text, now_ms + _SHOWN_MS)
        if lasting:
            self._lasting[:] = [*(other for other in self._lasting if other.text != text), notice]
        else:
            self._passing[:] = [notice]

    def dismiss_passing(self) -> None:
        self._passing.clear()

    def room_left(self, canvas: Canvas, now_ms: int) -> Canvas:
        """The part of the screen for the pages. Call it before `draw`."""
        for notices in (self._passing, self._lasting):
            notices[:] = [notice for notice in notices if notice.until_ms > now_ms]
            if notices:
                self._redraw_in(notices[0].until_ms - now_ms)
        return canvas.above(canvas.height - len(self._lasting_lines(canvas)))

    def draw(self, canvas: Canvas) -> None:
        _draw_strip(canvas, 0, _lines(canvas, self._passing), self._passing.clear)
        lasting = self._lasting_lines(canvas)
        _draw_strip(canvas, canvas.height - len(lasting), lasting, self._lasting.clear)

    def _lasting_lines(self, canvas: Canvas) -> list[Spans]:
        """The latest that fit whole, or else the start of the very latest. The log has them all."""
        shown = self._lasting
        while len(shown) > 1 and len(_lines(canvas, shown)) > _MOST_LASTING_ROWS:
            shown = shown[1:]
        return _lines(canvas, shown)[:_MOST_LASTING_ROWS]


def _lines(canvas: Canvas, notices: Sequence[_Notice]) -> list[Spans]:
    return [line for notice in notices for line in paragraph(notice.text, canvas.width - 2, "on-yellow")]


def _draw_strip(canvas: Canvas, y: int, lines: Sequence[Spans], dismiss: Callable[[], None]) -> None:
    strip = canvas.part(0, y, canvas.width, len(lines))
    strip.fill("on-yellow")
    strip.inset().lines(0, lines)
    strip.click(0, 0, strip.width, strip.height, dismiss)
