"""What the screens need from the command that starts them."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from lanrace.store import Home
from lanrace.table.api.phones import Phones
from lanrace.table.api.ports import Table
from lanrace.table.api.settings import Network


@dataclass(frozen=True)
class Environment:
    home: Home
    network: Network = field(default_factory=Network)
    serve_phones: Callable[[Table], Awaitable[Phones]] | None = None
    """Starts the phone server, for the lobby's key and for a resumed table that had phones."""
    ascii: bool = False
    """Draw in ASCII, whatever the player's saved choice."""
    browser: bool = False
    """This machine's player plays in the browser, and the terminal shows only the link and the table."""
    serve_browser: Callable[[Table], Awaitable[Phones]] | None = None
    """Opens the player's seat in the browser. Close the result after the table."""
