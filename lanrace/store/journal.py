"""One player's journal of one game. It comes back whole or not at all.

A peer that forgot its last rows could sign something else in their place. The file alone would allow that,
as damage looks like an append that a crash cut short. So each append, once synced, sets the length of a
tally file to the number of appends. The tally needs no sync of its own, as it may lag but can never lead:
a journal with fewer appends than its tally has lost some.
"""

import shutil
from collections.abc import Sequence
from io import FileIO
from pathlib import Path

from msgspec import DecodeError, Struct, msgpack

from fairtable.effects import Row
from fairtable.encoding import pack
from lanrace.store import journal_version_1
from lanrace.store.append_file import AppendFile
from lanrace.store.database import Damaged, StoreError, create_private, explained
from lanrace.words import _

CURE = _(
    "That game cannot be resumed safely. All else is unharmed, and `lanrace resume --forget ID` removes it."
)

_MAGIC = b"lanrace journal "
_HEADING = _MAGIC + b"2\n"


class _Append(Struct, array_like=True):
    number: int
    rows: Sequence[Row]


class Journal:
    """Its file is made by the first append."""

    def __init__(self, path: Path) -> None:
        self._path, self._tally_path = path, path.with_suffix(".tally")
        self._file: AppendFile | None = None
        self._count: int | None = None
        """How many appends it has had, once it has been loaded."""
        with explained(self._tally_path, CURE):
            create_private(self._tally_path)
            self._tally = FileIO(self._tally_path, "r+")

    def append(self, rows: Sequence[Row]) -> None:
        if self._count is None:
            self.load(begun=False)
        count = (self._count or 0) + 1
        with explained(self._path, CURE):
            if self._file:
                self._file.append(pack(_Append(count, rows)))
            else:
                self._create(_Append(count, rows))
            self._count = count
            self._tally.truncate(count)

    def load(self, *, begun: bool) -> list[bytes]:
        """Without spent scratch rows. `begun` says that at least one append is known to have been made."""
        with explained(self._path, CURE):
            if self._file is None:
                self._open()
            stored = self._file.read() if self._file else []
            try:
                appends = [msgpack.decode(each, type=_Append) for each in stored]
            except DecodeError:
                raise Damaged("a value is unreadable") from None
            count = appends[-1].number if appends else 0
            if count < max(self._tally_path.stat().st_size, begun):
                raise Damaged("its last moves are missing")
        self._count, rows = count, [row for each in appends for row in each.rows]
        final_step = max((row.final_step for row in rows if row.final_step is not None), default=-1)
        return [row.data for row in rows if row.scratch_step is None or row.scratch_step > final_step]

    def close(self) -> None:
        self._tally.close()
        if self._file:
            self._file.close()

    def _open(self) -> None:
        path = self._path
        if not (path.exists() and path.stat().st_size):
            return
        with path.open("rb") as file:
            heading = file.readline(64)
        if heading == _HEADING:
            self._file = AppendFile(path, _HEADING)
        elif heading.startswith(journal_version_1.HEADING):
            whole = _Append(*journal_version_1.read(path))
            shutil.copy(path, path.with_name(f"{path.name}.format-1"))
            self._create(whole)
        elif heading.removeprefix(_MAGIC).strip().isdigit():
            raise StoreError(
                _(
                    "{path} was written by a newer lanrace.\nUpgrade lanrace to resume that game.",
                    path=str(path),
                )
            )
        else:
            raise Damaged("its format is unreadable")

    def _create(self, first: _Append) -> None:
        AppendFile.create(self._path, _HEADING, pack(first))
        self._file = AppendFile(self._path, _HEADING)
