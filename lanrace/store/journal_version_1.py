"""Reads a journal of release 0.1.0, which is an SQLite file."""

import sqlite3
from contextlib import closing
from pathlib import Path

from fairtable.effects import Row
from lanrace.store.database import Damaged, checksum

HEADING = b"SQLite format 3\0"


def read(path: Path) -> tuple[int, list[Row]]:
    """How many appends it has had, and its rows. Afterwards it has no write-ahead log."""
    with closing(sqlite3.connect(path)) as sql:
        sql.execute("PRAGMA locking_mode = EXCLUSIVE")  # Or SQLite makes a shared-memory file.
        if not sql.execute("PRAGMA user_version").fetchone()[0]:
            return 0, []
        head = sql.execute("SELECT appends, total FROM head").fetchone()
        rows = sql.execute("SELECT data, number, scratch_step FROM rows ORDER BY number").fetchall()
    if not head or not isinstance(head[0], int):
        raise Damaged("its last moves are missing")
    if sum(checksum(data, number) for data, number, _ in rows) != head[1]:
        raise Damaged("a checksum is wrong")
    return head[0], [Row(data, step) for data, _, step in rows]
