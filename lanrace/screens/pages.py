"""The few kinds that every lobby, menu, result and list is made of. The terminal and the browser draw them.

A page has sections, a section has rows, and rows and pages offer actions. Whatever is offered is permitted.
"""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from lanrace.games.contract import TrackCard
from lanrace.games.story import Chart, Exhibit
from lanrace.screens.commands import Command
from lanrace.words import Text

Address = tuple[str, ...]
"""Names a page, such as `("history", "7")`. The empty one is the lobby, the briefing or the result."""
Tone = Literal["", "strong", "quiet", "good", "warn", "bad"]

FRONT_END_PAGES = ("invite", "replay", "record", "leave", "lesson", "editor")
"""A front end serves the addresses that start with these itself.

`replay` and `record` may go on with the `id` of a past game, and otherwise mean this table's last game.
`record` hands the record over as a file. `leave` gets up from the table, and asks first if a seat is lost.
`lesson` goes on with an index into `Result.review`, and opens the replay there. `editor` draws a track.
"""


class _Kind(Struct, frozen=True, omit_defaults=True):
    """A field that has its default is left out of the JSON."""


class Confirm(_Kind, frozen=True):
    """A question to ask before acting."""

    title: Text
    text: Text
    yes: Text


class Entry(_Kind, frozen=True):
    """A line to type before acting. The text is added to what the action's last command has in `field`."""

    field: str
    prompt: Text
    most_chars: int
    start: str = ""
    """What the line holds at first."""


class _Picture(_Kind, frozen=True, tag_field="is"):
    pass


class Emblem(_Picture, frozen=True, tag="emblem"):
    """The picture on the box of a game, a cup or another way to play. A terminal does without."""

    of: Literal["game", "cup", "way"]
    name: str


class Action(_Kind, frozen=True):
    """A front end asks `confirm` and `entry`, sends each of `do`, leaves as `then` says, and `opens`."""

    label: Text
    do: tuple[Command, ...] = ()
    opens: Address = ()
    then: Literal["stay", "back", "table"] = "stay"
    """`back` closes the page that offers this action, and `table` closes every page that was opened."""
    confirm: Confirm | None = None
    entry: Entry | None = None
    note: Text = ""
    key: str = ""
    """The terminal's key for it."""
    primary: bool = False
    chosen: bool = False
    """It is the one in force among its alternatives."""
    picture: Emblem | None = None


class TrackPicture(_Picture, frozen=True, tag="track"):
    card: TrackCard


class Stars(_Picture, frozen=True, tag="stars"):
    earned: int
    of: int


class Bar(_Picture, frozen=True, tag="bar"):
    part: int
    whole: int


class Figure(_Kind, frozen=True):
    """Someone on a podium or in a chart."""

    name: str
    colour: int | None
    mark: Text = ""
    place: int | None = None
    words: Text = ""
    you: bool = False
    avatar: int | None = None


class Podium(_Picture, frozen=True, tag="podium"):
    figures: tuple[Figure, ...]
    """Best first. With no places they are a team, on one step."""
    won: bool
    """Whether there is something to cheer."""
    trophy: bool = False


class ChartPicture(_Picture, frozen=True, tag="chart"):
    chart: Chart
    figures: tuple[Figure, ...]
    """By seat."""


class Gallery(_Picture, frozen=True, tag="gallery"):
    exhibits: tuple[Exhibit, ...]
    names: tuple[str, ...]
    """By seat."""


Picture = Emblem | Gallery | TrackPicture | Stars | Bar | Podium | ChartPicture


class Row(_Kind, frozen=True):
    label: Text
    id: str = ""
    """It stays the same while other rows come and go. Every row that can be pressed has one."""
    value: Text = ""
    note: Text = ""
    lines: tuple[Text, ...] = ()
    """More about it, as a list."""
    cells: tuple[Text, ...] = ()
    """One under each of its section's `columns`."""
    marks: tuple[Text, ...] = ()
    """Small tags beside the label, such as `you` and `organiser`."""
    place: int | None = None
    colour: int | None = None
    """The colour of the person or seat that the label names."""
    tone: Tone = ""
    picture: Picture | None = None
    action: Action | None = None
    """What pressing the row does."""
    choices: tuple[Action, ...] = ()
    """A setting's values, of which `value` names the one in force. Such a row has no `action`."""
    avatar: int | None = None
    """That of the person or seat that the label names."""


class Section(_Kind, frozen=True):
    id: str
    """Such as `next`, `people` or `scores`. A front end may style by it, and must draw one that is new."""
    title: Text = ""
    rows: tuple[Row, ...] = ()
    kind: Literal["list", "prose", "points", "table", "buttons", "cards", "swatches"] = "list"
    """`prose` has a paragraph a row and `points` a bullet. `cards` show each row's picture and note."""
    columns: tuple[Text, ...] = ()
    picture: Picture | None = None
    """It stands above the rows."""
    note: Text = ""
    """It stands below the rows."""
    side: int = 0
    """Its column where there is room for several, from 0 to 2."""
    tab: Text = ""
    """Where there is no room to scroll, sections with the same tab are shown together."""


class Page(_Kind, frozen=True):
    kind: Literal["lobby", "briefing", "result", "podium", "menu", "list"]
    """The first four fill the screen. A `menu` is short, and a `list` may be long."""
    title: Text
    sections: tuple[Section, ...] = ()
    actions: tuple[Action, ...] = ()
    """They stay in view while the sections scroll."""
    status: Text = ""
    """It stands beside the actions. In a briefing a front end adds the seconds of `Briefing.left_ms`."""

    def tidied(self) -> "Page":
        """Without the sections that have nothing to show, so that a builder need not ask."""
        shown = (each for each in self.sections if each.rows or each.picture or each.id in ("outcome", "cup"))
        return replace(self, sections=tuple(shown))


def button(action: Action) -> Row:
    """A row that is nothing but its action."""
    tags = (str(command.__struct_config__.tag) for command in action.do)
    return Row(action.label, " ".join((*tags, *action.opens)), note=action.note, action=action)


def prose(section_id: str, *paragraphs: Text) -> Section:
    return Section(section_id, rows=tuple(Row(each) for each in paragraphs if each), kind="prose")
