"""The past games in `lanrace.db`: one entry for each, however many copies on this machine kept it.

A game's entry is in the table `league`, and its record is under the same id in `history`.
"""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from fairtable.result import Result
from lanrace.league.past import PastGame, combined
from lanrace.store import people, rows
from lanrace.store.database import Damaged, Database, StoreError, checked, checksum
from lanrace.words import _

ENTRY_VERSION = 2
_ROWS_A_READ = 100
"""The database is free for other threads in between."""

Preference = Callable[[PastGame, PastGame], bool]
"""Whether a new copy of a game should replace the one that is kept."""


class Entry(Struct):
    version: int
    game: PastGame


class NewerEntry(rows.SpoiltRow):
    """It is never replaced."""


_DECODE = msgspec.json.Decoder(Entry).decode


class StoredEntry(Struct, frozen=True):
    """A row of `league` as it was read. Any column but the first may be spoilt."""

    change: int
    id: int
    packed: bytes
    check: int

    @property
    def is_sound(self) -> bool:
        return isinstance(self.packed, bytes) and checksum(self.packed) == self.check

    def game(self) -> PastGame:
        """Raises `SpoiltRow`."""
        row = _("Game {number} in the history", number=self.id)
        cure = _(
            "`lanrace history export {number}` may still give its record, to import again.", number=self.id
        )
        with rows.naming(row, cure):
            if rows.version_of(checked(self.packed, self.check)) > ENTRY_VERSION:
                raise NewerEntry(
                    _("{row} was written by a newer lanrace.\nUpgrade lanrace to see it.", row=row)
                )
            if (past := _DECODE(self.packed).game).id != self.id:
                raise Damaged("it has another game's entry")
            return past


class PastGames:
    def __init__(self, database: Database) -> None:
        self._database = database

    def keep(
        self, copies: Iterable[tuple[PastGame, bytes]], prefers: Preference = PastGame.improves_on
    ) -> int:
        """Keep these games with their records, all or none. Returns how many were new."""
        with self._database.writing() as sql:
            return sum(_keep(sql, past, record, prefers) for past, record in copies)

    def entries(self, after_change: int = 0) -> Iterator[StoredEntry]:
        """In the order in which they last changed. One that changes meanwhile comes again."""
        which = f"change > ? ORDER BY change LIMIT {_ROWS_A_READ}"
        while True:
            with self._database.reading() as sql:
                some = _stored(sql, which, after_change)
            if not some:
                return
            yield from some
            after_change = some[-1].change

    def every(self, spoilt: Callable[[str], None]) -> list[PastGame]:
        """The earliest first. `spoilt` is told of any that is left out."""
        games = {past.id: past for past in decoded(self.entries(), spoilt)}
        return sorted(games.values(), key=lambda past: past.position)

    def numbered(self, numbers: Sequence[int]) -> Iterator[PastGame]:
        """The games with these ids, without any that are missing or spoilt."""
        for number in numbers:
            with self._database.reading() as sql:
                found = _stored(sql, "id = ?", number) if number.bit_length() < 64 else []
            yield from decoded(found, lambda _: None)

    def find(self, game_id: bytes) -> PastGame | None:
        with self._database.reading() as sql:
            number = _number(sql, game_id)
        return None if number is None else next(self.numbered([number]), None)

    def last_number(self) -> int:
        """The history has no more games than this."""
        with self._database.reading() as sql:
            return int(sql.execute("SELECT max(id) FROM history").fetchone()[0] or 0)

    def last_change(self) -> int:
        """A count that goes up whenever any copy changes a game."""
        with self._database.reading() as sql:
            return int(sql.execute("SELECT max(change) FROM league").fetchone()[0] or 0)

    def results_at(self, table_id: bytes) -> list[Result]:
        """Of every finished game and branch of this table, whatever the household's notes say."""
        with self._database.reading() as sql:
            found = _stored(sql, "table_id = ? ORDER BY id", table_id)
        return [result for past in decoded(found, lambda _: None) if (result := past.credited)]

    def last_order(self) -> int:
        """The highest `Occasion.order` of any kept game, or 0."""
        query = "SELECT max(game_order) FROM league WHERE game_order BETWEEN 0 AND 1 << 40"
        with self._database.reading() as sql:
            return int(sql.execute(query).fetchone()[0] or 0)

    def record(self, number: int) -> bytes:
        with self._database.reading() as sql:
            if rows.has_row(sql, "history", number):
                return _record(sql, number)
        raise StoreError(
            _("There is no game {number} in the history.\n`lanrace history` shows them.", number=number)
        )

    def record_of(self, game_id: bytes) -> bytes | None:
        """None if the game is not kept, or its record is damaged."""
        with self._database.reading() as sql:
            number = _number(sql, game_id)
            return None if number is None else _sound_record(sql, number)


def decoded(entries: Iterable[StoredEntry], spoilt: Callable[[str], None]) -> Iterator[PastGame]:
    """`spoilt` gets a sentence for each entry that cannot be read."""
    for entry in entries:
        try:
            yield entry.game()
        except rows.SpoiltRow as error:
            spoilt(error.sentence)


def put_entry(sql: sqlite3.Connection, number: int, past: PastGame) -> None:
    packed = msgspec.json.encode(Entry(ENTRY_VERSION, replace(past, id=number)))
    sql.execute(
        """INSERT OR REPLACE INTO league (id, game_id, table_id, game_order, entry, entry_check)
        VALUES (?, ?, ?, ?, ?, ?)""",
        (number, past.game_id, past.table or None, past.order, packed, checksum(packed)),
    )


def _keep(sql: sqlite3.Connection, past: PastGame, record: bytes, prefers: Preference) -> bool:
    number, kept = _number(sql, past.game_id), None
    if number is None:
        number = sql.execute("INSERT INTO history (game_id) VALUES (?)", (past.game_id,)).lastrowid or 0
    else:
        try:
            kept = _entry(sql, number)
        except NewerEntry:
            return False
        except rows.SpoiltRow:
            pass  # The new copy takes its place.
    is_better = kept is None or prefers(past, kept)
    if record and (is_better or _sound_record(sql, number) is None):
        update = "UPDATE history SET record = ?, record_check = ? WHERE id = ?"
        sql.execute(update, (record, checksum(record), number))
    if kept is not None:
        past = combined(past, kept) if is_better else combined(kept, past)
    if replace(past, id=number) != kept:
        put_entry(sql, number, past)
        people.add_newcomers(sql, past)
    return kept is None


def _number(sql: sqlite3.Connection, game_id: bytes) -> int | None:
    found = sql.execute("SELECT id FROM league WHERE game_id = ?", (game_id,)).fetchone()
    return int(found[0]) if found else None


def _stored(sql: sqlite3.Connection, which: str, *values: object) -> list[StoredEntry]:
    """A broken page of the file costs only the entry that is on it."""
    query = "SELECT change, id, entry, entry_check FROM league WHERE "
    with suppress(rows.SpoiltRow), rows.naming("Some entries", ""):
        return [StoredEntry(*row) for row in sql.execute(query + which, values).fetchall()]
    found = []
    for change, number in sql.execute(f"SELECT change, id FROM league WHERE {which}", values).fetchall():
        entry = StoredEntry(change, number, b"", -1)
        with suppress(rows.SpoiltRow), rows.naming("An entry", ""):
            entry = StoredEntry(*sql.execute(query + "change = ?", (change,)).fetchone())
        found.append(entry)
    return found


def _entry(sql: sqlite3.Connection, number: int) -> PastGame:
    return _stored(sql, "id = ?", number)[0].game()


def _record(sql: sqlite3.Connection, number: int) -> bytes:
    query = "SELECT record, record_check FROM history WHERE id = ?"
    with rows.naming(
        _("The record of game {number}", number=number), _("Another player of that game can export theirs.")
    ):
        return checked(*sql.execute(query, (number,)).fetchone() or (None, 0))


def _sound_record(sql: sqlite3.Connection, number: int) -> bytes | None:
    with suppress(rows.SpoiltRow):
        return _record(sql, number)
    return None
