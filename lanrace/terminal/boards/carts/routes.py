"""The plans of simple controls, as large buttons where the hand would be."""

from collections.abc import Sequence

from lanrace.games.carts.board import Route
from lanrace.terminal.canvas import Canvas

_STYLES = {"careful": "on-green", "steady": "on-yellow", "daring": "on-red"}
_MOST_COLUMNS = 24


def style_of(route: Route) -> str:
    return _STYLES.get(route.kind, "on-white") + " bold"


def draw_routes(canvas: Canvas, routes: Sequence[Route]) -> None:
    columns = min(_MOST_COLUMNS, canvas.width // max(len(routes), 1))
    left = (canvas.width - columns * len(routes)) // 2
    for number, route in enumerate(routes):
        card = canvas.part(left + number * columns, 0, columns - 1, canvas.height)
        face = card.box("accent bold" if route.chosen else "", border="heavy" if route.chosen else "round")
        face.fill(style_of(route))
        face.centre(0, f"{number + 1} {route.label}" if route.action else route.label, style_of(route))
        face.centre(
            1,
            "›" * (route.nearest - route.from_pos) + "?" * (route.farthest - route.nearest),
            style_of(route),
        )
        if route.action:
            card.click(0, 0, card.width, card.height, route.action)
