"""Keeps what belongs to one screen's view of a board: its clocks, its toggles and its page."""

from collections.abc import Hashable
from functools import partial

from lanrace.screens.screen import Playing
from lanrace.terminal import boards
from lanrace.terminal.cues import Cues
from lanrace.terminal.display import Display, now_ms
from lanrace.terminal.language import said
from lanrace.terminal.widgets import STEPS, Button

_TURNS = STEPS | {"pageup": -1, "pagedown": 1}


class BoardView:
    def __init__(self, display: Display) -> None:
        self._display = display
        self._toggled: set[str] = set()
        self._board: object = None
        self._board_since_ms = 0
        self._tokens_before: dict[Hashable, int] = {}
        self._tokens: dict[Hashable, int] = {}
        self._page, self._race = 0, -1
        self._cues = Cues()

    def stage(self, playing: Playing, race_ms: int = 0) -> boards.Stage:
        """Call once for each drawing of the screen."""
        now = now_ms()
        if playing.scene.board != self._board:
            self._board, self._board_since_ms = playing.scene.board, now
        if playing.race is not None and playing.race != self._race:
            self._page, self._race = 0, playing.race
        self._tokens_before, self._tokens = self._tokens, {}
        self._cues.take(playing, now)
        running = tuple(self._cues.running(now))
        if running:
            self._display.redraw_in(min(cue.duration_ms - age_ms for cue, age_ms in running))
        return boards.Stage(
            playing.scene,
            playing.seats,
            playing.seat,
            race_ms=race_ms,
            shown_ms=now - self._board_since_ms,
            since_ms=lambda token: now - self._tokens.setdefault(token, self._tokens_before.get(token, now)),
            toggled=self._toggled,
            page=self._page,
            turn_to=self._turn_to,
            redraw_in=self._display.redraw_in,
            cues=running,
        )

    def buttons(self, game: str) -> list[Button]:
        return [
            Button(
                toggle.key,
                said(toggle.label),
                partial(self.key, game, toggle.key),
                "on-yellow" if toggle.key in self._toggled else "on-grey",
            )
            for toggle in boards.find(game).toggles
        ]

    def key(self, game: str, key: str) -> bool:
        if any(toggle.key == key for toggle in boards.find(game).toggles):
            self._toggled ^= {key}
        elif key in _TURNS:
            self._page += _TURNS[key]
        else:
            return False
        return True

    def _turn_to(self, page: int) -> None:
        self._page = page
