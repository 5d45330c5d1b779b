"""Something that the table asks this person to allow. It takes no key, so that no move answers it."""

from functools import partial

from lanrace.screens import commands as c
from lanrace.screens.screen import Question
from lanrace.table.api.ports import Guest
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.dialogs import MenuDialog
from lanrace.terminal.display import Display
from lanrace.terminal.glyphs import paragraph
from lanrace.terminal.language import _
from lanrace.terminal.widgets import Button, Item


def draw_question(canvas: Canvas, question: Question, answer: Button) -> Canvas:
    """Draw it along the bottom. Returns what is left above."""
    lines = paragraph(question.text, canvas.width - answer.width - 3, "on-blue bold")
    top = canvas.height - len(lines)
    strip = canvas.below(top)
    strip.fill("on-blue")
    strip.after(1).lines(0, lines)
    answer.draw(strip, strip.width - answer.width, len(lines) - 1)
    return canvas.above(top)


class QuestionDialog(MenuDialog):
    def __init__(self, guest: Guest, question: Question, display: Display) -> None:
        answers = [
            Item(_("Later"), display.redraw),
            Item(_("Yes"), partial(guest.do, c.Answer(question.id, True)), key="y"),
            Item(_("No"), partial(guest.do, c.Answer(question.id, False)), key="n"),
        ]
        super().__init__(_("Allow this?"), answers, question.text)
        self._guest, self._id = guest, question.id

    def changed(self) -> None:
        if all(each.id != self._id for each in self._guest.screen().questions):
            self.close()
