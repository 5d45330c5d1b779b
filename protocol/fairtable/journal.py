"""What a peer stores of a game, so that after a restart it contradicts nothing that it said."""

from collections.abc import Sequence
from typing import Any, cast

from msgspec import Struct

from fairtable.agree import messages as m
from fairtable.effects import Row
from fairtable.encoding import pack, unpack
from fairtable.rules import Move

VERSION = 3


class _Line(Struct, frozen=True, array_like=True):
    pass


class Heading(_Line, frozen=True, tag="journal"):
    """The first line. A journal of version 1 has none."""

    version: int


class Started(_Line, frozen=True, tag="started"):
    """One for each time that the game was opened."""

    seed: bytes


class Moved(_Line, frozen=True, tag="moved"):
    prompt: int
    seat: int
    move: Move


class MovedUnchosen(Moved, frozen=True, tag="moved unchosen"):
    """A move that its seat's person did not choose."""

    is_covered: bool


class Held(_Line, frozen=True, tag="held"):
    """A message of this peer's own, or one that justifies its vote."""

    step: int
    signed: m.Signed


class Voted(_Line, frozen=True, tag="voted"):
    """The entry of a ballot-0 vote."""

    step: int
    entry: m.Entry


class Agreed(_Line, frozen=True, tag="agreed"):
    step: int
    final: bytes


class Convicted(_Line, frozen=True, tag="convicted"):
    evidence: m.Evidence


class Opened(_Line, frozen=True, tag="opened"):
    peer: int
    seed: bytes


class Quit(_Line, frozen=True, tag="quit"):
    """This peer has left for good."""

    while_present: bool


Line = Heading | Started | Moved | MovedUnchosen | Held | Voted | Agreed | Convicted | Opened | Quit


def row(line: Line) -> Row:
    return Row(
        pack(line),
        scratch_step=line.step if isinstance(line, Held | Voted) else None,
        final_step=line.step if isinstance(line, Agreed) else None,
    )


def line(data: bytes) -> Line:
    return cast(Line, unpack(data, cast(Any, Line)))


def read(rows: Sequence[bytes]) -> list[Line]:
    """Every line of an earlier version is also one of this version. Raises `ValueError`."""
    if rows and isinstance(first := line(rows[0]), Heading) and first.version > VERSION:
        raise ValueError("the journal was written by a later version of the program")
    return [line(data) for data in rows]
