"""A table that is kept for `resume`."""

from typing import Annotated

from msgspec import Meta, Struct

from lanrace.league.past import UnixTime


class SavedTable(Struct, frozen=True):
    id: int
    """What the player types after `lanrace resume`."""
    player: Annotated[int, Meta(ge=1)]
    table_id: bytes
    label: str
    saved_at_s: UnixTime
    """It is only ever shown."""
    data: bytes
    """The table's own encoding, with its own version."""
