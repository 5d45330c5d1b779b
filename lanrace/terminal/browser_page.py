"""What the terminal shows while its player is in the browser: the link, and how the table stands."""

from lanrace.screens.screen import Screen
from lanrace.table.api.phones import Phones
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.dialling import ask_and_dial
from lanrace.terminal.display import Page
from lanrace.terminal.glyphs import cut
from lanrace.terminal.lobby import draw_address
from lanrace.terminal.lobby_lines import tags
from lanrace.terminal.stay import Stay
from lanrace.terminal.widgets import Button, band, footer, press_button


class BrowserPage(Page[None]):
    def __init__(self, stay: Stay, browser: Phones) -> None:
        self._stay, self._browser = stay, browser

    def changed(self) -> None:
        self.display.redraw()
        if self._stay.table.local.screen().closed:
            for page in (*self.display.above(self), self):
                page.close()

    def draw(self, canvas: Canvas) -> None:
        screen = self._stay.table.local.screen()
        lobby = screen.lobby
        body = footer(band(canvas, lobby.table), self._buttons())
        body = body.part(1, 1, body.width - 2, body.height - 1)
        if self._browser.connected:
            y = body.paragraph(0, "You are playing in the browser, at", "good bold")
        else:
            y = body.paragraph(0, "Your seat is in the browser. If no page opens, go to", "warn bold")
        y = body.paragraph(y, self._browser.own_url, "accent")
        y = body.paragraph(y, "Keep this window open.", "dim") + 1
        y = body.paragraph(y, _state(screen), "bold")
        y += draw_address(body.part(0, y, body.width, body.height - y), lobby, lobby.warnings) + 1
        for row, person in enumerate(lobby.people, y):
            x = body.put(0, row, cut(person.name, body.width // 2), "" if person.present else "dim")
            body.put(x + 2, row, tags(lobby, person), "dim")

    def key(self, key: str) -> bool:
        return press_button(self._buttons(), key)

    def _buttons(self) -> list[Button]:
        phones = [Button("p", "Phones", self._stay.show_invitation)] * self._stay.can_invite
        table = self._stay.table
        dial = Button("d", "Dial", lambda: ask_and_dial(self.display, table))
        return [
            *phones,
            *([] if table.local.screen().lobby.alone else [dial]),
            Button("q", "Leave", self.close),
        ]


def _state(screen: Screen) -> str:
    """Nothing of anyone's hand, as others may see this window."""
    if screen.briefing:
        ready = sum(person.ready for person in screen.briefing.people)
        return (
            f"{screen.briefing.title} is about to start: {ready} of {len(screen.briefing.people)} are ready."
        )
    if screen.result:
        return screen.result.headline
    if screen.playing:
        return screen.playing.pause or f"Playing: {screen.playing.scene.title}"
    return "In the lobby."
