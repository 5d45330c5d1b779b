"""Saved tables and past games, read a row at a time, so that a spoilt row costs only itself."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

import msgspec
from msgspec import Struct

from lanrace.store.database import Damaged, StoreError, checked, checksum, sqlite_code
from lanrace.store.kept import LeagueEntry, PastGame, SavedTable, UnixTime

T = TypeVar("T")

SUMMARY_VERSION = 1
_SUMMARY_READERS: dict[int, Callable[[bytes], PastGame]] = {1: msgspec.json.Decoder(PastGame).decode}
ENTRY_VERSION = 1
_ENTRY_READERS: dict[int, Callable[[bytes], LeagueEntry]] = {1: msgspec.json.Decoder(LeagueEntry).decode}


class SpoiltRow(StoreError):
    """One row cannot be read. The message names it."""


class _Header(Struct):
    version: int = 1
    """Release 0.1.0 wrote none."""


def write_summary(summary: PastGame) -> bytes:
    fields = msgspec.structs.asdict(summary)
    del fields["player"], fields["entry"]
    return msgspec.json.encode({"version": SUMMARY_VERSION, **fields})


def put_entry(sql: sqlite3.Connection, number: int, entry: LeagueEntry) -> None:
    packed = msgspec.json.encode({"version": ENTRY_VERSION, **msgspec.structs.asdict(entry)})
    insert = "INSERT OR REPLACE INTO league (id, entry, entry_check) VALUES (?, ?, ?)"
    sql.execute(insert, (number, packed, checksum(packed)))


def readable(
    sql: sqlite3.Connection,
    ids: str,
    read: Callable[[sqlite3.Connection, int], T],
    spoilt: Callable[[str], None],
) -> list[T]:
    """Each row that the query `ids` finds. `spoilt` gets a sentence for each that cannot be read."""
    found = []
    for (number,) in sql.execute(ids).fetchall():
        try:
            found.append(read(sql, number))
        except SpoiltRow as error:
            spoilt(" ".join(str(error).splitlines()))
    return found


def has_row(sql: sqlite3.Connection, table: str, number: int) -> bool:
    query = f"SELECT 1 FROM {table} WHERE id = ?"
    return number.bit_length() < 64 and sql.execute(query, (number,)).fetchone() is not None


def saved_table(sql: sqlite3.Connection, number: int) -> SavedTable:
    query = "SELECT id, player, table_id, label, saved_at_s, data, data_check FROM tables WHERE id = ?"
    with naming(f"Unfinished game {number}", f"`lanrace resume --forget {number}` removes it."):
        *columns, data, check = sql.execute(query, (number,)).fetchone()
        fields = dict(zip(SavedTable.__struct_fields__, (*columns, checked(data, check)), strict=True))
        return msgspec.convert(fields, SavedTable, builtin_types=(bytes,))


def past_game(sql: sqlite3.Connection, number: int) -> PastGame:
    query = "SELECT player, played_at_s, summary, summary_check FROM history WHERE id = ?"
    row = f"Game {number} in the history"
    with naming(row, f"`lanrace history export {number}` may still give its record."):
        player, played_at_s, packed, check = sql.execute(query, (number,)).fetchone()
        read = _SUMMARY_READERS.get(msgspec.json.decode(checked(packed, check), type=_Header).version)
        if read is None:
            raise SpoiltRow(f"{row} was written by a newer lanrace.\nUpgrade lanrace to see it.")
        when: float = msgspec.convert(played_at_s, UnixTime)
        summary, player = read(packed), msgspec.convert(player, int)
    entry = _entry(sql, number, summary)
    return msgspec.structs.replace(summary, id=number, played_at_s=when, player=player, entry=entry)


def _entry(sql: sqlite3.Connection, number: int, summary: PastGame) -> LeagueEntry | None:
    """One that cannot be read keeps its game out of the league, but not out of the history."""
    with suppress(SpoiltRow), naming("An entry", ""):
        found = sql.execute("SELECT entry, entry_check FROM league WHERE id = ?", (number,)).fetchone()
        if found and (read := _ENTRY_READERS.get(msgspec.json.decode(checked(*found), type=_Header).version)):
            entry = read(found[0])
            return entry if _fits(entry, summary) else None
    return None


def _fits(entry: LeagueEntry, summary: PastGame) -> bool:
    seats = range(len(summary.seats))
    return (
        len(entry.entrants) == len(seats)
        and all(feat.seat in seats for feat in entry.feats or ())
        and all(seat in summary.places for group in entry.level for seat in group)
    )


def record(sql: sqlite3.Connection, number: int) -> bytes:
    query = "SELECT record, record_check FROM history WHERE id = ?"
    with naming(f"The record of game {number}", "Another player of that game can export theirs."):
        return checked(*sql.execute(query, (number,)).fetchone())


@contextmanager
def naming(row: str, cure: str) -> Iterator[None]:
    """A failing disk or a busy file is no fault of the row, and passes through."""
    try:
        yield
    except (Damaged, msgspec.DecodeError, UnicodeDecodeError, sqlite3.DatabaseError) as error:
        if isinstance(error, sqlite3.Error) and sqlite_code(error) != sqlite3.SQLITE_CORRUPT:
            raise
        cause = "a value is out of place" if isinstance(error, msgspec.ValidationError) else error
        raise SpoiltRow(f"{row} is damaged ({cause}).\n{cure}") from error
