"""Protocol 1's position, parts and steps, where they are not protocol 2's."""

from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct, field, structs

from fairtable.deal import need as n
from fairtable.deal import parts as p
from fairtable.deal.group import Cipher
from fairtable.deal.position import Member, OwnDeck, Position, Race, SharedDeck
from fairtable.encoding import unpack
from fairtable.terms import Bytes32

S = TypeVar("S")

FALSE_FACE = -(1 << 63)
"""Stands for a shared card that the deck cannot hold, which voids the game."""


class BlindedDeck(SharedDeck):
    blinds: dict[int, bytes] = field(default_factory=dict)
    """Each shuffler's commitment to its blind, until all have shuffled and the blinds come off."""
    needs_cut: bool = False


class Version1Position(Struct, Generic[S], array_like=True):
    """The first fields of `Position`."""

    game: S
    members: list[Member]
    step: int
    stand_ins: list[int]
    prompt: int
    beacon: bytes
    next_card: int
    next_deck: int
    decks: list[OwnDeck]
    shared: BlindedDeck | None
    sealed: dict[int, bytes]
    race: Race | None
    void: bool


class BlindShuffled(p.Part, frozen=True, tag="shuffled"):
    ciphers: tuple[Cipher, ...]
    blind_mark: Bytes32


class Unblind(p.Part, frozen=True, tag="unblind"):
    blind: Bytes32


Version1Part = p.CommonPart | BlindShuffled | Unblind


class Blinds(n.NextShuffle, frozen=True):
    """The step that ends a round of shuffles."""

    kind: ClassVar[str] = "unblind"


def narrow(position: Position[Any]) -> tuple[Any, ...]:
    return structs.astuple(position)[: len(Version1Position.__struct_fields__)]


def widen(position: Version1Position[Any]) -> Position[Any]:
    return Position(*structs.astuple(position))


def read(data: bytes, state_type: type[Any]) -> Position[Any]:
    layout: Any = Version1Position
    return widen(unpack(data, layout[state_type]))


def blinded(position: Position[Any]) -> BlindedDeck:
    assert isinstance(position.shared, BlindedDeck)
    return position.shared
