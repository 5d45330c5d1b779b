"""What the terminal shows while its player is in the browser: the link, and how the table stands."""

from lanrace.screens.people_pages import people_sections
from lanrace.screens.screen import Screen
from lanrace.table.api.phones import Phones
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.display import Page
from lanrace.terminal.glyphs import cut
from lanrace.terminal.joined_table import JoinedTable
from lanrace.terminal.language import _, said
from lanrace.terminal.pages.items import TONES
from lanrace.terminal.pages.lobby import draw_address
from lanrace.terminal.widgets import Button, band, footer


class BrowserPage(Page[None]):
    def __init__(self, joined: JoinedTable, browser: Phones) -> None:
        self._joined, self._browser = joined, browser

    def draw(self, canvas: Canvas) -> None:
        screen = self._joined.screen()
        lobby = said(screen.lobby)
        body = footer(band(canvas, lobby.table), self.buttons())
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

    def buttons(self) -> list[Button]:
        dial = [] if self._joined.screen().lobby.alone else [Button("d", _("Dial"), self._joined.dial)]
        return self._joined.buttons(*dial)


def _state(screen: Screen) -> str:
    """Nothing of anyone's hand, as others may see this window."""
    if briefing := screen.briefing:
        ready = sum(person.ready for person in briefing.people)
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
