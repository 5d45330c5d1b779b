"""What every game has round its board: prompt, timer, buttons, preview, coach and log."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from msgspec import structs

from lanrace.games.presenting import Action
from lanrace.screens import commands as c
from lanrace.screens.menu_page import ways_on_page
from lanrace.screens.screen import Line, Playing
from lanrace.table.api.ports import Guest
from lanrace.terminal import boards
from lanrace.terminal.board_view import BoardView
from lanrace.terminal.canvas import Canvas, Stop, action_stop
from lanrace.terminal.chat_log import draw_log, log_beside
from lanrace.terminal.cursor import ARROWS
from lanrace.terminal.display import Display, now_ms
from lanrace.terminal.glyphs import Spans, cut, pad, paragraph, width, wrap
from lanrace.terminal.inputs import Inputs
from lanrace.terminal.language import _, said
from lanrace.terminal.pages.items import Run
from lanrace.terminal.race_clock import RaceClock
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

_NARROW_COLUMNS = 60
_HURRY_S = 5
_BAR_COLUMNS = 8
_PAUSE_ROWS = 12


def _draw_pad(canvas: Canvas, stage: boards.Stage) -> None:
    stage.pad(canvas)


_ONLY_PAD = boards.Board(_draw_pad, lambda stage, columns, rows: (columns, rows))


class GameView:
    def __init__(self, display: Display, guest: Guest, run: Run) -> None:
        self._display, self._guest, self._run = display, guest, run
        self._board_view = BoardView(display)
        self._drawn: Playing | None = None
        self._clock = RaceClock(lambda race, clock_ms: self._guest.do(c.ReportClock(race, clock_ms)))
        self._longest_ms = 0
        self._inputs = Inputs()

    def draw(self, canvas: Canvas, playing: Playing, log: Sequence[Line], organiser: str) -> None:
        self._drawn = playing
        if playing.scene.finished:
            playing = structs.replace(playing, resting=False)
        stage = self._board_view.stage(playing, self._clock.read_ms(playing.race))
        offer = canvas.height - (4 if canvas.width < _NARROW_COLUMNS else 3)
        self._inputs.follow(playing)
        drawing, field = boards.find(playing.game), self._inputs.field
        if drawing_pad := self._inputs.pad:
            stage, drawing = (
                replace(stage, pad=drawing_pad.draw),
                drawing if drawing.places_pad else _ONLY_PAD,
            )
        columns, wanted = drawing.wants(stage, canvas.width, offer)
        if wanted > canvas.height // 2:
            canvas, log = log_beside(canvas, columns, log)
        inner = canvas.width - 2
        words = (
            _("Your bot is playing for you. Press any key to take over.")
            if playing.resting
            else playing.scene.prompt
        )
        prompt = wrap(words, inner - _timer_columns(canvas, playing)) or ("",)
        prompt = (*prompt, "") if field else prompt
        buttons, notes = self._buttons(playing, inner), _notes(playing, inner)
        spare = canvas.height - len(prompt) - len(notes)
        button_count = len(button_rows(buttons, inner)) if buttons else int(spare > wanted)
        rows = min(wanted, offer, max(spare - button_count, drawing.least_rows, canvas.height // 2))

        board = canvas.above(rows)
        if not (playing.pause and playing.race is not None):
            drawing.draw(board, stage)
        rest = canvas.below(rows).inset()
        self._draw_prompt(rest, playing, prompt)
        if field:
            field.draw(rest.row(len(prompt) - 1))
        draw_buttons(rest, len(prompt), buttons)
        if button_count and sum(button.width + 1 for button in buttons) + width(organiser) < inner:
            rest.right(len(prompt), organiser, "dim")
        y = rest.lines(len(prompt) + button_count, notes)
        draw_log(rest.below(y), log)
        if playing.awaited and playing.awaited_ms:
            self._display.redraw_in(playing.awaited_ms % 1000 or 1000)
        if playing.pause:
            self._draw_pause(canvas.above(max(rows, _PAUSE_ROWS)), playing)

    def drawn(self) -> None:
        self._clock.show(self._drawn)
        self._save_input()

    def enter(self, key: str) -> bool:
        """While text or a drawing is asked for, its field or pad has the first claim on every key."""
        if self._drawn and key == "enter" and self._inputs.action:
            self.press(self._inputs.action.id)
            return True
        return self._drawn is not None and self._inputs.key(key)

    def paste(self, text: str) -> None:
        if self._drawn and self._inputs.field:
            self._inputs.field.insert(text)

    def _save_input(self) -> None:
        if command := self._inputs.unsaved():
            self._guest.do(command)

    def stop(self) -> None:
        """The game is no longer on screen."""
        self._drawn = None
        self._clock.show(None)

    def stops(self, drawn: list[Stop]) -> list[Stop]:
        """The cursor starts at the hand, passes over what cannot be pressed, and finds what is not drawn."""
        if not (playing := self._drawn):
            return drawn
        live = [action for action in playing.scene.actions if action.enabled]
        wanted = (
            [] if playing.pause else [each for each in live or playing.scene.actions if not _arrows(each)]
        )
        ids = {action.id for action in wanted}
        stops = [stop for stop in drawn if callable(stop.press) or stop.press in ids]
        shown = {stop.press for stop in stops}
        stops += [
            action_stop(each.id, each.label) for each in wanted if each.enabled and each.id not in shown
        ]
        first = min(wanted, key=lambda action: (not action.keys, action.place == "bar"), default=None)
        at = next((at for at, stop in enumerate(stops) if first and stop.press == first.id), 0)
        return stops[at:] + stops[:at]

    def key(self, playing: Playing, key: str) -> bool:
        name = "space" if key == " " else key.lower()
        if playing.pause:
            return press_button(self._ways_on(playing), key) or self._board_view.key(playing.game, name)
        if key == ">" and playing.can_skip:
            self._guest.do(c.Skip())
        elif action := _action_for(playing, name):
            self.press(action.id)
        elif press_button(self._ways_on(playing), key):
            pass
        elif name in ARROWS and _steers_sideways(playing):
            return False
        elif self._board_view.key(playing.game, name):
            pass
        elif playing.resting and name not in ARROWS:
            self.press("")
        else:
            return False
        return True

    def press(self, action: str) -> bool:
        """Returns whether that completed a choice, so that the primary action is what comes next."""
        self._save_input()
        before = self._guest.screen().playing
        if before and (before.race is None or before.race == self._clock.race):
            self._guest.do(c.Press(action, self._clock.read_ms(before.race)))
        return _can_confirm(self._guest.screen().playing) and not _can_confirm(before)

    def keys(self, playing: Playing) -> list[tuple[str, str]]:
        """For the help: what each key does now."""
        actions = [action for action in playing.scene.actions if action.keys and not action.keys[0].isdigit()]
        found = [(" ".join(map(key_name, action.keys)), action.label) for action in actions]
        return found + [
            (key_name(button.key), button.label) for button in self._board_view.buttons(playing.game)
        ]

    def _buttons(self, playing: Playing, columns: int) -> list[Button]:
        """When one row is not enough, what cannot be pressed gives way, and then long words."""
        others = [Button(">", _("Skip ahead"), partial(self._guest.do, c.Skip()))] if playing.can_skip else []
        others += self._board_view.buttons(playing.game)
        others += [] if playing.pause else self._ways_on(playing)
        if playing.resting:
            return [Button("", _("I'm back"), partial(self.press, ""), "on-green"), *others]
        drawing = boards.find(playing.game)
        actions = [
            each for each in playing.scene.actions if each.place == "bar" or each.id in drawing.buttons
        ]
        live = [action for action in actions if action.enabled or action.primary]
        layouts = (
            [*(_button(action) for action in actions), *others],
            [*(_button(action) for action in live), *others],
            [*(_button(action, brief=True) for action in live), *others],
            [
                *(_button(action, brief=True) for action in live),
                *(replace(other, label="") for other in others),
            ],
        )
        return min(layouts, key=lambda buttons: len(button_rows(buttons, columns)))

    def _draw_prompt(self, canvas: Canvas, playing: Playing, prompt: Sequence[str]) -> None:
        canvas.lines(0, [[(line, "bold warn" if playing.resting else "bold")] for line in prompt])
        self._longest_ms = 0 if playing.timer_ms is None else max(self._longest_ms, playing.timer_ms, 1)
        if playing.timer_ms is not None:
            self._draw_timer(canvas, now_ms() + playing.timer_ms, running=not playing.pause)

    def _draw_timer(self, line: Canvas, ends_ms: int, running: bool) -> None:
        left_ms = max(0, ends_ms - now_ms())
        left_s = math.ceil(left_ms / 1000)
        hurry = left_s <= _HURRY_S
        figure = f"{left_s}s" if left_s < 100 else f"{left_s // 60}:{left_s % 60:02}"
        x = line.right(0, f"{figure:>4} ", "on-bad bold" if hurry else "bold")
        if line.width >= _NARROW_COLUMNS:
            full = math.ceil(_BAR_COLUMNS * left_ms / self._longest_ms)
            line.put(x - _BAR_COLUMNS - 1, 0, "░" * _BAR_COLUMNS, "dim")
            line.put(x - _BAR_COLUMNS - 1, 0, "█" * min(full, _BAR_COLUMNS), "bad" if hurry else "good")
        if left_ms and running:
            self._display.touch_up_in(left_ms % 1000 + 10, partial(self._draw_timer, line, ends_ms, running))

    def _ways_on(self, playing: Playing) -> list[Button]:
        page = said(ways_on_page(playing))
        return [
            Button("enter", each.label, partial(self._run, each), "on-green")
            if each.primary
            else Button(each.key, each.label, partial(self._run, each), "on-yellow")
            for each in (page.actions if page else ())
        ]

    def _draw_pause(self, board: Canvas, playing: Playing) -> None:
        columns, buttons = min(board.width, 56) - 4, self._ways_on(playing)
        rows = len(wrap(playing.pause, columns)) + 4 + len(button_rows(buttons, columns)) + bool(buttons)
        inside = panel(column(board, 56, rows), _("Paused"), "warn")
        footer(inside.above(inside.height - 1), buttons)
        inside.paragraph(1, playing.pause, "bold", centred=True)


def _timer_columns(canvas: Canvas, playing: Playing) -> int:
    return 0 if playing.timer_ms is None else 5 if canvas.width - 2 < _NARROW_COLUMNS else _BAR_COLUMNS + 7


def _arrows(action: Action) -> list[str]:
    """The arrows that press an action. One that has an upright arrow leaves left and right to the cursor."""
    arrows = [key for key in action.keys if key in ARROWS]
    return [key for key in arrows if key in ("up", "down")] or arrows


def _steers_sideways(playing: Playing) -> bool:
    """Whether the game needs left or right, so that the cursor must have up and down."""
    return any(key in ("left", "right") for action in playing.scene.actions for key in _arrows(action))


def _can_confirm(playing: Playing | None) -> bool:
    return playing is not None and any(action.primary and action.enabled for action in playing.scene.actions)


def _action_for(playing: Playing, key: str) -> Action | None:
    actions = playing.scene.actions
    found = [action for action in actions if key in (_arrows(action) if key in ARROWS else action.keys)]
    if not found and key == "enter":
        found = [action for action in actions if action.primary]
    return max(found, key=lambda action: action.enabled, default=None)


def _button(action: Action, *, brief: bool = False) -> Button:
    cost = (brief and action.short_cost) or action.cost
    label = f"{action.label}: {cost}" if cost else action.label
    style = "on-yellow" if action.selected else "on-green" if action.primary else "on-grey"
    key = action.keys[0] if action.keys else "enter" if action.primary else ""
    return Button(key, cut(label, 60), action.id, style if action.enabled else "dim")


def _awaited(playing: Playing) -> str:
    if playing.awaited and playing.awaited_ms is not None:
        return _(
            "{awaited} in {seconds} s.", awaited=playing.awaited, seconds=math.ceil(playing.awaited_ms / 1000)
        )
    return playing.awaited


def _notes(playing: Playing, columns: int) -> list[Spans]:
    """Who is awaited, the refusal or else the preview, and then the coach's words."""
    scene = playing.scene
    text, style = (playing.refusal, "bad bold") if playing.refusal else (" ".join(scene.preview), "accent")

    def slip(words: str, style: str) -> list[Spans]:
        return [[(pad(f" {line}", columns), style)] for line in wrap(words, columns - 2)]

    return [
        *slip(_awaited(playing), "on-orange bold"),
        *paragraph(text, columns, style),
        *slip(scene.coach, "paper italic"),
    ]
