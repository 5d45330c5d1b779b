"""What goes into a node. `number` is always one of this peer's own people."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from fairtable.room.notes import Marks, Personal, Plan, Who
from fairtable.rules import Move


class Linked(Struct, frozen=True):
    key: bytes


class Unlinked(Struct, frozen=True):
    key: bytes


class Received(Struct, frozen=True):
    key: bytes
    frame: bytes


Arrival = Linked | Unlinked | Received


class SitDown(Struct, frozen=True):
    """`number` has never been used. The news `Seated` says whom it became."""

    number: int
    name: str
    wants_seat: bool = True
    briefed: bool = False
    colour: int | None = None


class ClaimPlace(Struct, frozen=True):
    """A new screen says that it is someone who is away. `Seated` or `Unseated` follows."""

    number: int
    who: Who
    briefed: bool = False


class SetConnected(Struct, frozen=True):
    number: int
    connected: bool
    briefed: bool = False
    """Whether the screen shows briefings. If not, it is ready while it is connected."""


class WantSeat(Struct, frozen=True):
    number: int
    wanted: bool


class GetUp(Struct, frozen=True):
    number: int


class Ready(Struct, frozen=True):
    number: int
    again: bool = False
    """Only for the terms of the last game."""


class Say(Struct, frozen=True):
    number: int
    text: str


class Decide(Struct, frozen=True):
    number: int
    request: bytes
    yes: bool


class CastVote(Struct, frozen=True):
    number: int
    game: str


class SetColour(Struct, frozen=True):
    number: int
    colour: int


PersonInput = (
    SitDown | ClaimPlace | SetConnected | WantSeat | GetUp | Ready | Say | Decide | CastVote | SetColour
)


class SetPlan(Struct, frozen=True):
    number: int
    plan: Plan


class SetPersonal(Struct, frozen=True):
    number: int
    personal: Personal


class Remove(Struct, frozen=True):
    number: int
    who: Who


class HandOn(Struct, frozen=True):
    number: int
    who: Who


LobbyInput = SetPlan | SetPersonal | Remove | HandOn


Deed = Literal["start", "start now", "call off", "pause", "lift", "stop", "branch", "end", "retake"]


class Order(Struct, frozen=True):
    number: int
    deed: Deed


class ChooseMove(Struct, frozen=True):
    seat: int
    move: Move
    by_person: bool | None
    """False for a timer or a covering bot, and None if there was nothing to choose."""


class RaceClockAt(Struct, frozen=True):
    seat: int
    clock_ms: int
    by_person: bool = True
    """False if the seat's person is not there to grab."""


class BotsMoved(Struct, frozen=True):
    game: bytes
    token: bytes
    moves: Mapping[int, Move]


class Audited(Struct, frozen=True):
    game: bytes


GameInput = ChooseMove | RaceClockAt | BotsMoved | Audited | Marks


class Close(Struct, frozen=True):
    for_good: bool = False


Input = Arrival | PersonInput | LobbyInput | Order | GameInput | Close
