"""The lobby: what will be played, by whom, and how the night stands."""

from collections.abc import Sequence

from lanrace.games.contract import TrackCard
from lanrace.screens.cup import CupTable
from lanrace.screens.screen import Line, Lobby
from lanrace.table.api.ports import Table
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.chat_log import draw_log
from lanrace.terminal.display import Display
from lanrace.terminal.glyphs import wrap
from lanrace.terminal.lobby_cup import open_ballot, standings_lines
from lanrace.terminal.lobby_lines import TRACK, LobbyLines
from lanrace.terminal.logo import draw_logo
from lanrace.terminal.track_picture import draw_track, track_facts
from lanrace.terminal.widgets import Item, Menu, column, panel

_TWO_COLUMNS = 76
_ROWS_FOR_LOGO = 34
_NOTE_ROWS = 4
_PICTURE_ROWS = range(7, 15)


class LobbyView:
    def __init__(self, display: Display, table: Table) -> None:
        self._display = display
        self._lines = LobbyLines(display, table)
        self._menu, self._voting = Menu(), False

    def draw(self, canvas: Canvas, lobby: Lobby, warnings: Sequence[str], log: Sequence[Line]) -> None:
        if self._voting != bool(open_ballot(lobby)):  # So that Enter votes, and does not end the vote.
            self._menu, self._voting = Menu(), not self._voting
        canvas = column(canvas, 110, 44)
        if canvas.height >= _ROWS_FOR_LOGO:
            canvas = _below(canvas, draw_logo(canvas, roomy=True) + 1)
        canvas = _below(canvas, draw_address(_below(canvas, 0, margin=1), lobby, warnings))
        if lobby.cup:
            canvas = _below(canvas, _draw_cup_banner(_below(canvas, 0, margin=1), lobby.cup))
        settings, company = self._lines.settings(lobby), self._company(lobby)
        current = self._menu.current([*settings, *company])
        if canvas.width < _TWO_COLUMNS:
            rows = self._draw_stacked(canvas, settings, company, current)
        else:
            track = lobby.track if lobby.track and lobby.track.outline and not open_ballot(lobby) else None
            rows = self._draw_side_by_side(canvas, settings, company, current, track, talk=bool(log))
        draw_log(_below(canvas, rows, margin=1), log)

    def key(self, lobby: Lobby, key: str) -> bool:
        ballot = open_ballot(lobby)
        for number, choice in enumerate(ballot.choices if ballot else (), 1):
            if key == str(number):
                self._menu.selected, key = f"vote {choice.game}", "enter"
        return self._menu.key([*self._lines.settings(lobby), *self._company(lobby)], key)

    def _company(self, lobby: Lobby) -> list[Item]:
        lines, cup = self._lines, lobby.cup
        if cup and cup.played:
            return [*lines.people(lobby), *lines.dialling(lobby), *standings_lines(self._display, cup)]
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
        self,
        canvas: Canvas,
        settings: list[Item],
        company: list[Item],
        current: Item | None,
        track: TrackCard | None,
        talk: bool,
    ) -> int:
        """The track goes under the shorter list. With no room there, it shows while its line is selected."""
        half, needs = canvas.width // 2, (len(settings) + _NOTE_ROWS + 2, len(company) + 2)
        wanted = max(needs[0] + 1, needs[1], min(needs) + _PICTURE_ROWS[-1] * bool(track))
        rows = min(canvas.height - (2 if talk else 0), wanted)
        sides = [canvas.part(0, 0, half, rows), canvas.part(half, 0, canvas.width - half, rows)]
        shorter = int(needs[1] <= needs[0])
        spare = min(rows - needs[shorter], _PICTURE_ROWS[-1])
        if track and spare not in _PICTURE_ROWS and current and current.id == TRACK:
            shorter, spare = 1, rows * 2 // 3
        if track and spare >= _PICTURE_ROWS[0]:
            side = sides[shorter]
            _draw_next_track(side.part(0, rows - spare, side.width, spare), track)
            sides[shorter] = side.part(0, 0, side.width, rows - spare)
        left = panel(sides[0], "Next game")
        self._menu.draw(left.part(0, 0, left.width, left.height - _NOTE_ROWS), settings, current)
        note = wrap(current.note if current else "", left.width)[:_NOTE_ROWS]
        left.lines(left.height - max(_NOTE_ROWS - 1, len(note)), [(line, "dim") for line in note])
        self._menu.draw(panel(sides[1], "At the table"), company, current)
        return rows


def _draw_next_track(canvas: Canvas, track: TrackCard) -> None:
    draw_track(panel(canvas, track.name), track)
    canvas.centre(canvas.height - 1, f" {track_facts(track)} ", "dim")


def _draw_cup_banner(canvas: Canvas, cup: CupTable) -> int:
    """Returns the row after it."""
    if cup.over:
        return canvas.paragraph(0, f"★ {cup.headline}", "yellow bold")
    y = canvas.paragraph(0, f"★ {cup.title} · {cup.progress}", "yellow bold")
    return canvas.paragraph(y, cup.next_up)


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
