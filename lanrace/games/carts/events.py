"""The play-by-play. Cards appear by name."""

from fairtable.rules import Event
from lanrace.games.carts.state import Leg, Way


class Turn(Event):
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


class Discard(Event):
    round: int
    seat: int
    cards: list[str]


class Lots(Event):
    """The grid, the sky and the tokens were drawn."""


class Pick(Event):
    seat: int
    card: str


class Round(Event):
    round: int


class Reveal(Event):
    round: int


class Reshuffle(Event):
    seat: int


class Flip(Event):
    seat: int
    cards: list[str]


class Drive(Event):
    seat: int
    by: Way
    spaces: int
    gained: int


class Cool(Event):
    seat: int
    embers: int
    jolts: int


class Toll(Event):
    """A bend was crossed over its limit. The cart skids if it `paid` less than the `cost`."""

    seat: int
    pos: int
    limit: int
    cost: int
    paid: int


class Finish(Event):
    seat: int
    place: int


class Flag(Event):
    """The last round allowed has ended, and the carts still out are placed as they stand."""
