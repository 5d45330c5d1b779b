"""What a mesh and its user tell each other."""

from dataclasses import dataclass
from typing import Protocol

from msgspec import Struct

from fairtable.net.addresses import Address
from fairtable.net.errors import NetError
from fairtable.text import plain


@dataclass(frozen=True)
class LinkSettings:
    version: tuple[int, ...]
    """The application's version. Peers link only if theirs are equal, and the lower is told to upgrade."""
    interface: str | None = None
    """One IPv4 address of this machine, or an adapter's name. All traffic then stays on its network."""
    port: int | None = None
    """Exactly this port (0 for any). By default `DEFAULT_PORT`, or the next free one."""
    discovery: bool = True


class Advert(Struct, frozen=True, array_like=True):
    """What an open table tells anyone who asks. A locked table tells none of it."""

    name: str = ""
    game: str = ""
    people: int = 0
    playing: bool = False

    def tidied(self) -> "Advert":
        """Safe to show, and small enough for a handshake frame."""
        return Advert(plain(self.name, 48), plain(self.game, 24), min(max(self.people, 0), 999), self.playing)


class Contact(Struct, frozen=True, array_like=True):
    """Where a peer was last known to listen, likeliest first."""

    key: bytes
    addresses: tuple[Address, ...]


class Ticket(Struct, frozen=True):
    """All that is needed to come back to a table. It holds the code, so keep it as a secret."""

    table_id: bytes
    code: str | None
    port: int
    contacts: tuple[Contact, ...]
    secret: bytes

    def __repr__(self) -> str:
        return f"Ticket({self.table_id.hex()})"


@dataclass(frozen=True)
class Found:
    """A table that answered."""

    table_id: bytes
    advert: Advert
    """A locked table has only a name, made from its id."""
    locked: bool
    addresses: tuple[Address, ...]
    """Those that answered, from one peer or several."""
    mismatch: str | None = None
    """Who must upgrade, if the versions differ."""


class Listener(Protocol):
    """A mesh calls these on the event loop, and never from inside a call made to it."""

    def admit(self, key: bytes) -> str | None:
        """Asked, often, before any link or redial. A refusal is shown to that peer's player."""

    def linked(self, key: bytes) -> None:
        """Comes before the link's first frame. When a link is replaced, `unlinked` comes first."""

    def unlinked(self, key: bytes) -> None:
        """Frames sent lately may have been lost."""

    def received(self, key: bytes, frame: bytes) -> None: ...

    def rebuffed(self, key: bytes, error: NetError) -> None:
        """A known peer dropped this one with a reason, or refused a redial (`TurnedAway`, `OtherVersion`)."""

    def contacts_changed(self) -> None:
        """The mesh's `ticket` is worth saving again."""
