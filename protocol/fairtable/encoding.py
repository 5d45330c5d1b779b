"""One canonical encoding, and labelled hashes over it.

Every value has exactly one accepted spelling, so equal values have equal bytes and equal hashes.
"""

import hashlib
from typing import TypeVar

import msgpack
import msgspec

T = TypeVar("T")

MAX_ITEMS = 2048
"""The most items in any one array or map."""

pack = msgspec.msgpack.Encoder().encode


class Malformed(ValueError):
    """Bytes from outside are not what they claim to be."""


def unpack(data: bytes, kind: type[T]) -> T:
    """Read untrusted bytes as `kind`. The schema bounds the nesting, so it must hold no `Any`."""
    try:
        loose = msgpack.unpackb(
            data, max_array_len=MAX_ITEMS, max_map_len=MAX_ITEMS, max_ext_len=0, strict_map_key=False
        )
        value = msgspec.convert(loose, kind, builtin_types=(bytes,))
    except (ValueError, TypeError, msgspec.MsgspecError) as error:
        raise Malformed(str(error)[:200] or "not msgpack") from None
    if pack(value) != data:
        raise Malformed("not in canonical form")
    return value


def digest(label: str, *values: object) -> bytes:
    """SHA-256 of the array `["fairtable/1/" + label, *values]`."""
    return hashlib.sha256(pack(("fairtable/1/" + label, *values))).digest()
