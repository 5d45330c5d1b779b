"""What a screen may ask of the server that seats phones. Every call is made on the event loop."""

from collections.abc import Callable
from typing import Protocol

from msgspec import Struct

from fairtable.net.addresses import Address

PHONE_PORT = 7480


def phone_url(address: Address, phone_key: str) -> str:
    return f"http://{address}/join/{phone_key}"


class Invitation(Struct, frozen=True):
    """The way in by one of this machine's addresses."""

    url: str
    tv_url: str
    """Short enough to type with a remote control."""
    qr: tuple[tuple[bool, ...], ...]
    """`url` as rows of modules, true for dark. Draw a light border of at least two modules round it."""


class Phones(Protocol):
    @property
    def invitations(self) -> tuple[Invitation, ...]:
        """At least one, the likeliest first."""

    @property
    def own_url(self) -> str:
        """The link by which this machine's own player plays in a browser, or empty if they do not."""

    @property
    def offline(self) -> bool:
        """Whether this machine is on no network, so that the invitation works only on this machine itself."""

    @property
    def connected(self) -> int:
        """How many phones and TVs have the page open now."""

    @property
    def advice(self) -> tuple[str, ...]:
        """Sentences to show beside the QR code: the usual causes, once no phone has come for a while."""

    @property
    def warning(self) -> str:
        """For the lobby: that guests depend on this machine, and whether it is being kept awake."""

    def subscribe(self, changed: Callable[[], None]) -> Callable[[], None]:
        """Call `changed` whenever any of the above may have changed. Returns the way to stop."""

    async def close(self) -> None:
        """Call after closing the table, so that each phone is told why."""
