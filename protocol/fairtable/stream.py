"""Random numbers that every machine derives alike from one key."""

import hashlib
import struct
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")

_BLOCK = struct.Struct(">64I")
_RANGE = 1 << 32


class Stream:
    """Block n is 256 bytes of SHAKE-256(key, n as 8 big-endian bytes), read as big-endian 32-bit words."""

    __slots__ = ("_block", "_key", "_words")

    def __init__(self, key: bytes) -> None:
        self._key = key
        self._block = 0
        self._words: list[int] = []

    def below(self, bound: int) -> int:
        """A number under `bound`. Words past its last whole multiple are skipped, so none is favoured."""
        if not 0 < bound <= _RANGE:
            raise ValueError(f"cannot draw below {bound}")
        fair = _RANGE - _RANGE % bound
        while True:
            if not self._words:
                block = hashlib.shake_256(self._key + self._block.to_bytes(8)).digest(_BLOCK.size)
                self._block += 1
                self._words = list(_BLOCK.unpack(block)[::-1])
            word = self._words.pop()
            if word < fair:
                return word % bound

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def take(self, items: list[T]) -> T:
        """Remove and return one of `items`."""
        return items.pop(self.below(len(items)))

    def shuffled(self, items: Sequence[T]) -> list[T]:
        """`items` in the order in which `take` removes them."""
        left = list(items)
        return [left.pop(self.below(count)) for count in range(len(left), 0, -1)]
