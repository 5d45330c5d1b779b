"""The people and the household's notes in `lanrace.db`. Reading them takes no longer as the history grows."""

import logging
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from lanrace.league.notes import Change, Note
from lanrace.league.past import PastGame
from lanrace.league.people import People, Person, combined_person
from lanrace.store import rows
from lanrace.store.database import Database, checked, checksum
from lanrace.words import _

T = TypeVar("T", Person, Note)

_TABLES = {Person: "people", Note: "notes"}
_CURES = {
    Person: _("Their games still count, and it is mended when they next sit down."),
    Note: _("It no longer applies. Importing an export that has it brings it back."),
}
_log = logging.getLogger(__name__)


class PeopleAndNotes:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._everyone: tuple[object, People] | None = None

    def last_change(self) -> object:
        """It differs once any copy changes a person or a note, since a changed row gets a new `id`."""
        with self._database.reading() as sql:
            return sql.execute("SELECT (SELECT max(id) FROM people), (SELECT max(id) FROM notes)").fetchone()

    def everyone(self) -> People:
        """The rows are read again only if one has changed."""
        change = self.last_change()
        if self._everyone is None or self._everyone[0] != change:
            self._everyone = change, People(*self.read())
        return self._everyone[1]

    def read(self, spoilt: Callable[[str], None] = _log.warning) -> tuple[list[Person], list[Note]]:
        """`spoilt` is told of any row that is left out."""
        with self._database.reading() as sql:
            return _all(sql, Person, spoilt), _all(sql, Note, spoilt)

    def see(self, *persons: Person) -> None:
        """These have sat down. With no colour or avatar, someone keeps their last."""
        with self._database.writing() as sql:
            for person in persons:
                _see(sql, person)

    def add_note(self, note_id: bytes, change: Change) -> Note:
        with self._database.writing() as sql:
            _put(sql, note := Note(note_id, _last_serial(sql, Note) + 1, change), note.serial)
        return note

    def take_in(self, persons: Iterable[Person], notes: Iterable[Note]) -> None:
        """Join these to those that are kept. A note that is undone in either stays undone."""
        with self._database.writing() as sql:
            for person in persons:
                known = _find(sql, Person, person.id)
                if (both := combined_person(known or person, person)) != known:
                    put_person(sql, both)
            for note in notes:
                kept = _find(sql, Note, note.id)
                if kept is None or (note.undone and not kept.undone):
                    _put(sql, note, note.serial)


def add_newcomers(sql: sqlite3.Connection, past: PastGame) -> None:
    """Anyone in a kept game is a person here, even if they never sat at this machine."""
    for seat in past.seats:
        if seat.person and _find(sql, Person, seat.person) is None:
            put_person(sql, Person(seat.person, seat.name, since=past.order))


def put_person(sql: sqlite3.Connection, person: Person) -> None:
    _put(sql, person, person.seen)


def _see(sql: sqlite3.Connection, person: Person) -> None:
    last, known = _last_serial(sql, Person), _find(sql, Person, person.id)
    if known:
        colour = known.colour if person.colour is None else person.colour
        avatar = known.avatar if person.avatar is None else person.avatar
        person = replace(known, name=person.name, colour=colour, avatar=avatar)
    if person != known or person.seen != last:
        put_person(sql, replace(person, seen=last + 1))


def _put(sql: sqlite3.Connection, row: Person | Note, serial: int) -> None:
    packed, table = msgspec.json.encode(row), _TABLES[type(row)]
    insert = f"INSERT OR REPLACE INTO {table} (key, serial, data, data_check) VALUES (?, ?, ?, ?)"
    sql.execute(insert, (row.id, serial, packed, checksum(packed)))


def _last_serial(sql: sqlite3.Connection, kind: type[T]) -> int:
    """It stays under the limit of a `Count`, whatever an import or damage has put there."""
    query = f"SELECT max(serial) FROM {_TABLES[kind]} WHERE serial BETWEEN 0 AND (1 << 40) - 1"
    return int(sql.execute(query).fetchone()[0] or 0)


def _all(sql: sqlite3.Connection, kind: type[T], spoilt: Callable[[str], None]) -> list[T]:
    """All in one query, which is quicker, unless a row is spoilt."""
    with suppress(rows.SpoiltRow), rows.naming("A row", ""):
        found = sql.execute(f"SELECT data, data_check FROM {_TABLES[kind]} ORDER BY id").fetchall()
        return [msgspec.json.decode(checked(*row), type=kind) for row in found]
    query = f"SELECT id FROM {_TABLES[kind]} ORDER BY id"
    return rows.readable(sql, query, lambda sql, number: _read(sql, kind, number), spoilt)


def _find(sql: sqlite3.Connection, kind: type[T], key: bytes) -> T | None:
    found = sql.execute(f"SELECT id FROM {_TABLES[kind]} WHERE key = ?", (key,)).fetchone()
    with suppress(rows.SpoiltRow):
        return _read(sql, kind, found[0]) if found else None
    return None


def _read(sql: sqlite3.Connection, kind: type[T], number: int) -> T:
    query = f"SELECT data, data_check FROM {_TABLES[kind]} WHERE id = ?"
    with rows.naming(f"Row {number} of the league's {_TABLES[kind]}", _CURES[kind]):
        return msgspec.json.decode(checked(*sql.execute(query, (number,)).fetchone()), type=kind)
