"""The link layer's own messages. Each is a msgpack array that starts with its tag."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from fairtable.net import limits
from fairtable.net.table import Advert, Contact

TABLE_ID_BYTES = 16
NONCE_BYTES = 32
RUN_BYTES = 8
DATA = b"\0"
"""The first byte of a frame that belongs to the layer above. No array starts with it."""

_Nonce = Annotated[bytes, Meta(min_length=NONCE_BYTES, max_length=NONCE_BYTES)]
_Run = Annotated[bytes, Meta(max_length=RUN_BYTES)]
_Key = Annotated[bytes, Meta(min_length=32, max_length=32)]


class LinkMessage(Struct, frozen=True, array_like=True):
    pass


class Banner(LinkMessage, frozen=True, tag="fairtable"):
    """Each side's first frame. Its shape never changes, so any two versions can tell which is older."""

    protocol: int
    release: Annotated[tuple[int, ...], Meta(max_length=8)]
    table_id: Annotated[bytes, Meta(max_length=TABLE_ID_BYTES)]


class Greeting(LinkMessage, frozen=True, tag="greeting"):
    """Its shape never changes either, so any version can list any other's table."""

    nonce: _Nonce
    advert: Advert | None
    """None at a locked table."""


class LinkHello(LinkMessage, frozen=True, tag="hello"):
    nonce: _Nonce
    spake: bytes


class Challenge(LinkMessage, frozen=True, tag="challenge"):
    spake: bytes
    confirmation: bytes


class Claim(LinkMessage, frozen=True, tag="claim"):
    key: _Key
    confirmation: bytes


class Proof(LinkMessage, frozen=True, tag="proof"):
    key: _Key
    port: Annotated[int, Meta(ge=1, le=65535)]
    signature: bytes
    secret: Annotated[bytes, Meta(max_length=32)]


class DiallerRun(LinkMessage, frozen=True, tag="run"):
    run: _Run


class LinkWelcome(LinkMessage, frozen=True, tag="welcome"):
    run: _Run
    serial: int


class Probe(LinkMessage, frozen=True, tag="probe"):
    """Asks for a `Twin` against this run, which has dialled with the receiver's key."""

    run: _Run


class Twin(LinkMessage, frozen=True, tag="twin"):
    run: _Run
    against: _Run
    sitting: Annotated[bytes, Meta(max_length=32)]
    signature: Annotated[bytes, Meta(max_length=64)]


class Refusal(LinkMessage, frozen=True, tag="refusal"):
    why: Literal["guesses", "code", "duplicate", "unwelcome"]
    text: str


class Heartbeat(LinkMessage, frozen=True, tag="ping"):
    pass


class Contacts(LinkMessage, frozen=True, tag="contacts"):
    contacts: Annotated[tuple[Contact, ...], Meta(max_length=limits.MAX_LINKS + 1)]
