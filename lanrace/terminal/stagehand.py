"""Draws a game's board, and keeps what belongs to this screen alone: clocks, toggles and scrolling."""

from collections.abc import Hashable
from functools import partial

from lanrace.table.screen import Playing
from lanrace.terminal import boards
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.shell import Shell, now_ms
from lanrace.terminal.widgets import STEPS, Button

_SCROLLS = {key: 2 * step for key, step in STEPS.items()} | {"pageup": -10, "pagedown": 10}
_TURNS = STEPS | {"left": -1, "right": 1, "pageup": -1, "pagedown": 1}


class Stagehand:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._toggled: set[str] = set()
        self._board: object = None
        self._board_since_ms = 0
        self._tokens_before: dict[Hashable, int] = {}
        self._tokens: dict[Hashable, int] = {}
        self._page, self._race = 0, -1
        self._scroll = self._most_scroll = 0

    def stage(self, playing: Playing, race_ms: int = 0) -> boards.Stage:
        """Call once for each drawing of the screen."""
        now = now_ms()
        if playing.scene.board != self._board:
            self._board, self._board_since_ms = playing.scene.board, now
        if playing.race is not None and playing.race != self._race:
            self._page, self._race = 0, playing.race
        self._tokens_before, self._tokens = self._tokens, {}
        return boards.Stage(
            playing.scene,
            playing.seats,
            playing.seat,
            race_ms=race_ms,
            now_ms=now,
            shown_ms=now - self._board_since_ms,
            since_ms=lambda token: now - self._tokens.setdefault(token, self._tokens_before.get(token, now)),
            toggled=self._toggled,
            page=self._page,
            turn_to=self._turn_to,
            redraw_in=self._shell.redraw_in,
        )

    def wants(self, game: str, stage: boards.Stage, columns: int, rows: int) -> tuple[int, int]:
        wanted_columns, wanted_rows = boards.find(game).wants(stage, columns, rows)
        return min(wanted_columns, columns), wanted_rows

    def draw(self, canvas: Canvas, game: str, stage: boards.Stage, rows: int) -> None:
        """Draw the board `rows` high, scrolling it if the canvas is lower than that."""
        self._most_scroll = max(0, rows - canvas.height)
        top = min(self._scroll, self._most_scroll)
        boards.find(game).draw(canvas.part(0, -top, canvas.width, rows), stage)
        if top:
            canvas.right(0, " ▲ ", "on-yellow", partial(self.key, game, "pageup"))
        if top < self._most_scroll:
            canvas.right(canvas.height - 1, " ▼ ", "on-yellow", partial(self.key, game, "pagedown"))

    def buttons(self, game: str) -> list[Button]:
        return [
            Button(
                toggle.key,
                toggle.label,
                partial(self.key, game, toggle.key),
                "on-yellow" if toggle.key in self._toggled else "on-grey",
            )
            for toggle in boards.find(game).toggles
        ]

    def key(self, game: str, key: str) -> bool:
        if any(toggle.key == key for toggle in boards.find(game).toggles):
            self._toggled ^= {key}
        elif key in _SCROLLS and self._most_scroll:
            self._scroll = max(
                0, min(min(self._scroll, self._most_scroll) + _SCROLLS[key], self._most_scroll)
            )
        elif key in _TURNS:
            self._page += _TURNS[key]
        else:
            return False
        return True

    def _turn_to(self, page: int) -> None:
        self._page = page
