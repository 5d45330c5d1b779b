"""What the store keeps besides journals. A new field needs a default, so that old folders still open."""

from typing import Annotated

from msgspec import Meta, Struct

UnixTime = Annotated[float, Meta(ge=0, le=1 << 34)]
"""As far as every system can show one."""


class SavedTable(Struct, frozen=True):
    id: int
    """What the player types after `lanrace resume`."""
    player: Annotated[int, Meta(ge=1)]
    table_id: bytes
    label: str
    saved_at_s: UnixTime
    data: bytes
    """The table's own encoding, with its own version."""


class PastSeat(Struct, frozen=True):
    name: str
    kind: str = "human"
    local: bool = False
    """Whether a person played it at this machine or on one of its phones."""
    words: str = ""
    """How the seat did, in the presenter's words."""


class PastGame(Struct, frozen=True):
    game: str
    fingerprint: str
    """In words."""
    seats: tuple[PastSeat, ...]
    places: tuple[int, ...] = ()
    won: bool | None = None
    """With no places and no `won`, the game was not finished."""
    setup: str = ""
    """The options in a few words. Personal bests compare games of the same setup."""
    measures: dict[str, int] = {}
    id: int = 0
    """Set by the store, as is `played_at_s`."""
    played_at_s: float = 0

    def __post_init__(self) -> None:
        if not set(self.places) <= set(range(len(self.seats))):
            raise ValueError("a place goes to no seat")
