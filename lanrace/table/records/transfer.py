"""Export and import of a household's games, people, notes and tracks. No machine's key goes with them."""

import io
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from msgspec.structs import replace

from fairtable import record as records
from lanrace.games.contract import BadSetup
from lanrace.league.history import Corrections, names_in
from lanrace.league.past import PastGame, is_preferred
from lanrace.store import Home
from lanrace.store.export_file import EXPORT, BadExport, Export, Index, write_export
from lanrace.store.named_file import START_BYTES
from lanrace.store.record_file import RECORD
from lanrace.table.api.ports import Refused
from lanrace.table.records.own_tracks import add_tracks, own_tracks

_GAMES_A_COMMIT = 200
"""Few enough that a table in another copy of the program is not held up."""


@dataclass
class Tally:
    games: int = 0
    people: int = 0
    notes: int = 0
    tracks: list[str] = field(default_factory=list)


def export_to(home: Home, path: Path, left_out: Callable[[str], None]) -> Tally:
    """`left_out` is told of whatever is damaged. Raises `Refused`."""
    games, (persons, notes) = home.games.every(left_out), home.people.read(left_out)
    everyone = Corrections(names_in(games), persons, notes).people.everyone

    def with_records() -> Iterator[tuple[PastGame, bytes | None]]:
        for past in games:
            if (record := home.games.record_of(past.game_id)) is None:
                left_out(f"The record of game {past.id} is damaged, so only its result is exported.")
            yield past, record

    try:
        tracks = own_tracks(home.folder, left_out)
    except OSError as error:
        raise Refused(f"Cannot read {error.filename}: {error.strerror}.") from None
    try:
        write_export(path, Index(len(games), persons, notes, tracks), with_records())
    except OSError as error:
        raise Refused(f"Cannot write {path}: {error.strerror}.\nName another file.") from None
    except BadExport as error:
        raise Refused(f"{path} {error}.\nCopy the data folder instead.") from None
    return Tally(len(games), len(everyone), sum(not note.undone for note in notes), list(tracks))


def import_from(home: Home, paths: Sequence[Path]) -> Tally:
    """What was new. Every file is checked before anything is stored. Raises `Refused`."""
    tally, (persons_before, notes_before) = Tally(), home.people.read()
    with ExitStack() as files:
        sources = []
        for path in paths:
            with _naming(path, "Nothing was imported."):
                sources.append(_checked(path, files))
        for path, source in zip(paths, sources, strict=True):
            with _naming(path, "Importing it again takes in the rest."):
                if isinstance(source, Export):
                    _take_in(home, source, tally)
                else:
                    tally.games += home.games.keep([source], is_preferred)
    persons, notes = home.people.read()
    tally.people, tally.notes = len(persons) - len(persons_before), len({*notes} - {*notes_before})
    return tally


def _take_in(home: Home, export: Export, tally: Tally) -> None:
    home.people.take_in(export.index.people, export.index.notes)
    games = export.games()
    while some := list(islice(games, _GAMES_A_COMMIT)):
        tally.games += home.games.keep(some, is_preferred)
    tally.tracks += add_tracks(home.folder, export.index.tracks)


def _checked(path: Path, files: ExitStack) -> Export | tuple[PastGame, bytes]:
    if path.exists() and not path.is_file():
        raise BadExport("is not a file")
    with path.open("rb") as file:
        start = file.read(START_BYTES)
        if RECORD.starts(start):
            if path.stat().st_size > records.MAX_RECORD_BYTES:
                raise BadExport(f"is larger than any record ({records.MAX_RECORD_BYTES >> 20} MiB)")
            return _checked_record(start + file.read())
    if not EXPORT.starts(start):
        raise BadExport("is neither a file from `lanrace export` nor the record of a game")
    return Export(files.enter_context(io.FileIO(path)))


def _checked_record(record: bytes) -> tuple[PastGame, bytes]:
    """A proven cheat is part of a game's result. Anything else that is false makes the record worthless."""
    from lanrace.table.records.reading import read_record

    try:
        *_, (_, last) = (0, None), *records.items(record)
    except (records.CutOff, records.Damaged):
        last = None
    if not isinstance(last, records.Closing):
        raise BadExport("is damaged, or cut off")
    reading = read_record(record)
    verdict, seats = reading.verdict, reading.verdict.terms.seats
    cheats = {seat.peer for seat, check in zip(seats, verdict.checks, strict=True) if check == "cheated"}
    if len(verdict.problems) > len(cheats):
        raise BadExport("does not check out: `lanrace verify` says why")
    if verdict.fingerprint is None:
        raise BadExport("is of a game that never began")
    return replace(reading.past, played_at_s=time.time()), record


@contextmanager
def _naming(path: Path, outcome: str) -> Iterator[None]:
    try:
        yield
    except BadExport as error:
        raise Refused(f"{path} {error}.\n{outcome}") from None
    except (records.NotARecord, BadSetup) as error:
        raise Refused(f"{path}: {' '.join(str(error).split())}\n{outcome}") from None
    except OSError as error:
        raise Refused(f"Cannot use {error.filename or path}: {error.strerror}.\n{outcome}") from None
