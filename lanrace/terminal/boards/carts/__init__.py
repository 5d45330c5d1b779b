"""The cart race: from top to bottom the circuit if there is room, the road ahead, the panels and the hand."""

import math

from msgspec.structs import replace

from lanrace import words
from lanrace.games.carts.board import Board
from lanrace.terminal.boards import Stage, Toggle
from lanrace.terminal.boards.carts import cards, panels
from lanrace.terminal.boards.carts.circuit import draw_circuit
from lanrace.terminal.boards.carts.road import draw_road
from lanrace.terminal.boards.carts.routes import draw_routes
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.language import _

LEAST_ROWS = 14
TOGGLES = (Toggle("f", words._("Circuit")),)
BUTTONS = ("free-only",)

_WIDE_COLUMNS = 78
_LOG_COLUMNS = 38
_TALL_ROWS = 25
_LEAST_CIRCUIT_ROWS = 10
_LEAST_INSET_ROWS = 7
_DASHBOARD_COLUMNS = 32
_ROUTE_ROWS = 4
_LISTED_CARTS = 7
"""More than these may stand in two columns, so that the road keeps its rows."""


def wants(stage: Stage, width: int, height: int) -> tuple[int, int]:
    board: Board = stage.scene.board
    if width - _LOG_COLUMNS >= _WIDE_COLUMNS and height >= 18:
        return width - _LOG_COLUMNS, height - 2
    if "f" in stage.toggled:
        return width, height - 2
    if board.step == "draft":
        return width, height - 1
    standings_rows = len(board.carts) + 1
    if 12 + standings_rows > height:
        standings_rows = (
            math.ceil(len(board.carts) / 2) if len(board.carts) > _LISTED_CARTS else standings_rows
        )
    snug = (
        11 + max(5, standings_rows) if width >= _WIDE_COLUMNS else 16 + 2 * (len(board.carts) > _LISTED_CARTS)
    )
    return width, max(min(snug, height - 1), height - 6)


def draw(canvas: Canvas, stage: Stage) -> None:
    board: Board = stage.scene.board
    if board.step == "setup" or (stage.seat is not None and board.carts[stage.seat].finished):
        board = replace(board, own=None)
    wide = canvas.width >= _WIDE_COLUMNS
    if "f" in stage.toggled:
        _draw_whole_circuit(canvas, stage, board)
    elif board.step == "draft":
        _draw_draft(canvas, stage, board, wide)
    elif wide:
        _draw_wide(canvas, stage, board)
    else:
        _draw_narrow(canvas, stage, board)


class _Rows:
    """Hands out a canvas from the top down."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self.left = canvas.height

    def take(self, rows: int, margin: int = 0) -> Canvas:
        rows = max(0, min(rows, self.left))
        self.left -= rows
        top = self._canvas.height - self.left - rows
        return self._canvas.below(top).above(rows).inset(margin)


def _draw_wide(canvas: Canvas, stage: Stage, board: Board) -> None:
    tall = canvas.height >= _TALL_ROWS
    hand_rows = (8 if tall else 5) if board.own else 0
    middle_rows = max(5 if board.own else 0, len(board.carts) + 1)
    road_rows = 7 if tall else 5
    if len(board.carts) > _LISTED_CARTS and 1 + road_rows + middle_rows + hand_rows > canvas.height + 1:
        middle_rows = max(5, math.ceil(len(board.carts) / 2))
    spare = canvas.height - 1 - road_rows - middle_rows - hand_rows
    if spare < 0:
        road_rows = 4
        middle_rows = max(3 if board.own else 1, middle_rows + spare + 1)
    rows = _Rows(canvas)
    if spare >= _LEAST_CIRCUIT_ROWS:
        draw_circuit(rows.take(spare), stage, board)
        spare = 0
    panels.draw_signpost(rows.take(1, 1), stage, board)
    draw_road(rows.take(road_rows), stage, board)
    rows.take(spare >= 2)
    inset = not board.own and spare > 0 and rows.left >= _LEAST_INSET_ROWS
    middle = rows.take(rows.left if inset else middle_rows, 1)
    has_dashboard = board.own is not None and not board.own.simple
    columns = middle.width - (_DASHBOARD_COLUMNS if has_dashboard or inset else 0)
    panels.draw_standings(middle.part(0, 0, min(columns - 1, 64), middle.height), stage, board)
    if inset:
        draw_circuit(middle.part(columns, 0, _DASHBOARD_COLUMNS, middle.height), stage, board)
    if board.own and board.own.simple:
        draw_routes(rows.take(min(hand_rows, _ROUTE_ROWS)), board.routes)
    elif board.own:
        panels.draw_dashboard(middle.part(columns, 0, _DASHBOARD_COLUMNS, middle.height), board.own)
        rows.take(spare >= 3)
        cards.draw_row(rows.take(hand_rows), board.own.hand)


def _draw_narrow(canvas: Canvas, stage: Stage, board: Board) -> None:
    own_rows = 8 if board.own else 0
    spare = canvas.height - 5 - own_rows - len(board.carts)
    rows = _Rows(canvas)
    if spare > _LEAST_INSET_ROWS:
        draw_circuit(rows.take(spare - 1), stage, board)
        spare = 1
    panels.draw_signpost(rows.take(1, 1), stage, board)
    draw_road(rows.take(5 if spare >= 2 else 4), stage, board)
    least_rows = max(1 + (len(board.carts) > 2), len(board.carts) // 3)  # The deck's row gives way to these.
    standings_rows = min(len(board.carts) + 1, max(rows.left - own_rows, least_rows))
    panels.draw_standings(rows.take(standings_rows, 1), stage, board)
    if board.own and board.own.simple:
        draw_routes(rows.take(_ROUTE_ROWS), board.routes)
    elif board.own:
        panels.draw_dashboard(rows.take(min(5, rows.left - 5), 1), board.own)
        cards.draw_row(rows.take(5), board.own.hand)


def _draw_whole_circuit(canvas: Canvas, stage: Stage, board: Board) -> None:
    rows = _Rows(canvas)
    legend = panels.conditions(board, canvas.width - 2) + panels.garage(stage, board, canvas.width - 2)
    legend = legend[: canvas.height // 3]
    panels.draw_signpost(rows.take(1, 1), stage, board)
    order_rows = min(math.ceil(20 * len(board.carts) / canvas.width), max(2, len(board.carts) // 3))
    draw_circuit(rows.take(rows.left - order_rows - len(legend)), stage, board)
    panels.draw_standings(rows.take(order_rows, 1), stage, board)
    for line in legend:
        rows.take(1, 1).put(0, 0, line, "warn")


def _draw_draft(canvas: Canvas, stage: Stage, board: Board, wide: bool) -> None:
    rows = _Rows(canvas)
    drafters = [cart for cart in board.carts if not cart.veteran]
    shelf_count = max(1, math.ceil(len(board.market) / (canvas.width // cards.FULL_COLUMNS)))
    per_row = max(1, math.ceil(len(board.market) / shelf_count))
    shelf_rows = 8 if canvas.height >= _TALL_ROWS else 5
    shelves = [board.market[at : at + per_row] for at in range(0, len(board.market), per_row)]
    wide = wide and shelf_rows * len(shelves) < canvas.height - 2
    market_rows = (
        shelf_rows * len(shelves) if wide else math.ceil(len(board.market) / cards.list_count(canvas.width))
    )
    spare = canvas.height - 1 - market_rows - len(drafters)
    legend = panels.conditions(board, canvas.width - 2)[: max(0, spare)]
    if spare - len(legend) >= 7:
        draw_circuit(rows.take(spare - len(legend)), stage, board)
    limits = ", ".join(str(bend.limit) for bend in board.circuit.bends)
    head, title = rows.take(1, 1), _("Workshop")
    head.put(
        head.put(0, 0, f" {title} ", "on-yellow bold") + 1, 0, _("Bend limits {limits}", limits=limits), "dim"
    )
    for line in legend:
        rows.take(1, 1).put(0, 0, line, "warn")
    if wide:
        for shelf in shelves:
            cards.draw_row(rows.take(shelf_rows), shelf)
    else:
        cards.draw_list(rows.take(market_rows, 1), board.market)
    if rows.left < len(drafters):
        drafters.sort(key=lambda cart: cart.seat not in (stage.seat, board.moving))
    for cart in drafters:
        panels.draw_upgrades(rows.take(1, 1), stage, board, cart)
