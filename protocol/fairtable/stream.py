"""Random numbers that every machine derives alike from one key."""

import hashlib
import itertools
import struct
from collections.abc import Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")

_BLOCK = struct.Struct(">64I")
_RANGE = 1 << 32
_SMALL = 1 << 16
_ALWAYS_FAIR = _RANGE - _SMALL
"""No bound up to `_SMALL` skips a word under this, which spares nearly every draw a long division."""


class Stream:
    """Block n is 256 bytes of SHAKE-256(key, n as 8 big-endian bytes), read as big-endian 32-bit words."""

    __slots__ = ("_words",)

    def __init__(self, key: bytes) -> None:
        self._words = itertools.chain.from_iterable(_blocks(key))

    def below(self, bound: int) -> int:
        """A number under `bound`. Words past its last whole multiple are skipped, so none is favoured."""
        word = next(self._words)
        if word < _ALWAYS_FAIR and 0 < bound <= _SMALL:
            return word % bound
        return self._fairly_below(bound, word)

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def take(self, items: list[T]) -> T:
        """Remove and return one of `items`."""
        return items.pop(self.below(len(items)))

    def taken(self, items: list[T], most: int) -> list[T]:
        """What `take` would give, so many times or until `items` is empty."""
        order: list[T] = []
        bound = len(items)
        end = bound - most if most < bound else 0
        fair = _ALWAYS_FAIR if bound <= _SMALL else 0
        if bound > end:
            for word in self._words:
                order.append(items.pop(word % bound if word < fair else self._fairly_below(bound, word)))
                bound -= 1
                if bound == end:
                    break
        return order

    def shuffled(self, items: Sequence[T]) -> list[T]:
        """`items` in the order in which `take` removes them."""
        return self.taken(list(items), len(items))

    def _fairly_below(self, bound: int, word: int) -> int:
        if not 0 < bound <= _RANGE:
            raise ValueError(f"cannot draw below {bound}")
        while word >= _RANGE - _RANGE % bound:
            word = next(self._words)
        return word % bound


def _blocks(key: bytes) -> Iterator[tuple[int, ...]]:
    for number in itertools.count():
        yield _BLOCK.unpack(hashlib.shake_256(key + number.to_bytes(8)).digest(_BLOCK.size))
