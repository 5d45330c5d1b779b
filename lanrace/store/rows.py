"""The database is read a row at a time, so that a spoilt row costs only itself."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import msgspec
from msgspec import Struct

from lanrace.store.database import Damaged, StoreError, checked, sqlite_code
from lanrace.store.kept import SavedTable
from lanrace.words import _

T = TypeVar("T")


class SpoiltRow(StoreError):
    """One row cannot be read. The message names it."""

    @property
    def sentence(self) -> str:
        return " ".join(str(self).splitlines())


class _Header(Struct):
    version: int


def version_of(packed: bytes) -> int:
    return msgspec.json.decode(packed, type=_Header).version


def readable(
    sql: sqlite3.Connection,
    ids: str,
    read: Callable[[sqlite3.Connection, int], T],
    spoilt: Callable[[str], None],
    *values: object,
) -> list[T]:
    """Each row that the query `ids` finds. `spoilt` gets a sentence for each that cannot be read."""
    found = []
    for (number,) in sql.execute(ids, values).fetchall():
        try:
            found.append(read(sql, number))
        except SpoiltRow as error:
            spoilt(error.sentence)
    return found


def has_row(sql: sqlite3.Connection, table: str, number: int) -> bool:
    query = f"SELECT 1 FROM {table} WHERE id = ?"
    return number.bit_length() < 64 and sql.execute(query, (number,)).fetchone() is not None


def saved_table(sql: sqlite3.Connection, number: int) -> SavedTable:
    query = "SELECT id, player, table_id, label, saved_at_s, data, data_check FROM tables WHERE id = ?"
    with naming(
        _("Unfinished game {number}", number=number),
        _("`lanrace resume --forget {number}` removes it.", number=number),
    ):
        *columns, data, check = sql.execute(query, (number,)).fetchone()
        fields = dict(zip(SavedTable.__struct_fields__, (*columns, checked(data, check)), strict=True))
        return msgspec.convert(fields, SavedTable, builtin_types=(bytes,))


@contextmanager
def naming(row: str, cure: str) -> Iterator[None]:
    """A failing disk or a busy file is no fault of the row, and passes through."""
    try:
        yield
    except (Damaged, msgspec.DecodeError, UnicodeDecodeError, sqlite3.DatabaseError) as error:
        if isinstance(error, sqlite3.Error) and sqlite_code(error) != sqlite3.SQLITE_CORRUPT:
            raise
        cause = "a value is out of place" if isinstance(error, msgspec.ValidationError) else error
        raise SpoiltRow(
            _("{row} is damaged ({cause}).\n{cure}", row=row, cause=str(cause), cure=cure)
        ) from error
