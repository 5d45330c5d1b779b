"""The file that `lanrace export` writes: a zip archive in which nothing is compressed.

Its first member is the `Index`. Each game then has `games/N.json` and, unless that was damaged, its record
as `games/N.lanrace`. Records are mostly signatures, which do not compress, and so no export can unpack to
more than its own size.
"""

import io
import os
import struct
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from fairtable.record import MAX_RECORD_BYTES
from lanrace.league.notes import Note
from lanrace.league.past import PastGame
from lanrace.league.people import Person
from lanrace.store.named_file import Kind, replacing
from lanrace.store.rows import version_of

VERSION = 1
MAX_EXPORT_BYTES = 1 << 32
MAX_GAMES = 50_000

_INDEX = "lanrace-export.json"
_NAME_AT = 30
"""Where a zip archive has the name of its first member."""
_MAX_INDEX_BYTES = 1 << 24
_MAX_GAME_BYTES = 1 << 16
_MAX_LISTING_BYTES = 160 * MAX_GAMES

EXPORT = Kind(
    "an export", lambda start: start.startswith(b"PK") and start.startswith(_INDEX.encode(), _NAME_AT)
)


class BadExport(Exception):
    """The message follows the file's name, as in `is damaged`."""


class Index(Struct, frozen=True):
    games: int
    people: list[Person]
    notes: list[Note]
    tracks: dict[str, bytes]
    """By file name."""
    version: int = VERSION


def write_export(path: Path, index: Index, games: Iterable[tuple[PastGame, bytes | None]]) -> None:
    """Raises `OSError`, or `BadExport` if it could not be imported again. Any earlier file is then kept."""
    packed = msgspec.json.encode(index)
    if index.games > MAX_GAMES or len(packed) > _MAX_INDEX_BYTES:
        raise BadExport(f"would hold over {MAX_GAMES:,} games, or over 12 MiB of people and tracks")
    with replacing(path, EXPORT) as file, zipfile.ZipFile(file, "w") as archive:
        archive.writestr(_INDEX, packed)
        for number, (past, record) in enumerate(games):
            kept = replace(past, id=0, record_bytes=len(record or b""))
            archive.writestr(f"games/{number}.json", msgspec.json.encode(kept))
            if record:
                archive.writestr(f"games/{number}.lanrace", record)
        if sum(member.file_size for member in archive.filelist) > MAX_EXPORT_BYTES - 2 * _MAX_LISTING_BYTES:
            raise BadExport(f"would be over {MAX_EXPORT_BYTES >> 30} GiB")


class _LimitedReader(io.BufferedReader):
    """`zipfile` reads an archive's whole list of members in one go, however long it says that it is."""

    most_bytes = _MAX_LISTING_BYTES

    def read(self, size: int | None = -1) -> bytes:
        if size and size > self.most_bytes:
            raise BadExport(f"lists more than any export ({MAX_GAMES:,} games)")
        return super().read(size)


class Export:
    """Opening one checks all of it. Raises `BadExport` or `OSError`."""

    def __init__(self, file: io.FileIO) -> None:
        size, reader = os.fstat(file.fileno()).st_size, _LimitedReader(file)
        if size > MAX_EXPORT_BYTES:
            raise BadExport(f"is larger than any export ({MAX_EXPORT_BYTES >> 30} GiB)")
        with _noticing_damage():
            self._archive = zipfile.ZipFile(reader)
            reader.most_bytes, members = MAX_RECORD_BYTES, self._archive.infolist()
            if any(member.compress_type != zipfile.ZIP_STORED for member in members):
                raise BadExport("is damaged, or has been packed again by another program")
            if sum(max(member.file_size, member.compress_size) for member in members) > size:
                raise BadExport("is damaged (its parts are larger than the whole)")
            packed = self._member(_INDEX, _MAX_INDEX_BYTES)
            if version_of(packed) > VERSION:
                raise BadExport("was written by a newer lanrace, so upgrade this one")
            self.index = msgspec.json.decode(packed, type=Index)
        for _ in self.games():
            pass

    def games(self) -> Iterator[tuple[PastGame, bytes]]:
        """Each with its record, which is empty if the machine that exported it had none."""
        for number in range(self.index.games):
            with _noticing_damage():
                past = msgspec.json.decode(
                    self._member(f"games/{number}.json", _MAX_GAME_BYTES), type=PastGame
                )
                record = (
                    self._member(f"games/{number}.lanrace", MAX_RECORD_BYTES) if past.record_bytes else b""
                )
            yield past, record

    def _member(self, name: str, most_bytes: int) -> bytes:
        if self._archive.getinfo(name).file_size > most_bytes:
            raise BadExport(f"is damaged ({name} is too large)")
        return self._archive.read(name)


@contextmanager
def _noticing_damage() -> Iterator[None]:
    try:
        yield
    except (msgspec.DecodeError, RecursionError):
        raise BadExport("is damaged (a value is out of place)") from None
    except (zipfile.BadZipFile, EOFError, KeyError, ValueError, RuntimeError, OverflowError, struct.error):
        raise BadExport("is damaged, or cut off") from None
