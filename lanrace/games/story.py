"""The story of a finished game, which the game draws from its log."""

from collections.abc import Mapping
from typing import Protocol, TypeVar

from msgspec import Struct

from fairtable.rules import Event, View

S = TypeVar("S")


class Logged(Protocol[S]):
    """The game just after one answer."""

    @property
    def state(self) -> S: ...

    @property
    def events(self) -> tuple[Event, ...]: ...

    @property
    def hands(self) -> Mapping[int, Mapping[int, int]]:
        """By seat, the face of each handle. Cards are missing where a seed was never opened."""

    @property
    def stand_ins(self) -> tuple[int, ...]:
        """Human seats that a bot is playing."""

    @property
    def unchosen(self) -> tuple[int, ...]:
        """Human seats whose move in this answer was made by a timer or a bot."""

    def view(self, seat: int | None) -> View[S]: ...


class Trace(Struct, frozen=True):
    """One line of a chart, with a value for each of its steps."""

    values: tuple[int, ...]
    seat: int | None = None
    label: str = ""
    """For a line that is no seat's."""


class Chart(Struct, frozen=True):
    title: str
    """Such as `Places by round`."""
    step: str
    """What one step along it is called, such as `Round`."""
    traces: tuple[Trace, ...]
    places: bool = True
    """The values are places, with 1 at the top. Otherwise they are counts, with 0 at the bottom."""


class Award(Struct, frozen=True):
    title: str
    seat: int
    why: str
    """To follow the name, such as `came from 5th in round 4 to win`."""


class Feat(Struct, frozen=True):
    """A figure that a league keeps records of. Less is better.

    It is stored and compared, so it holds no message. `Game.feat_words` says how it is shown.
    """

    seat: int
    title: str
    """Which kind of record it is, such as `lap`."""
    where: str
    """Such as a track. Feats with no `course` compare only where this is the same."""
    value: int
    unit: str
    """Screens have words for `rounds` and `ms`, and show any other as it is."""
    course: str = ""
    """A hash of what affects play, where players choose the names. It is compared in place of `where`."""
    terms: tuple[tuple[str, int], ...] = ()
    """Whatever else must be the same for two feats to compare, such as `("laps", 2)`."""


class Exhibit(Struct, frozen=True):
    """A drawing for the gallery."""

    seat: int
    drawing: bytes
    title: str
    note: str = ""
    emoji: str = ""
    """A picture of the title, for those who cannot read it."""


class Story(Struct, frozen=True):
    chart: Chart | None = None
    awards: tuple[Award, ...] = ()
    feats: tuple[Feat, ...] = ()
    gallery: tuple[Exhibit, ...] = ()


class Position(Struct, frozen=True):
    """Where a lesson arose and the two choices, in the game's own numbers. `Kit.lesson_scene` reads them."""

    place: tuple[int, ...]
    played: tuple[int, ...]
    better: tuple[int, ...]


class Lesson(Struct, frozen=True):
    """One choice that a player could have made much better, with only what they knew."""

    when: str
    played: str
    better: str
    why: str
    position: Position | None = None
