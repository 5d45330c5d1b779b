"""The chart of a finished game: a line for each seat, or for each thing counted."""

from collections.abc import Sequence
from itertools import cycle

from lanrace.games.story import Chart
from lanrace.screens.pages import Figure
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.glyphs import cut, width
from lanrace.terminal.language import ordinal
from lanrace.terminal.pages.items import ink
from lanrace.terminal.plot import DOTS_ACROSS, DOTS_DOWN, cell_of, draw_line

_FRAME_ROWS = 2
_AXIS_COLUMNS = 5
_COUNT_ROWS = 12
_ROWS_A_PLACE = 3
_UNSEATED = ("green", "white", "dim")
"""No seat has these."""


def chart_rows(chart: Chart, most: int) -> int:
    """How many of the rows on offer it takes. Places lie a whole number of rows apart if they can."""
    room, gaps = most - _FRAME_ROWS, max(_highest(chart) - 1, 1)
    if not chart.places:
        return min(room, _COUNT_ROWS) + _FRAME_ROWS
    return min(most, max(1, min(_ROWS_A_PLACE, (room - 1) // gaps)) * gaps + 1 + _FRAME_ROWS)


def draw_chart(canvas: Canvas, chart: Chart, figures: Sequence[Figure]) -> None:
    """`figures` are by seat."""
    own_seat = next((seat for seat, figure in enumerate(figures) if figure.you), None)
    traces = sorted((each for each in chart.traces if each.values), key=lambda each: each.seat == own_seat)
    if not traces:
        return
    labels = [cut(each.label or figures[each.seat or 0].name, canvas.width // 5) for each in traces]
    steps, rows = max(len(each.values) for each in traces), canvas.height - _FRAME_ROWS
    columns = canvas.width - _AXIS_COLUMNS - max(*map(width, labels), width(chart.step) + 1) - 1
    plot = canvas.part(_AXIS_COLUMNS, 1, canvas.width - _AXIS_COLUMNS, rows)
    highest = _highest(chart)
    top, bottom = (1, highest) if chart.places else (highest, 0)

    def dot(step: int, value: int) -> tuple[int, int]:
        down = (value - top) / (bottom - top or 1)
        column = round(step * (columns - 1) / max(steps - 1, 1))
        return column * DOTS_ACROSS, round(down * (rows - 1) * DOTS_DOWN) + 1

    canvas.put(0, 0, chart.title, "accent bold")
    for value in (
        range(min(top, bottom), highest + 1) if abs(top - bottom) < rows else (top, highest // 2, bottom)
    ):
        words = ordinal(value) if chart.places else str(value)
        canvas.put(0, 1 + cell_of(dot(0, value))[1], f"{words:>4}", "dim")
    _draw_steps(canvas, chart.step, [_AXIS_COLUMNS + cell_of(dot(step, top))[0] for step in range(steps)])
    unseated = cycle(_UNSEATED)
    styles = [next(unseated) if each.seat is None else ink(figures[each.seat].colour) for each in traces]
    lines = [[dot(step, value) for step, value in enumerate(each.values)] for each in traces]
    for line, style in zip(lines, styles, strict=True):
        draw_line(plot, line, style, thickness=2)
    free_rows = set(range(rows))
    for line, style, label in zip(lines, styles, labels, strict=True):
        for each in line if not canvas.colour or canvas.ascii or columns >= 3 * steps else ():
            plot.put(*cell_of(each), "●" if canvas.colour else label[:1], f"{style} bold")
        ends_at = cell_of(line[-1])[1]
        _, y = min(((abs(row - ends_at), row) for row in free_rows), default=(0, ends_at))
        free_rows.discard(y)
        plot.put(columns + 1, y, label, f"{style} bold")


def _highest(chart: Chart) -> int:
    return max((value for each in chart.traces for value in each.values), default=1)


def _draw_steps(canvas: Canvas, name: str, columns: list[int]) -> None:
    """Their numbers along the foot, as many as fit."""
    y = canvas.height - 1
    every = next(
        n for n in (1, 2, 5, 10, 50, len(columns)) if n >= len(columns) or columns[n] - columns[0] > 2
    )
    for number, x in enumerate(columns, 1):
        if number % every == 0:
            canvas.put(x, y, str(number), "dim")
    canvas.put(columns[-1] + len(str(len(columns))) + 1, y, name, "dim")
