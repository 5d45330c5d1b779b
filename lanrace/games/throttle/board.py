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
    """Who has taken it out of the others' reach."""
    reaching: bool
    """This screen has gone for it: a watcher's, or a seat's while other clocks have still to catch up."""


class Racer(Struct, frozen=True):
    prizes: int
    head_start_s: int
    status: Literal["looking", "snatched", "passed", "late"]
    car: str
    """The car held, or else the last that the seat was beaten to."""
    time: str
    """When it went for that car, counted from when its cards appeared."""


class Win(Struct, frozen=True):
    seat: int
    time: str
    prize: str
    """What was won, to stand beside the winner's name."""
    margin: str
    """Over the next seat to go for that car. Empty if none did."""
    of_the_game: bool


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
    win: Win | None = None
    verdict: str = ""
    ahead: tuple[int, ...] = ()
    """The seats with the most cards, once any has one."""


class ThrottleExample(Struct, frozen=True):
    """The help's picture: a short circuit with its route lit."""

    mazes: tuple[Maze, ...]
    route: tuple[int, ...]
    leaders: str
