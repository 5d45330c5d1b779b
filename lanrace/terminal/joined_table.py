"""The table that the terminal is at, with the servers that are started for it."""

from lanrace.screens.screen import Screen
from lanrace.table.api.phones import Phones
from lanrace.table.api.ports import Refused, Table
from lanrace.terminal.dialogs import InputDialog
from lanrace.terminal.display import Display
from lanrace.terminal.invite import Invite
from lanrace.terminal.language import _, said
from lanrace.terminal.widgets import Button, Item

_MAX_ADDRESS_CHARS = 80


class JoinedTable:
    def __init__(self, display: Display, table: Table, phones: Phones | None) -> None:
        self.table, self.phones = table, phones
        self.for_good = False
        """Whether the player gives up their seat on getting up."""
        self._display = display
        self._browser: Phones | None = None
        self._starting_phones = self._served_an_incompatible_peer = False
        if phones:
            phones.subscribe(display.redraw)
        self._unsubscribe = table.local.subscribe(self.changed)

    @property
    def can_invite(self) -> bool:
        return bool(self.phones or self._display.environment.serve_phones)

    def screen(self) -> Screen:
        return self.table.local.screen()

    def buttons(self, *between: Button) -> list[Button]:
        """For the foot of the lobby, and of the page that stands in for the browser."""
        phones = [Button("p", _("Phones"), self.show_invitation)] if self.can_invite else []
        return [*phones, *between, Button("q", _("Leave"), self._display.close_all)]

    def dialling(self, key: str = "") -> list[Item]:
        """For a menu."""
        note = _("For a laptop that this machine's firewall keeps out.")
        return [] if self.screen().lobby.alone else [Item(_("Dial a laptop"), self.dial, key=key, note=note)]

    def show_invitation(self) -> None:
        self._display.errand(self.invite())

    def record(self) -> bytes:
        if (record := self.table.record()) is None:
            raise Refused(_("The record is not ready yet. Try again in a moment."))
        return record

    def dial(self) -> None:
        async def ask_and_dial() -> None:
            how = _("On that laptop, pick Wait to be dialled. Type the address that it shows.")
            if address := await self._display.open(InputDialog(_("Dial a laptop"), how, _MAX_ADDRESS_CHARS)):
                self.table.dial(address)

        self._display.errand(ask_and_dial())

    def changed(self) -> None:
        """A laptop that cannot link needs the browser's link, so the phone server is started for it, once."""
        screen = self.screen()
        if screen.lobby.misfits and self.can_invite and not self._served_an_incompatible_peer:
            self._served_an_incompatible_peer = True
            self._display.errand(self.invite(show=False))
        for page in list(self._display.pages):
            page.changed()
        if screen.closed:
            self._display.close_all()
        self._display.redraw()

    async def invite(self, show: bool = True) -> None:
        """Start the phone server if need be, and show its QR code."""
        serve = self._display.environment.serve_phones
        if not self.phones and not self._starting_phones:
            if not serve:
                raise Refused(_("This copy cannot seat phones."))
            self._starting_phones = True
            try:
                self.phones = await serve(self.table)
            finally:
                self._starting_phones = False
            self.phones.subscribe(self._display.redraw)
        if self.phones and show:
            self._display.open(Invite(self.phones))

    async def open_browser(self) -> Phones:
        """Give the player's seat to this machine's browser."""
        serve = self._display.environment.serve_browser
        if not serve:
            raise Refused(_("This copy cannot open a browser."))
        self._browser = await serve(self.table)
        self._browser.subscribe(self._display.redraw)
        return self._browser

    async def get_up(self) -> None:
        """Close the table, and then the servers, so that each page is told why."""
        self._unsubscribe()
        screen = self.screen()
        seated = screen.playing and not screen.result and screen.playing.seat is not None
        kept = _("Your seat is kept: `lanrace resume` takes you back to the game.")
        self._display.farewell = said(screen.closed) or (kept if seated and not self.for_good else "")
        try:
            await self.table.close(for_good=self.for_good)
        finally:
            for server in filter(None, (self.phones, self._browser)):
                await server.close()
