"""The public state of a game of paradox, and its events."""

from typing import Literal

from msgspec import Struct

from fairtable.rules import Event

HAND_CARDS = 5
ZONE_ROADS = 3
ROADS = 9
FACE_DOWN = -1

Phase = Literal["shuffle", "setup", "deal", "flags", "turn", "turning", "place", "draw", "over"]


class Slot(Struct, array_like=True):
    """A paradox under a road card. Which one it is, is drawn only when it is turned up."""

    road: int
    paradox: int = FACE_DOWN
    letter: int = 0
    """What players call it while it is open: the first letter that was free."""
    laid: list[int] = []
    cleared: bool = False

    @property
    def open(self) -> bool:
        return self.paradox != FACE_DOWN and not self.cleared


class State(Struct):
    phase: Phase
    slots: list[Slot]
    """By road card, oldest first."""
    hands: list[list[int]]
    flags: list[tuple[int, ...]]
    """The paradoxes that each seat last logged a flag on."""
    pile: list[int] = []
    drawn: list[tuple[int, int]] = []
    """Handles on their way to a seat."""
    burnt: list[int] = []
    seat: int = 0
    """Whose turn it is."""
    last: tuple[int, int, int] | None = None
    """The seat, paradox and face of the latest lay."""
    beyond: int = 0
    """The first road card that a spare may go under."""
    lays: list[int] = []
    clears: list[int] = []

    @property
    def open_slots(self) -> list[Slot]:
        return [slot for slot in self.slots if slot.open]

    @property
    def next_face_down(self) -> Slot | None:
        return next((slot for slot in self.slots if slot.paradox == FACE_DOWN), None)

    @property
    def next_seat(self) -> int:
        """Who plays after this turn. An empty hand is skipped."""
        later = [(self.seat + step) % len(self.hands) for step in range(1, len(self.hands))]
        return next((seat for seat in later if self.hands[seat]), self.seat)

    @property
    def car(self) -> int:
        """How many road cards the car has passed."""
        return next((slot.road for slot in self.slots if not slot.cleared), ROADS)

    @property
    def to_clear(self) -> int:
        return sum(not slot.cleared for slot in self.slots)

    @property
    def played(self) -> set[int]:
        """The faces that have been laid or burnt."""
        return {*self.burnt, *(face for slot in self.slots for face in slot.laid)}

    @property
    def cards_left(self) -> int:
        return len(self.pile) + len(self.drawn) + sum(map(len, self.hands))


class Begin(Event, tag="begin"):
    first: int
    removed: int


class Reveal(Event, tag="reveal"):
    paradox: int
    road: int


class Dealt(Event, tag="dealt"):
    seats: tuple[int, ...]


class Flags(Event, tag="flags"):
    seat: int
    paradoxes: tuple[int, ...]


class Lay(Event, tag="lay"):
    seat: int
    paradox: int
    colour: str
    value: int


class Burn(Event, tag="burn"):
    seat: int
    colour: str
    value: int


class TurnUp(Event, tag="turn_up"):
    seat: int


class Place(Event, tag="place"):
    seat: int
    road: int


class Clear(Event, tag="clear"):
    paradox: int


class Drive(Event, tag="drive"):
    car: int
