"""The data folder, as one running copy sees it.

`lanrace.db` holds what all copies share. `player-N/` holds a player's lock, and a journal for each
unfinished game, so that damage to one reaches no other. Every failure is a `StoreError`.
"""

import itertools
import os
import sqlite3
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Self

import msgspec
import platformdirs

from fairtable.effects import Row
from lanrace.store.claim import claim
from lanrace.store.database import Damaged, Database, StoreError, checked, checksum, create_private, explained
from lanrace.store.journal import Journal
from lanrace.store.kept import PastGame, SavedTable

_CURE = "Put back a copy from a backup, or move it elsewhere to start afresh."
_SCHEMA = (
    "CREATE TABLE players (player INTEGER PRIMARY KEY, secret BLOB, secret_check INTEGER)",
    "CREATE TABLE preferences (player INTEGER, name TEXT, value TEXT, PRIMARY KEY (player, name))",
    "CREATE TABLE journals (player INTEGER, game_id BLOB, PRIMARY KEY (player, game_id))",
    """CREATE TABLE tables (id INTEGER PRIMARY KEY AUTOINCREMENT, player INTEGER, table_id BLOB, label TEXT,
        saved_at_s REAL, data BLOB, data_check INTEGER, UNIQUE (player, table_id))""",
    """CREATE TABLE history (id INTEGER PRIMARY KEY AUTOINCREMENT, player INTEGER, game_id BLOB,
        played_at_s REAL, summary BLOB, summary_check INTEGER, record BLOB, record_check INTEGER,
        UNIQUE (player, game_id))""",
)


def data_folder() -> Path:
    chosen = os.environ.get("LANRACE_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("lanrace", appauthor=False)


def new_report(name: str, folder: Path | None = None) -> Path:
    """Make a private file for a bug report. It needs no `Home`, which may be what has failed."""
    path = (folder or data_folder()).absolute() / "reports" / name
    with explained(path, _CURE):
        create_private(path)
    return path


class Home:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = (folder or data_folder()).absolute()
        self._database = Database(self.folder / "lanrace.db", _SCHEMA, _CURE)
        self._player = 0
        self._claim: sqlite3.Connection | None = None
        self._journals: dict[bytes, Journal] = {}
        self._begun: set[bytes] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._release()
        self._database.close()

    @property
    def player(self) -> int:
        """Which of this machine's players this copy is, from 1. First use claims the lowest one free."""
        return self._player or next(player for player in itertools.count(1) if self._become(player))

    @property
    def secret(self) -> bytes:
        """The 32 bytes of this player's `Identity`. `resume` may change the player, so read it afterwards."""
        query = "SELECT secret, secret_check FROM players WHERE player = ?"
        player, fresh = self.player, os.urandom(32)
        with self._database.writing() as sql:
            sql.execute("INSERT OR IGNORE INTO players VALUES (?, ?, ?)", (player, fresh, checksum(fresh)))
            return checked(*sql.execute(query, (player,)).fetchone())

    def preference(self, name: str, default: str = "") -> str:
        """A remembered setting of this player, such as `name`."""
        query = "SELECT value FROM preferences WHERE player = ? AND name = ?"
        player = self.player
        with self._database.reading() as sql:
            found = sql.execute(query, (player, name)).fetchone()
        return str(found[0]) if found else default

    def remember(self, name: str, value: str) -> None:
        player = self.player
        with self._database.writing() as sql:
            sql.execute("INSERT OR REPLACE INTO preferences VALUES (?, ?, ?)", (player, name, value))

    def save_table(self, table_id: bytes, label: str, data: bytes) -> None:
        """Keep a table for `resume`, in place of its last save. `label` tells the player which it is."""
        values = (self.player, table_id, label, time.time(), data, checksum(data))
        with self._database.writing() as sql:
            sql.execute(
                """INSERT OR REPLACE INTO tables VALUES
                ((SELECT id FROM tables WHERE player = ?1 AND table_id = ?2), ?1, ?2, ?3, ?4, ?5, ?6)""",
                values,
            )

    def forget_table(self, table_id: bytes) -> None:
        player = self.player
        with self._database.writing() as sql:
            sql.execute("DELETE FROM tables WHERE player = ? AND table_id = ?", (player, table_id))

    def saved_tables(self) -> list[SavedTable]:
        """Those of every player on this machine, the latest first."""
        with self._database.reading() as sql:
            return [
                SavedTable(number, player, table_id, label, saved_at_s, checked(data, check))
                for number, player, table_id, label, saved_at_s, data, check in sql.execute(
                    "SELECT * FROM tables ORDER BY saved_at_s DESC, id DESC"
                )
            ]

    def resume(self, number: int | None = None) -> SavedTable:
        """Become the player of the saved table with this `id`, or of the latest that no other copy holds."""
        wanted = [saved for saved in self.saved_tables() if number in (None, saved.id)]
        for saved in wanted:
            if self._become(saved.player):
                return saved
        if wanted:
            raise StoreError(
                "Another running copy of lanrace is that game's player.\nClose it and try again."
            )
        if number is None:
            raise StoreError("There is no unfinished game to resume.\nStart one with `lanrace`.")
        raise StoreError(f"There is no unfinished game {number}.\n`lanrace resume --list` shows them.")

    def append(self, game_id: bytes, rows: Sequence[Row]) -> None:
        """Add to a game's journal: all rows or none, synced before this returns."""
        if not rows:
            return
        self._journal(game_id).append(rows)
        if game_id not in self._begun:
            with self._database.writing() as sql:
                sql.execute("INSERT OR IGNORE INTO journals VALUES (?, ?)", (self._player, game_id))
            self._begun.add(game_id)

    def load(self, game_id: bytes) -> list[bytes]:
        """A game's rows in order, or none for a new game. Refuses a journal that is short or was dropped."""
        journal = self._journal(game_id)
        query = "SELECT 1 FROM journals WHERE player = ? AND game_id = ?"
        with self._database.reading() as sql:
            begun = sql.execute(query, (self._player, game_id)).fetchone() is not None
        return journal.load(begun=begun)

    def journals(self) -> list[bytes]:
        """The `game_id` of each journal that this player has begun and not dropped."""
        query = "SELECT game_id FROM journals WHERE player = ? ORDER BY rowid"
        player = self.player
        with self._database.reading() as sql:
            begun = [game_id for (game_id,) in sql.execute(query, (player,)) if isinstance(game_id, bytes)]
            return [game_id for game_id in begun if self._journal_path(game_id).exists()]

    def drop_journal(self, game_id: bytes) -> None:
        """Delete a game's secrets, once its record is kept and no saved table needs it."""
        if journal := self._journals.pop(game_id, None):
            journal.close()
        path = self._journal_path(game_id)
        with explained(path, _CURE):
            for part in path.parent.glob(f"{path.stem}.*"):
                part.unlink()

    def keep_record(self, game_id: bytes, record: bytes, summary: PastGame) -> None:
        """Put a game in the history, in place of any earlier record of it by this player."""
        packed = msgspec.json.encode(summary)
        values = (self.player, game_id, time.time(), packed, checksum(packed), record, checksum(record))
        with self._database.writing() as sql:
            sql.execute(
                """INSERT OR REPLACE INTO history VALUES
                ((SELECT id FROM history WHERE player = ?1 AND game_id = ?2), ?1, ?2, ?3, ?4, ?5, ?6, ?7)""",
                values,
            )

    def history(self) -> list[PastGame]:
        """The games of every player on this machine, the latest first."""
        query = "SELECT id, played_at_s, summary, summary_check FROM history ORDER BY id DESC"
        with self._database.reading() as sql:
            return [
                msgspec.structs.replace(_summary(checked(packed, check)), id=number, played_at_s=played_at_s)
                for number, played_at_s, packed, check in sql.execute(query)
            ]

    def record(self, number: int) -> bytes:
        """The record of the past game with this `id`."""
        query = "SELECT record, record_check FROM history WHERE id = ?"
        with self._database.reading() as sql:
            if number.bit_length() < 64 and (found := sql.execute(query, (number,)).fetchone()):
                return checked(*found)
        raise StoreError(f"There is no game {number} in the history.\n`lanrace history` shows them.")

    def keep_dump(self, name: str, data: bytes) -> Path:
        """Write a file for a bug report, such as one side of a state mismatch. Returns where it is."""
        path = new_report(name, self.folder)
        with explained(path, _CURE):
            path.write_bytes(data)
        return path

    def _become(self, player: int) -> bool:
        if player != self._player:
            held = claim(self.folder / f"player-{player}" / "lock")
            if held is None:
                return False
            self._release()
            self._player, self._claim = player, held
        return True

    def _release(self) -> None:
        for journal in self._journals.values():
            journal.close()
        if self._claim:
            self._claim.close()
        self._player, self._claim, self._journals, self._begun = 0, None, {}, set()

    def _journal_path(self, game_id: bytes) -> Path:
        return self.folder / f"player-{self.player}" / f"{game_id[:16].hex()}.journal"

    def _journal(self, game_id: bytes) -> Journal:
        if game_id not in self._journals:
            self._journals[game_id] = Journal(self._journal_path(game_id))
        return self._journals[game_id]


def _summary(packed: bytes) -> PastGame:
    try:
        return msgspec.json.decode(packed, type=PastGame)
    except msgspec.DecodeError as error:
        raise Damaged(str(error)) from error
