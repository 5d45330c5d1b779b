"""Values that can be worked out again, so one that is damaged or cannot be written is merely missing."""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from msgspec import DecodeError, msgpack

from lanrace.store.database import Damaged, checked, checksum, create_private

T = TypeVar("T")


class Cache:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def read(self, name: str, kind: type[T]) -> T | None:
        with suppress(OSError, DecodeError, Damaged):
            data, check = msgpack.decode(self._path(name).read_bytes(), type=tuple[bytes, int])
            return msgpack.decode(checked(data, check), type=kind)
        return None

    def write(self, name: str, value: object) -> None:
        path, data = self._path(name), msgpack.encode(value)
        with suppress(OSError):
            create_private(path)
            path.write_bytes(msgpack.encode((data, checksum(data))))

    def _path(self, name: str) -> Path:
        return self._folder / hashlib.sha256(name.encode()).hexdigest()[:16]
