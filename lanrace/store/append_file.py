"""A private file that only grows, and whose every append is on the disk before it returns.

A table waits for several appends at each step, and one costs about half of a database's commit. After the
heading, each is its length, a checksum that carries on from the one before, and its bytes. Zeros follow:
writing over them changes nothing else about the file, which makes the sync quick.
"""

import errno
import os
import struct
import sys
from io import FileIO
from pathlib import Path

from lanrace.store.database import checksum, create_private

_FRAME = struct.Struct(">II")
_ROOM_BYTES = 1 << 18
_CANNOT_SYNC_FOLDERS = {
    errno.EINVAL,
    errno.ENOTSUP,
    errno.EOPNOTSUPP,
    errno.ENOSYS,
    errno.EBADF,
    errno.EACCES,
}


class AppendFile:
    """Raises `OSError`."""

    def __init__(self, path: Path, heading: bytes) -> None:
        self._file = FileIO(path, "r+")
        self._start = len(heading)
        self.read()

    @staticmethod
    def create(path: Path, heading: bytes, first: bytes) -> None:
        """In place of any file there. It gets its name only once it is whole."""
        part = path.with_name(f"{path.name}.part")
        create_private(part)
        with FileIO(part, "w") as file:
            _write(file, 0, heading + _FRAME.pack(len(first), checksum(first)) + first)
            _sync(file.fileno())
        part.replace(path)
        _sync_folder(path.parent)

    def read(self) -> list[bytes]:
        """The appends before the first that is not whole. The next takes its place."""
        self._file.seek(0)
        data, appends = self._file.readall(), []
        self._size, self._end, self._check = len(data), self._start, 0
        while (start := self._end + _FRAME.size) <= len(data):
            length, check = _FRAME.unpack_from(data, self._end)
            body = data[start : start + length]
            if not body or checksum(body, self._check) != check:
                break
            appends.append(body)
            self._end, self._check = start + length, check
        return appends

    def append(self, body: bytes) -> None:
        """`body` is not empty."""
        check, end = checksum(body, self._check), self._end + _FRAME.size + len(body)
        if end > self._size:
            _write(self._file, self._size, bytes(end + _ROOM_BYTES - self._size))
            self._size = end + _ROOM_BYTES
        _write(self._file, self._end, _FRAME.pack(len(body), check) + body)
        _sync(self._file.fileno())
        self._end, self._check = end, check

    def close(self) -> None:
        self._file.close()


def _write(file: FileIO, offset: int, data: bytes) -> None:
    file.seek(offset)
    while data:
        data = data[file.write(data) :]


def _sync(descriptor: int) -> None:
    if sys.platform == "linux":
        os.fdatasync(descriptor)
    elif sys.platform == "darwin":
        import fcntl

        try:  # A plain sync leaves the bytes in the drive's cache, but not every file system has this.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
        except OSError:
            os.fsync(descriptor)
    else:
        os.fsync(descriptor)


def _sync_folder(path: Path) -> None:
    """Put a new name on the disk, where the system has a way to. Windows and some shared drives have none."""
    try:
        folder = os.open(path, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
    except OSError as error:
        if error.errno not in _CANNOT_SYNC_FOLDERS:
            raise
