"""Sitting at a table: the lobby, the briefing, the game or its result, with the keys that they share."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from lanrace.games.presenting import Sound
from lanrace.screens import pages
from lanrace.screens.commands import SetReading
from lanrace.screens.directory import OpenPage
from lanrace.screens.screen import Line, Screen
from lanrace.table.api.phones import Phones
from lanrace.table.api.ports import Refused, Table
from lanrace.terminal.browser_page import BrowserPage
from lanrace.terminal.canvas import Canvas, Stop
from lanrace.terminal.chat_log import Chat, log_lines
from lanrace.terminal.cursor import Cursor
from lanrace.terminal.dialogs import Reader, confirm, help_page
from lanrace.terminal.display import Display, Page, now_ms
from lanrace.terminal.game_view import GameView
from lanrace.terminal.glyphs import wrap
from lanrace.terminal.joined_table import JoinedTable
from lanrace.terminal.language import _, said
from lanrace.terminal.pages.briefing import countdown, draw_briefing
from lanrace.terminal.pages.document import Document
from lanrace.terminal.pages.items import buttons_of
from lanrace.terminal.pages.lobby import LobbyView
from lanrace.terminal.pages.navigator import Navigator
from lanrace.terminal.questions import QuestionDialog, draw_question
from lanrace.terminal.widgets import Button, Item, band, footer, key_name, press_button, switch

_LOUDEST_FIRST: tuple[Sound, ...] = ("finish", "bad", "good", "turn", "reveal", "move")
_FINGERPRINT_MS = 6000
_PLACE_MS = 450
_STAGING_MS = 3000
_DEAF_MS = 600
"""A key meant for the page before should not sweep a result away, or agree to terms."""


async def sit(display: Display, table: Table, phones: Phones | None = None, *, invite: bool = False) -> str:
    """Stay until the player leaves or the table closes. Closes it, and then the phone server.

    Returns why the table closed, unless the player left it.
    """
    joined = JoinedTable(display, table, phones)
    try:
        page = (
            BrowserPage(joined, await joined.open_browser())
            if display.in_browser
            else TablePage(display, joined)
        )
        left = display.open(page)
        joined.changed()
        if invite or phones:
            await joined.invite(show=not (display.in_browser or joined.screen().playing))
        await left
        return joined.screen().closed
    finally:
        display.close_all()
        await joined.get_up()


class TablePage(Page[None]):
    def __init__(self, display: Display, joined: JoinedTable) -> None:
        self._joined, self._guest = joined, joined.table.local
        self._navigator = Navigator(display, joined.table.club, self._guest.do, joined)
        run = self._navigator.run
        self._lobby, self._game = LobbyView(display, joined, run), GameView(display, self._guest, run)
        self._document = Document(run)
        self._phase, self._phase_since_ms = "", 0
        self._told = False
        self._heard = max((line.number for line in self._guest.screen().log), default=-1)
        self._seen: tuple[Screen, Screen, int] | None = None
        """The latest screen, the same in the terminal's language, and when it came."""

    def _screen(self) -> Screen:
        """Its clocks were read when it was made, so they are run on by its age."""
        screen = self._guest.screen()
        if self._seen is None or screen is not self._seen[0]:
            self._seen = screen, said(screen), now_ms()
        return _aged(self._seen[1], now_ms() - self._seen[2])

    def _page(self) -> pages.Page | None:
        """The lobby, the briefing or the result. There is none during play."""
        return self._navigator.page(OpenPage(()))

    def changed(self) -> None:
        screen = self._screen()
        self._announce([line for line in screen.log if line.number > self._heard], screen)
        self._heard = max((line.number for line in screen.log), default=self._heard)
        if (phase := _phase(screen)) != self._phase:
            self._phase, self._phase_since_ms, self._told = phase, now_ms(), False
            self._game.stop()
            self._document, self.cursor = Document(self._navigator.run), Cursor()
            if screen.briefing and screen.briefing.can_ready:
                self.display.sound("turn")
            for page in self.display.pages[1:]:
                if not isinstance(page, Chat):
                    page.close()
        self._navigator.refresh()

    def close(self, answer: None = None) -> None:
        self._game.stop()
        super().close()

    def _announce(self, fresh: Sequence[Line], screen: Screen) -> None:
        """One sound for all that is new. In a game the log is too short and quick for chat and alarms."""
        sounds = {line.sound for line in fresh}
        self.display.sound(next((sound for sound in _LOUDEST_FIRST if sound in sounds), ""))
        for line in fresh:  # An alarm in the lobby may be followed at once by a game to watch.
            if line.notice or line.kind == "alarm" or (line.kind == "chat" and _phase(screen) != "lobby"):
                self.display.notify(line.text, one_line=line.kind == "chat", lasting=line.notice)

    def draw(self, canvas: Canvas) -> None:
        screen, page = self._screen(), self._page()
        corner, lobby = self._corner(screen), screen.lobby
        organiser = (
            _("Organiser: {name}", name=lobby.organiser) if lobby.organiser and lobby.has_company else ""
        )
        canvas = canvas.for_seats(screen.playing.seats if screen.playing else ())
        if screen.questions:
            canvas = draw_question(canvas, screen.questions[0], self._answer_button())
        if page and page.kind == "lobby":
            self._lobby.draw(band(canvas, page.title, corner), page, screen)
        elif page:
            body = footer(band(canvas, page.title, corner, organiser), self._document.buttons(page))
            if screen.briefing:
                draw_briefing(body, self._document, page, screen.briefing.left_ms)
                self.display.redraw_in(screen.briefing.left_ms % 1000 or 1000)
            else:
                self._document.draw(body, page, self._untold(screen))
        elif playing := screen.playing:
            title = playing.scene.title
            title = _("{game} · watching", game=title) if playing.seat is None else title
            self._game.draw(band(canvas, title, corner, playing.fingerprint), playing, screen.log, organiser)
            self._flash_fingerprint(canvas, playing.fingerprint)

    def _untold(self, screen: Screen) -> float:
        """A ranked result is told from last place to first, unless a key has cut that short."""
        places = screen.result.places if screen.result else ()
        whole_ms = min(_PLACE_MS * len(places), _STAGING_MS) if all(each.place for each in places) else 0
        left_ms = self._phase_since_ms + whole_ms - now_ms()
        if left_ms <= 0 or self._told:
            return 0
        self.display.redraw_in(left_ms % (whole_ms // len(places)) + 1)
        return left_ms / whole_ms

    def _flash_fingerprint(self, canvas: Canvas, fingerprint: str) -> None:
        """Where the title leaves it no room, it takes the title's place as a game starts."""
        left_ms = self._phase_since_ms + _FINGERPRINT_MS - now_ms()
        if left_ms > 0 and fingerprint not in canvas.text()[0]:
            top = canvas.row(0)
            top.fill("band")
            top.centre(0, fingerprint, "band gold")
            self.display.redraw_in(left_ms)

    def drawn(self) -> None:
        self._game.drawn()

    def stops(self, drawn: list[Stop]) -> list[Stop]:
        return self._game.stops(drawn)

    def key(self, key: str) -> bool:
        screen, page = self._screen(), self._page()
        if page is None and self._game.enter(key):
            pass
        elif key == "tab":
            self._show_log()
        elif key == "/":
            self._chat()
        elif press_button([*self._corner(screen), *[self._answer_button()] * bool(screen.questions)], key):
            pass
        elif page and page.kind == "lobby":
            return self._lobby.key(page, key)
        elif page:
            if now_ms() - self._phase_since_ms <= _DEAF_MS:
                return True
            was_staging, self._told = bool(self._untold(screen)), True
            return was_staging or self._document.key(page, key)
        elif screen.playing:
            return self._game.key(screen.playing, key)
        return True

    def paste(self, text: str) -> None:
        self._game.paste(text)

    def press(self, action: str) -> None:
        if self._game.press(action):
            self.cursor.hide()

    def _corner(self, screen: Screen) -> list[Button]:
        chat = [Button("/", _("Chat"), self._chat)] if screen.can_chat and screen.lobby.has_company else []
        return [
            *chat,
            Button("m", _("Unmute") if self.display.muted else _("Mute"), self.display.toggle_sound),
            Button("?", _("Help"), self._help),
            Button("escape", _("Menu"), partial(self._navigator.open, ("menu",), self._own_menu_items)),
        ]

    def _own_menu_items(self) -> list[Item]:
        """What belongs to this terminal and its machine, and not to the table."""
        screen, display = self._guest.screen(), self.display
        items = [
            Item(_("Everything said so far"), self._show_log, key="l"),
            *self._joined.dialling("d"),
            switch(_("Sound"), "m", not display.muted, display.toggle_sound),
            switch(_("Plain ASCII"), "a", display.ascii, display.toggle_ascii),
        ]
        if _phase(screen) == "game" and screen.playing and screen.playing.seat is not None:
            note = _("You cannot come back to it. To keep your seat for later, leave the table instead.")
            ask = partial(
                confirm, display, _("Give up this game?"), note, _("Yes, give it up"), self._give_up
            )
            items.append(Item(_("Give up this game"), ask, key="g", note=note))
        return items

    def _give_up(self) -> None:
        self._joined.for_good = True
        self.display.close_all()

    def _answer_button(self) -> Button:
        return Button("!", _("Answer"), self._answer, "on-yellow")

    def _answer(self) -> None:
        for question in self._screen().questions[:1]:
            self.display.open(QuestionDialog(self._guest, question, self.display))

    def _chat(self) -> None:
        if not self._guest.screen().can_chat:
            raise Refused(_("No talking in this game."))
        self.display.open(Chat(self._guest))

    def _show_log(self) -> None:
        self.display.open(Reader(_("So far"), lambda columns: log_lines(self._screen().log, columns), True))

    def _help(self) -> None:
        screen, topics = self._screen(), said(self._guest.help())
        if screen.playing and not screen.briefing:
            told = any(topic.keyboard for topic in topics)
            keys = [] if told else self._game.keys(screen.playing)
            self.display.open(help_page([*keys, *_common_keys()], topics))
        else:
            reader = help_page(_common_keys(), topics, keys_first=False)
            reader.pinned, reader.pinned_key = self._pin_ready, lambda key: press_button(self._ready(), key)
            self._guest.do(SetReading(True))
            self.display.open(reader).add_done_callback(lambda _closed: self._guest.do(SetReading(False)))

    def _ready(self) -> list[Button]:
        page, briefing = self._page(), self._guest.screen().briefing
        return buttons_of(
            page.actions[:1] if page and briefing and briefing.can_ready else (), self._navigator.run
        )

    def _pin_ready(self, canvas: Canvas) -> Canvas:
        """Someone who reads the rules during a briefing still sees its clock and its Ready button."""
        page, briefing = self._page(), self._screen().briefing
        if not (page and briefing):
            return canvas
        lines = wrap(countdown(page, briefing.left_ms), canvas.width)
        top = canvas.height - len(lines) - len(self._ready())
        strip = canvas.below(top)
        strip.fill()
        footer(strip, self._ready()).paragraph(0, " ".join(lines), "bold", centred=True)
        return canvas.above(top)


def _common_keys() -> list[tuple[str, str]]:
    return [
        ("◄ ►", _("Choose any card or button. Enter presses it")),
        ("?", _("This help")),
        ("/", _("Chat and reactions")),
        (key_name("tab"), _("Everything said so far")),
        ("M", _("Sound off or on")),
        (key_name("escape"), _("Menu: pause, take a break, leave")),
        ("Ctrl-C", _("Quit at once. A game can be resumed.")),
    ]


def _aged(screen: Screen, age_ms: int) -> Screen:
    playing, briefing = screen.playing, screen.briefing
    if playing and playing.timer_ms and not playing.pause:
        playing = replace(playing, timer_ms=max(0, playing.timer_ms - age_ms))
    if playing and playing.awaited_ms:
        playing = replace(playing, awaited_ms=max(0, playing.awaited_ms - age_ms))
    if briefing:
        briefing = replace(briefing, left_ms=max(0, briefing.left_ms - age_ms))
    return replace(screen, playing=playing, briefing=briefing)


def _phase(screen: Screen) -> str:
    return (
        "briefing"
        if screen.briefing
        else "result"
        if screen.result
        else "game"
        if screen.playing
        else "lobby"
    )
