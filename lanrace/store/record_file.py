"""Writes a game's record to a path that the player named. Only a record or an empty file is ever replaced.

Both functions raise `OSError`, whose `strerror` names the cause.
"""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from fairtable.record import MAGIC


def check_record_path(path: Path) -> None:
    """Find out before a game whether its record can be written, and change nothing."""
    if not _is_stream(path):
        with _draft_for(target := Path(os.path.realpath(path))):
            _refuse_other_content(target)


def write_record(path: Path, record: bytes) -> None:
    """A reader, or a power cut, finds the whole of the old file or the whole of the new one."""
    if _is_stream(path):
        path.write_bytes(record)
        return
    with _draft_for(target := Path(os.path.realpath(path))) as draft:
        with draft.open("wb") as file:
            if target.is_file():
                shutil.copymode(target, draft)
            file.write(record)
            file.flush()
            os.fsync(file.fileno())
        _refuse_other_content(target)
        draft.replace(target)


def _is_stream(path: Path) -> bool:
    """A pipe, or a device such as `/dev/null`, has no content to lose and must stay what it is."""
    return path.is_fifo() or path.is_char_device()


@contextmanager
def _draft_for(target: Path) -> Iterator[Path]:
    """A new file in the same folder, which is removed unless it has been renamed."""
    draft = target.parent / f".lanrace-{os.urandom(8).hex()}.part"
    draft.touch(exist_ok=False)
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def _refuse_other_content(target: Path) -> None:
    try:
        with target.open("r+b") as file:  # Asking to write refuses a file that is marked read-only.
            start = file.read(len(MAGIC))
    except FileNotFoundError:
        return
    if start not in (b"", MAGIC):
        raise FileExistsError(errno.EEXIST, "it exists, and is not the record of a game")
