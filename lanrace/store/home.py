"""The data folder, as one running copy sees it.

`lanrace.db` holds what all copies share. `player-N/` holds a player's lock, and a journal for each
unfinished game, so that damage to one reaches no other. Every failure is a `StoreError`.
Every query names its columns, so that a migration may add one.
"""

import itertools
import logging
import os
import sqlite3
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

import platformdirs

from fairtable.effects import Row
from lanrace.store import rows as stored
from lanrace.store.cache import Cache
from lanrace.store.claim import claim
from lanrace.store.database import Damaged, Database, StoreError, checked, checksum, create_private, explained
from lanrace.store.journal import Journal
from lanrace.store.kept import SavedTable
from lanrace.store.kept_league import KeptLeague
from lanrace.store.past_games import PastGames
from lanrace.store.people import PeopleAndNotes
from lanrace.store.schema import MIGRATIONS
from lanrace.words import _

_CURE = _("Put back a copy from a backup, or move it elsewhere to start afresh.")
_SUCCESSOR = "succeeded by"
"""The preference that names the player who has taken this one's place."""
_log = logging.getLogger(__name__)


def data_folder() -> Path:
    chosen = os.environ.get("LANRACE_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("lanrace", appauthor=False)


def new_report(name: str, folder: Path | None = None) -> Path:
    """Make a private file for a bug report. It needs no `Home`, which may be what has failed."""
    path = (folder or data_folder()).absolute() / "reports" / name
    with explained(path, _CURE):
        create_private(path)
    return path


def _refuse_if_emptied(database: Path) -> None:
    """SQLite takes an empty file for a new database, but a player's folder is made only after that."""
    with explained(database, _CURE):
        was_used = any(database.parent.glob("player-*"))
        if was_used and database.is_file() and not database.stat().st_size:
            raise Damaged("it is empty")


class Home:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = (folder or data_folder()).absolute()
        _refuse_if_emptied(path := self.folder / "lanrace.db")
        self._database = Database(path, MIGRATIONS, _CURE)
        self.games, self.people = PastGames(self._database), PeopleAndNotes(self._database)
        self.cache = Cache(self.folder / "cache")
        self.league = KeptLeague(self.games, self.people, self.cache)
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
        candidates = map(self._latest_successor, itertools.count(1))
        return self._player or next(player for player in candidates if self._become(player))

    def take_new_key(self) -> None:
        """Carry on as a new player with the same settings, as another machine has this one's key too.

        The old player keeps its key and its unfinished games, and only `resume` becomes it again.
        """
        old = self.player
        with self._database.reading() as sql:
            query = (
                "SELECT max(player) FROM (SELECT player FROM players UNION SELECT player FROM preferences)"
            )
            last = max(old, sql.execute(query).fetchone()[0] or 0)
        if (successor := self._latest_successor(old)) != old and self._become(successor):
            return
        new = next(player for player in itertools.count(last + 1) if self._become(player))
        with self._database.writing() as sql:
            sql.execute(
                """INSERT INTO preferences (player, name, value)
                SELECT ?, name, value FROM preferences WHERE player = ? AND name != ?""",
                (new, old, _SUCCESSOR),
            )
            insert = "INSERT OR IGNORE INTO preferences (player, name, value) VALUES (?, ?, ?)"
            sql.execute(insert, (old, _SUCCESSOR, str(new)))

    @property
    def secret(self) -> bytes:
        """The 32 bytes of this player's `Identity`. `resume` may change the player, so read it afterwards.

        A damaged one is replaced, but only once no saved table needs it.
        """
        query = "SELECT secret, secret_check FROM players WHERE player = ?"
        insert = "INSERT OR REPLACE INTO players (player, secret, secret_check) VALUES (?, ?, ?)"
        cure = _(
            "Remove that player's unfinished games with `lanrace resume --forget ID`, and it gets a new key."
        )
        player, fresh = self.player, os.urandom(32)
        with self._database.writing() as sql:
            try:
                with stored.naming(_("The key of player {player}", player=player), cure):
                    if found := sql.execute(query, (player,)).fetchone():
                        return checked(*found)
            except stored.SpoiltRow:
                if sql.execute("SELECT 1 FROM tables WHERE player = ?", (player,)).fetchone():
                    raise
                _log.warning("replaced the damaged key of player %d", player)
            sql.execute(insert, (player, fresh, checksum(fresh)))
        return fresh

    def preference(self, name: str, default: str = "") -> str:
        """A remembered setting of this player, such as `name`."""
        query = "SELECT value FROM preferences WHERE player = ? AND name = ?"
        player = self.player
        with self._database.reading() as sql:
            found = sql.execute(query, (player, name)).fetchone()
        return found[0] if found and isinstance(found[0], str) else default

    def remember(self, name: str, value: str) -> None:
        insert = "INSERT OR REPLACE INTO preferences (player, name, value) VALUES (?, ?, ?)"
        player = self.player
        if self.preference(name) != value:  # A write waits for the disk.
            with self._database.writing() as sql:
                sql.execute(insert, (player, name, value))

    def save_table(self, table_id: bytes, label: str, data: bytes) -> None:
        """Keep a table for `resume`, in place of its last save. `label` is its opener's name."""
        values = (self.player, table_id, label, time.time(), data, checksum(data))
        with self._database.writing() as sql:
            sql.execute(
                """INSERT OR REPLACE INTO tables
                (id, serial, player, table_id, label, saved_at_s, data, data_check)
                VALUES ((SELECT id FROM tables WHERE player = ?1 AND table_id = ?2),
                (SELECT coalesce(max(serial), 0) + 1 FROM tables), ?1, ?2, ?3, ?4, ?5, ?6)""",
                values,
            )

    def forget_table(self, table_id: bytes) -> None:
        player = self.player
        with self._database.writing() as sql:
            sql.execute("DELETE FROM tables WHERE player = ? AND table_id = ?", (player, table_id))

    def forget_saved(self, number: int) -> SavedTable | None:
        """Become the player of the saved table with this `id`, and delete it. Returns it, unless spoilt."""
        saved = None
        with suppress(stored.SpoiltRow):
            saved = self.resume(number)
        with self._database.writing() as sql:
            sql.execute("DELETE FROM tables WHERE id = ?", (number,))
        return saved

    def saved_tables(self, spoilt: Callable[[str], None] = _log.warning) -> list[SavedTable]:
        """Those of every player on this machine, the last saved first. `spoilt` is told of any left out."""
        query = "SELECT id FROM tables ORDER BY serial DESC, id DESC"
        with self._database.reading() as sql:
            return stored.readable(sql, query, stored.saved_table, spoilt)

    def resume(self, number: int | None = None) -> SavedTable:
        """Become the player of the saved table with this `id`, or of the latest that no other copy holds."""
        spoilt: list[str] = []
        wanted = self.saved_tables(spoilt.append) if number is None else [self._saved_table(number)]
        for saved in wanted:
            if self._become(saved.player):
                return saved
        if wanted:
            raise StoreError(
                _("Another running copy of lanrace is that game's player.\nClose it and try again.")
            )
        if spoilt:
            raise StoreError(spoilt[-1])
        raise StoreError(_("There is no unfinished game to resume.\nStart one with `lanrace`."))

    def append(self, game_id: bytes, rows: Sequence[Row]) -> None:
        """Add to a game's journal: all rows or none, synced before this returns."""
        if not rows:
            return
        self._journal(game_id).append(rows)
        if game_id not in self._begun:
            insert = "INSERT OR IGNORE INTO journals (player, game_id) VALUES (?, ?)"
            with self._database.writing() as sql:
                sql.execute(insert, (self._player, game_id))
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

    def keep_dump(self, name: str, data: bytes) -> Path:
        """Write a file for a bug report, such as one side of a state mismatch. Returns where it is."""
        path = new_report(name, self.folder)
        with explained(path, _CURE):
            path.write_bytes(data)
        return path

    def _saved_table(self, number: int) -> SavedTable:
        with self._database.reading() as sql:
            if stored.has_row(sql, "tables", number):
                return stored.saved_table(sql, number)
        raise StoreError(
            _("There is no unfinished game {number}.\n`lanrace resume --list` shows them.", number=number)
        )

    def _latest_successor(self, player: int) -> int:
        query = "SELECT CAST(value AS INTEGER) FROM preferences WHERE player = ? AND name = ?"
        with self._database.reading() as sql:
            while (found := sql.execute(query, (player, _SUCCESSOR)).fetchone()) and (found[0] or 0) > player:
                player = found[0]
        return player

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
