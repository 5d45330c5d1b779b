"""Sitting at a table: the lobby, the briefing, the game or its result, with the keys that they share."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from lanrace.games.presenting import Sound
from lanrace.screens import commands as c
from lanrace.screens.cup import CupTable
from lanrace.screens.screen import Briefing, Line, Screen
from lanrace.table.api.phones import Phones
from lanrace.table.api.ports import Refused, Table
from lanrace.terminal.briefing import BriefingView
from lanrace.terminal.browser_page import BrowserPage
from lanrace.terminal.canvas import Canvas, Stop
from lanrace.terminal.chat_log import Chat, log_lines
from lanrace.terminal.cursor import Cursor
from lanrace.terminal.dialogs import KEYS_TOPIC, Reader, help_page
from lanrace.terminal.display import Display, Page, now_ms
from lanrace.terminal.game_view import NARROW_COLUMNS, GameView
from lanrace.terminal.lobby import LobbyView
from lanrace.terminal.lobby_cup import open_ballot
from lanrace.terminal.lobby_lines import LobbyLines, has_company
from lanrace.terminal.questions import QuestionDialog, draw_question
from lanrace.terminal.result import details
from lanrace.terminal.result_view import ResultView
from lanrace.terminal.stay import Stay
from lanrace.terminal.table_menu import TableMenu
from lanrace.terminal.widgets import Button, Item, band, footer, press_button

_COMMON_KEYS = (
    ("◄ ►", "Choose any card or button. Enter presses it"),
    ("?", "This help"),
    ("/", "Chat and reactions"),
    ("Tab", "Everything said so far"),
    ("M", "Sound off or on"),
    ("Esc", "Menu: pause, take a break, leave"),
    ("Ctrl-C", "Quit at once. A game can be resumed."),
)
_LOUDEST_FIRST: tuple[Sound, ...] = ("finish", "bad", "good", "turn", "reveal", "move")
_FINGERPRINT_MS = 6000
_DEAF_MS = 600
"""A key meant for the page before should not sweep a result away, or agree to terms."""


async def sit(display: Display, table: Table, phones: Phones | None = None, *, invite: bool = False) -> str:
    """Stay until the player leaves or the table closes. Closes it, and then the phone server.

    Returns why the table closed, unless the player left it.
    """
    stay = Stay(display, table, phones)
    try:
        page = (
            BrowserPage(stay, await stay.open_browser()) if display.in_browser else TablePage(display, stay)
        )
        unsubscribe = table.subscribe(page.changed)
        try:
            left = display.open(page)
            page.changed()
            if invite or phones:
                await stay.invite(show=not (display.in_browser or table.local.screen().playing))
            await left
        finally:
            unsubscribe()
            page.close()
        return table.local.screen().closed
    finally:
        await stay.get_up()


class TablePage(Page[None]):
    def __init__(self, display: Display, stay: Stay) -> None:
        self._stay, self._table, self._guest = stay, stay.table, stay.table.local
        self._lobby, self._game = LobbyView(display, stay.table), GameView(display, stay.table)
        self._briefing, self._result = BriefingView(display.redraw_in), ResultView(display)
        self._lines = LobbyLines(display, stay.table)
        self._menu = TableMenu(display, stay, self._menu_items, self.close)
        self._phase, self._phase_since_ms = "", 0
        self._heard = max((line.number for line in self._guest.screen().log), default=-1)
        self._seen: Screen | None = None
        self._seen_at_ms = 0

    def _screen(self) -> Screen:
        """Its clocks were read when it was made, so they are run on by its age."""
        screen = self._guest.screen()
        if screen is not self._seen:
            self._seen, self._seen_at_ms = screen, now_ms()
        return _aged(screen, now_ms() - self._seen_at_ms)

    def changed(self) -> None:
        self.display.redraw()
        screen = self._screen()
        self._announce([line for line in screen.log if line.number > self._heard], screen)
        self._heard = max((line.number for line in screen.log), default=self._heard)
        phase = _phase(screen)
        moved_on = phase != self._phase
        if moved_on:
            self._phase, self._phase_since_ms = phase, now_ms()
            self._game.stop()
            self._result = ResultView(self.display)
            self._briefing, self.cursor = BriefingView(self.display.redraw_in), Cursor()
            if screen.briefing and screen.briefing.can_ready:
                self.display.sound("turn")
        for page in self.display.above(self):
            settled = isinstance(page, QuestionDialog) and page.question not in screen.questions
            if screen.closed or settled or (moved_on and not isinstance(page, Chat)):
                page.close()
        if screen.closed:
            self.close()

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
        screen = self._screen()
        corner, lobby = self._corner(screen), screen.lobby
        organiser = f"Organiser: {lobby.organiser}" if lobby.organiser and has_company(lobby) else ""
        canvas = canvas.for_seats(screen.playing.seats if screen.playing else ())
        if screen.questions:
            canvas = draw_question(canvas, screen.questions[0], self._answer_button())
        if briefing := screen.briefing:
            body = band(canvas, f"Next: {briefing.title}", corner, organiser)
            self._briefing.draw(footer(body, self._foot(screen)), briefing)
        elif screen.result:
            body = footer(band(canvas, "Result", corner, organiser), self._foot(screen))
            seat = screen.playing.seat if screen.playing else None
            self._result.draw(body, screen.result, _cup_of_result(screen), seat)
        elif playing := screen.playing:
            title = playing.scene.title + (" · watching" if playing.seat is None else "")
            self._game.draw(band(canvas, title, corner, playing.fingerprint), playing, screen.log, organiser)
            self._flash_fingerprint(canvas, playing.fingerprint)
        else:
            phones, table_talk = self._stay.phones, [line for line in screen.log if line.kind != "game"]
            warnings = [*lobby.warnings, *([phones.warning] if phones else [])]
            foot = [each for each in self._foot(screen) if each.key != "c" or canvas.width >= NARROW_COLUMNS]
            body = footer(band(canvas, lobby.table, corner), foot)
            self._lobby.draw(body, lobby, list(dict.fromkeys(warnings)), table_talk)

    def _flash_fingerprint(self, canvas: Canvas, fingerprint: str) -> None:
        """Where the title leaves it no room, it takes the title's place as a game starts."""
        left_ms = self._phase_since_ms + _FINGERPRINT_MS - now_ms()
        if left_ms > 0 and fingerprint not in canvas.text()[0]:
            top = canvas.part(0, 0, canvas.width, 1)
            top.fill("band")
            top.centre(0, fingerprint, "band gold")
            self.display.redraw_in(left_ms)

    def drawn(self) -> None:
        self._game.drawn()

    def stops(self, drawn: list[Stop]) -> list[Stop]:
        return self._game.stops(drawn)

    def key(self, key: str) -> bool:
        screen = self._guest.screen()
        if key == "tab":
            self._show_log()
        elif key == "/":
            self._chat()
        elif press_button([*self._corner(screen), *(self._answer_button() for _ in screen.questions)], key):
            pass
        elif screen.briefing or screen.result:
            if now_ms() - self._phase_since_ms > _DEAF_MS:
                if screen.result and not screen.briefing:
                    turned = self._result.key(screen.result, _cup_of_result(screen), key)
                    return turned or press_button(self._foot(screen), key)
                return press_button(self._foot(screen), key) or self._briefing.key(key)
        elif screen.playing:
            return self._game.key(screen.playing, key)
        else:
            return press_button(self._foot(screen), key) or self._lobby.key(screen.lobby, key)
        return True

    def press(self, action: str) -> None:
        if self._game.press(action):
            self.cursor.hide()

    def _corner(self, screen: Screen) -> list[Button]:
        chat = [Button("/", "Chat", self._chat)] if screen.can_chat and has_company(screen.lobby) else []
        return [
            *chat,
            Button("m", "Unmute" if self.display.muted else "Mute", self.display.toggle_sound),
            Button("?", "Help", self._help),
            Button("escape", "Menu", self._menu.open),
        ]

    def _foot(self, screen: Screen) -> list[Button]:
        if screen.briefing:
            return self._briefing_buttons(screen.briefing)
        if result := screen.result:
            ahead = self._result.unseen_cup_page(_cup_of_result(screen))
            onward = (
                partial(self._result.show, ahead) if ahead else partial(self._guest.do, c.DismissResult())
            )
            return [
                Button("enter", ahead or "Play on", onward, "on-green"),
                *[Button("c", "Challenges", self._lines.open_ladder)] * bool(result.stars),
                Button("r", "Replay", lambda: self.display.errand(self._replay())),
                Button("s", "Seeds", lambda: self.display.open(Reader("Seeds", partial(details, result)))),
            ]
        start = "End vote" if open_ballot(screen.lobby) else "Start"
        buttons = (
            [Button("s", start, partial(self._guest.do, c.Start()), "on-green")] if screen.lobby.yours else []
        )
        if screen.lobby.has_result:
            buttons.append(Button("r", "Result", partial(self._guest.do, c.ReopenResult())))
        if self._stay.can_invite:
            buttons.append(Button("p", "Phones", self._stay.show_invitation))
        if any(person.you and person.role != "watching" for person in screen.lobby.people):
            buttons.append(Button("c", "Colour", self._lines.open_colours))
        if has_company(screen.lobby):
            buttons.append(Button("/", "Chat", self._chat))
        return [*buttons, Button("?", "Rules", self._help), Button("q", "Leave", self.close)]

    def _briefing_buttons(self, briefing: Briefing) -> list[Button]:
        buttons = (
            [Button("enter", "Ready", partial(self._guest.do, c.Ready()), "on-green")]
            if briefing.can_ready
            else []
        )
        if briefing.can_start:
            buttons.append(Button("n", "Start now", partial(self._guest.do, c.StartNow())))
            buttons.append(Button("c", "Call off", partial(self._guest.do, c.CallOff())))
        return [*buttons, Button("?", "Rules", self._help)]

    def _answer_button(self) -> Button:
        return Button("!", "Answer", self._answer, "on-yellow")

    def _answer(self) -> None:
        for question in self._guest.screen().questions[:1]:
            self.display.open(QuestionDialog(self._guest, question, self.display))

    def _menu_items(self) -> list[Item]:
        screen = self._guest.screen()
        chat = [Item("Chat", self._chat, key="/")] if has_company(screen.lobby) and screen.can_chat else []
        return [*chat, Item("Everything said so far", self._show_log, key="l")]

    def _chat(self) -> None:
        if not self._guest.screen().can_chat:
            raise Refused("No talking in this game.")
        self.display.open(Chat(self._guest))

    def _show_log(self) -> None:
        self.display.open(
            Reader("So far", lambda columns: log_lines(self._guest.screen().log, columns), True)
        )

    def _help(self) -> None:
        screen, topics = self._guest.screen(), self._guest.help()
        if screen.playing and not screen.briefing:
            told = any(topic.heading == KEYS_TOPIC for topic in topics)
            keys = [] if told else self._game.keys(screen.playing)
            self.display.open(help_page([*keys, *_COMMON_KEYS], topics))
        else:
            self.display.open(help_page(_COMMON_KEYS, topics, keys_first=False))

    async def _replay(self) -> None:
        from lanrace.terminal.replay_page import replay_record

        record = self._table.record()
        if record is None:
            raise Refused("The record is not ready yet. Try again in a moment.")
        playing = self._guest.screen().playing
        await replay_record(self.display, record, playing.seats if playing else ())


def _aged(screen: Screen, age_ms: int) -> Screen:
    playing, briefing = screen.playing, screen.briefing
    if playing and playing.timer_ms and not playing.pause:
        playing = replace(playing, timer_ms=max(0, playing.timer_ms - age_ms))
    if playing and playing.awaited_ms:
        playing = replace(playing, awaited_ms=max(0, playing.awaited_ms - age_ms))
    if briefing:
        briefing = replace(briefing, left_ms=max(0, briefing.left_ms - age_ms))
    return replace(screen, playing=playing, briefing=briefing)


def _cup_of_result(screen: Screen) -> CupTable | None:
    return screen.lobby.cup if screen.result and screen.result.in_cup else None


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
