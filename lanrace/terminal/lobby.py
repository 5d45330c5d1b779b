"""The lobby: what will be played, by whom, and how the night stands."""

from collections.abc import Sequence

from lanrace.table.api.ports import Table
from lanrace.table.api.screen import Line, Lobby
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.chat_log import draw_log
from lanrace.terminal.display import Display
from lanrace.terminal.glyphs import wrap
from lanrace.terminal.lobby_lines import LobbyLines
from lanrace.terminal.logo import draw_logo
from lanrace.terminal.widgets import Item, Menu, column, panel

_TWO_COLUMNS = 76
_ROWS_FOR_LOGO = 34
_NOTE_ROWS = 4


class LobbyView:
    def __init__(self, display: Display, table: Table) -> None:
        self._lines = LobbyLines(display, table)
        self._menu = Menu()

    def draw(self, canvas: Canvas, lobby: Lobby, warnings: Sequence[str], log: Sequence[Line]) -> None:
        canvas = column(canvas, 110, 44)
        if canvas.height >= _ROWS_FOR_LOGO:
            canvas = _below(canvas, draw_logo(canvas, roomy=True) + 1)
        canvas = _below(canvas, draw_address(_below(canvas, 0, margin=1), lobby, warnings))
        settings, company = self._lines.settings(lobby), self._company(lobby)
        draw = self._draw_stacked if canvas.width < _TWO_COLUMNS else self._draw_side_by_side
        rows = draw(canvas, settings, company, self._menu.current([*settings, *company]))
        draw_log(_below(canvas, rows, margin=1), log)

    def key(self, lobby: Lobby, key: str) -> bool:
        return self._menu.key([*self._lines.settings(lobby), *self._company(lobby)], key)

    def _company(self, lobby: Lobby) -> list[Item]:
        lines = self._lines
        return [
            *lines.people(lobby),
            *lines.rival_seats(lobby),
            *lines.dialling(lobby),
            *(lines.scores(lobby) or lines.free_seats(lobby)),
        ]

    def _draw_stacked(
        self, canvas: Canvas, settings: list[Item], company: list[Item], current: Item | None
    ) -> int:
        items = [*settings, Item(""), Item("At the table", style="accent bold"), *company]
        rows = min(len(items), canvas.height - _NOTE_ROWS - 1)
        self._menu.draw(canvas.part(0, 0, canvas.width, rows), items, current)
        canvas.put(0, rows, "─" * canvas.width, "dim")
        return _below(canvas, 0, margin=1).paragraph(rows + 1, current.note if current else "", "dim")

    def _draw_side_by_side(
        self, canvas: Canvas, settings: list[Item], company: list[Item], current: Item | None
    ) -> int:
        half = canvas.width // 2
        rows = min(canvas.height - 3, max(len(settings) + _NOTE_ROWS + 3, len(company) + 2))
        left = panel(canvas.part(0, 0, half, rows), "Next game")
        self._menu.draw(left.part(0, 0, left.width, left.height - _NOTE_ROWS), settings, current)
        note = wrap(current.note if current else "", left.width)[:_NOTE_ROWS]
        left.lines(left.height - max(_NOTE_ROWS - 1, len(note)), [(line, "dim") for line in note])
        self._menu.draw(
            panel(canvas.part(half, 0, canvas.width - half, rows), "At the table"), company, current
        )
        return rows


def _below(canvas: Canvas, y: int, margin: int = 0) -> Canvas:
    return canvas.part(margin, y, canvas.width - 2 * margin, canvas.height - y)


def draw_address(canvas: Canvas, lobby: Lobby, warnings: Sequence[str]) -> int:
    y = 0
    if lobby.addresses:
        wide = canvas.width >= 70
        x = canvas.put(0, 0, "Others run lanrace and pick this table, or join " if wide else "Join at ")
        x = canvas.put(x, 0, f" {lobby.addresses[0]} ", "on-yellow bold")
        canvas.put(x, 0, " locked" if lobby.locked else "", "warn")
        y = 1
        if len(lobby.addresses) > 1:
            y = canvas.paragraph(y, "Also at " + ", ".join(lobby.addresses[1:3]), "dim")
    for warning in warnings:
        y = canvas.paragraph(y, warning, "warn")
    return y
