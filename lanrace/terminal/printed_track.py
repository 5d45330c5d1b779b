"""A track's picture, printed among a command's ordinary lines."""

import shutil
import sys

from prompt_toolkit import print_formatted_text
from prompt_toolkit.formatted_text import FormattedText

from lanrace.games.contract import TrackCard
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.pages.track_picture import draw_track
from lanrace.terminal.styles import resolve

_MOST_COLUMNS, _MOST_ROWS = 76, 20
_MARGIN = 4


def track_canvas(card: TrackCard, ascii: bool) -> Canvas:
    """As large as fits, and in its true proportions."""
    wide, tall = (max(1, *axis) for axis in zip(*card.outline, strict=True))
    columns = max(20, min(shutil.get_terminal_size().columns - 1, _MOST_COLUMNS)) - _MARGIN
    rows = max(3, min(_MOST_ROWS, round(columns * tall / wide / 2)))
    columns = min(columns, max(8, round(2 * rows * wide / tall)))
    canvas = Canvas(columns + _MARGIN, rows + 2, ascii=ascii)
    draw_track(canvas, card)
    return canvas


def print_in_colour(canvas: Canvas) -> None:
    for row in canvas.rows:
        print_formatted_text(
            FormattedText([(resolve(style, True), cell) for cell, style in row]), file=sys.stdout
        )
