"""One canonical encoding, and labelled hashes over it.

Every value has exactly one accepted spelling, so equal values have equal bytes and equal hashes.
"""

import hashlib
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import msgpack
import msgspec

T = TypeVar("T")

MAX_ITEMS = 2048
"""The most items in any one array or map."""

pack = msgspec.msgpack.Encoder().encode
_walk = msgspec.msgpack.Decoder(msgspec.Raw).decode
"""Builds nothing, and shows that no length claims more items than are there. A decoder would make room."""


class Malformed(ValueError):
    """Bytes from outside are not what they claim to be."""


@cache
def _decoder(kind: Any) -> Callable[[bytes], Any]:
    return msgspec.msgpack.Decoder(kind).decode


def unpack(data: bytes, kind: type[T]) -> T:
    """Read untrusted bytes as `kind`. The schema bounds the nesting, so it must hold no `Any`."""
    key: Any = kind
    try:
        if len(data) <= MAX_ITEMS:
            _walk(data)
        else:
            msgpack.unpackb(
                data, max_array_len=MAX_ITEMS, max_map_len=MAX_ITEMS, max_ext_len=0, strict_map_key=False
            )
        value: T = _decoder(key)(data)
    except (ValueError, TypeError, RecursionError, msgspec.MsgspecError) as error:
        raise Malformed(str(error)[:200] or "not msgpack") from None
    if pack(value) != data:
        raise Malformed("not in canonical form")
    return value


def digest(label: str, *values: object) -> bytes:
    """SHA-256 of the array `["fairtable/1/" + label, *values]`."""
    return hashlib.sha256(pack(("fairtable/1/" + label, *values))).digest()
