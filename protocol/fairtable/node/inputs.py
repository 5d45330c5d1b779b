"""What goes into a node. `number` is always one of this peer's own people."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from fairtable.reasons import Why
from fairtable.result import Result
from fairtable.room.notes import Marks, Personal, Plan
from fairtable.rules import Move


class Linked(Struct, frozen=True):
    key: bytes


class Unlinked(Struct, frozen=True):
    key: bytes


class Received(Struct, frozen=True):
    key: bytes
    frame: bytes


class TurnedAway(Struct, frozen=True):
    """Another peer would not link with this one, and said why."""

    why: Why


Arrival = Linked | Unlinked | Received | TurnedAway


class SitDown(Struct, frozen=True):
    """`number` has never been used. `Seated` or `Unseated` follows, perhaps after a question."""

    number: int
    person: bytes
    name: str
    wants_seat: bool = True
    colour: int | None = None
    is_proved: bool = False
    """This peer knows the screen for that person's own."""
    avatar: int | None = None


class Knock(Struct, frozen=True):
    """A screen asks to be let in. `number` has never been used, and `KnockAnswered` follows."""

    number: int
    name: str


class SetConnected(Struct, frozen=True):
    number: int
    connected: bool


class WantSeat(Struct, frozen=True):
    number: int
    wanted: bool


class GetUp(Struct, frozen=True):
    number: int


class Ready(Struct, frozen=True):
    number: int
    again: bool = False
    """Only for the terms of the last game."""


class SetReading(Struct, frozen=True):
    """A briefing waits longer for someone who has the rules open."""

    number: int
    reading: bool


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


class SetAvatar(Struct, frozen=True):
    number: int
    avatar: int


PersonInput = (
    SitDown
    | Knock
    | SetConnected
    | WantSeat
    | GetUp
    | Ready
    | SetReading
    | Say
    | Decide
    | CastVote
    | SetColour
    | SetAvatar
)


class SetPlan(Struct, frozen=True):
    number: int
    plan: Plan


class SetPersonal(Struct, frozen=True):
    number: int
    personal: Personal


class Remove(Struct, frozen=True):
    number: int
    person: bytes


class LetBack(Struct, frozen=True):
    number: int
    person: bytes


class HandOn(Struct, frozen=True):
    number: int
    person: bytes


LobbyInput = SetPlan | SetPersonal | Remove | LetBack | HandOn


Deed = Literal["start", "start now", "call off", "pause", "lift", "stop", "branch", "end", "retake", "stay"]


class Order(Struct, frozen=True):
    number: int
    deed: Deed
    is_ready: bool = True
    """Whether "start" also says that this person is ready. If not, they are taken to be reading."""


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
    """This peer's own record of a game that it followed has been checked and stored."""

    game: bytes
    result: Result | None


class FetchChecked(Struct, frozen=True):
    """A record that was `Fetched` has been checked, and stored if the node wants it."""

    game: bytes
    result: Result | None


GameInput = ChooseMove | RaceClockAt | BotsMoved | Audited | FetchChecked | Marks


class Close(Struct, frozen=True):
    for_good: bool = False


Input = Arrival | PersonInput | LobbyInput | Order | GameInput | Close
