"""One player's journal of one game. It comes back whole or not at all.

A peer that forgot its last rows could sign something else in their place. SQLite alone would allow
that: it reads a cut or damaged write-ahead log as far as it can, and says nothing. So each append,
once synced, sets the length of a tally file to the number of appends. The tally needs no sync of its
own, as it may lag but can never lead: a journal with fewer appends than its tally has lost some.
"""

import os
import sqlite3
from collections.abc import Sequence
from pathlib import Path

import msgspec

from fairtable.effects import Row
from fairtable.encoding import pack
from lanrace.store.database import Damaged, Database, Migration, checksum, create_private, explained

CURE = (
    "That game cannot be resumed safely. All else is unharmed, and `lanrace resume --forget ID` removes it."
)

_Stored = list[tuple[bytes, int | None, int | None]]
"""An append's rows, each as its data, `scratch_step` and `final_step`."""
_INSERT = "INSERT INTO appends (number, rows, checksum) VALUES (?, ?, ?)"


def _gather_rows(sql: sqlite3.Connection) -> None:
    """All that a journal of format 1 holds becomes one append."""
    head = sql.execute("SELECT appends, total FROM head").fetchone()
    rows = sql.execute("SELECT data, number, scratch_step FROM rows ORDER BY number").fetchall()
    if not head or not isinstance(head[0], int):
        raise Damaged("its last moves are missing")
    if sum(checksum(data, number) for data, number, _ in rows) != head[1]:
        raise Damaged("a checksum is wrong")
    if head[0]:
        packed = pack([(data, step, None) for data, _, step in rows])
        sql.execute(_INSERT, (head[0], packed, checksum(packed)))


MIGRATIONS: list[Migration] = [
    (
        """CREATE TABLE rows (number INTEGER PRIMARY KEY AUTOINCREMENT, scratch_step INTEGER,
            data BLOB NOT NULL)""",
        "CREATE TABLE head (appends INTEGER NOT NULL, total INTEGER NOT NULL)",
        "CREATE INDEX scratch ON rows (scratch_step) WHERE scratch_step IS NOT NULL",
        "INSERT INTO head VALUES (0, 0)",
    ),
    (
        "CREATE TABLE appends (number INTEGER PRIMARY KEY, rows BLOB NOT NULL, checksum INTEGER NOT NULL)",
        _gather_rows,
        "DROP TABLE rows",
        "DROP TABLE head",
    ),
]


class Journal:
    """An append is one insert, as the table waits for it. Its checksum carries on from the one before."""

    def __init__(self, path: Path) -> None:
        self._tally = path.with_suffix(".tally")
        with explained(self._tally, CURE):
            create_private(self._tally)
        self._database = Database(path, MIGRATIONS, CURE, wal=True)
        self._last: tuple[int, int] | None = None
        """The number and checksum of the latest append."""

    def append(self, rows: Sequence[Row]) -> None:
        number, check = self._last or self._find_last()
        packed = pack([(row.data, row.scratch_step, row.final_step) for row in rows])
        number, check = number + 1, checksum(packed, check)
        self._database.write(_INSERT, (number, packed, check))
        self._last = number, check
        with explained(self._tally, CURE):
            os.truncate(self._tally, number)

    def load(self, *, begun: bool) -> list[bytes]:
        """`begun` says that at least one append is known to have been made."""
        rows: _Stored = []
        with self._database.reading() as sql:
            appends = sql.execute("SELECT number, rows, checksum FROM appends ORDER BY number").fetchall()
            if (appends[-1][0] if appends else 0) < max(self._tally.stat().st_size, begun):
                raise Damaged("its last moves are missing")
            check = 0
            for _, packed, stored_check in appends:
                if (check := checksum(packed, check)) != stored_check:
                    raise Damaged("a checksum is wrong")
                try:
                    rows += msgspec.msgpack.decode(packed, type=_Stored)
                except msgspec.DecodeError:
                    raise Damaged("a value is unreadable") from None
        final_step = max((step for _, _, step in rows if step is not None), default=-1)
        return [data for data, step, _ in rows if step is None or step > final_step]

    def close(self) -> None:
        self._database.close()

    def _find_last(self) -> tuple[int, int]:
        with self._database.reading() as sql:
            last = sql.execute("SELECT number, checksum FROM appends ORDER BY number DESC LIMIT 1").fetchone()
            if last and not isinstance(last[1], int):
                raise Damaged("a checksum is wrong")
        return last or (0, 0)
