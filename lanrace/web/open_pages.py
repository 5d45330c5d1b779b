"""The pages that one browser has open, and which of them it needs to be sent."""

from collections.abc import Iterable

from lanrace.screens.club import Club
from lanrace.screens.directory import OpenPage
from lanrace.screens.pages import Address
from lanrace.screens.screen import Screen
from lanrace.table.api.ports import Refused
from lanrace.web import messages as m


class OpenPages:
    def __init__(self, club: Club) -> None:
        self._club = club
        self._table_page = OpenPage(())
        self._open: dict[Address, OpenPage] = {}
        self._sent: dict[Address, m.PageReply] = {}

    def follow(self, addresses: Iterable[Address]) -> None:
        self._open = {address: self._open.get(address) or OpenPage(address) for address in addresses}
        self._sent = {address: sent for address, sent in self._sent.items() if address in self._open}

    def forget(self) -> None:
        """Read the disk afresh, since the league has been changed."""
        for page in (self._table_page, *self._open.values()):
            page.forget()

    def show(self, screen: Screen) -> m.ShowReply:
        return m.ShowReply(screen, self._table_page.page(screen, self._club))

    def changed(self, screen: Screen) -> list[m.PageReply]:
        """The open pages that differ from what this last gave."""
        before, self._sent = self._sent, {address: self._reply(address, screen) for address in self._open}
        return [reply for address, reply in self._sent.items() if reply != before.get(address)]

    def _reply(self, address: Address, screen: Screen) -> m.PageReply:
        # The last screen of a table that closes may still lead to its podium.
        if screen.waiting or (screen.closed and address != ("podium",)):
            return m.PageReply(address, None)
        try:
            return m.PageReply(address, self._open[address].page(screen, self._club))
        except Refused as refusal:
            return m.PageReply(address, None, str(refusal))
