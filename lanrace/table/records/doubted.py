"""Keeps a table's doubted games out of the league, by notes that the household can see and undo."""

import os
from collections.abc import Collection

from msgspec.structs import replace

from fairtable.encoding import digest
from lanrace.league.notes import NOTE_ID_BYTES, Strike, in_force
from lanrace.store import Home

_MARK = digest("doubted game")[: NOTE_ID_BYTES // 2]
"""Starts the id of each note that is made here, and of no note that a person made."""


def strike_doubted(home: Home, doubted: Collection[bytes], counted: Collection[bytes]) -> None:
    """Both are roots. A game that was doubted and now counts comes back."""
    notes = (note for note in in_force(home.people.read()[1]) if note.id.startswith(_MARK))
    struck = [(note.change.root, note) for note in notes if isinstance(note.change, Strike)]
    for root in sorted(set(doubted).difference(root for root, _ in struck)):
        home.people.add_note(_MARK + os.urandom(NOTE_ID_BYTES - len(_MARK)), Strike(root))
    if cleared := [replace(note, undone=True) for root, note in struck if root in counted]:
        home.people.take_in((), cleared)
