"""What the peers of one game agree on before its first step."""

from collections.abc import Collection
from typing import Annotated

from msgspec import Meta, Struct, structs

from fairtable.encoding import digest
from fairtable.text import MAX_NAME_CHARS, plain

MAX_PEERS = 6
MAX_SEATS = 6
MAX_STEPS = 1 << 16
MAX_DATA_BYTES = 1 << 16

Bytes32 = Annotated[bytes, Meta(min_length=32, max_length=32)]
Count = Annotated[int, Meta(ge=0, le=1 << 40)]
Word = Annotated[str, Meta(pattern=r"^[a-z0-9-]{0,24}\Z")]


class Seat(Struct, frozen=True, array_like=True):
    name: Annotated[str, Meta(max_length=MAX_NAME_CHARS)]
    """Pass it through `text.plain` before showing it."""
    kind: Word = "human"
    """`human`, `bot`, or a kind that the game itself drives."""
    level: Word = "medium"
    """How well its bot plays. For a human seat, that is the bot that stands in."""
    peer: Count | None = None
    """For a human seat, its peer's index in `Terms.peers`."""
    answer_ms: Count = 0
    """How long a choice may take, animation included, before the grace time starts. 0 is for ever."""


class Branch(Struct, frozen=True, array_like=True):
    """The last final public position of a game that lost its majority."""

    fingerprint: bytes
    step: Count
    position: Annotated[bytes, Meta(max_length=MAX_DATA_BYTES)]


class Terms(Struct, frozen=True, array_like=True):
    nonce: Bytes32
    """Fresh for each game, so that no two have the same id."""
    game: Word
    rules_version: Count
    data: Annotated[bytes, Meta(max_length=MAX_DATA_BYTES)]
    """Everything that the game is played with, in the game's own encoding."""
    peers: Annotated[tuple[Bytes32, ...], Meta(min_length=1, max_length=MAX_PEERS)]
    seats: Annotated[tuple[Seat, ...], Meta(min_length=1, max_length=MAX_SEATS)]
    grace_ms: Annotated[int, Meta(ge=100, le=3_600_000)] = 20_000
    max_steps: Annotated[int, Meta(ge=1, le=MAX_STEPS)] = 1 << 14
    """Each peer hashes a beacon chain this long as the game starts. A usual race takes about 300 steps."""
    max_returns: Count = 20
    """How often one peer may come back, which bounds the time that a staller can waste."""
    branch: Branch | None = None

    def __post_init__(self) -> None:
        if len(set(self.peers)) != len(self.peers):
            raise ValueError("a peer is listed twice")
        for seat in self.seats:
            if (seat.kind == "human") != (seat.peer is not None) or (seat.peer or 0) >= len(self.peers):
                raise ValueError("every human seat, and no other, belongs to a listed peer")

    @property
    def id(self) -> bytes:
        return digest("terms", self)

    def branched(self, keys: Collection[bytes], nonce: bytes, branch: Branch) -> "Terms":
        """The same game for only these peers, with bots in the seats of the others."""
        peers = tuple(key for key in self.peers if key in keys)
        seats = []
        for seat in self.seats:
            if seat.peer is None:
                seats.append(seat)
            elif self.peers[seat.peer] in peers:
                seats.append(structs.replace(seat, peer=peers.index(self.peers[seat.peer])))
            else:
                seats.append(structs.replace(seat, kind="bot", peer=None))
        return structs.replace(self, nonce=nonce, peers=peers, seats=tuple(seats), branch=branch)

    def name_of(self, peer: int) -> str:
        """The names of its seats, safe to show."""
        names = [plain(self.seats[seat].name, MAX_NAME_CHARS) for seat in self.seats_of(peer)]
        return " and ".join(names) or f"peer {peer}"

    def seats_of(self, peer: int) -> tuple[int, ...]:
        return tuple(number for number, seat in enumerate(self.seats) if seat.peer == peer)
