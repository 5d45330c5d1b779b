"""Before a game: its rules in brief, its terms, and who is ready."""

import math
from collections.abc import Callable

from lanrace.screens.screen import Briefing, Readiness
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.glyphs import cut, width, wrap
from lanrace.terminal.widgets import STEPS, column

_MOST_COLUMNS = 84
_NAME_COLUMNS = 16


class BriefingView:
    def __init__(self, redraw_in: Callable[[int], None]) -> None:
        self._redraw_in = redraw_in
        self._top = self._last_top = 0

    def draw(self, canvas: Canvas, briefing: Briefing) -> None:
        """What does not fit scrolls, and then the terms come first. The people and the clock always show."""
        columns = min(canvas.width - 2, _MOST_COLUMNS)
        rules = _section("How to play", briefing.rules, columns)
        terms = _section("This game", briefing.terms, columns)
        people, status = _name_rows(briefing.people, columns), wrap(_status(briefing), columns)
        foot_rows = len(people) + len(status)
        text = rules + terms if len(rules + terms) + foot_rows <= canvas.height else terms + rules
        canvas = column(canvas, columns, len(text) + foot_rows)
        rows = canvas.height - foot_rows
        self._last_top = max(0, len(text) - rows)
        self._top = min(self._top, self._last_top)
        canvas.lines(0, text[self._top : self._top + rows - 1])
        if self._last_top:
            more = self._top < self._last_top
            canvas.right(rows - 1, "▼ more" if more else "▲ back", "accent bold", self._scroll_on)
        for y, row in enumerate(people, rows):
            x = 0
            for label, style in row:
                x = canvas.put(x, y, label, style) + 2
        canvas.lines(rows + len(people), [(line, "bold") for line in status])
        self._redraw_in(briefing.left_ms % 1000 or 1000)

    def key(self, key: str) -> bool:
        if key not in STEPS or not self._last_top:
            return False
        self._top = max(0, self._top + STEPS[key])
        return True

    def _scroll_on(self) -> None:
        self._top = self._last_top if self._top < self._last_top else 0


def _section(heading: str, sentences: tuple[str, ...], columns: int) -> list[tuple[str, str]]:
    lines = [
        (f"{' ' if number else '·'} {line}", "")
        for sentence in sentences
        for number, line in enumerate(wrap(sentence, columns - 2))
    ]
    return [(heading, "accent bold"), *lines, ("", "")]


def _name_rows(people: tuple[Readiness, ...], columns: int) -> list[list[tuple[str, str]]]:
    rows: list[list[tuple[str, str]]] = [[]]
    for person in people:
        label = f"{'✓' if person.ready else '○'} {cut(person.name, _NAME_COLUMNS)}"
        if sum(width(other) + 2 for other, _ in rows[-1]) + width(label) > columns:
            rows.append([])
        rows[-1].append((label, ("good" if person.ready else "dim") + " bold" * person.you))
    return rows


def _status(briefing: Briefing) -> str:
    left_s = math.ceil(briefing.left_ms / 1000)
    if briefing.can_ready:
        return f"Ready? With no answer in {left_s} s, you watch."
    return f"Whoever is not ready in {left_s} s watches."
