"""The record of a game: a file that anyone can check offline.

After `MAGIC` come items, each as its length in four bytes, the CRC-32 of those four bytes, and its
msgpack: the terms, every final entry, any evidence, any opened seeds, and the keeper's closing signature
over all before it. The CRC tells a damaged length from a file that was cut off.
"""

import hashlib
import struct
import zlib
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, BinaryIO, cast

from msgspec import Struct

from fairtable.agree import messages as m
from fairtable.encoding import Malformed, pack, unpack
from fairtable.keys import Identity
from fairtable.terms import Bytes32, Count, Terms

MAGIC = b"fairtable record "
MAX_RECORD_BYTES = 1 << 28
MAX_ITEM_BYTES = 1 << 20

_HEADERS = {version: MAGIC + b"%d\n" % version for version in (1, 2, 3)}
"""A record's format has the number of its game's protocol."""
_LENGTH = struct.Struct(">II")


class NotARecord(ValueError):
    """A file cannot be read as a record at all. The message is a plain sentence."""


class Damaged(ValueError):
    """An item cannot be read."""


class CutOff(Exception):
    """The file stops in the middle of an item."""


class _Item(Struct, frozen=True, array_like=True):
    pass


class Opening(_Item, frozen=True, tag="opening"):
    terms: Terms


class Entered(_Item, frozen=True, tag="entered"):
    final: bytes


class Accused(_Item, frozen=True, tag="accused"):
    evidence: m.Evidence


class Unsealed(_Item, frozen=True, tag="unsealed"):
    peer: m.Index
    seed: Bytes32


class Closing(_Item, frozen=True, tag="closing"):
    counts: tuple[Count, Count, Count]
    """How many entries, pieces of evidence and seeds come before it."""
    keeper: Bytes32
    signature: bytes


Item = Opening | Entered | Accused | Unsealed | Closing


def write(
    keeper: Identity,
    terms: Terms,
    finals: Iterable[bytes],
    evidence: Iterable[m.Evidence],
    seeds: Mapping[int, bytes],
) -> bytes:
    entries = [Entered(final) for final in finals]
    accusations = [Accused(item) for item in evidence]
    opened = [Unsealed(peer, seeds[peer]) for peer in sorted(seeds)]
    data = join([Opening(terms), *entries, *accusations, *opened])
    signature = keeper.sign("record", hashlib.sha256(data).digest())
    return data + _framed(Closing((len(entries), len(accusations), len(opened)), keeper.key, signature))


def read(source: BinaryIO) -> bytes:
    """A file's bytes, in memory that grows with them. What cannot be a record is not read to its end."""
    data = bytearray(source.read(len(MAGIC)))
    if data == MAGIC:
        while len(data) <= MAX_RECORD_BYTES and (chunk := source.read(MAX_ITEM_BYTES)):
            data += chunk
    return bytes(data)


def join(items: Iterable[Item]) -> bytes:
    items = list(items)
    version = items[0].terms.protocol if items and isinstance(items[0], Opening) else max(_HEADERS)
    return b"".join([_HEADERS[version], *map(_framed, items)])


def items(data: bytes) -> Iterator[tuple[int, Item]]:
    """Each item with its offset. Raises `NotARecord`, `Damaged` or `CutOff`."""
    offset = len(_HEADERS[_version(data)])
    while offset < len(data):
        start = offset + _LENGTH.size
        if start > len(data):
            raise CutOff
        length, check = _LENGTH.unpack_from(data, offset)
        if check != zlib.crc32(length.to_bytes(4)) or length > MAX_ITEM_BYTES:
            raise Damaged(f"the length of the item at byte {offset} is damaged")
        if start + length > len(data):
            raise CutOff
        try:
            yield offset, unpack(data[start : start + length], cast(Any, Item))
        except Malformed as error:
            raise Damaged(f"the item at byte {offset} is damaged ({error})") from None
        offset = start + length


def read_terms(data: bytes) -> Terms:
    try:
        _, item = next(items(data))
    except (CutOff, StopIteration):
        raise NotARecord("The record is cut off before its first entry.") from None
    except Damaged as error:
        raise NotARecord(f"The record cannot be read: {error}.") from None
    if not isinstance(item, Opening):
        raise NotARecord("The record does not start with the terms of a game.")
    if item.terms.protocol != _version(data):
        raise NotARecord("The record is damaged: its first line does not fit its terms.")
    return item.terms


def _version(data: bytes) -> int:
    if not data:
        raise NotARecord("The file is empty.")
    if len(data) > MAX_RECORD_BYTES:
        raise NotARecord(f"The file is larger than any record ({MAX_RECORD_BYTES >> 20} MiB).")
    if any(header.startswith(data) for header in _HEADERS.values()):
        raise NotARecord("The record is cut off before its first entry.")
    if not data.startswith(MAGIC):
        raise NotARecord("The file is not the record of a game.")
    for version, header in _HEADERS.items():
        if data.startswith(header):
            return version
    raise NotARecord("The record is damaged, or in a later format than this version reads. Try upgrading.")


def _framed(item: Item) -> bytes:
    body = pack(item)
    return _LENGTH.pack(len(body), zlib.crc32(len(body).to_bytes(4))) + body
