"""The files that a game leaves at this peer: a copy of its record, and the evidence of a bug."""

from pathlib import Path

from fairtable.effects import Mismatch
from fairtable.text import plain
from lanrace.store import Home
from lanrace.store.record_file import write_record
from lanrace.table.present.report import GameReport
from lanrace.words import _


def write_copy(report: GameReport, record: bytes, copy: Path) -> None:
    """Write the copy that the player asked for. A failure becomes a note on the result."""
    try:
        write_record(copy, record)
    except OSError as error:
        note = _(
            "Cannot write {copy}: {cause}. `lanrace history` can export the record.",
            copy=str(copy),
            cause=str(error.strerror),
        )
        report.fates.notes += [] if report.copy_failed else [note]
        report.copy_failed = True


def keep_mismatch(home: Home, report: GameReport, mismatch: Mismatch) -> str:
    """Save both states, and say where they first differ."""
    stem = f"{report.held.id[:4].hex()}-step{mismatch.step}"
    path = home.keep_dump(f"{stem}-ours.msgpack", mismatch.ours)
    name = report.fates.name_of(mismatch.peer)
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
