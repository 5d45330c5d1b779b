"""The lock that makes each running copy a separate player. The system frees it when the copy dies."""

import sqlite3
from pathlib import Path

from lanrace.store.database import create_private, explained
from lanrace.words import _


def claim(path: Path) -> sqlite3.Connection | None:
    """Hold `path` until the result is closed. None if another copy holds it."""
    with explained(path, _("Delete it and try again.")):
        create_private(path)
        lock = sqlite3.connect(path, timeout=0, isolation_level=None, check_same_thread=False)
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN IMMEDIATE")
        except sqlite3.Error as error:
            lock.close()
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                return None
            raise
    return lock
