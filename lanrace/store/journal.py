"""One player's journal of one game. It comes back whole or not at all.

A peer that forgot its last rows could sign something else in their place. SQLite alone would allow
that: it reads a cut or damaged write-ahead log as far as it can, and says nothing. So each append,
once synced, sets the length of a tally file to the number of appends. The tally needs no sync of its
own, as it may lag but can never lead: a journal with fewer appends than its tally has lost some.
"""

import os
from collections.abc import Sequence
from pathlib import Path

from fairtable.effects import Row
from lanrace.store.database import Damaged, Database, Migration, checksum, create_private, explained

CURE = (
    "That game cannot be resumed safely. All else is unharmed, and `lanrace resume --forget ID` removes it."
)

MIGRATIONS: list[Migration] = [
    (
        """CREATE TABLE rows (number INTEGER PRIMARY KEY AUTOINCREMENT, scratch_step INTEGER,
            data BLOB NOT NULL)""",
        "CREATE TABLE head (appends INTEGER NOT NULL, total INTEGER NOT NULL)",
        "CREATE INDEX scratch ON rows (scratch_step) WHERE scratch_step IS NOT NULL",
        "INSERT INTO head VALUES (0, 0)",
    ),
]


class Journal:
    def __init__(self, path: Path) -> None:
        self._tally = path.with_suffix(".tally")
        with explained(self._tally, CURE):
            create_private(self._tally)
        self._database = Database(path, MIGRATIONS, CURE, wal=True)

    def append(self, rows: Sequence[Row]) -> None:
        final_step = max((row.final_step for row in rows if row.final_step is not None), default=None)
        insert = "INSERT INTO rows (scratch_step, data) VALUES (?, ?)"
        with self._database.writing() as sql:
            appends, total = sql.execute("SELECT appends, total FROM head").fetchone()
            for row in rows:
                added = sql.execute(insert, (row.scratch_step, row.data))
                total += checksum(row.data, added.lastrowid or 0)
            if final_step is not None:
                spent = sql.execute("SELECT data, number FROM rows WHERE scratch_step <= ?", (final_step,))
                total -= sum(checksum(data, number) for data, number in spent)
                sql.execute("DELETE FROM rows WHERE scratch_step <= ?", (final_step,))
            sql.execute("UPDATE head SET appends = ?, total = ?", (appends + 1, total))
        with explained(self._tally, CURE):
            os.truncate(self._tally, appends + 1)

    def load(self, *, begun: bool) -> list[bytes]:
        """`begun` says that at least one append is known to have been made."""
        with self._database.reading() as sql:
            head = sql.execute("SELECT appends, total FROM head").fetchone()
            rows = sql.execute("SELECT data, number FROM rows ORDER BY number").fetchall()
            if not head or not isinstance(head[0], int) or head[0] < max(self._tally.stat().st_size, begun):
                raise Damaged("its last moves are missing")
            if sum(checksum(data, number) for data, number in rows) != head[1]:
                raise Damaged("a checksum is wrong")
        return [data for data, _ in rows]

    def close(self) -> None:
        self._database.close()
