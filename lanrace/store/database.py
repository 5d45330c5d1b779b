"""A private SQLite file with a format version, whose every commit is on the disk before it returns.

The format is the number of migrations that the file has had. Opening an older one copies it to
`NAME.format-N`, then makes all that it lacks in one transaction.
"""

import errno
import os
import sqlite3
import sys
import threading
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from lanrace.words import _

BUSY_S = 10
FOLDER_MODE = 0o777 if sys.platform == "win32" else 0o700
"""On Windows, a folder that an elevated program makes with 0o700 shuts out the user's other programs."""

Migration = Sequence[str | Callable[[sqlite3.Connection], None]]
"""The steps from one format to the next: SQL statements, or functions that rewrite rows and never commit."""


class StoreError(Exception):
    """The data folder failed. The message is one or two plain lines with the next thing to try."""


class Damaged(Exception):
    """A check failed inside `explained`, which words it for the player."""


@contextmanager
def explained(path: Path, cure: str) -> Iterator[None]:
    """Turn a failure at `path` into a `StoreError`. `cure` is what to do if the file is damaged."""
    try:
        yield
    except (OSError, sqlite3.Error, Damaged, UnicodeDecodeError) as error:
        raise StoreError(_advice(error, path, cure)) from error


def sqlite_code(error: Exception) -> int:
    """The primary result code, or 0 if the error is not SQLite's own."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _advice(error: Exception, path: Path, cure: str) -> str:
    code = sqlite_code(error)
    if code == sqlite3.SQLITE_FULL or getattr(error, "errno", 0) == errno.ENOSPC:
        return _(
            "The disk that holds {folder} is full. What was already saved is safe.\nFree some space. "
            "`lanrace resume` then returns to an unfinished game.",
            folder=str(path.parent),
        )
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return _("Another program is holding {path}.\nClose it and try again.", path=str(path))
    unusable = (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM)
    if isinstance(error, OSError) or code in unusable:
        return _(
            "Cannot use {path}: {detail}.\nCheck the disk's space and your right to write there, or set "
            "LANRACE_HOME to another folder.",
            path=str(path),
            detail=str(getattr(error, "strerror", None) or error),
        )
    return _("{path} is damaged ({error}).\n{cure}", path=str(path), error=str(error), cure=cure)


def checksum(data: object, label: int = 0) -> int:
    """SQLite checks the shape of its pages, but not the bytes of a value."""
    if not isinstance(data, bytes):
        raise Damaged("a value is unreadable")
    return zlib.crc32(data, label)


def checked(data: bytes, check: int) -> bytes:
    if checksum(data) != check:
        raise Damaged("a checksum is wrong")
    return data


def create_private(path: Path) -> None:
    """Never reopens a file: on POSIX, closing it would drop this process's SQLite locks on it."""
    path.parent.mkdir(mode=FOLDER_MODE, parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)


class Database:
    """Any thread may use it."""

    def __init__(self, path: Path, migrations: Sequence[Migration], cure: str) -> None:
        self._path = path
        self._migrations = migrations
        self._cure = cure
        self._lock = threading.Lock()
        with explained(path, cure):
            create_private(path)
            self._sql = sqlite3.connect(path, timeout=BUSY_S, isolation_level=None, check_same_thread=False)
        self._sql.text_factory = lambda text: text.decode(errors="replace")  # A spoilt one fails no query.
        try:
            self._prepare()
        except BaseException:
            self.close()
            raise

    def _prepare(self) -> None:
        with explained(self._path, self._cure):
            self._sql.execute("PRAGMA synchronous = EXTRA")
            self._sql.execute("PRAGMA fullfsync = ON")  # Or macOS leaves commits in the drive's cache.
        with self.reading():  # No other copy can migrate it between the look and the backup.
            version = self._version()
            if version == len(self._migrations):
                return
            if version:
                self._back_up(version)
        with self.writing() as sql:
            for migration in self._migrations[self._version() :]:
                for step in migration:
                    if isinstance(step, str):
                        sql.execute(step)
                    else:
                        step(sql)
            sql.execute(f"PRAGMA user_version = {len(self._migrations)}")

    def _back_up(self, version: int) -> None:
        """The backup gets its name only once it is whole."""
        backup = self._path.with_name(f"{self._path.name}.format-{version}")
        part = backup.with_name(f"{backup.name}.part-{os.getpid()}-{threading.get_ident()}")
        try:
            create_private(part)
            with closing(sqlite3.connect(part)) as copy:
                copy.execute("PRAGMA fullfsync = ON")
                self._sql.backup(copy)
            part.replace(backup)
        except PermissionError:  # On Windows, while another copy of the program puts the same backup there.
            if not backup.is_file():
                raise
        finally:
            part.unlink(missing_ok=True)

    def _version(self) -> int:
        version: int = self._sql.execute("PRAGMA user_version").fetchone()[0]
        if version > len(self._migrations):
            raise StoreError(
                _(
                    "{path} was written by a newer lanrace (format {version}; this one reads "
                    "{known}).\nUpgrade lanrace, or set LANRACE_HOME to another folder.",
                    path=str(self._path),
                    version=version,
                    known=len(self._migrations),
                )
            )
        if version < 0:
            raise Damaged("its format is unreadable")
        return version

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """Every query sees the same rows, whatever other copies write."""
        with self._lock, explained(self._path, self._cure):
            self._sql.execute("BEGIN")
            try:
                yield self._sql
            finally:
                self._sql.rollback()  # SQLite refuses a commit once it has met a broken page.

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction: all of it is stored, or none."""
        with self._lock, explained(self._path, self._cure), self._sql as sql:
            sql.execute("BEGIN IMMEDIATE")
            yield sql

    def close(self) -> None:
        with self._lock:
            self._sql.close()
