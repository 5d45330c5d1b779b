"""The parts that peers sign, and the commitments inside them."""

import hashlib
from typing import Annotated

from msgspec import Meta, Struct

from fairtable.deal.group import Cipher, Proven
from fairtable.encoding import digest
from fairtable.rules import Move
from fairtable.terms import Bytes32, Count

MAX_PART_BYTES = 1 << 14

NO_SEAT = -1
"""In place of a seat, on what a peer owes for itself."""


class _Tagged(Struct, frozen=True, array_like=True):
    pass


class Salted(_Tagged, frozen=True, tag="salted"):
    """Opens a card of a seat's own deck."""

    face: int
    salt: Bytes32


class Unlocked(_Tagged, frozen=True, tag="unlocked"):
    """Opens a shared card, by its holder's decryption share."""

    share: Proven


Opening = Salted | Unlocked | None
"""None for a card that everyone can read already."""


class Enrol(_Tagged, frozen=True, tag="enrol"):
    seed_hash: Bytes32
    chain_tip: Bytes32


class Sealing(_Tagged, frozen=True, tag="sealing"):
    marks: tuple[tuple[Bytes32, ...], ...]


class Share(_Tagged, frozen=True, tag="share"):
    link: Bytes32


class Key(_Tagged, frozen=True, tag="key"):
    key: Proven


class Shuffled(_Tagged, frozen=True, tag="shuffled"):
    ciphers: tuple[Cipher, ...]
    blind_mark: Bytes32


class Unblind(_Tagged, frozen=True, tag="unblind"):
    blind: Bytes32


class Unlocking(_Tagged, frozen=True, tag="unlocking"):
    shares: Proven


class Showing(_Tagged, frozen=True, tag="showing"):
    openings: tuple[Opening, ...]


class Commit(_Tagged, frozen=True, tag="commit"):
    mark: Bytes32


class Choice(_Tagged, frozen=True, tag="choice"):
    move: Move
    openings: tuple[Opening, ...]
    salt: Annotated[bytes, Meta(max_length=32)] = b""


class Grab(_Tagged, frozen=True, tag="grab"):
    at_ms: Count
    mark: Bytes32


class Nothing(_Tagged, frozen=True, tag="nothing"):
    at_ms: Count


Part = (
    Enrol
    | Sealing
    | Share
    | Key
    | Shuffled
    | Unblind
    | Unlocking
    | Showing
    | Commit
    | Choice
    | Grab
    | Nothing
)


def seed_hash(game: bytes, peer: int, seed: bytes) -> bytes:
    return digest("seed", game, peer, seed)


def card_mark(game: bytes, deck: int, index: int, face: int, salt: bytes) -> bytes:
    return digest("card", game, deck, index, face, salt)


def choice_mark(game: bytes, prompt: int, seat: int, move: Move, salt: bytes) -> bytes:
    return digest("choice", game, prompt, seat, move, salt)


def blind_mark(game: bytes, peer: int, blind: bytes) -> bytes:
    return digest("blind mark", game, peer, blind)


def proof_context(game: bytes, deck: int, peer: int) -> bytes:
    return digest("proof", game, deck, peer)


def descend(link: bytes, count: int) -> bytes:
    """The link `count` places nearer the tip of a beacon chain."""
    sha256 = hashlib.sha256
    for _ in range(count):
        link = sha256(b"fairtable/1/chain" + link).digest()
    return link


def beacon(game: bytes, step: int, links: list[bytes]) -> bytes:
    return digest("beacon", game, step, links)
