"""A drawing in braille dots, on a square of paper."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import dist

from lanrace.games.drawings import SIDE, Stroke, read_drawing
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.plot import BLANK, DOTS_ACROSS, DOTS_DOWN, bit_of, cell_of, dots_along

COLUMNS_A_ROW = DOTS_DOWN // DOTS_ACROSS
"""A square has this many columns for each of its rows."""
_WIDE_PEN = 12
_MOST_FINE_LENGTH = 20 * SIDE
"""With more wide line than this, the pen is set down only every few dots, so that no drawing is slow."""

Cells = dict[tuple[int, int], tuple[int, int]]
"""By column and row, the dots that are set and the ink of the last stroke there."""


def rows_for(canvas: Canvas) -> int:
    """Of the largest square that fits."""
    return min(canvas.height, canvas.width // COLUMNS_A_ROW)


def draw_sketch(canvas: Canvas, drawing: bytes, shown: float = 1) -> None:
    """As large as fits, from the top left. `shown` is how much of it has been drawn yet, from 0 to 1."""
    rows = rows_for(canvas)
    strokes = _stroke_cells(drawing, rows)
    draw_cells(canvas, rows, _first_part(strokes, shown) if shown < 1 else _whole(drawing, rows))


def draw_cells(canvas: Canvas, rows: int, cells: Cells) -> None:
    paper = canvas.part(0, 0, rows * COLUMNS_A_ROW, rows)
    paper.fill("sheet")
    for (x, y), (dots, ink) in cells.items():
        paper.put(x, y, _in_ascii(dots) if canvas.ascii else chr(BLANK + dots), f"sheet ink{ink} bold")


def cells_of(strokes: Sequence[Stroke], rows: int) -> Cells:
    return _first_part(_each_stroke(strokes, rows), 1)


@lru_cache(maxsize=128)
def _whole(drawing: bytes, rows: int) -> Cells:
    return _first_part(_stroke_cells(drawing, rows), 1)


@lru_cache(maxsize=128)
def _stroke_cells(drawing: bytes, rows: int) -> list[Cells]:
    return _each_stroke(read_drawing(drawing), rows)


def _each_stroke(strokes: Sequence[Stroke], rows: int) -> list[Cells]:
    length = sum(dist(*line) for stroke in strokes if stroke.wide for line in pairwise(stroke.points))
    return [_cells_of_stroke(stroke, rows, length > _MOST_FINE_LENGTH) for stroke in strokes]


def _first_part(strokes: Sequence[Cells], shown: float) -> Cells:
    marks = [mark for stroke in strokes for mark in stroke.items()]
    cells: Cells = {}
    for cell, (dots, ink) in marks[: round(shown * len(marks))]:
        cells[cell] = cells.get(cell, (0, 0))[0] | dots, ink
    return cells


@lru_cache(maxsize=1024)
def _cells_of_stroke(stroke: Stroke, rows: int, coarse: bool) -> Cells:
    """In the order in which the pen reached them."""
    side = rows * DOTS_DOWN
    thickness = max(1, round(_WIDE_PEN * side / SIDE)) if stroke.wide else 1
    reach = range(-(thickness // 2), thickness - thickness // 2)
    stride = max(1, thickness // 2) if coarse else 1
    through = [(x * side // SIDE // stride, y * side // SIDE // stride) for x, y in stroke.points]
    inked = (
        (x * stride + a, y * stride + b)
        for x, y in dict.fromkeys(dots_along(through))
        for a in reach
        for b in reach
    )
    cells: Cells = {}
    for dot in dict.fromkeys(inked):
        cell = cell_of(dot)
        cells[cell] = cells.get(cell, (0, 0))[0] | bit_of(dot), stroke.ink
    return cells


def _in_ascii(dots: int) -> str:
    return "." if dots.bit_count() < 2 else "+" if dots.bit_count() < 5 else "#"
