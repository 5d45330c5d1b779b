"""What outlasts a game at this peer: its record, and the evidence of a bug. Failures are `StoreError`s."""

from collections.abc import Mapping
from pathlib import Path

from fairtable.effects import Mismatch
from fairtable.room.notes import Results, Who
from fairtable.text import plain
from fairtable.words import fingerprint_words
from lanrace.store import Entrant, Home, LeagueEntry, PastGame, PastSeat
from lanrace.store.record_file import write_record
from lanrace.table.present.report import GameReport
from lanrace.table.records.counted import FOUL


def keep_record(
    home: Home,
    report: GameReport,
    copy: Path | None,
    *,
    results: Mapping[bytes, Results] = {},
    history: bool = True,
) -> bytes:
    """Store the record as it stands, and write the copy that the player asked for.

    `results` are each peer's note of what its people have earned.
    """
    held, record = report.held, report.held.match.record()
    if held.match.fingerprint is None:
        return record
    if history and held.seats:
        home.keep_record(held.id, record, _summary(report, held.match.fingerprint, results))
    if copy:
        try:
            write_record(copy, record)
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


def _summary(report: GameReport, fingerprint: bytes, results: Mapping[bytes, Results]) -> PastGame:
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
        entry=_entry(report, results),
    )


def _entry(report: GameReport, results: Mapping[bytes, Results]) -> LeagueEntry:
    held = report.held
    finished = bool(held.ended and held.ended.outcome)
    earned = {
        seat
        for who, seat in held.fixture.seating().items()
        if finished and _earned(report, who, seat, results)
    }
    return LeagueEntry(
        held.root.hex(),
        tuple(
            Entrant(n in earned, seat.level, report.colours.get(n)) for n, seat in enumerate(held.terms.seats)
        ),
        tuple(map(tuple, report.shown.kit.level(held.state))) if finished else (),
        report.story.feats if report.story else None,
        report.challenge.name if report.challenge else "",
        sum(star.earned for star in report.stars),
    )


def _earned(report: GameReport, who: Who, seat: int, results: Mapping[bytes, Results]) -> bool:
    """Only a person's own peer knows who chose their moves. Failing its word, it must have stayed."""
    held, last = report.held, report.shown.latest
    if seat in held.unearned or (report.verdict and report.verdict.checks[seat] in FOUL):
        return False
    for played in results.get(who.key, Results()).played:
        if played.game == held.id:
            return any(earned.who == who and earned.points for earned in played.earned)
    return not (last and seat in last.stand_ins)
