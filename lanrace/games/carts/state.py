"""The public state of a race, and the numbers that moves are made of.

A move's `cards` are the hidden cards that it opens. Its `action` is one number, followed by the faces of any
cards that it takes from `Cart.shown`.

| phase     | the number                         | its cards                            |
|-----------|------------------------------------|--------------------------------------|
| `pick`    | an index into the market           | none                                 |
| `plan`    | a gear, or `CHOKED`                | the plan; if choked, all hidden ones |
| `act`     | `DONE`, `STOKE`, `EXTRA` or `WAKE` | embers to cool and jolts to shed     |
| `discard` | `DONE`                             | the discards                         |
"""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from lanrace.games.carts.data import Token

CHOKED = 0
DONE, STOKE, EXTRA, WAKE = range(4)

Phase = Literal[
    "lots",
    "market",
    "pick",
    "seal",
    "draw",
    "plan",
    "veterans",
    "start",
    "reseal",
    "cut",
    "flip",
    "act",
    "bends",
    "discard",
    "rest",
    "over",
]
Way = Literal["cards", "stoke", "extra", "wake", "veteran"]
Cause = Literal[Way, "skid", "stall"]


class Leg(Struct, frozen=True, gc=False):
    """One of the moves of a turn."""

    by: Way
    spaces: int
    """Before any blocking."""
    to: int


class Run(Struct, gc=False):
    """One cart's round."""

    began: int = 0
    began_spot: int = 0
    pluck: bool = False
    gear: int = 0
    """As planned, or 0 until plans turn over."""
    cards: tuple[int, ...] = ()
    bill: int = 0
    """Embers for the shift and the cards."""
    cool: int = 0
    shed: int = 0
    """How many embers it may still cool, and jolts it may still shed."""
    bend: int = 0
    """What its cards add to every limit."""
    flips_owed: int = 0
    flips: tuple[int, ...] = ()
    speed: int = 0
    legs: tuple[Leg, ...] = ()
    stoked: bool = False
    took_extra: bool = False
    cooled: int = 0
    status: Literal["", "skid", "choked", "stalled"] = ""
    ended: bool = False


class DropOut(Struct, frozen=True):
    """A driver's cards as they were at the latest drop-out, and how many coming turns are to be lost."""

    stalls: int = 0
    deck: tuple[int, ...] = ()
    hand: tuple[int, ...] = ()
    unseen: tuple[int, ...] = ()
    shown: tuple[int, ...] = ()


class Cart(Struct):
    seat: int
    veteran: bool
    run: Run
    on_road: bool = False
    pos: int = 0
    spot: int = 0
    gear: int = 1
    boiler: int = 0
    deck: list[int] = []
    hand: list[int] = []
    """Both hold handles. All other lists of cards hold faces."""
    unseen: list[int] = []
    """The faces of `deck` and `hand` together, which anyone can work out by counting."""
    shown: list[int] = []
    """Cards in the hand that everyone knows: a skid's jolts, and what a choked hand showed."""
    discard: list[int] = []
    upgrades: list[int] = []
    skids: int = 0
    finish_round: int = 0
    drop_out: DropOut | UnsetType = UNSET
    """Left out of the encoding until there is one, so that the states of release 0.1.0 keep their hashes."""
    spare: int | UnsetType = UNSET
    """How many of the boiler's embers are a handicap's. Left out for a cart that started with none."""


class Slide(Struct, frozen=True, gc=False):
    """The latest movement, for screens to animate."""

    number: int
    seat: int
    by: Cause
    from_pos: int
    from_spot: int


class Race(Struct):
    carts: list[Cart]
    phase: Phase = "lots"
    round: int = 0
    sky: int = 0
    tokens: tuple[Token, ...] = ()
    """By bend, once the lots are drawn."""
    grid: tuple[int, ...] = ()
    """Seats, from the front."""
    asked: tuple[int, ...] = ()
    """The seats that are to choose, or whose decks are to be sealed."""
    queue: list[int] = []
    """The seats still to move in this round, or to pick from this market."""
    mover: int = 0
    stock: list[int] = []
    market: list[int] = []
    veteran_deck: list[int] = []
    veteran_card: int = 0
    finished: list[int] = []
    slide: Slide | None = None
