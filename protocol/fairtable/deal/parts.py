"""The parts that peers sign, and the commitments inside them."""

import hashlib
from typing import Annotated

from msgspec import Meta, Struct

from fairtable.deal.group import Cipher, Proven
from fairtable.deal.shuffle_proof import ShuffleProof
from fairtable.encoding import digest
from fairtable.rules import Move
from fairtable.terms import Bytes32, Count

MAX_PART_BYTES = 1 << 14
"""For a seat's part. An entry of twelve still fits in one message."""
MAX_PEER_PART_BYTES = 1 << 15
"""For what a peer owes for itself, such as the seals of all its seats' decks. An entry has six at most."""
MAX_SHUFFLE_BYTES = 1 << 16
"""A shuffle comes alone."""
MAX_NEXT_DECK_CARDS = 128

NO_SEAT = -1
"""In place of a seat, on what a peer owes for itself."""

_begin_link = hashlib.sha256(b"fairtable/1/chain").copy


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


class NextDeck(Struct, frozen=True, array_like=True):
    """A deck sealed before the game asks for it."""

    seat: int
    faces: Annotated[tuple[int, ...], Meta(max_length=MAX_NEXT_DECK_CARDS)]
    marks: tuple[Bytes32, ...]


class Part(_Tagged, frozen=True):
    pass


class Enrol(Part, frozen=True, tag="enrol"):
    seed_hash: Bytes32
    chain_tip: Bytes32


class Sealing(Part, frozen=True, tag="sealing"):
    marks: tuple[tuple[Bytes32, ...], ...]


class Share(Part, frozen=True, tag="share"):
    link: Bytes32


class Key(Part, frozen=True, tag="key"):
    key: Proven


class Shuffled(Part, frozen=True, tag="shuffled"):
    ciphers: tuple[Cipher, ...]
    proof: ShuffleProof


class Unlocking(Part, frozen=True, tag="unlocking"):
    shares: Proven


class Showing(Part, frozen=True, tag="showing"):
    openings: tuple[Opening, ...]


class ShowingOn(Showing, frozen=True, tag="showing on"):
    more: tuple[int, ...]
    """Cards that the game has not asked for yet. Their openings come last."""
    deck: NextDeck | None


class Commit(Part, frozen=True, tag="commit"):
    mark: Bytes32


class Choice(Part, frozen=True, tag="choice"):
    move: Move
    openings: tuple[Opening, ...]
    salt: Annotated[bytes, Meta(max_length=32)]


class SharingChoice(Choice, frozen=True, tag="sharing choice"):
    link: Bytes32


class SealingChoice(Choice, frozen=True, tag="sealing choice"):
    deck: NextDeck


class Grab(Part, frozen=True, tag="grab"):
    at_ms: Count
    mark: Bytes32


class Nothing(Part, frozen=True, tag="nothing"):
    at_ms: Count


class Unchosen(Part, frozen=True, tag="unchosen"):
    """Holds a seat's part that its person did not choose. A part that stands alone is the person's."""

    is_covered: bool
    """A timer or a bot chose it. Otherwise there was nothing to choose."""
    part: Choice | SharingChoice | SealingChoice | Grab | Nothing


CommonPart = Enrol | Sealing | Share | Key | Unlocking | Showing | Commit | Choice | Grab | Nothing
"""The parts that are the same in every version of the protocol."""
Version2Part = CommonPart | Shuffled | ShowingOn | SharingChoice | SealingChoice
AnyPart = Version2Part | Unchosen


def next_deck_in(part: Part) -> NextDeck | None:
    return part.deck if isinstance(part, ShowingOn | SealingChoice) else None


def seed_hash(game: bytes, peer: int, seed: bytes) -> bytes:
    return digest("seed", game, peer, seed)


def card_mark(game: bytes, deck: int, index: int, face: int, salt: bytes) -> bytes:
    return digest("card", game, deck, index, face, salt)


def choice_mark(game: bytes, prompt: int, seat: int, move: Move, salt: bytes) -> bytes:
    return digest("choice", game, prompt, seat, move, salt)


def proof_context(game: bytes, deck: int, peer: int) -> bytes:
    return digest("proof", game, deck, peer)


def descend(link: bytes, count: int) -> bytes:
    """The link `count` places nearer the tip of a beacon chain."""
    for _ in range(count):
        hashed = _begin_link()
        hashed.update(link)
        link = hashed.digest()
    return link


def beacon(game: bytes, roll: int, links: list[bytes]) -> bytes:
    return digest("beacon", game, roll, links)


def seat_beacon(beacon: bytes, seat: int) -> bytes:
    return digest("seat beacon", beacon, seat)


def blank_card_key(beacon: bytes, card: int) -> bytes:
    return digest("blank card", beacon, card)


def draw_key(beacon: bytes, number: int) -> bytes:
    return digest("draw", beacon, number)
