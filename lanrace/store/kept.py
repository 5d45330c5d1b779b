"""What the store keeps besides journals. A new field needs a default, so that old folders still open."""

from msgspec import Struct


class SavedTable(Struct, frozen=True):
    id: int
    """What the player types after `lanrace resume`."""
    player: int
    table_id: bytes
    label: str
    saved_at_s: float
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
