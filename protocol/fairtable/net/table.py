"""What a mesh and its user tell each other."""

from dataclasses import dataclass
from typing import Protocol

from msgspec import Struct

from fairtable.net.addresses import Address
from fairtable.net.errors import NetError
from fairtable.reasons import Reason, Why
from fairtable.text import plain

PROTOCOL_VERSION = 3
"""Covers links, the room's notes and games' messages. Peers link if theirs are equal."""


@dataclass(frozen=True)
class LinkSettings:
    release: tuple[int, ...]
    """The application's number. It decides nothing, and is there to be shown if two cannot link."""
    interface: str | None = None
    """One address of this machine, or an adapter's name. All traffic then stays on its network."""
    port: int | None = None
    """Exactly this port (0 for any). By default `DEFAULT_PORT`, or the next free one."""
    discovery: bool = True
    protocol: int = PROTOCOL_VERSION

    @property
    def confined(self) -> bool:
        return self.interface is not None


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
    mismatch: Why | None = None
    """What to do, if the table speaks another version of the protocol."""
    calls_back: bool = False
    """It could not be connected to, but called when asked."""


@dataclass(frozen=True)
class Sighting:
    """What mDNS said of one peer. Anyone can say anything."""

    table: str
    """Its table's id, in hex."""
    addresses: tuple[Address, ...]
    sender: str


@dataclass(frozen=True)
class IncompatiblePeer:
    """A machine that looked at this table or tried to join it, but speaks another version of the protocol."""

    host: str
    release: str
    older: bool


@dataclass(frozen=True)
class Dial:
    """An address that the player had the table call."""

    address: Address
    failure: Why = ""
    """Empty while it is being called."""


@dataclass(frozen=True)
class LinkStatus:
    """What the people at a table should know about who can reach it."""

    addresses: tuple[Address, ...] = ()
    """Those to read out. None while this machine is on no network."""
    warning: Reason | None = None
    """Advice, if the table cannot be advertised and others must join by address."""
    firewalled: bool = False
    """Others have got in only by asking to be called."""
    incompatible_peers: tuple[IncompatiblePeer, ...] = ()
    dials: tuple[Dial, ...] = ()


class Listener(Protocol):
    """A mesh calls these on the event loop, and never from inside a call made to it."""

    def admit(self, key: bytes) -> str | None:
        """Asked, often, before any link or redial. A refusal is a reason's code, which that peer is sent."""

    def linked(self, key: bytes) -> None:
        """Comes before the link's first frame. When a link is replaced, `unlinked` comes first."""

    def unlinked(self, key: bytes) -> None:
        """Frames sent lately may have been lost."""

    def received(self, key: bytes, frame: bytes) -> None: ...

    def rebuffed(self, key: bytes, error: NetError) -> None:
        """A known peer dropped this one with a reason, or refused a redial (`TurnedAway`, `OtherVersion`).

        After `SharedKey`, send nothing more and close: a twin has this peer's place.
        """

    def contacts_changed(self) -> None:
        """The mesh's `ticket` is worth saving again."""
