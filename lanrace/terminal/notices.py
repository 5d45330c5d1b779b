"""The strip along the top of the screen, which lies over every page."""

from collections.abc import Callable
from typing import NamedTuple

from lanrace.terminal.canvas import Canvas
from lanrace.terminal.glyphs import wrap

_SHOWN_MS = 5000
_MOST_LASTING = 3


class _Notice(NamedTuple):
    text: str
    until_ms: int
    lasting: bool


class Notices:
    """A passing notice gives way to the next one, or to any key. A lasting one goes early only by a click."""

    def __init__(self) -> None:
        self._shown: list[_Notice] = []

    def add(self, text: str, now_ms: int, lasting: bool) -> None:
        others = [notice for notice in self._shown if notice.lasting and notice.text != text]
        self._shown = [*others[1 - _MOST_LASTING :], _Notice(text, now_ms + _SHOWN_MS, lasting)]

    def dismiss_passing(self) -> None:
        self._shown = [notice for notice in self._shown if notice.lasting]

    def draw(self, canvas: Canvas, now_ms: int, redraw_in: Callable[[int], None]) -> None:
        self._shown = [notice for notice in self._shown if notice.until_ms > now_ms]
        lines = [line for notice in self._shown for line in wrap(notice.text, canvas.width - 2)]
        if lines:
            strip = canvas.part(0, 0, canvas.width, len(lines))
            strip.fill("on-yellow")
            strip.part(1, 0, canvas.width - 2, len(lines)).lines(0, [(line, "on-yellow") for line in lines])
            strip.click(0, 0, strip.width, strip.height, self._dismiss_all)
            redraw_in(self._shown[0].until_ms - now_ms)

    def _dismiss_all(self) -> None:
        self._shown = []
