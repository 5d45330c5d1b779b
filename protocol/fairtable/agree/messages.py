"""Signed messages, and the entries and certificates made of them."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct

from fairtable.effects import AwayReason
from fairtable.encoding import digest, pack, unpack
from fairtable.keys import Identity, is_digest_signed
from fairtable.rules import Move
from fairtable.terms import MAX_PEERS, MAX_SEATS, Bytes32, Count, Terms

MAX_BODY_BYTES = 1 << 18
"""Room for a proposal of the largest entry, with its complaints."""

Purpose = Literal["part", "vote", "promise", "propose", "complain", "abandon", "beat"]
Slot = tuple[Purpose, int, int, int]
"""A purpose, a ballot, a seat and an author."""
Index = Annotated[int, Meta(ge=0, lt=MAX_PEERS)]


class Forged(ValueError):
    """Something is not signed, ordered or justified as it claims. It proves nothing against anyone."""


class Signed(Struct, frozen=True, array_like=True, gc=False):
    body: Annotated[bytes, Meta(max_length=MAX_BODY_BYTES)]
    signature: Annotated[bytes, Meta(min_length=64, max_length=64)]


class Body(Struct, frozen=True, array_like=True, gc=False):
    purpose: Purpose
    game: Bytes32
    step: Count
    previous: Bytes32
    ballot: Count
    """In a heartbeat, a number that only rises."""
    seat: Annotated[int, Meta(ge=-1, lt=MAX_SEATS)]
    """In a complaint, the peer complained of."""
    author: Index
    payload: bytes


class Message(Struct, frozen=True, gc=False):
    """A message whose signature holds. Its id leaves the signature out, since a signer can vary that."""

    signed: Signed
    body: Body
    id: bytes

    @property
    def slot(self) -> Slot:
        """Within a step, an honest peer signs one payload for each slot."""
        body = self.body
        return body.purpose, body.ballot, body.seat, body.author


Few = Annotated[tuple[Signed, ...], Meta(max_length=MAX_PEERS * MAX_PEERS)]


class Entry(Struct, frozen=True, array_like=True):
    kind: Literal["play", "away", "back", "bar"]
    peer: Index | None
    signed: Few
    """The parts of a play, a majority's complaints, or the heartbeat that asks to come back."""
    bots: Annotated[tuple[Move, ...], Meta(max_length=MAX_SEATS)] = ()


class Final(Struct, frozen=True, array_like=True):
    entry: Entry
    votes: Few
    complaints: Few = ()
    """Against each present peer whose vote is not there."""


class Evidence(Struct, frozen=True, array_like=True):
    """One illegal part, or two messages for one slot."""

    signed: Annotated[tuple[Signed, ...], Meta(min_length=1, max_length=2)]


class Vote(Struct, frozen=True, array_like=True):
    entry: Bytes32
    state: Bytes32


class Complaint(Struct, frozen=True, array_like=True):
    reason: AwayReason


class Abandon(Struct, frozen=True, array_like=True):
    """Its author has waited long enough in this ballot. It blames nobody, and may still vote there."""


class Promise(Struct, frozen=True, array_like=True):
    """Reports the latest vote, if any: a ballot-0 entry itself, or a later ballot and its proposal's id."""

    entry: Entry | None = None
    proposal: tuple[Count, Bytes32] | None = None


class Proposal(Struct, frozen=True, array_like=True):
    entry: Entry
    promises: Annotated[tuple[tuple[Index, Bytes32], ...], Meta(max_length=MAX_PEERS)]
    """Authors and message ids."""
    complaints: Few
    """Against each present peer whose promise is not there."""


class Beat(Struct, frozen=True, array_like=True):
    wish: Literal["stay", "leave", "return"]


def message_id(body: bytes) -> bytes:
    return digest("message", body)


def entry_hash(step: int, previous: bytes, entry: Entry, read: Mapping[Signed, Message] = {}) -> bytes:
    """The ids of messages that have been `read` are not worked out again."""
    ids = [read[signed].id if signed in read else message_id(signed.body) for signed in entry.signed]
    return digest("entry", step, previous, entry.kind, entry.peer, ids, entry.bots)


def state_hash(position: bytes) -> bytes:
    return digest("state", position)


def sign(identity: Identity, body: Body) -> Message:
    data = pack(body)
    hashed = message_id(data)
    return Message(Signed(data, identity.sign_digest(hashed)), body, hashed)


def read(terms: Terms, game: bytes, signed: Signed, body: Body | None = None) -> Message:
    """Check a signature. Raises `Forged` or `Malformed`."""
    body = body or unpack(signed.body, Body)
    if body.game != game or body.author >= len(terms.peers):
        raise Forged("a message belongs to another game")
    hashed = message_id(signed.body)
    if not is_digest_signed(terms.peers[body.author], hashed, signed.signature):
        raise Forged(f"the signature on a {body.purpose} message of {terms.name_of(body.author)} is false")
    return Message(signed, body, hashed)
