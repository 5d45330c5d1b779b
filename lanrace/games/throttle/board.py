"""What the terminal and the phone draw. Cars are their letters, and times are on the screen's race clock."""

from typing import Literal

from msgspec import Struct

from lanrace.games.throttle.mazes import Maze

TRACE_CARD_MS = 800
"""How long the right route takes to run across one card."""


class Car(Struct, frozen=True):
    letter: str
    name: str
    """The id of the action that snatches it."""
    colour: str
    """In words."""
    holder: int | None
    reaching: bool
    """This seat has gone for it, and other screens' clocks have still to catch up."""


class Racer(Struct, frozen=True):
    prizes: int
    head_start_s: int
    status: Literal["looking", "snatched", "passed", "late"]
    car: str
    """The car held, or else the last that the seat was beaten to."""
    time: str
    """When it went for that car, counted from when its cards appeared."""


class Board(Struct, frozen=True):
    phase: Literal["ready", "race", "tracing", "checked"]
    round: int
    deck: str
    cards: int
    mazes: tuple[Maze, ...]
    """Empty until the first round. In a race, hide these and the die until `reveal_ms`."""
    die: str
    roller: int
    reveal_ms: int
    limit_ms: int
    settled_ms: int
    """A screen that joined late counts its clock as at least this."""
    cars: tuple[Car, ...]
    racers: tuple[Racer, ...]
    prizes_to_win: int
    route: tuple[int, ...] = ()
    """The lane to light on each card from the first: all of them after the race, or one as a lesson."""
    leaders: str = ""
    """After the race, the die's car and then the leader after each card."""
    winner: int | None = None
    verdict: str = ""
    prize: str = ""
    """What another seat has won, to stand under its name where there is no room for `verdict`."""
    trace_card_ms: int = TRACE_CARD_MS


class ThrottleExample(Struct, frozen=True):
    """The help's picture: a short circuit with its route lit."""

    mazes: tuple[Maze, ...]
    route: tuple[int, ...]
    leaders: str
