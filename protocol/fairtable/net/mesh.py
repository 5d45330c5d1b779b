"""The links of one peer at one table: it listens, dials, redials and tells others where everyone is."""

from collections.abc import Sequence

from fairtable.keys import Identity
from fairtable.net.addresses import Address
from fairtable.net.table import Advert, Listener, Settings, Ticket


class Mesh:
    """Make one, await one of `open`, `join` and `reopen`, and in the end `close`. Failures are `NetError`s."""

    def __init__(self, identity: Identity, listener: Listener, settings: Settings) -> None:
        self.table_id = b""

    async def open(self, code: str | None = None) -> None:
        """Open a new table, locked if there is a code."""
        raise NotImplementedError

    async def join(
        self, addresses: Sequence[Address], code: str | None = None, table_id: bytes | None = None
    ) -> bytes:
        """Dial the addresses side by side, and return the key of the first peer linked. The rest follow.

        `table_id` and `ticket` are good by the first `linked`, which comes before this returns.
        After a failure the mesh can `join` again, with another code say.
        """
        raise NotImplementedError

    async def reopen(self, ticket: Ticket) -> None:
        """Come back to a table. Returns once listening, and looks for the others for as long as it takes."""
        raise NotImplementedError

    @property
    def ticket(self) -> Ticket:
        raise NotImplementedError

    @property
    def addresses(self) -> tuple[Address, ...]:
        """Where this peer listens, the one to read out first."""
        raise NotImplementedError

    @property
    def neighbours(self) -> tuple[bytes, ...]:
        raise NotImplementedError

    @property
    def warning(self) -> str | None:
        """Advice, if the table cannot be advertised and others must join by address."""
        raise NotImplementedError

    def send(self, key: bytes, frame: bytes) -> None:
        """Queue up to `MAX_FRAME_BYTES` for a neighbour, in order. With no link to it, the frame is lost."""
        raise NotImplementedError

    def set_advert(self, advert: Advert) -> None:
        raise NotImplementedError

    def drop(self, key: bytes, reason: str | None = None) -> None:
        """Flush and close a peer's link, and stop dialling it. To keep it out, `admit` must refuse it too."""
        raise NotImplementedError

    async def close(self) -> None:
        """Flush what was sent, for a second at most, and stop. The listener hears nothing more."""
        raise NotImplementedError
