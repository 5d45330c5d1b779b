"""What every game has round its board: prompt, timer, buttons, preview, coach and log."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from lanrace.games.presenting import Action
from lanrace.table.ports import Table
from lanrace.table.screen import Line, Playing
from lanrace.terminal import boards
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.dialogs import confirm
from lanrace.terminal.glyphs import cut, pad, wrap
from lanrace.terminal.race_clock import RaceClock
from lanrace.terminal.shell import Shell
from lanrace.terminal.stagehand import Stagehand
from lanrace.terminal.talk import draw_log
from lanrace.terminal.widgets import (
    Button,
    button_rows,
    column,
    draw_buttons,
    footer,
    key_name,
    panel,
    press_button,
)

NARROW_COLUMNS = 60
SIDE_COLUMNS = 32
_HURRY_S = 5
_BRANCH = "Go on without them"
_RESTING = "Your bot is playing for you. Press any key to take over."


class Frame:
    def __init__(self, shell: Shell, table: Table) -> None:
        self._shell, self._table, self._guest = shell, table, table.local
        self._stagehand = Stagehand(shell)
        self._drawn: Playing | None = None
        self._clock = RaceClock(self._guest.report_clock)
        self._longest_ms = 0

    def draw(self, canvas: Canvas, playing: Playing, log: Sequence[Line]) -> None:
        self._drawn = playing
        stage = self._stagehand.stage(playing, self._clock.read_ms(playing.race))
        offer = canvas.height - (4 if canvas.width < NARROW_COLUMNS else 3)
        drawing = boards.find(playing.game)
        columns, wanted = drawing.wants(stage, canvas.width, offer)
        beside = canvas.width - columns >= SIDE_COLUMNS and wanted > canvas.height // 2
        if beside:
            side = canvas.part(columns + 1, 0, canvas.width - columns - 1, canvas.height)
            draw_log(panel(side, "So far"), log)
            canvas = canvas.part(0, 0, columns, canvas.height)

        inner = canvas.width - 2
        prompt = wrap(
            _RESTING if playing.resting else playing.scene.prompt, inner - _timer_columns(canvas, playing)
        )
        buttons = self._buttons(playing, inner)
        notes = _notes(playing, inner)
        prompt_rows = max(len(prompt), 1)
        rows = min(
            wanted, canvas.height - prompt_rows - max(1, len(button_rows(buttons, inner))) - len(notes)
        )
        rows = max(min(rows, offer), min(wanted, canvas.height // 2))
        board = canvas.part(0, 0, canvas.width, rows)
        if not (playing.pause and playing.race is not None):
            drawing.draw(board, stage)

        below = canvas.part(1, rows, inner, canvas.height - rows)
        for y, line in enumerate(prompt):
            below.put(0, y, line, "bold warn" if playing.resting else "bold")
        self._draw_timer(below, playing)
        y = max(prompt_rows + 1, draw_buttons(below, prompt_rows, buttons))
        for line, style in notes:
            below.put(0, y, line, style)
            y += 1
        if not beside:
            draw_log(below.part(0, y, inner, below.height - y), log)
        if playing.pause:
            self._draw_pause(board, playing)

    def drawn(self) -> None:
        self._clock.show(self._drawn)
        self._drawn = None

    def stop(self) -> None:
        self._clock.show(None)

    def key(self, playing: Playing, key: str) -> None:
        name = "space" if key == " " else key.lower()
        if playing.pause:
            if not press_button(self._pause_buttons(playing), key):
                self._stagehand.key(playing.game, name)
        elif key == ">" and playing.can_skip:
            self._guest.skip()
        elif action := _action_for(playing, name):
            self.press(action.id)
        elif not self._stagehand.key(playing.game, name) and playing.resting:
            self.press("")

    def press(self, action: str) -> None:
        playing = self._guest.screen().playing
        if playing and (playing.race is None or playing.race == self._clock.race):
            self._guest.press(action, self._clock.read_ms(playing.race))

    def keys(self, playing: Playing) -> list[tuple[str, str]]:
        """For the help: what each key does now."""
        actions = [action for action in playing.scene.actions if action.keys and not action.keys[0].isdigit()]
        found = [(" ".join(map(key_name, action.keys)), action.label) for action in actions]
        return found + [
            (key_name(button.key), button.label) for button in self._stagehand.buttons(playing.game)
        ]

    def _buttons(self, playing: Playing, columns: int) -> list[Button]:
        """When one row is not enough, what cannot be pressed gives way, and then long words."""
        others = [Button(">", "Skip ahead", self._guest.skip)] if playing.can_skip else []
        others += self._stagehand.buttons(playing.game)
        if playing.resting:
            return [Button("", "I'm back", "", "on-green"), *others]
        actions = [action for action in playing.scene.actions if action.place == "bar"]
        live = [action for action in actions if action.enabled or action.primary]
        signs = boards.find(playing.game).signs
        layouts = (
            [*(_button(action, {}) for action in actions), *others],
            [*(_button(action, {}) for action in live), *others],
            [*(_button(action, signs) for action in live), *others],
            [*(_button(action, signs) for action in live), *(replace(other, label="") for other in others)],
        )
        return min(layouts, key=lambda buttons: len(button_rows(buttons, columns)))

    def _draw_timer(self, canvas: Canvas, playing: Playing) -> None:
        left_ms = playing.timer_ms
        self._longest_ms = 0 if left_ms is None else max(self._longest_ms, left_ms, 1)
        if left_ms is None:
            return
        left_s = max(0, math.ceil(left_ms / 1000))
        hurry = left_s <= _HURRY_S
        x = canvas.right(0, f"{left_s:>3}s ", "on-bad bold" if hurry else "bold")
        if canvas.width >= NARROW_COLUMNS:
            full = max(0, math.ceil(8 * left_ms / self._longest_ms))
            canvas.put(x - 8, 0, "░" * 8, "dim")
            canvas.put(x - 8, 0, "█" * full, "bad" if hurry else "good")
        if left_ms > 0 and not playing.pause:
            self._shell.redraw_in(left_ms % 1000 + 10)

    def _pause_buttons(self, playing: Playing) -> list[Button]:
        if playing.can_branch:
            why = "Bots take the empty seats. If you are too few, this becomes a game of its own."
            return [Button("b", _BRANCH, partial(confirm, self._shell, _BRANCH, why, self._table.branch))]
        return (
            [Button("enter", "Carry on", lambda: self._table.pause(False), "on-green")]
            if playing.can_unpause
            else []
        )

    def _draw_pause(self, board: Canvas, playing: Playing) -> None:
        lines = wrap(playing.pause, min(board.width, 56) - 4)
        buttons = self._pause_buttons(playing)
        inside = panel(column(board, 56, len(lines) + 4 + 2 * bool(buttons)), "Paused", "warn")
        footer(inside.part(0, 0, inside.width, inside.height - 1), buttons)
        inside.paragraph(1, playing.pause, "bold", centred=True)


def _timer_columns(canvas: Canvas, playing: Playing) -> int:
    return 0 if playing.timer_ms is None else 5 if canvas.width - 2 < NARROW_COLUMNS else 14


def _action_for(playing: Playing, key: str) -> Action | None:
    actions = playing.scene.actions
    found = [action for action in actions if key in action.keys]
    if not found and key == "enter":
        found = [action for action in actions if action.primary]
    return max(found, key=lambda action: action.enabled, default=None)


def _button(action: Action, signs: Mapping[str, str]) -> Button:
    cost = action.cost
    for words, sign in signs.items():
        cost = cost.replace(words, sign)
    label = f"{action.label}: {cost}" if cost else action.label
    style = "on-yellow" if action.selected else "on-green" if action.primary else "on-grey"
    key = action.keys[0] if action.keys else "enter" if action.primary else ""
    return Button(key, cut(label, 60), action.id, style if action.enabled else "dim")


def _notes(playing: Playing, columns: int) -> list[tuple[str, str]]:
    """The refusal or else the preview, and then the coach's words."""
    scene = playing.scene
    text, style = (playing.refusal, "bad bold") if playing.refusal else (" ".join(scene.preview), "accent")
    notes = [(line, style) for line in wrap(text, columns)]
    return notes + [(pad(f" {line}", columns), "paper italic") for line in wrap(scene.coach, columns - 2)]
