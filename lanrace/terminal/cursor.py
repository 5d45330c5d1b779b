"""The cursor by which arrows and Enter reach whatever can be pressed, on any keyboard.

An arrow that a page has no use for moves it along the page's stops. Any key that the page does use puts it
away, so that Enter means what it usually does. It comes back where it was.
"""

from collections.abc import Sequence

from lanrace.terminal.canvas import Canvas, Stop

ARROWS = {"left": -1, "up": -1, "right": 1, "down": 1}


class Cursor:
    def __init__(self) -> None:
        self._stops: Sequence[Stop] = ()
        self._name: str | None = None
        self._showing = False

    @property
    def stop(self) -> Stop | None:
        """What Enter would press."""
        return self._remembered() if self._showing else None

    def move(self, by: int) -> None:
        if not self._stops:
            return
        remembered = self._remembered()
        at = self._stops.index(remembered) + by if remembered else min(by, 0)
        self._name, self._showing = self._stops[at % len(self._stops)].name, True

    def hide(self) -> None:
        self._showing = False

    def draw(self, canvas: Canvas, stops: Sequence[Stop]) -> None:
        self._stops = stops
        stop = self.stop
        if stop is None:
            self.hide()
        elif stop.columns and stop.lines:
            _mark(canvas, stop.columns, stop.lines)
        else:
            canvas.right(canvas.height - 1, f"► {stop.label} ◄", "cursor bold")

    def _remembered(self) -> Stop | None:
        return next((stop for stop in self._stops if stop.name == self._name), None)


def _mark(canvas: Canvas, columns: range, lines: range) -> None:
    """Light a line whole, or both sides of something taller. The pointers cover no letter or digit."""
    sides = (columns[0], columns[-1])
    for y in lines:
        row = canvas.rows[y]
        for x in columns if len(lines) == 1 else sides:
            row[x] = (row[x][0], "cursor bold")
    middle = lines[len(lines) // 2]
    for x, pointer in zip(sides, "►◄", strict=True):
        if canvas.rows[middle][x][0] and not canvas.rows[middle][x][0].isalnum():
            canvas.put(x, middle, pointer, "cursor bold")
