"""What a laptop does with its saved evenings on finding that another is at a table with the same key."""

from contextlib import suppress

from fairtable.encoding import digest
from lanrace.store import Home
from lanrace.table.api.ports import Refused
from lanrace.table.records import saving
from lanrace.table.records.evening import Evening


def sitting_of(evening: Evening) -> bytes:
    """The same for an evening and its copy in another data folder, and for no other evening."""
    return digest("evening", [visitor.token for visitor in evening.visitors if visitor.number == 0])


def forget_copy(home: Home, sitting: bytes) -> bool:
    """Forget the evening that the other laptop is carrying on, if it is saved here. Returns whether it was.

    This copy of its journal falls behind with each move, and resuming from it could sign a step twice.
    """
    for saved in home.saved_tables():
        with suppress(Refused):
            if saved.player == home.player and sitting_of(saving.read_evening(saved.data)) == sitting:
                saving.forget(home, saved.id)
                return True
    return False
