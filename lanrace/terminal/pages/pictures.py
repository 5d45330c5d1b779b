"""The pictures that stand above a section or beside a list: how tall each is, and how it is drawn."""

from lanrace.screens.pages import ChartPicture, Gallery, Picture, Podium, Stars, TrackPicture
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.pages.chart import chart_rows, draw_chart
from lanrace.terminal.pages.gallery import draw_gallery, gallery_rows
from lanrace.terminal.pages.items import star_signs
from lanrace.terminal.pages.podium import draw_podium, podium_rows
from lanrace.terminal.pages.track_picture import draw_track

_LEAST_CHART_ROWS = 8


def picture_rows(picture: Picture | None, spare: int, columns: int) -> int:
    """How many rows it takes, when the text leaves `spare`. One that can be done without then takes none."""
    match picture:
        case Podium():
            return podium_rows(picture, spare, columns)
        case ChartPicture(chart):
            return chart_rows(chart, max(_LEAST_CHART_ROWS, spare))
        case TrackPicture(card) if card.outline:
            return max(spare, 0)
        case Gallery():
            return gallery_rows(picture, columns)
        case Stars():
            return 1
    return 0


def draw_picture(canvas: Canvas, picture: Picture | None) -> None:
    match picture:
        case Podium():
            draw_podium(canvas, picture)
        case ChartPicture(chart, figures):
            draw_chart(canvas, chart, figures)
        case TrackPicture(card):
            draw_track(canvas, card)
        case Gallery():
            draw_gallery(canvas, picture)
        case Stars():
            canvas.put(0, 0, star_signs(picture), "yellow bold")
