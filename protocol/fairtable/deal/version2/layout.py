"""Protocol 2's position, which lacks the fields that later protocols added at the end."""

from typing import Any, Generic, TypeVar

from msgspec import Struct, structs

from fairtable.deal.position import Absence, Dice, Member, OwnDeck, Position, Race, SharedDeck
from fairtable.encoding import unpack

S = TypeVar("S")


class Version2Position(Struct, Generic[S], array_like=True):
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
    shared: SharedDeck | None
    sealed: dict[int, bytes]
    race: Race | None
    void: bool
    dice: Dice | None
    mixing: list[int]
    absences: dict[int, Absence]
    sealed_in: dict[int, bytes]


def narrow(position: Position[Any]) -> tuple[Any, ...]:
    return structs.astuple(position)[: len(Version2Position.__struct_fields__)]


def widen(position: Version2Position[Any]) -> Position[Any]:
    return Position(*structs.astuple(position))


def read(data: bytes, state_type: type[Any]) -> Position[Any]:
    layout: Any = Version2Position
    return widen(unpack(data, layout[state_type]))
