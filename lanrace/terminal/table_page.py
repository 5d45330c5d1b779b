"""Sitting at a table: the lobby, the game or its result, with the keys and the menu that they share."""

from collections.abc import Callable, Sequence
from functools import partial

from lanrace.games.presenting import Sound
from lanrace.table.api.phones import Phones
from lanrace.table.api.ports import Refused, Table
from lanrace.table.api.screen import Line, Screen
from lanrace.terminal.canvas import Canvas, Stop
from lanrace.terminal.chat_log import Chat, log_lines
from lanrace.terminal.cursor import Cursor
from lanrace.terminal.dialogs import KEYS_TOPIC, MenuDialog, Reader, confirm, help_page
from lanrace.terminal.display import Display, Page, now_ms
from lanrace.terminal.game_view import GameView
from lanrace.terminal.invite import Invite
from lanrace.terminal.lobby import LobbyView
from lanrace.terminal.result import details, draw_result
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
_RESULT_DEAF_MS = 600
"""A key meant for the last move should not sweep the result away."""
_RESUME = "Your seat is kept: `lanrace resume` takes you back to the game."


async def sit(display: Display, table: Table, phones: Phones | None = None, *, invite: bool = False) -> str:
    """Stay until the player leaves or the table closes. Closes it, and then the phone server.

    Returns why the table closed, unless the player left it.
    """
    page = TablePage(display, table, phones)
    unsubscribe = table.subscribe(page.changed)
    try:
        left = display.open(page)
        page.changed()
        if invite or phones:
            await page.invite(show=not table.local.screen().playing)
        await left
    finally:
        unsubscribe()
        await page.get_up()
    return page.closed


class TablePage(Page[None]):
    def __init__(self, display: Display, table: Table, phones: Phones | None) -> None:
        self._table, self._guest, self._phones = table, table.local, phones
        self._lobby, self._game = LobbyView(display, table), GameView(display, table)
        self._phase, self._phase_since_ms = "", 0
        self._heard = max((line.number for line in self._guest.screen().log), default=-1)
        self._past_games_end = -1
        self._for_good = self._serving = False
        self.closed = ""
        if phones:
            phones.subscribe(display.redraw)

    def changed(self) -> None:
        self.display.redraw()
        screen = self._guest.screen()
        self._announce([line for line in screen.log if line.number > self._heard], screen)
        self._heard = max((line.number for line in screen.log), default=self._heard)
        phase = "result" if screen.result else "game" if screen.playing else "lobby"
        if phase == "result":
            self._past_games_end = self._heard
        if phase != self._phase or screen.closed:
            self._phase, self._phase_since_ms = phase, now_ms()
            self._game.stop()
            self.cursor = Cursor()
            for page in self.display.above(self):
                if screen.closed or not isinstance(page, Chat):
                    page.close()
        if screen.closed:
            self.closed = screen.closed
            self.close()

    def _announce(self, fresh: Sequence[Line], screen: Screen) -> None:
        """One sound for all that is new. In a game the log is too short and quick for chat and alarms."""
        sounds = {line.sound for line in fresh}
        self.display.sound(next((sound for sound in _LOUDEST_FIRST if sound in sounds), ""))
        for line in fresh:  # An alarm in the lobby may be followed at once by a game to watch.
            if line.kind == "alarm" or (line.kind == "chat" and screen.playing):
                self.display.notify(line.text, one_line=line.kind == "chat")

    async def invite(self, show: bool = True) -> None:
        """Start the phone server if need be, and show its QR code."""
        if not self._phones and not self._serving:
            if not self.display.environment.serve_phones:
                raise Refused("This copy cannot seat phones.")
            self._serving = True
            try:
                self._phones = await self.display.environment.serve_phones(self._table)
            finally:
                self._serving = False
            self._phones.subscribe(self.display.redraw)
        if self._phones and show:
            self.display.open(Invite(self._phones))

    async def get_up(self) -> None:
        self._game.stop()
        screen = self._guest.screen()
        seated = screen.playing and not screen.result and screen.playing.seat is not None
        self.display.farewell = screen.closed or (_RESUME if seated and not self._for_good else "")
        try:
            await self._table.close(for_good=self._for_good)
        finally:
            if self._phones:
                await self._phones.close()

    def draw(self, canvas: Canvas) -> None:
        screen = self._guest.screen()
        corner = self._corner(screen)
        log = [line for line in screen.log if line.kind == "chat" or line.number > self._past_games_end]
        if screen.result:
            draw_result(footer(band(canvas, "Result", corner), self._foot(screen)), screen.result)
        elif playing := screen.playing:
            title = playing.scene.title + (" · watching" if playing.seat is None else "")
            self._game.draw(band(canvas, title, corner, playing.fingerprint), playing, log)
            self._flash_fingerprint(canvas, playing.fingerprint)
        else:
            warnings = [*screen.lobby.warnings, *([self._phones.warning] if self._phones else [])]
            body = footer(band(canvas, screen.lobby.table, corner), self._foot(screen))
            self._lobby.draw(body, screen.lobby, list(dict.fromkeys(warnings)), log)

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
        elif press_button(self._corner(screen), key):
            pass
        elif screen.result:
            if now_ms() - self._phase_since_ms > _RESULT_DEAF_MS:
                return press_button(self._foot(screen), key)
        elif screen.playing:
            return self._game.key(screen.playing, key)
        else:
            return press_button(self._foot(screen), key) or self._lobby.key(screen.lobby, key)
        return True

    def press(self, action: str) -> None:
        if self._game.press(action):
            self.cursor.hide()

    def _corner(self, screen: Screen) -> list[Button]:
        chat = [Button("/", "Chat", self._chat)] if screen.can_chat and self._has_company(screen) else []
        return [
            *chat,
            Button("m", "Unmute" if self.display.muted else "Mute", self.display.toggle_sound),
            Button("?", "Help", self._help),
            Button("escape", "Menu", self._open_menu),
        ]

    def _foot(self, screen: Screen) -> list[Button]:
        if result := screen.result:
            return [
                Button("enter", "Play on", self._guest.dismiss_result, "on-green"),
                Button("r", "Replay", lambda: self.display.errand(self._replay())),
                Button("s", "Seeds", lambda: self.display.open(Reader("Seeds", partial(details, result)))),
            ]
        buttons = [Button("s", "Start", self._table.start, "on-green")] if screen.lobby.yours else []
        if self._phones or self.display.environment.serve_phones:
            buttons.append(Button("p", "Phones", lambda: self.display.errand(self.invite())))
        if self._has_company(screen):
            buttons.append(Button("/", "Chat", self._chat))
        return [*buttons, Button("?", "Rules", self._help), Button("q", "Leave", self.close)]

    def _open_menu(self) -> None:
        screen = self._guest.screen()
        about = [f"Fingerprint: {screen.playing.fingerprint}"] if screen.playing else []
        about += [f"Address: {address}" for address in screen.lobby.addresses[:1]]
        self.display.open(MenuDialog("Menu", self._menu, "\n".join(about)))

    def _menu(self) -> list[Item]:
        screen, display = self._guest.screen(), self.display
        playing = None if screen.result else screen.playing
        seated = playing is not None and playing.seat is not None
        items = []
        if playing and (seated or playing.can_unpause):
            label, note = ("Carry on", "") if playing.can_unpause else ("Pause", "For the whole table.")
            items.append(Item(label, partial(self._table.pause, not playing.can_unpause), key="p", note=note))
        if seated:
            items.append(
                Item("Take a break", self._guest.rest, key="b", note="Your bot plays till you return.")
            )
        if self._has_company(screen) and screen.can_chat:
            items.append(Item("Chat", self._chat, key="/"))
        items.append(Item("Everything said so far", self._show_log, key="l"))
        if self._phones or display.environment.serve_phones:
            items.append(Item("Phones and TV", lambda: display.errand(self.invite()), key="t"))
        items += [
            _switch("Coach", "c", screen.guided, partial(self._guest.set_guided, not screen.guided)),
            _switch("Sound", "m", not display.muted, display.toggle_sound),
            _switch("Plain ASCII", "a", display.ascii, display.toggle_ascii),
        ]
        if seated and screen.lobby.addresses:
            note = "All stop, and every seat is kept."
            items.append(self._grave("Stop for tonight", "s", note, self._table.stop_for_tonight))
        if seated:
            items.append(self._grave("Give up this game", "g", "You cannot come back to it.", self._give_up))
        note = "Your seat is kept for later." if seated else ""
        return [*items, Item("Leave the table", self.close, key="q", note=note)]

    def _grave(self, label: str, key: str, note: str, do: Callable[[], object]) -> Item:
        """A line that asks again before it acts."""
        return Item(label, partial(confirm, self.display, label, note, do), key=key, note=note)

    def _give_up(self) -> None:
        self._for_good = True
        self.close()

    def _has_company(self, screen: Screen) -> bool:
        return bool(screen.lobby.addresses) or len(screen.lobby.people) > 1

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
        if screen.playing:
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
        await replay_record(self.display, record)


def _switch(label: str, key: str, on: bool, toggle: Callable[[], object]) -> Item:
    return Item(label, toggle, "on" if on else "off", lambda _: toggle(), key)
