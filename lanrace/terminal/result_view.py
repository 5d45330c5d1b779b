"""The pages of a result: places, story, review, and a cup's standings and podium."""

from collections.abc import Sequence
from functools import partial

from lanrace.screens.cup import CupTable
from lanrace.screens.screen import Result
from lanrace.terminal.awards import Row, draw_rows, review_rows, rows_width
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.chart import chart_rows, draw_chart
from lanrace.terminal.cup import CONFETTI_MS, CONFETTI_STEP_MS, draw_ceremony, standings_page
from lanrace.terminal.display import Display, now_ms
from lanrace.terminal.result import draw_flags, draw_result, game_awards
from lanrace.terminal.widgets import STEPS, Button, column, draw_buttons, press_button

PLACES, STORY, REVIEW, STANDINGS, PODIUM = "Places", "Story", "Review", "Standings", "Podium"
_MOST_COLUMNS = 100
_LEAST_CHART_ROWS = 8


class ResultView:
    def __init__(self, display: Display) -> None:
        self._display = display
        self._page, self._since_ms = PLACES, 0
        self._seen: set[str] = set()
        self._top = self._last_top = 0

    def unseen_cup_page(self, cup: CupTable | None) -> str:
        """What the player should be led to before they leave the result."""
        page = "" if cup is None else PODIUM if cup.over else STANDINGS
        return "" if page in self._seen else page

    def show(self, page: str) -> None:
        if page == PODIUM and page not in self._seen:
            self._display.sound("finish")
        self._page, self._since_ms, self._top = page, now_ms(), 0
        self._seen.add(page)

    def draw(self, canvas: Canvas, result: Result, cup: CupTable | None, seat: int | None) -> None:
        page = self._page if self._page in _pages(result, cup) else PLACES
        self._last_top = 0
        top = self._draw_tabs(canvas, result, cup)
        whole = canvas.part(0, top, canvas.width, canvas.height - top)
        body = column(whole, min(canvas.width - 2, _MOST_COLUMNS))
        if cup and page == PODIUM:
            shown_ms = now_ms() - self._since_ms
            draw_ceremony(whole, cup, shown_ms)
            if shown_ms < CONFETTI_MS:
                self._display.redraw_in(CONFETTI_STEP_MS)
        elif cup and page == STANDINGS:
            self._draw_text(body, standings_page(cup, min(body.width, 76)))
        elif page == REVIEW:
            self._draw_text(body, review_rows(result.review or (), body.width))
        elif page == STORY:
            self._draw_story(body, result, seat)
        else:
            draw_result(whole, result)

    def key(self, result: Result, cup: CupTable | None, key: str) -> bool:
        if key in STEPS and self._last_top:
            self._top = max(0, self._top + STEPS[key])
            return True
        return press_button(self._tabs(result, cup), key)

    def _tabs(self, result: Result, cup: CupTable | None) -> list[Button]:
        return [
            Button(
                str(number), page, partial(self.show, page), "on-blue" if page == self._page else "on-grey"
            )
            for number, page in enumerate(_pages(result, cup), 1)
        ]

    def _draw_tabs(self, canvas: Canvas, result: Result, cup: CupTable | None) -> int:
        draw_flags(canvas.part(0, 0, canvas.width, 1))
        tabs = self._tabs(result, cup)
        if len(tabs) == 1:
            return 1
        column(canvas.part(0, 0, canvas.width, 1), sum(tab.width + 1 for tab in tabs) + 1).fill()
        return draw_buttons(canvas, 0, tabs, centred=True)

    def _draw_story(self, canvas: Canvas, result: Result, seat: int | None) -> None:
        awards, rows = game_awards(result, canvas.width), 0
        if result.chart:
            rows = chart_rows(result.chart, max(_LEAST_CHART_ROWS, canvas.height - len(awards) - 2))
        canvas = column(canvas, canvas.width, rows + bool(rows) + len(awards))
        if result.chart:
            names = {place.seat: place.name for place in result.places}
            draw_chart(canvas.part(0, 0, canvas.width, rows), result.chart, names, seat)
            canvas = canvas.part(0, rows + 1, canvas.width, canvas.height - rows - 1)
        self._draw_text(canvas, awards)

    def _draw_text(self, canvas: Canvas, rows: Sequence[Row]) -> None:
        """In the middle, or else scrolling."""
        if len(rows) <= canvas.height:
            draw_rows(column(canvas, rows_width(rows), len(rows)), 0, rows)
            return
        shown = canvas.height - 1
        self._last_top = len(rows) - shown
        self._top = min(self._top, self._last_top)
        draw_rows(canvas, 0, rows[self._top : self._top + shown])
        more = self._top < self._last_top
        canvas.right(shown, "▼ more" if more else "▲ back", "accent bold", partial(self._scroll_on, shown))

    def _scroll_on(self, rows: int) -> None:
        self._top = self._top + rows if self._top < self._last_top else 0


def _pages(result: Result, cup: CupTable | None) -> list[str]:
    """Those that come a moment late are last, so that no page changes its key."""
    there = {
        PLACES: True,
        STANDINGS: cup,
        PODIUM: cup and cup.over,
        STORY: result.chart or result.awards,
        REVIEW: result.review is not None,
    }
    return [page for page, is_there in there.items() if is_there]
