"""The play-by-play. Cards appear by name."""

from fairtable.rules import Event
from lanrace.games.carts.state import Leg, Way


class Turn(Event, tag="turn"):
    round: int
    seat: int
    pos: int
    spot: int
    moves: tuple[Leg, ...]
    gear: int
    cards: list[str]
    flips: tuple[int, ...]
    speed: int
    cooled: int
    paid: int
    skid: bool
    choked: bool
    stalled: bool
    boiler: int


class VeteranTurn(Event, tag="turn"):
    round: int
    seat: int
    pos: int
    spot: int
    moves: tuple[Leg, ...]
    top: int
    bonus: int


class Discard(Event, tag="discard"):
    round: int
    seat: int
    cards: list[str]


class Lots(Event, tag="lots"):
    """The grid, the sky and the tokens were drawn."""


class Pick(Event, tag="pick"):
    seat: int
    card: str


class Round(Event, tag="round"):
    round: int


class Reveal(Event, tag="reveal"):
    round: int


class Reshuffle(Event, tag="reshuffle"):
    seat: int


class Flip(Event, tag="flip"):
    seat: int
    cards: list[str]


class Drive(Event, tag="drive"):
    seat: int
    by: Way
    spaces: int
    gained: int


class Cool(Event, tag="cool"):
    seat: int
    embers: int
    jolts: int


class Toll(Event, tag="toll"):
    """A bend was crossed over its limit. The cart skids if it `paid` less than the `cost`."""

    seat: int
    pos: int
    limit: int
    cost: int
    paid: int


class Finish(Event, tag="finish"):
    seat: int
    place: int


class Flag(Event, tag="flag"):
    """The last round allowed has ended, and the carts still out are placed as they stand."""
