"""What the terminal shows while its player is in the browser: the link, and how the table stands."""

from lanrace.screens.people_pages import people_sections
from lanrace.screens.screen import Screen
from lanrace.table.api.phones import Phones
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.dialling import ask_and_dial
from lanrace.terminal.display import Page
from lanrace.terminal.glyphs import cut
from lanrace.terminal.joined_table import JoinedTable
from lanrace.terminal.language import _, said
from lanrace.terminal.pages.items import TONES
from lanrace.terminal.pages.lobby import draw_address
from lanrace.terminal.widgets import Button, band, footer, press_button


class BrowserPage(Page[None]):
    def __init__(self, joined: JoinedTable, browser: Phones) -> None:
        self._joined, self._browser = joined, browser

    def changed(self) -> None:
        self.display.redraw()
        if self._joined.table.local.screen().closed:
            for page in (*self.display.above(self), self):
                page.close()

    def draw(self, canvas: Canvas) -> None:
        screen = self._joined.table.local.screen()
        lobby = said(screen.lobby)
        body = footer(band(canvas, lobby.table), self._buttons())
        body = body.below(1).inset()
        if self._browser.connected:
            y = body.paragraph(0, _("You are playing in the browser, at"), "good bold")
        else:
            y = body.paragraph(0, _("Your seat is in the browser. If no page opens, go to"), "warn bold")
        y = body.paragraph(y, self._browser.own_url, "accent")
        y = body.paragraph(y, _("Keep this window open."), "dim") + 1
        y = body.paragraph(y, _state(said(screen)), "bold")
        y += draw_address(body.below(y), lobby, lobby.warnings) + 1
        people = said(people_sections(screen)[0])
        for line, row in enumerate(people.rows, y):
            x = body.put(0, line, cut(row.label, body.width // 2), TONES[row.tone])
            body.put(x + 2, line, ", ".join(row.marks), "dim")

    def key(self, key: str) -> bool:
        return press_button(self._buttons(), key)

    def _buttons(self) -> list[Button]:
        phones = [Button("p", _("Phones"), self._joined.show_invitation)] * self._joined.can_invite
        table = self._joined.table
        dial = Button("d", _("Dial"), lambda: ask_and_dial(self.display, table))
        return [
            *phones,
            *([] if table.local.screen().lobby.alone else [dial]),
            Button("q", _("Leave"), self.close),
        ]


def _state(screen: Screen) -> str:
    """Nothing of anyone's hand, as others may see this window."""
    if screen.briefing:
        ready = sum(person.ready for person in screen.briefing.people)
        briefing = screen.briefing
        return _(
            "{game} is about to start. Ready: {ready} of {all}.",
            game=briefing.title,
            ready=ready,
            all=len(briefing.people),
        )
    if screen.result:
        return screen.result.headline
    if screen.playing:
        return screen.playing.pause or _("Playing: {game}", game=screen.playing.scene.title)
    return _("In the lobby.")
