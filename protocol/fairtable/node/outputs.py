"""What comes out of a node, and what it asks of those who know the games."""

from typing import Any, Literal, Protocol

from msgspec import Struct, field

from fairtable import effects as fx
from fairtable.node.stages import Stage
from fairtable.reasons import Why
from fairtable.result import Result
from fairtable.room.lobby import Planner
from fairtable.room.notes import Hold, Lineup, Versions
from fairtable.room.talk import Said
from fairtable.rules import Rules
from fairtable.terms import Occasion, Terms


class CannotDo(Exception):
    """An input was refused, and nothing changed. `why_of` gives the reason."""


class Library(Planner, Protocol):
    """The games that this machine has."""

    @property
    def versions(self) -> Versions: ...

    @property
    def rival_names(self) -> tuple[str, ...]:
        """Every name that a bot may have."""

    def rules(self, terms: Terms) -> Rules[Any]:
        """Raises `CannotDo` for a game that it cannot play."""


class Archive(Protocol):
    """The finished games that this machine keeps."""

    def results_at(self, table_id: bytes) -> list[Result]: ...

    def record_of(self, game_id: bytes) -> bytes | None: ...

    def last_order(self) -> int: ...


class StoredGame(Struct, frozen=True):
    lineup: Lineup = field(name="fixture")
    stage: Stage


class Memory(Struct, frozen=True):
    """All that a node needs after a restart, beside the journals of its games."""

    notes: tuple[bytes, ...] = ()
    games: tuple[StoredGame, ...] = ()
    holds: tuple[Hold, ...] = ()
    unopened: dict[bytes, bytes] = {}
    """By game, this peer's seed in each that it gave up. It opens if the others turn out to have finished."""


class Followed(Struct, frozen=True):
    """A game has a new match, whose news starts from its first step."""

    game: bytes
    late: bool
    """The game began without this run of the node."""


class GameNews(Struct, frozen=True):
    game: bytes
    news: fx.News


class Staged(Struct, frozen=True):
    game: bytes
    stage: Stage


class Settled(Struct, frozen=True):
    """Audit the record, and answer with `Audited`. It comes again if another seed is opened later."""

    game: bytes


class Fetched(Struct, frozen=True):
    """Audit this record, store it if `Node.wants_record` of its result, and answer with `FetchChecked`."""

    game: bytes
    record: bytes
    occasion: Occasion
    own: bytes | None = None
    """This peer's record of the same ending, if it has a seed or a proof that the other lacks."""


class LobbyReplaced(Struct, frozen=True):
    """A split has healed, and the other side's lobby stands."""


class KnockAnswered(Struct, frozen=True):
    number: int
    yes: bool


Loss = Literal["called off", "unready", "branched", "left behind", "finished", "deserted", "given up"]


class Lost(Struct, frozen=True):
    """The game, or the start of one, came to nothing."""

    why: Loss


class Failed(Struct, frozen=True):
    """This peer would not join a game, or cannot follow it."""

    why: Why


class Rebuffed(Struct, frozen=True):
    """Another peer would not link with this one, which stays for the others or for its game."""

    why: Why


class Seated(Struct, frozen=True):
    asked_as: int
    number: int
    """Another than `asked_as` for someone who was at this peer before. Their old screen is done with."""


class Unseated(Struct, frozen=True):
    number: int
    why: Literal["left", "removed", "moved", "made room", "refused", "unanswered"]


GamesNews = Followed | GameNews | Staged | Settled | Fetched | Lost | Failed
News = GamesNews | LobbyReplaced | Rebuffed | KnockAnswered | Seated | Unseated | Said


class Output(Struct):
    """Sync `rows`, then `memory`, and only then send. A released game's journal goes after `memory`."""

    rows: dict[bytes, list[fx.Row]] = {}
    memory: Memory | None = None
    sends: list[tuple[bytes, bytes]] = []
    news: list[News] = []
