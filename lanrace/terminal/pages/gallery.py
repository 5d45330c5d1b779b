"""A game's drawings in rows, each with its title and its artist."""

from math import ceil

from lanrace.screens.pages import Gallery
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.sketch import COLUMNS_A_ROW, draw_sketch

_SKETCH_ROWS = 9
_COLUMNS, _ROWS = _SKETCH_ROWS * COLUMNS_A_ROW + 1, _SKETCH_ROWS + 4


def gallery_rows(gallery: Gallery, columns: int) -> int:
    return _ROWS * ceil(len(gallery.exhibits) / _across(columns))


def draw_gallery(canvas: Canvas, gallery: Gallery) -> None:
    for at, exhibit in enumerate(gallery.exhibits):
        line, column = divmod(at, _across(canvas.width))
        frame = canvas.part(column * _COLUMNS, line * _ROWS, _COLUMNS - 1, _ROWS)
        draw_sketch(frame, exhibit.drawing)
        frame.centre(_SKETCH_ROWS, exhibit.title, "bold")
        frame.centre(_SKETCH_ROWS + 1, gallery.names[exhibit.seat])
        frame.centre(_SKETCH_ROWS + 2, exhibit.note, "dim")


def _across(columns: int) -> int:
    return max(1, (columns + 1) // _COLUMNS)
