"""The pictures that stand above a section or beside a list: how tall each is, and how it is drawn."""

from collections.abc import Callable

from lanrace.screens.pages import ChartPicture, Gallery, Picture, Podium, Stars, TrackPicture
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.pages.chart import chart_rows, draw_chart
from lanrace.terminal.pages.gallery import draw_gallery, gallery_rows
from lanrace.terminal.pages.items import star_signs
from lanrace.terminal.pages.podium import draw_podium, podium_rows
from lanrace.terminal.pages.track_picture import draw_track

_LEAST_CHART_ROWS = 8


Block = tuple[int, Callable[[Canvas], object]]
"""A number of rows, and what draws on them."""


def blank(rows: int) -> Block:
    return rows, lambda canvas: None


def picture_block(picture: Picture | None, spare: int, columns: int) -> Block:
    """For when the text leaves `spare` rows. A picture that can be done without may then take none."""
    match picture:
        case Podium():
            return podium_rows(picture, spare, columns), lambda canvas: draw_podium(canvas, picture)
        case ChartPicture(chart, figures):
            rows = chart_rows(chart, max(_LEAST_CHART_ROWS, spare))
            return rows, lambda canvas: draw_chart(canvas, chart, figures)
        case TrackPicture(card) if card.outline:
            return max(spare, 0), lambda canvas: draw_track(canvas, card)
        case Gallery():
            return gallery_rows(picture, columns), lambda canvas: draw_gallery(canvas, picture)
        case Stars():
            return 1, lambda canvas: canvas.put(0, 0, star_signs(picture), "yellow bold")
    return blank(0)
