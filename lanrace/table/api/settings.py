"""What a player asks for when sitting down, and what they are told on getting up."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from fairtable.rules import USUAL_TIMER_S
from lanrace.games import REGISTRY

JsonEvent = dict[str, object]


@dataclass(frozen=True)
class Player:
    """The person at this machine."""

    name: str
    seated: bool = True
    """False serves phones without playing."""
    watches: bool = False
    """Someone who takes no seat is at the table all the same, and so is listed."""
    auto: bool = False
    """A bot chooses for this player, nothing is animated, and the player stays for one game."""
    pace_s: float = 0
    guided: bool = False
    """Coach this player through their first game."""
    has_screen: bool = True
    briefed: bool = False
    """Their screen shows briefings. If not, they are always ready."""
    record_path: Path | None = None
    """Where to write a copy of the record."""
    on_event: Callable[[JsonEvent], None] | None = None
    """Gets every event that `--json` prints about a game, from `start` to `verdict`."""


@dataclass(frozen=True)
class Setup:
    """The first game of a new table."""

    game: str = next(iter(REGISTRY))
    values: Mapping[str, str] = field(default_factory=dict)
    """By option name. The value of a `file` option may be a path."""
    rivals: Mapping[str, int] | None = None
    """How many of each kind, such as `bot`. None is the game's own pick alone, and none at a table."""
    level: str | None = None
    players: int | None = None
    """Start once this many people sit. Alone, 1 starts the game and None opens the lobby first."""
    timer_s: int = USUAL_TIMER_S
    grace_s: float = 20
    cup: str = ""
    """The cup then picks the games, and `values` may be options of any of them."""
    challenge: str = ""
    """The name of one of the game's challenges, which then sets `values` and `rivals`."""
    track: str = ""
    """An `id` from `Club.shelf`."""
    remembered: bool = False
    """Take the game, options, rivals and timer last played with at this machine, alone or at a table."""


@dataclass(frozen=True)
class Network:
    port: int | None = None
    """None is the usual port or the next free one, and 0 is any."""
    interface: str | None = None
    discovery: bool = True
    code: str | None = None


@dataclass(frozen=True)
class Ending:
    """How the wait for a game's end came out."""

    ok: bool
    """False if something false was found, or if this peer could not see the game out."""
    lines: tuple[str, ...]
    """The result and verdict in words, or else what went wrong."""


@dataclass(frozen=True)
class Unfinished:
    """An evening that `resume` can return to."""

    id: int
    table: str
    game: str
    names: tuple[str, ...]
    alone: bool
    phones: bool
    """Whether phones were served, so that their server should start again."""
    in_game: bool = True
    """False between games."""
    cup: str = ""
    """A cup that is under way, in words, such as `Gold Cup, game 3 of 4`."""
