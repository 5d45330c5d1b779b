"""The menu that Esc opens at a table."""

from collections.abc import Callable, Sequence
from functools import partial

from lanrace.screens import commands as c
from lanrace.terminal.club.league import LeaguePage
from lanrace.terminal.dialling import dial_item
from lanrace.terminal.dialogs import MenuDialog, confirm
from lanrace.terminal.display import Display
from lanrace.terminal.lobby_lines import LobbyLines
from lanrace.terminal.stay import Stay
from lanrace.terminal.ways_on import ways_on
from lanrace.terminal.widgets import Item, switch

_ABOUT_FINGERPRINT = "It names this game, and is the same on every screen."


class TableMenu:
    def __init__(
        self,
        display: Display,
        stay: Stay,
        page_items: Callable[[], Sequence[Item]],
        leave: Callable[[], None],
    ) -> None:
        self._display, self._stay, self._page_items, self._leave = display, stay, page_items, leave
        self._table, self._guest = stay.table, stay.table.local

    def open(self) -> None:
        screen = self._guest.screen()
        about = [f"Fingerprint: {screen.playing.fingerprint}", _ABOUT_FINGERPRINT] if screen.playing else []
        about += [f"Address: {address}" for address in screen.lobby.addresses[:1]]
        if title := screen.lobby.challenge:
            rungs = (rung for ladder in self._table.club.ladders() for rung in ladder.rungs)
            about += [f"☆ {goal}" for rung in rungs if rung.title == title for goal in rung.goals]
        self._display.open(MenuDialog("Menu", self._items, "\n".join(about)))

    def _items(self) -> list[Item]:
        screen, display = self._guest.screen(), self._display
        playing = None if screen.result or screen.briefing else screen.playing
        seated = playing is not None and playing.seat is not None
        items = []
        if playing and (playing.can_pause or playing.can_unpause):
            label, note = ("Carry on", "") if playing.can_unpause else ("Pause", "For the whole table.")
            items.append(
                Item(label, partial(self._guest.do, c.Pause(not playing.can_unpause)), key="p", note=note)
            )
        if seated:
            items.append(
                Item(
                    "Take a break",
                    partial(self._guest.do, c.Rest()),
                    key="b",
                    note="Your bot plays till you return.",
                )
            )
        if playing:
            items += ways_on(display, self._table, playing)
        items += self._page_items()
        if len(screen.lobby.people) > 1:
            items.append(Item("Who is here", self._show_people, key="w"))
        if self._stay.can_invite:
            items.append(Item("Phones and TV", self._stay.show_invitation, key="t"))
        if playing and not screen.lobby.alone:
            items.append(dial_item(display, self._table, "d"))
        if not (playing or screen.briefing):
            items.append(Item("League", lambda: display.open(LeaguePage(self._table.club.league())), key="g"))
        items += [
            switch("Coach", "c", screen.guided, partial(self._guest.do, c.SetGuided(not screen.guided))),
            switch("Brisk moves", "f", screen.brisk, partial(self._guest.do, c.SetBrisk(not screen.brisk))),
            switch("Sound", "m", not display.muted, display.toggle_sound),
            switch("Plain ASCII", "a", display.ascii, display.toggle_ascii),
        ]
        if seated and not screen.lobby.alone:
            note = "All stop, and every seat is kept."
            items.append(
                self._grave("Stop for tonight", "s", note, partial(self._guest.do, c.StopForTonight()))
            )
        if seated:
            items.append(self._grave("Give up this game", "g", "You cannot come back to it.", self._give_up))
        note = "Your seat is kept for later." if seated else ""
        return [*items, Item("Leave the table", self._leave, key="q", note=note)]

    def _show_people(self) -> None:
        lines = LobbyLines(self._display, self._table)
        self._display.open(MenuDialog("Who is here", lambda: lines.people(self._guest.screen().lobby)))

    def _grave(self, label: str, key: str, note: str, do: Callable[[], object]) -> Item:
        """A line that asks again before it acts."""
        return Item(label, partial(confirm, self._display, label, note, do), key=key, note=note)

    def _give_up(self) -> None:
        self._stay.for_good = True
        self._leave()
