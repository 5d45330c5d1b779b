"""What a game of throttle is played with, where it stands, and what happens in it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from fairtable.rules import Event
from fairtable.terms import MAX_SEATS
from lanrace.games.throttle.mazes import CARS, Maze

DECK_SIZE = 16
CIRCUITS = range(3, 8)
MAX_HEAD_START_S = 10
USUAL_PRIZES = 3
MOST_PRIZES = 7

PASS = len(CARS)
"""A move is one number: a car, or this."""

Deck = Literal["yellow", "red"]


class FirstData(Struct, frozen=True, array_like=True):
    """All that a record of release 0.1.0 has."""

    deck: Deck
    mazes: Annotated[tuple[Maze, ...], Meta(min_length=DECK_SIZE, max_length=DECK_SIZE)]
    cards: Annotated[int, Meta(ge=CIRCUITS[0], le=CIRCUITS[-1])]
    head_starts_s: Annotated[
        tuple[Annotated[int, Meta(ge=0, le=MAX_HEAD_START_S)], ...], Meta(max_length=MAX_SEATS)
    ]
    countdown_ms: Annotated[int, Meta(ge=1000, le=10_000)] = 3000
    reaction_ms: Annotated[int, Meta(ge=0, le=1000)] = 200
    """Nobody reacts faster than this, so an earlier move is a false start."""
    card_ms: Annotated[int, Meta(ge=2000, le=60_000)] = 7000


class Data(FirstData, frozen=True):
    """The defaults are how release 0.1.0 played."""

    prizes_to_win: Annotated[int, Meta(ge=USUAL_PRIZES, le=MOST_PRIZES)] = USUAL_PRIZES
    grow: bool = False
    penalty: bool = False
    run_on_ms: Annotated[int, Meta(ge=1, le=10_000)] | None = None
    """How long a round goes on once the winning car is taken. With None, until every seat has had its go."""


class Laid(Struct, frozen=True, array_like=True):
    card: int
    upside_down: bool


class Grab(Struct, frozen=True, array_like=True):
    car: int
    at_ms: int


class Driver(Struct, array_like=True):
    """One seat: its winnings, then its part in this round."""

    prizes: list[int] = []
    last_won: int = 0
    """The round in which it last won or lost a prize."""
    best_ms: int | None = None
    status: Literal["looking", "snatched", "passed", "late"] = "looking"
    grab: Grab | None = None
    """The car that it holds, or else the last one that it was beaten to."""
    misses: int = 0

    @property
    def car(self) -> int | None:
        return self.grab.car if self.grab and self.status == "snatched" else None


class State(Struct, array_like=True):
    drivers: list[Driver]
    pile: list[list[int]]
    """Batches of cards, top first. The order within a batch is left to chance until a card is turned."""
    phase: Literal["lot", "ready", "race", "tracing", "checked"] = "lot"
    round: int = 0
    roller: int = 0
    circuit: list[Laid] = []
    die: int = 0
    now_ms: int = 0
    """The race has been settled up to this time on every screen's clock."""


class Lot(Event, tag="lot"):
    roller: int


class Lineup(Event, tag="lineup"):
    round: int
    roller: int
    die: str
    cards: tuple[Laid, ...]


class Snatch(Event, tag="snatch"):
    seat: int
    car: str
    time_ms: int
    """From when this seat's cards appeared."""


class Beaten(Event, tag="beaten"):
    seat: int
    car: str
    by: int
    margin_ms: int


class FalseStart(Event, tag="false_start"):
    seat: int


class Pass(Event, tag="pass"):
    seat: int
    out_of_time: bool = False


class Flag(Event, tag="flag"):
    """The winning car is taken, so the round ends for those still looking."""


class Check(Event, tag="check"):
    round: int
    leaders: tuple[str, ...]
    """The die's car, then the leader after each card. The last has won."""
    seat: int | None
    """Who holds that car."""


class Penalty(Event, tag="penalty"):
    seat: int
    car: str
