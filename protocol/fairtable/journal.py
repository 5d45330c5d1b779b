"""What a peer stores of a game, so that after a restart it contradicts nothing that it said."""

from typing import Any, cast

from msgspec import Struct

from fairtable.agree import messages as m
from fairtable.effects import Row
from fairtable.encoding import pack, unpack
from fairtable.rules import Move


class _Line(Struct, frozen=True, array_like=True, tag=str.lower):
    pass


class Started(_Line, frozen=True):
    """One for each time that the game was opened."""

    seed: bytes


class Moved(_Line, frozen=True):
    prompt: int
    seat: int
    move: Move


class Held(_Line, frozen=True):
    """A message of this peer's own, or one that justifies its vote."""

    step: int
    signed: m.Signed


class Voted(_Line, frozen=True):
    """The entry of a ballot-0 vote."""

    step: int
    entry: m.Entry


class Agreed(_Line, frozen=True):
    step: int
    final: bytes


class Convicted(_Line, frozen=True):
    evidence: m.Evidence


class Opened(_Line, frozen=True):
    peer: int
    seed: bytes


class Quit(_Line, frozen=True):
    """This peer has left for good."""

    while_present: bool


Line = Started | Moved | Held | Voted | Agreed | Convicted | Opened | Quit


def row(line: Line) -> Row:
    return Row(
        pack(line),
        scratch_step=line.step if isinstance(line, Held | Voted) else None,
        final_step=line.step if isinstance(line, Agreed) else None,
    )


def line(data: bytes) -> Line:
    return cast(Line, unpack(data, cast(Any, Line)))
