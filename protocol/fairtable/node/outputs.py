"""What comes out of a node, and what it asks of those who know the games."""

from collections.abc import Sequence
from typing import Any, Literal, Protocol

from msgspec import Struct

from fairtable import effects as fx
from fairtable.node.stages import Stage
from fairtable.room.notes import Fixture, Hold, Plan, Versions
from fairtable.room.people import Sitter
from fairtable.room.talk import Said
from fairtable.rules import Rules
from fairtable.terms import Terms


class CannotDo(Exception):
    """A wish was refused, and nothing changed. The message is a sentence for the player."""


class Library(Protocol):
    """The games that this machine has. Each method raises `CannotDo` for a game that it cannot play."""

    @property
    def versions(self) -> Versions: ...

    def prepare(self, plan: Plan, sitters: Sequence[Sitter]) -> bytes: ...

    def rules(self, terms: Terms) -> Rules[Any]: ...

    def level(self, terms: Terms, state: Any) -> Sequence[Sequence[int]]:
        """The groups of seats that finished level."""

    def carried(self, terms: Terms, state: Any) -> Sequence[str]:
        """By seat, what a finished leg of a cup hands on to the next."""

    def next_leg(self, plan: Plan) -> Plan:
        """With the game and any ballot that follow from its cup's legs and tally, or with the cup over."""


class StoredGame(Struct, frozen=True):
    fixture: Fixture
    stage: Stage


class Memory(Struct, frozen=True):
    """All that a node needs after a restart, beside the journals of its games."""

    notes: tuple[bytes, ...] = ()
    games: tuple[StoredGame, ...] = ()
    hold: Hold = Hold()


class Followed(Struct, frozen=True):
    """A game has a new match, whose news starts from its first step."""

    game: bytes
    late: bool
    """It began without this run of the node."""


class GameNews(Struct, frozen=True):
    game: bytes
    news: fx.News


class Staged(Struct, frozen=True):
    game: bytes
    stage: Stage


class Settled(Struct, frozen=True):
    """Audit the record, and answer with `Audited`. It comes again if another seed is opened later."""

    game: bytes


Loss = Literal["called off", "unready", "branched", "left behind", "finished", "deserted", "given up"]


class Lost(Struct, frozen=True):
    """The game, or the start of one, came to nothing."""

    why: Loss


class Failed(Struct, frozen=True):
    """This peer would not join a game, or cannot follow it."""

    why: str


class Seated(Struct, frozen=True):
    asked_as: int
    number: int
    """Another than `asked_as` for someone who was at this peer before. Their old screen is done with."""


class Unseated(Struct, frozen=True):
    number: int
    why: Literal["left", "removed", "moved", "made room", "refused", "unanswered"]


News = Followed | GameNews | Staged | Settled | Lost | Failed | Seated | Unseated | Said


class Output(Struct):
    """Sync `rows`, then `memory`, and only then send. A released game's journal goes after `memory`."""

    rows: dict[bytes, list[fx.Row]] = {}
    memory: Memory | None = None
    sends: list[tuple[bytes, bytes]] = []
    news: list[News] = []
