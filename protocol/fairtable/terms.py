"""What the peers of one game agree on before its first step."""

from itertools import pairwise
from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType, structs

from fairtable.encoding import digest
from fairtable.text import MAX_NAME_CHARS, numbered, plain

MAX_PEERS = 6
MAX_PEOPLE = 64
MAX_SEATS = 12
"""They may lie on any mix of peers."""
MAX_SEATS_BEFORE_PROTOCOL_3 = 6
MAX_STEPS = 1 << 16
MAX_DATA_BYTES = 1 << 16
MAX_LEGS = 32
MAX_FORKS = 1024
MAX_VALUE_CHARS = 120
PERSON_ID_BYTES = 16

Bytes32 = Annotated[bytes, Meta(min_length=32, max_length=32)]
Count = Annotated[int, Meta(ge=0, le=1 << 40)]
Blob = Annotated[bytes, Meta(max_length=MAX_DATA_BYTES)]
Word = Annotated[str, Meta(pattern=r"^[a-z0-9-]{0,24}\Z")]
Value = Annotated[str, Meta(max_length=MAX_VALUE_CHARS)]
PersonId = Annotated[bytes, Meta(min_length=PERSON_ID_BYTES, max_length=PERSON_ID_BYTES)]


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


class SeatedPerson(Struct, frozen=True, array_like=True):
    person: PersonId
    twin: Annotated[int, Meta(ge=1, le=999)] = 1
    """2 for the second person of this name at the table, whom screens call `Sam 2`."""


class Cup(Struct, frozen=True, array_like=True):
    """A cup's fixed definition. Its legs and standings follow from the results that name it."""

    name: Word
    id: Bytes32
    people: Count = 0
    """How many people it was set up for, or 0."""


class Occasion(Struct, frozen=True, array_like=True):
    """Who plays a game, and what it counts towards. Every signature in the game covers it."""

    table: Annotated[bytes, Meta(max_length=32)]
    nonce: Bytes32
    """That of the game as it first began. A branch has a nonce of its own, and its parent's occasion."""
    order: Count
    """Above that of every game that its players' machines knew of, so that no clock orders results."""
    people: Annotated[tuple[SeatedPerson | None, ...], Meta(max_length=MAX_SEATS)]
    """By seat. None for a seat that is no person's."""
    options: Annotated[dict[Word, Value], Meta(max_length=32)] = {}
    """The game's options as the lobby showed them."""
    challenge: Word = ""
    cup: Cup | None = None
    legs_before: Annotated[tuple[Bytes32, ...], Meta(max_length=MAX_LEGS)] = ()
    """The root of each earlier game of the cup, in order."""
    cup_legs: Annotated[int, Meta(ge=0, le=MAX_LEGS)] = 0
    """How many legs the cup has. Its first leg settles that."""
    waiting: Annotated[tuple[PersonId, ...], Meta(max_length=MAX_PEOPLE)] = ()
    """In a leg of a cup, the people who wanted a seat when none was left."""


Version1Start = tuple[bytes, Count, Blob] | None
"""Where `Start` now stands, protocol 1 has nil, or a branch's fingerprint, step and position."""


class Parent(Struct, frozen=True, array_like=True):
    """Shows that a branch starts where another game stood. That game's other terms are the branch's."""

    nonce: Bytes32
    start: bytes | Version1Start  # No `Meta`: msgspec crashes on one in a union with a tuple.
    """As it went into that game's id."""
    first: Blob
    """Its first play entry, whose hash is its fingerprint. Empty if it had none."""
    last: Blob
    """Its last final entry. Empty if it had none."""


class Branch(Struct, frozen=True, array_like=True):
    """Before protocol 3, a branch began again from the last final position of the game that it left."""

    fingerprint: bytes
    step: Count
    position: Blob
    starters: Annotated[tuple[Count, ...], Meta(max_length=MAX_PEERS)] = ()
    """The peers that play on, in order. The others start away."""
    parent: Parent | None = None
    """None only in protocol 1."""
    barred: Annotated[tuple[Count, ...], Meta(max_length=MAX_PEERS)] = ()
    """Peers that may not come back, as the starters hold evidence against them from the parent."""


class Fork(Struct, frozen=True, array_like=True):
    """Where a branch leaves its parent's log."""

    nonce: Bytes32
    """The parent's."""
    step: Count
    previous: Bytes32
    """The hash of the parent's last entry."""
    starters: Annotated[tuple[Count, ...], Meta(max_length=MAX_PEERS)]
    """The peers that play on, in order. The others start away."""


class Start(Struct, frozen=True):
    """A map, where protocol 1 has nil or an array, so that the terms of neither pass for the other's."""

    protocol: Literal[2, 3] = 3
    branch: Branch | None = None
    """Only in protocol 2."""
    occasion: Occasion | UnsetType = UNSET
    """Left out in protocol 2, and in a game that is played at no table."""
    forks: Annotated[tuple[Fork, ...], Meta(min_length=1, max_length=MAX_FORKS)] | UnsetType = UNSET
    """In a branch of protocol 3, each one that leads to it from the game as it first began."""


class Terms(Struct, frozen=True, array_like=True):
    nonce: Bytes32
    """Fresh for each game, so that no two have the same id."""
    game: Word
    rules_version: Count
    data: Blob
    """Everything that the game is played with, in the game's own encoding."""
    peers: Annotated[tuple[Bytes32, ...], Meta(min_length=1, max_length=MAX_PEERS)]
    seats: Annotated[tuple[Seat, ...], Meta(min_length=1, max_length=MAX_SEATS)]
    grace_ms: Annotated[int, Meta(ge=100, le=3_600_000)] = 20_000
    max_steps: Annotated[int, Meta(ge=1, le=MAX_STEPS)] = 1 << 14
    """Each peer hashes a beacon chain this long as the game starts. A usual race takes about 300 steps."""
    max_returns: Count = 20
    """How often one peer may come back, which bounds the time that a staller can waste."""
    start: Start | Version1Start = Start()

    def __post_init__(self) -> None:
        if len(set(self.peers)) != len(self.peers):
            raise ValueError("a peer is listed twice")
        if self.protocol < 3 and len(self.seats) > MAX_SEATS_BEFORE_PROTOCOL_3:
            raise ValueError(
                f"a game of protocol {self.protocol} has {MAX_SEATS_BEFORE_PROTOCOL_3} seats at most"
            )
        for seat in self.seats:
            if (seat.kind == "human") != (seat.peer is not None) or (seat.peer or 0) >= len(self.peers):
                raise ValueError("every human seat, and no other, belongs to a listed peer")
        if isinstance(self.start, Start):
            self._check_branches(self.start)
        if occasion := self.occasion:
            people = [each.person for each in occasion.people if each]
            is_human = [seat.peer is not None for seat in self.seats]
            if [bool(each) for each in occasion.people] != is_human or len(set(people)) != len(people):
                raise ValueError("every human seat, and no other, has a person of its own")
            if self.protocol < 3 or occasion.nonce != (self.forks[0] if self.forks else self).nonce:
                raise ValueError("the occasion is not this game's")

    def _check_branches(self, start: Start) -> None:
        if start.branch if start.protocol == 3 else start.forks:
            raise ValueError("a branch is in the form of another protocol")
        for branch in (start.branch,) if start.branch else self.forks:
            listed = [peer for peer in range(len(self.peers)) if peer in branch.starters]
            if not listed or tuple(listed) != branch.starters:
                raise ValueError("a branch starts with some of the listed peers, in order")
        if any(earlier.step >= later.step for earlier, later in pairwise(self.forks)):
            raise ValueError("a branch leaves its parent before that has made an entry")

    @property
    def occasion(self) -> Occasion | None:
        return self.start.occasion or None if isinstance(self.start, Start) else None

    @property
    def root(self) -> bytes:
        """The id of the game that this one first was. Terms before protocol 3 name only their parent."""
        return self.forebear(0).id if self.protocol == 3 else self.parent_id or self.id

    @property
    def dealing_id(self) -> bytes:
        """The id that seeds, marks, dice and proofs are bound to. No choice of a branch's terms alters it."""
        return self.root if self.protocol == 3 else self.id

    @property
    def forks(self) -> tuple[Fork, ...]:
        return self.start.forks or () if isinstance(self.start, Start) else ()

    def forebear(self, depth: int) -> "Terms":
        """The terms of the game that the first `depth` forks lead to."""
        if depth == len(self.forks):
            return self
        start = Start(3, None, self.occasion or UNSET, self.forks[:depth] or UNSET)
        return structs.replace(self, nonce=self.forks[depth].nonce, start=start)

    @property
    def shown_seats(self) -> tuple[Seat, ...]:
        """Under names that are safe to show, and that tell namesakes apart."""
        people = self.occasion.people if self.occasion else (None,) * len(self.seats)
        return tuple(
            structs.replace(seat, name=numbered(plain(seat.name, MAX_NAME_CHARS), each.twin if each else 1))
            for seat, each in zip(self.seats, people, strict=True)
        )

    @property
    def protocol(self) -> Literal[1, 2, 3]:
        return self.start.protocol if isinstance(self.start, Start) else 1

    @property
    def branch(self) -> Fork | Branch | None:
        """Where it left its parent, in any protocol. None unless it is a branch."""
        return self.forks[-1] if self.forks else self.old_branch

    @property
    def old_branch(self) -> Branch | None:
        """None unless it is a branch of protocol 1 or 2."""
        if isinstance(self.start, Start):
            return self.start.branch
        return None if self.start is None else Branch(*self.start, tuple(range(len(self.peers))))

    @property
    def starters(self) -> tuple[bytes, ...]:
        """The keys of the peers that are present as it begins."""
        branch = self.branch
        return self.peers if branch is None else tuple(self.peers[peer] for peer in branch.starters)

    @property
    def id(self) -> bytes:
        return self._id_with(self.nonce, self.start_in_id)

    @property
    def parent_id(self) -> bytes | None:
        """The id of the game that this one is a branch of."""
        if self.forks:
            return self.forebear(len(self.forks) - 1).id
        parent = None if self.old_branch is None else self.old_branch.parent
        return None if parent is None else self._id_with(parent.nonce, parent.start)

    @property
    def start_in_id(self) -> bytes | Version1Start:
        """A hash, so that a branch can show what its parent's terms were without holding every forebear."""
        if not isinstance(self.start, Start):
            return self.start
        return digest("start", structs.replace(self.start, occasion=UNSET))

    def _id_with(self, nonce: bytes, start: bytes | Version1Start) -> bytes:
        """The id of a game whose terms differ from these only in their nonce and where they start."""
        occasion = (self.occasion,) if self.occasion else ()
        return digest("terms", (nonce, *structs.astuple(self)[1:-1], start, *occasion))

    def name_of(self, peer: int) -> str:
        """The names of its seats, safe to show."""
        return " and ".join(seat.name for seat in self.shown_seats if seat.peer == peer) or f"peer {peer}"

    def seats_of(self, peer: int) -> tuple[int, ...]:
        return tuple(number for number, seat in enumerate(self.seats) if seat.peer == peer)
