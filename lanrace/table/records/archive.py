"""What outlasts a game at this peer: its record, and the evidence of a bug. Failures are `StoreError`s."""

from pathlib import Path

from fairtable.effects import Mismatch
from fairtable.text import plain
from fairtable.words import fingerprint_words
from lanrace.store import Home, PastGame, PastSeat
from lanrace.table.present.report import GameReport


def keep_record(home: Home, report: GameReport, copy: Path | None, *, history: bool = True) -> bytes:
    """Store the record as it stands, and write the copy that the player asked for."""
    held, record = report.held, report.held.match.record()
    if held.match.fingerprint is None:
        return record
    if history and held.seats:
        home.keep_record(held.id, record, _summary(report, held.match.fingerprint))
    if copy:
        try:
            copy.write_bytes(record)
        except OSError as error:
            note = f"Cannot write {copy}: {error.strerror}. `lanrace history` can export the record."
            report.fates.notes += [] if report.copy_failed else [note]
            report.copy_failed = True
    return record


def keep_mismatch(home: Home, report: GameReport, mismatch: Mismatch) -> str:
    """Save both states, and say where they first differ."""
    stem = f"{report.held.id[:4].hex()}-step{mismatch.step}"
    path = home.keep_dump(f"{stem}-ours.msgpack", mismatch.ours)
    name = report.fates.name_of(mismatch.peer)
    if mismatch.theirs is None:
        return f"The machine of {name} is out of step with this one. That is a bug, and not cheating."
    home.keep_dump(f"{stem}-peer{mismatch.peer}.msgpack", mismatch.theirs)
    field = plain(mismatch.field or "no field", 200)
    return f"The state of {name} first differs at {field}. Both are saved in {path.parent} for a bug report."


def _summary(report: GameReport, fingerprint: bytes) -> PastGame:
    held, kit = report.held, report.shown.kit
    outcome = held.ended.outcome if held.ended else None
    seats = tuple(
        PastSeat(
            name,
            held.terms.seats[n].kind,
            n in held.seats.values() and n not in held.unearned,
            kit.presenter.result_words(held.state, n) if outcome else "",
        )
        for n, name in enumerate(report.shown.names)
    )
    return PastGame(
        held.terms.game,
        fingerprint_words(fingerprint),
        seats,
        outcome.places if outcome else (),
        outcome.won if outcome else None,
        report.setup,
        dict(kit.measures(held.state)) if outcome else {},
    )
