"""`--browser`: a server on loopback, through which this machine's own player plays."""

import secrets
import subprocess
import sys
import threading
from collections.abc import Callable

from lanrace.table.api.phones import Invitation, Phones
from lanrace.table.api.ports import Refused, Table
from lanrace.web.server import Server
from lanrace.words import _

OWN_PORT = 7500
"""Past the phones' ports. A browser keeps its settings by port, so this one is always tried first."""


class OwnServer(Server):
    def __init__(self, table: Table, phones: Callable[[], Phones | None]) -> None:
        super().__init__(table, "127.0.0.1", own_token=secrets.token_urlsafe(16))
        self._phones = phones

    @property
    def own_url(self) -> str:
        """A browser sends no fragment to a server. The page takes the token from it and wipes it."""
        return f"{self.invitations[0].url}#{self._own_token}"

    def _phones_invitation(self) -> Invitation:
        if not (phones := self._phones()):
            raise Refused(
                _("This laptop seats no phones yet. Start it with --phones, or press P in its terminal.")
            )
        return phones.invitations[0]


def open_in_browser(url: str) -> None:
    """In a process apart, since a browser may print on the terminal or take it over.

    `-P` keeps Python from importing files in the current folder in place of its own modules.
    """

    def launch() -> None:
        nowhere = subprocess.DEVNULL
        command = [sys.executable, "-P", "-m", "webbrowser", "-t", url]
        subprocess.run(command, stdin=nowhere, stdout=nowhere, stderr=nowhere, start_new_session=True)

    threading.Thread(target=launch, name="browser", daemon=True).start()
