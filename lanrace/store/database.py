"""A private SQLite file with a format version, whose every commit is on the disk before it returns."""

import errno
import sqlite3
import threading
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

FORMAT_VERSION = 1
BUSY_S = 10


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


def _advice(error: Exception, path: Path, cure: str) -> str:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code == sqlite3.SQLITE_FULL or getattr(error, "errno", 0) == errno.ENOSPC:
        return (
            f"The disk that holds {path.parent} is full. What was already saved is safe.\n"
            "Free some space. `lanrace resume` then returns to an unfinished game."
        )
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return f"Another program is holding {path}.\nClose it and try again."
    unusable = (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM)
    if isinstance(error, OSError) or code in unusable:
        return (
            f"Cannot use {path}: {getattr(error, 'strerror', None) or error}.\n"
            "Check the disk's space and your right to write there, or set LANRACE_HOME to another folder."
        )
    return f"{path} is damaged ({error}).\n{cure}"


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
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)


class Database:
    """Any thread may use it. With `wal`, a commit costs one sync, but only one process may open the file."""

    def __init__(self, path: Path, schema: Sequence[str], cure: str, *, wal: bool = False) -> None:
        self._path = path
        self._cure = cure
        self._lock = threading.Lock()
        with explained(path, cure):
            create_private(path)
            self._sql = sqlite3.connect(path, timeout=BUSY_S, isolation_level=None, check_same_thread=False)
        try:
            self._prepare(schema, wal)
        except StoreError:
            self.close()
            raise

    def _prepare(self, schema: Sequence[str], wal: bool) -> None:
        with explained(self._path, self._cure):
            if wal:  # Before any read, or SQLite makes a shared-memory file, which a full disk refuses.
                self._sql.execute("PRAGMA locking_mode = EXCLUSIVE")
            self._sql.execute("PRAGMA synchronous = EXTRA")
            self._sql.execute("PRAGMA fullfsync = ON")  # Or macOS leaves commits in the drive's cache.
            if self._version():
                return
            if wal:
                self._sql.execute("PRAGMA journal_mode = WAL")
        with self.writing() as sql:
            if not self._version():
                for statement in (*schema, f"PRAGMA user_version = {FORMAT_VERSION}"):
                    sql.execute(statement)

    def _version(self) -> int:
        version: int = self._sql.execute("PRAGMA user_version").fetchone()[0]
        if version > FORMAT_VERSION:
            raise StoreError(
                f"{self._path} was written by a newer lanrace (format {version}; this one reads "
                f"{FORMAT_VERSION}).\nUpgrade lanrace, or set LANRACE_HOME to another folder."
            )
        return version

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._lock, explained(self._path, self._cure):
            yield self._sql

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction: all of it is stored, or none."""
        with self.reading() as sql, sql:
            sql.execute("BEGIN IMMEDIATE")
            yield sql

    def close(self) -> None:
        with self._lock:
            self._sql.close()
