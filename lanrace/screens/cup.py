"""A cup, as a screen shows it."""

from msgspec import Struct


class UnfinishedCup(Struct, frozen=True):
    """One that has been set aside at this table."""

    id: str
    title: str
    progress: str
    leader: str
    """The name of whoever is first in its standings."""


class Standing(Struct, frozen=True):
    name: str
    place: int
    """From 1. Those who are level share one."""
    points: int
    by_leg: tuple[int | None, ...]
    """The points from each game so far. None where they did not play."""
    mark: str = ""
    """`bot`, or a game's own kind of seat."""
    you: bool = False
    colour: int | None = None
    avatar: int | None = None
    waited: tuple[int, ...] = ()
    """Which of `by_leg` they were given for a game in which they waited for a seat, from 0."""


class CupAward(Struct, frozen=True):
    title: str
    name: str
    why: str
    """To follow the name."""


class BallotChoice(Struct, frozen=True):
    game: str
    title: str
    yours: bool = False


class Ballot(Struct, frozen=True):
    """An open vote for the next game. Nobody can see another's vote until all are counted."""

    choices: tuple[BallotChoice, ...]
    voted: tuple[str, ...]
    awaited: tuple[str, ...]
    can_vote: bool


class CupTable(Struct, frozen=True):
    name: str
    title: str
    progress: str
    """Such as `Game 2 of 4`, or `Leg 3 of 8, 2 lives left`."""
    played: tuple[str, ...]
    """The title of each game so far."""
    standings: tuple[Standing, ...]
    """Best first."""
    next_up: str = ""
    """The next leg and its twist, and how any vote went. Empty during a ballot, and at the end."""
    ballot: Ballot | None = None
    over: bool = False
    """Show the podium."""
    headline: str = ""
    """Once it is over, such as `Ann wins the Gold Cup!`."""
    awards: tuple[CupAward, ...] = ()
    won: bool | None = None
    """Once a co-operative cup is over. Its podium has the whole team on one step."""
    lost: tuple[int, ...] = ()
    """Which of `played` the team lost, from 0."""
