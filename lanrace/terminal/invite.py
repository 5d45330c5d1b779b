"""The QR code that seats phones."""

from collections.abc import Sequence

from lanrace.table.api.phones import Phones
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.dialogs import Reader
from lanrace.terminal.display import Page
from lanrace.terminal.glyphs import Spans, paragraph
from lanrace.terminal.language import _, said
from lanrace.terminal.widgets import Button, band, button_rows, footer
from lanrace.words import sentences

_BORDER = 2
_GROUNDS = {False: "qr", True: "qr reverse"}
_LEAST_TEXT_COLUMNS = 30


class Invite(Page[None]):
    def __init__(self, phones: Phones) -> None:
        self._phones = phones
        self._address = 0

    def draw(self, canvas: Canvas) -> None:
        modules = self._phones.invitations[self._number()].qr
        side = len(modules) + 2 * _BORDER
        roomy = canvas.height > side and canvas.width - 2 * side - 4 >= _LEAST_TEXT_COLUMNS
        columns, rows = (2 * side, side) if canvas.ascii or roomy else (side, (side + 1) // 2)
        buttons = self.buttons()
        here = self._phones.connected
        body = band(canvas, _("Phones: {count} connected", count=here) if here else _("Phones: none yet"))
        if self._phones.offline:
            text = footer(body.below(1).inset(), buttons[:1])
            y = text.paragraph(0, _("Nobody can join yet."), "warn bold")
            text.paragraph(y, said(sentences(*self._phones.advice, _("The QR code then shows here."))))
        elif rows > body.height or columns > body.width:
            text = footer(body.below(1).inset(), buttons)
            self._draw_words(
                text, [[(_("Make this window larger to see a QR code."), "warn")], *self._words(text.width)]
            )
        elif body.width - columns - 4 >= _LEAST_TEXT_COLUMNS:
            text_columns = min(body.width - columns - 4, 60)
            x, y = (body.width - columns - text_columns - 2) // 2, (body.height - rows) // 2
            draw_qr(body.part(x, y, columns, rows), modules)
            y = y if body.height >= 30 else 0
            text = footer(body.part(x + columns + 2, y, text_columns, body.height - y), buttons)
            self._draw_words(text, self._words(text.width))
        else:
            draw_qr(body.part((body.width - columns) // 2, 0, columns, rows), modules)
            text = body.below(rows)
            if text.height >= len(button_rows(buttons, text.width)):
                text = footer(text, buttons)
            short = (
                _("No phone yet? I tells why.") if self._phones.advice else _("Scan this, on the same Wi-Fi.")
            )
            text.centre(0, short, "warn bold" if self._phones.advice else "bold")

    def key(self, key: str) -> bool:
        return super().key("escape" if key == "enter" else key)

    def _number(self) -> int:
        return self._address % len(self._phones.invitations)

    def _next_address(self) -> None:
        self._address += 1

    def buttons(self) -> list[Button]:
        buttons = [
            Button("escape", _("Back"), self.close, "on-green"),
            Button("i", _("Info"), lambda: self.display.open(Reader(_("Phones"), self._words))),
        ]
        if (count := len(self._phones.invitations)) > 1:
            buttons.append(
                Button(
                    "a",
                    _("Address {number}/{count}", number=self._number() + 1, count=count),
                    self._next_address,
                )
            )
        return buttons

    def _words(self, columns: int) -> list[Spans]:
        invitation = self._phones.invitations[self._number()]
        blocks = [
            [(_("On the same Wi-Fi, scan this or open"), "bold"), (invitation.url, "accent")],
            [(sentence, "warn") for sentence in self._phones.advice],
            [(_("On a TV, open"), "bold"), (invitation.tv_url, "accent")],
            [(self._phones.warning, "dim")],
        ]
        found: list[Spans] = []
        for block in filter(None, blocks):
            found += [[], *(line for text, style in block for line in paragraph(said(text), columns, style))]
        return found[1:]

    def _draw_words(self, canvas: Canvas, lines: Sequence[Spans]) -> None:
        if len(lines) > canvas.height:
            lines = [*lines[: canvas.height - 1], [(_("… I shows the rest."), "dim")]]
        canvas.lines(0, lines)


def draw_qr(canvas: Canvas, modules: Sequence[Sequence[bool]]) -> None:
    """Modules are cell backgrounds wherever they can be, as some terminals leave gaps between rows of glyphs.

    With no colour a light terminal shows the code in negative, which cameras read too.
    """

    def light(x: int, y: int) -> bool:
        x, y = x - _BORDER, y - _BORDER
        return not (0 <= x < len(modules) and 0 <= y < len(modules) and modules[y][x])

    side = len(modules) + 2 * _BORDER
    for y in range(canvas.height):
        for x in range(side):
            if canvas.height == side:
                canvas.put(2 * x, y, "  ", _GROUNDS[light(x, y)])
            else:
                upper, lower = light(x, 2 * y), light(x, 2 * y + 1)
                canvas.put(x, y, " " if upper == lower else "▄", _GROUNDS[upper])
