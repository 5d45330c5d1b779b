"""The log, and the line for chatting."""

from collections.abc import Sequence
from functools import partial

from fairtable.text import MAX_CHAT_CHARS
from lanrace.screens import commands as c
from lanrace.screens.screen import REACTIONS, Line
from lanrace.table.api.ports import Guest
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.display import Page
from lanrace.terminal.glyphs import Spans, paragraph
from lanrace.terminal.language import _, said
from lanrace.terminal.widgets import Button, Field, button_rows, draw_buttons, key_name, panel

_STYLES = {"game": "", "table": "accent", "chat": "purple", "alarm": "bad bold"}
_BULLETS = {"game": "·", "table": "·", "chat": "»", "alarm": "!"}
_FRESH_LINES = 3
_SIDE_COLUMNS = 32


def log_lines(log: Sequence[Line], columns: int, fade: bool = False) -> list[Spans]:
    spoken = [line for line in log if line.text]
    found = []
    for age, line in zip(range(len(spoken), 0, -1), spoken, strict=True):
        usual = "warn" if line.notice else "dim" if fade and age > _FRESH_LINES else ""
        style = _STYLES[line.kind] or usual
        found += paragraph(line.text, columns, style, lead=(f"{_BULLETS[line.kind]} ", style))
    return found


def draw_log(canvas: Canvas, log: Sequence[Line]) -> None:
    """The latest lines that fit whole, or else the start of the very latest."""
    spoken = [line for line in log if line.text][-max(1, canvas.height) :]
    while len(lines := log_lines(spoken, canvas.width, fade=True)) > canvas.height and len(spoken) > 1:
        del spoken[0]
    canvas.lines(0, lines)
    if len(lines) > canvas.height:
        canvas.right(canvas.height - 1, f" … {key_name('tab')}", "dim")


def log_beside(canvas: Canvas, columns: int, log: Sequence[Line]) -> tuple[Canvas, Sequence[Line]]:
    """Draw the log to the right of `columns` if it has room. Returns the canvas and the log that are left."""
    if canvas.width - columns < _SIDE_COLUMNS:
        return canvas, log
    draw_log(panel(canvas.after(columns + 1), _("So far")), log)
    return canvas.part(0, 0, columns, canvas.height), ()


class Chat(Page[None]):
    """Lies along the bottom, so that the game stays in sight."""

    floats = True
    field: Field

    def __init__(self, guest: Guest) -> None:
        self._guest = guest
        self.field = Field("", MAX_CHAT_CHARS)
        self._reaction = -1

    def draw(self, canvas: Canvas) -> None:
        buttons = [
            Button(
                "",
                said(text),
                partial(self._send, said(text)),
                "on-blue" if number == self._reaction else "on-grey",
            )
            for number, text in enumerate(REACTIONS)
        ]
        rows = len(button_rows(buttons, canvas.width - 2)) + 3
        canvas.click(0, 0, canvas.width, canvas.height - rows, self.close)
        strip = canvas.below(canvas.height - rows)
        strip.fill()
        strip.click(0, 0, strip.width, rows, self.display.redraw)
        inside = strip.box("purple", _("Chat: ▲▼ react, Enter sends"))
        self.field.draw(inside.row(0))
        draw_buttons(inside, 1, buttons)

    def key(self, key: str) -> bool:
        if key == "enter":
            self._send(self.field.text)
        elif key in ("up", "down", "tab"):
            self._reaction = (max(self._reaction, 0) - 1 if key == "up" else self._reaction + 1) % len(
                REACTIONS
            )
            self.field = Field(said(REACTIONS[self._reaction]), MAX_CHAT_CHARS)
        else:
            return super().key(key)
        return True

    def _send(self, text: str) -> None:
        self.close()
        if text.strip():
            self._guest.do(c.Say(text))
