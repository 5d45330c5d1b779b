"""What a game gives the rest of lanrace: its rules, its options, its bots and its presenter."""

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Generic, Literal, TypeVar

from msgspec import Struct

from fairtable.rules import USUAL_TIMER_S, Move, Rules, View
from fairtable.stream import Stream
from fairtable.terms import Seat
from lanrace.games.challenges import Challenge
from lanrace.games.cups import Cup
from lanrace.games.playout import Decide, Playout
from lanrace.games.presenting import Around, Presenter, Scene
from lanrace.games.story import Feat, Lesson, Logged, Position, Story
from lanrace.games.teams import Team, ranked
from lanrace.words import Text, _, _n, sentences

S = TypeVar("S")

LEVELS = ("easy", "medium", "hard")


class BadSetup(ValueError):
    """A game cannot be set up as asked. The message names the cause and the cure."""


class BadFile(BadSetup):
    """Every mistake in a file. The message holds as many as a screen has room for, and counts the rest."""

    ROOM_CHARS = 240

    def __init__(self, file: str, mistakes: Sequence[str]) -> None:
        self.file, self.mistakes = file, tuple(mistakes)
        told = [
            _("({number}) {mistake}.", number=n, mistake=mistake) for n, mistake in enumerate(mistakes, 1)
        ]
        shown = max(1, bisect_right(list(accumulate(map(len, told))), self.ROOM_CHARS))
        counted = _n("{file}: {count} mistake.", "{file}: {count} mistakes.", len(told), file=file)
        rest = _n("And {count} more.", "And {count} more.", len(told) - shown) if told[shown:] else ""
        only = _("{file}: {mistake}.", file=file, mistake=mistakes[0])
        super().__init__(sentences(counted, *told[:shown], rest) if told[1:] else only)


class Choice(Struct, frozen=True):
    value: str
    label: str
    blurb: str = ""


class Option(Struct, frozen=True):
    """A setting, which becomes the flag `--name` and a line in the lobby.

    A `switch` is `on` or `off`. A `file` is one of the choices or the name of a file in `Settings.files`.
    A `seats` option gives each seat one of the choices, joined by commas; seats left out get the default.
    """

    name: str
    label: str
    help: str
    default: str
    choices: tuple[Choice, ...] = ()
    kind: Literal["choice", "switch", "file", "seats"] = "choice"
    prefix: str = ""
    """A value that starts with this, such as `seed:`, goes to the game unchecked, in lower case."""


class Settings(Struct, frozen=True):
    values: dict[str, str] = {}
    """By option name. An option that is left out has its default."""
    files: dict[str, str] = {}
    """The text of each file named in `values`, by file name."""


class TrackCard(Struct, frozen=True):
    name: str
    length: int
    laps: int
    limits: tuple[int, ...] = ()
    """Of its bends, in driving order."""
    blurb: str = ""
    outline: tuple[tuple[int, int], ...] = ()
    """Its picture: a closed line from the start, with x to the right and y down, both from 0 to 100."""
    corners: tuple[tuple[int, int], ...] = ()
    """Where each of `limits` stands in the picture."""
    course: str = ""
    """A hash of what affects play on a lap. Tracks of one course are one track, whatever their names."""
    scenery: str = ""
    """The game's own name for its landscape."""
    ground: str = ""
    patches: str = ""
    """These two are the CSS colours of that landscape."""


TRACK_SVG_START = '<svg id="lanrace-track"'
"""By this a track's picture is told from any other file."""


class TrackSheet(Struct, frozen=True):
    """What `lanrace tracks` tells of one track, beside its card."""

    bends: tuple[tuple[str, int], ...]
    """The name and the space of each."""
    notes: tuple[str, ...]
    """What would surprise a player, though it is no mistake."""
    svg: str


@dataclass(frozen=True)
class Kit(Generic[S]):
    """A game made ready for one set of data and seats."""

    rules: Rules[S]
    presenter: Presenter[S]
    bot: Callable[[View[S], str, Stream], Move]
    """The move of a bot of a level in `LEVELS`, or of `random`. Deterministic on every platform."""
    safe_move: Callable[[View[S], Stream], Move]
    """What is played when a timer runs out."""
    opening: Callable[[S], Mapping[str, object] | None] = lambda state: {}
    """More fields for the `start` event, or None while a lot that they depend on is still to be drawn."""
    measures: Callable[[S], Mapping[str, int]] = lambda state: {}
    """Figures of a finished game, such as `rounds`, which `sim` averages."""
    level: Callable[[S], Sequence[Sequence[int]]] = lambda state: ()
    """The groups of seats that finished level. They share a place and its points."""
    carried: Callable[[S], Sequence[str]] = lambda state: ()
    """By seat, up to 120 characters to take from a finished leg of a cup into the next."""
    story: Callable[[Sequence[Logged[S]]], Story] = lambda log: Story()
    """From the whole log of a finished game. That of a branch starts in the middle."""
    review: Callable[[Sequence[Logged[S]], int], Sequence[Lesson]] | None = None
    """What one seat could have done much better. It may look at no other seat's hand."""
    ending: Callable[[S], str] = lambda state: ""
    """Why a finished game ended as it did, where the places do not say. It stays on the result."""
    rounds_of: Callable[[S, int], int] = lambda state, seat: 0
    """How many rounds a seat took, where the measure `rounds` runs on until the last is home. Otherwise 0."""
    lesson_scene: Callable[[View[S], Around, Position], Scene | None] = lambda view, around, position: None
    """A lesson's position with both choices drawn, for the replay. None for a view of any other moment."""
    teams: Callable[[S], Sequence[Team]] = lambda state: ()
    """Those of a finished game, whose outcome is their `team_outcome`. This takes the place of `level`."""
    finish: Callable[[Playout[S], Decide[S]], None] = Playout.finish
    """Plays on to the end for `sim`. A game may have a quicker way, which must end in the same state."""

    def sharing_places(self, state: S) -> Sequence[Sequence[int]]:
        return ranked(self.teams(state)) or self.level(state)


@dataclass(frozen=True)
class Game(Generic[S]):
    name: str
    title: str
    blurb: str
    rules_version: int
    prepare: Callable[[Settings, Sequence[Seat]], bytes]
    """All the data that one game is played with, for its record. Raises `BadSetup`."""
    load: Callable[[bytes, Sequence[Seat]], Kit[S]]
    """The data may come from a stranger: raises `BadSetup` unless it is safe to play."""
    options: tuple[Option, ...] = ()
    min_seats: int = 2
    max_seats: int = 6
    solo_rivals: tuple[tuple[str, str], ...] = (("bot", "medium"),) * 2
    """The kind and level of each other seat when playing alone."""
    own_kinds: Mapping[str, str] = field(default_factory=dict)
    """Kinds of seat that the rules drive themselves and never ask, each with a line that describes it."""
    chat: bool = True
    bot_version: int = 1
    """Raise it when a bot or the safe move would choose otherwise: every peer must work out the same move."""
    brief: tuple[str, ...] = ()
    """The game in three lines, for the briefing. Left out, it is the blurb."""
    track_card: Callable[[Settings], TrackCard] | None = None
    """The track that the option `track` is set to. Raises `BadSetup`."""
    cups: tuple[Cup, ...] = ()
    handicap: str = ""
    """The name of the `seats` option that helps a weaker player. Its choices go from none to the most."""
    challenges: tuple[Challenge[S], ...] = ()
    """A ladder for one player, the easiest first."""
    feat_words: Callable[[Feat], tuple[Text, Text]] = lambda feat: (feat.title, feat.where)
    """How the league shows a feat's title, and where it was done."""
    offers_bots: bool = True
    """False if bots only stand in for people, so that the lobby offers none."""
    longest_timer_s: int = USUAL_TIMER_S
    """The `timer_s` of its longest question, if that is over the usual. The briefing states it."""
    track_sheet: Callable[[Settings], TrackSheet] | None = None
    has_track_editor: bool = False
    """Whether the page's editor writes this game's track files."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "brief", self.brief or (self.blurb,))
