"""The lobby's shape: the next game on the left, the table on the right, and the talk beneath."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from lanrace.games.contract import TrackCard
from lanrace.screens.pages import Page, Section, TrackPicture
from lanrace.screens.screen import Lobby, Screen
from lanrace.screens.settings import TRACK
from lanrace.screens.shelf_pages import track_facts
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.chat_log import draw_log
from lanrace.terminal.display import Display
from lanrace.terminal.glyphs import paragraph
from lanrace.terminal.joined_table import JoinedTable
from lanrace.terminal.language import _, listed, said
from lanrace.terminal.logo import draw_logo
from lanrace.terminal.pages.items import Run, buttons_of, items_of, open_swatches
from lanrace.terminal.pages.track_picture import draw_track
from lanrace.terminal.widgets import Button, Item, Menu, column, footer, panel, press_button

_TWO_COLUMNS = 76
_COLUMNS_FOR_EVERY_BUTTON = 60
_ROWS_FOR_LOGO = 34
_NOTE_ROWS = 4
_PICTURE_ROWS = range(7, 15)


class LobbyView:
    def __init__(self, display: Display, joined: JoinedTable, run: Run) -> None:
        self._display, self._joined, self._run = display, joined, run
        self._menu, self._voting = Menu(), False

    def _buttons(self, page: Page) -> list[Button]:
        """For the foot: the page's actions, the ways to other pages, and the colours."""
        more = (row.action for each in page.sections if each.id == "more" for row in each.rows)
        buttons = buttons_of((*page.actions, *(each for each in more if each)), self._run)
        for section in page.sections:
            if section.kind == "swatches":
                buttons.append(
                    Button("c", _("Colour"), partial(open_swatches, self._display, section, self._run))
                )
        return buttons + self._joined.buttons()

    def draw(self, canvas: Canvas, page: Page, screen: Screen) -> None:
        spared = () if canvas.width >= _COLUMNS_FOR_EVERY_BUTTON else ("c", "g", "h")
        canvas = footer(canvas, [each for each in self._buttons(page) if each.key not in spared])
        log = [line for line in screen.log if line.kind != "game"]
        sections = {each.id: each for each in page.sections}
        if self._voting != ("ballot" in sections):  # So that Enter votes, and does not end the vote.
            self._menu, self._voting = Menu(), not self._voting
        canvas = column(canvas, 110, 44)
        if canvas.height >= _ROWS_FOR_LOGO:
            canvas = canvas.below(draw_logo(canvas, roomy=True) + 1)
        warnings = [row.label for row in sections.get("warnings", Section("")).rows]
        warnings += [said(self._joined.phones.warning)] if self._joined.phones else []
        y = draw_address(canvas.inset(), screen.lobby, list(dict.fromkeys(warnings)))
        canvas = canvas.below(canvas.inset().paragraph(y, sections["next"].note, "yellow bold"))
        left, right = self._sides(page)
        current = self._menu.current([*left, *right])
        if canvas.width < _TWO_COLUMNS:
            rows = self._draw_stacked(
                canvas, [*left, Item(""), Item(_("At the table"), style="accent bold"), *right], current
            )
        else:
            picture = sections["next"].picture
            track = picture.card if isinstance(picture, TrackPicture) and picture.card.outline else None
            rows = self._draw_side_by_side(canvas, left, right, current, track, talk=bool(log))
        draw_log(canvas.below(rows).inset(), log)

    def key(self, page: Page, key: str) -> bool:
        left, right = self._sides(page)
        return press_button(self._buttons(page), key) or self._menu.key([*left, *right], key)

    def _sides(self, page: Page) -> tuple[list[Item], list[Item]]:
        """The frames have the titles of the two chief sections, and the foot has what `_buttons` gives."""

        def items(wanted: Callable[[Section], bool]) -> list[Item]:
            sections = [
                replace(each, title="") if each.id in ("next", "people") else each
                for each in page.sections
                if wanted(each) and each.id != "warnings" and each.kind != "swatches"
            ]
            return items_of(self._display, sections, self._run)

        vote = items(lambda each: each.id == "ballot")
        note = _("The arrow keys and the mouse choose, and Enter presses.")
        start = [
            Item(each.label, partial(self._run, each), note=each.note or note, style="good bold", id=each.key)
            for each in page.actions
        ]
        if page.status:
            start.insert(
                0, Item(page.status, self._display.redraw, note=page.status, style="warn bold", id="s")
            )
        settings = items(lambda each: not each.side and each.id != "ballot")
        table = items(lambda each: each.side > 0 and each.id != "more")
        if dialling := self._joined.dialling():
            table += [Item(""), Item(_("If nobody can join"), style="dim"), *dialling]
        return [*vote, *[Item("")] * bool(vote), *start, Item(""), *settings], table

    def _draw_stacked(self, canvas: Canvas, items: list[Item], current: Item | None) -> int:
        rows = min(len(items), canvas.height - _NOTE_ROWS - 1)
        self._menu.draw(canvas.above(rows), items, current)
        canvas.put(0, rows, "─" * canvas.width, "dim")
        return canvas.inset().paragraph(rows + 1, current.note if current else "", "dim")

    def _draw_side_by_side(
        self,
        canvas: Canvas,
        settings: list[Item],
        company: list[Item],
        current: Item | None,
        track: TrackCard | None,
        talk: bool,
    ) -> int:
        """The track goes under the shorter list. With no room there, it shows while its line is selected."""
        half, needs = canvas.width // 2, (len(settings) + _NOTE_ROWS + 2, len(company) + 2)
        wanted = max(needs[0] + 1, needs[1], min(needs) + _PICTURE_ROWS[-1] * bool(track))
        rows = min(canvas.height - (2 if talk else 0), wanted)
        sides = [canvas.part(0, 0, half, rows), canvas.above(rows).after(half)]
        shorter = int(needs[1] <= needs[0])
        spare = min(rows - needs[shorter], _PICTURE_ROWS[-1])
        if track and spare not in _PICTURE_ROWS and current and current.id == f"next {TRACK}":
            shorter, spare = 1, rows * 2 // 3
        if track and spare >= _PICTURE_ROWS[0]:
            side = sides[shorter]
            picture = side.part(0, rows - spare, side.width, spare)
            draw_track(panel(picture, track.name), track)
            picture.centre(spare - 1, f" {said(track_facts(track))} ", "dim")
            sides[shorter] = side.above(rows - spare)
        left = panel(sides[0], _("Next game"))
        self._menu.draw(left.above(left.height - _NOTE_ROWS), settings, current)
        note = paragraph(current.note if current else "", left.width, "dim")[:_NOTE_ROWS]
        left.lines(left.height - max(_NOTE_ROWS - 1, len(note)), note)
        self._menu.draw(panel(sides[1], _("At the table")), company, current)
        return rows


def draw_address(canvas: Canvas, lobby: Lobby, warnings: Sequence[str]) -> int:
    """Returns the row after it."""
    y = 0
    if lobby.addresses:
        how = _("Others run lanrace and pick this table, or join") if canvas.width >= 70 else _("Join at")
        x = canvas.put(canvas.put(0, 0, how) + 1, 0, f" {lobby.addresses[0]} ", "on-yellow bold")
        canvas.put(x + 1, 0, _("locked") if lobby.locked else "", "warn")
        others = lobby.addresses[1:3]
        y = canvas.paragraph(1, _("Also at {addresses}", addresses=listed(others)) if others else "", "dim")
    for warning in warnings:
        y = canvas.paragraph(y, warning, "warn")
    return y
