"""Writes a game's record to a path that the player named. Both functions raise `OSError`."""

from pathlib import Path

from fairtable.record import MAGIC
from lanrace.store.named_file import Kind, check_path, replacing

RECORD = Kind("the record of a game", lambda start: start.startswith(MAGIC))


def check_record_path(path: Path) -> None:
    """Find out before a game whether its record can be written, and change nothing."""
    check_path(path, RECORD)


def write_record(path: Path, record: bytes) -> None:
    with replacing(path, RECORD) as file:
        file.write(record)
