"""The files that a game leaves at this peer: a copy of its record, and the evidence of a bug."""

from pathlib import Path

from fairtable.effects import Mismatch
from fairtable.text import plain
from lanrace.store import Home
from lanrace.store.record_file import write_record
from lanrace.words import _


def write_copy(record: bytes, copy: Path) -> str:
    """Write the copy that the player asked for. A failure is returned as a note for the result."""
    try:
        write_record(copy, record)
    except OSError as error:
        return _(
            "Cannot write {copy}: {cause}. `lanrace history` can export the record.",
            copy=str(copy),
            cause=str(error.strerror),
        )
    return ""


def keep_mismatch(home: Home, game_id: bytes, name: str, mismatch: Mismatch) -> str:
    """Save both states, and say where they first differ."""
    stem = f"{game_id[:4].hex()}-step{mismatch.step}"
    path = home.keep_dump(f"{stem}-ours.msgpack", mismatch.ours)
    if mismatch.theirs is None:
        return _(
            "The machine of {name} is out of step with this one. That is a bug, and not cheating.", name=name
        )
    home.keep_dump(f"{stem}-peer{mismatch.peer}.msgpack", mismatch.theirs)
    field = plain(mismatch.field or "no field", 200)
    return _(
        "The state of {name} first differs at {field}. Both are saved in {folder} for a bug report.",
        name=name,
        field=field,
        folder=str(path.parent),
    )
