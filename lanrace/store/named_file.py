"""Writes to a path that the player named. Only an empty file, or one of the same kind, is ever replaced.

Both functions raise `OSError`, whose `strerror` names the cause.
"""

import errno
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple

START_BYTES = 64


class Kind(NamedTuple):
    words: str
    """Such as `an export`."""
    starts: Callable[[bytes], bool]
    """Whether a file with these first `START_BYTES` is of this kind."""


def check_path(path: Path, kind: Kind) -> None:
    """Find out whether the file can be written, and change nothing."""
    if not _is_stream(path):
        with _draft_for(target := Path(os.path.realpath(path))):
            _refuse_other_content(target, kind)


@contextmanager
def replacing(path: Path, kind: Kind) -> Iterator[BinaryIO]:
    """A reader, or a power cut, finds the whole of the old file or the whole of the new one."""
    if _is_stream(path):
        with path.open("wb") as file:
            yield file
        return
    with _draft_for(target := Path(os.path.realpath(path))) as draft:
        _refuse_other_content(target, kind)
        with draft.open("wb") as file:
            if target.is_file():
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        _refuse_other_content(target, kind)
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


def _refuse_other_content(target: Path, kind: Kind) -> None:
    try:
        with target.open("r+b") as file:  # Asking to write refuses a file that is marked read-only.
            start = file.read(START_BYTES)
    except FileNotFoundError:
        return
    if start and not kind.starts(start):
        raise FileExistsError(errno.EEXIST, f"it exists, and is not {kind.words}")
