"""A household's notes, which stand beside the results and never change one.

Notes apply in the order of their serials, then of their ids. Machines join their notes by taking them all,
and a note that any machine has undone stays undone. So the order of imports makes no difference.
"""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, Struct

from fairtable.terms import Count, PersonId
from fairtable.text import MAX_NAME_CHARS

NOTE_ID_BYTES = 16


class Rename(Struct, frozen=True, tag="rename"):
    person: PersonId
    name: Annotated[str, Meta(min_length=1, max_length=MAX_NAME_CHARS)]


class Merge(Struct, frozen=True, tag="merge"):
    person: PersonId
    into: PersonId


class Give(Struct, frozen=True, tag="give"):
    """One seat of a game, and of its branches, was someone else's."""

    root: bytes
    seat: Count
    to: PersonId


class Strike(Struct, frozen=True, tag="strike"):
    """A game and its branches are left out of everything."""

    root: bytes


Change = Rename | Merge | Give | Strike


class Note(Struct, frozen=True):
    id: Annotated[bytes, Meta(min_length=NOTE_ID_BYTES, max_length=NOTE_ID_BYTES)]
    serial: Count
    """Above that of every note that its machine had."""
    change: Change
    undone: bool = False


def in_force(notes: Iterable[Note]) -> list[Note]:
    """The earliest first."""
    return sorted((note for note in notes if not note.undone), key=lambda note: (note.serial, note.id))
