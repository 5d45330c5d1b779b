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
