"""What a page and the server say to each other, as one JSON object a message.

No request names a seat. A channel acts for the guest whose token opened it, and for nobody else.
"""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from lanrace.games.carts.editing import Edit, TrackDraft
from lanrace.games.carts.trial import Trial
from lanrace.games.presenting import Topic
from lanrace.games.story import Lesson
from lanrace.screens.avatars import AVATARS
from lanrace.screens.club import Division, Ladder, PastCard, Regular, ShelfTrack
from lanrace.screens.commands import Command, Count, Short, Tagged
from lanrace.screens.pages import Address, Page, Section
from lanrace.screens.screen import COLOURS, Namesake, Playing, Result, Screen
from lanrace.words.languages import PageCatalogue

MOST_OPEN_PAGES = 10


class HelloRequest(Tagged, frozen=True, tag="hello"):
    token: Short = ""
    language: Short = ""
    """The reader's languages, best first, such as `pt-BR,es`. Without one that the laptop has, English."""
    speaks: Count = 2
    """The number of the dialect. There is only this one."""
    admission: Short = ""
    """From this table's last `KeepReply`."""
    passes: Annotated[tuple[Short, ...], Meta(max_length=8)] | None = None
    """The `person_pass` of each person whom this browser has been. With None it is sent no `KeepReply`."""
    edits: bool = False
    """Asks for each `ChangeReply` as an edit, which is smaller: see `edits.py`."""


class PingRequest(Tagged, frozen=True, tag="ping"):
    """A browser does not tell a page that its link is dead, so the page asks."""


class HelpRequest(Tagged, frozen=True, tag="help"):
    pass


class SitRequest(Tagged, frozen=True, tag="sit"):
    """At a shut door this knocks, and is carried out once someone says yes."""

    name: str
    guided: bool = False
    watching: bool = False
    person: Short | None = None
    """The id of whom they say they are, or empty for someone new."""
    ask: bool = False
    """With no `person`, a name that is someone's gets a `NamesakesReply`. Unasked, it is that regular."""
    avatar: Annotated[int, Meta(ge=0, lt=len(AVATARS))] | None = None
    """With none, a regular has their last, and anyone else is given one."""


class ClaimRequest(Tagged, frozen=True, tag="claim"):
    """In place of sitting down: be one of the people in `DoorReply.away`."""

    person: Short


class CodeRequest(Tagged, frozen=True, tag="code"):
    """Opens the door of a locked table."""

    code: str


class PagesRequest(Tagged, frozen=True, tag="pages"):
    """The pages that this browser now has open. Each is sent at once, and again whenever it changes."""

    addresses: Annotated[tuple[tuple[Short, ...], ...], Meta(max_length=MOST_OPEN_PAGES)]


class LeagueRequest(Tagged, frozen=True, tag="league"):
    pass


class HistoryRequest(Tagged, frozen=True, tag="history"):
    page: Count = 0


class ShelfRequest(Tagged, frozen=True, tag="shelf"):
    game: Short


class LaddersRequest(Tagged, frozen=True, tag="ladders"):
    pass


class ReplayRequest(Tagged, frozen=True, tag="replay"):
    number: Count | None
    """An `id` from the history, or None for this table's last game."""
    moment: Count = 0
    seat: Count | None = None
    lesson: Count | None = None
    """An index into the guest's `Result.review`. The last game then opens there, as their seat saw it."""


class MomentRequest(Tagged, frozen=True, tag="moment"):
    """Of the replay that this channel last opened."""

    moment: Count
    seat: Count | None = None
    """Whose view of it, or None for a watcher's."""


class RecordRequest(Tagged, frozen=True, tag="record"):
    """A part of a game's record. Offset 0 picks the game, and later offsets go on with that one."""

    number: Count | None = None
    """An `id` from the history, or None for this table's last game."""
    offset: Count = 0


class InvitationRequest(Tagged, frozen=True, tag="invitation"):
    pass


class ExhibitionRequest(Tagged, frozen=True, tag="exhibition"):
    """The next moment of the bots' race that a TV shows while nobody is there."""


class DraftRequest(Tagged, frozen=True, tag="draft"):
    """Change a draft in the track editor, or with no `edit` only show it."""

    text: str = ""
    edit: Edit | None = None


class TrialRequest(Tagged, frozen=True, tag="trial"):
    text: str


class ShelveRequest(Tagged, frozen=True, tag="shelve"):
    text: str


Editing = DraftRequest | TrialRequest | ShelveRequest
Reading = (
    LeagueRequest
    | HistoryRequest
    | ShelfRequest
    | LaddersRequest
    | ReplayRequest
    | MomentRequest
    | RecordRequest
    | InvitationRequest
    | ExhibitionRequest
)
AtTheDoor = SitRequest | ClaimRequest | CodeRequest
Request = HelloRequest | PingRequest | HelpRequest | AtTheDoor | PagesRequest | Reading | Editing | Command

read_request = msgspec.json.Decoder[Request](Request).decode


class Reply(Struct, frozen=True, tag_field="is"):
    """Anything that the server sends, but an edit."""


class PongReply(Reply, frozen=True, tag="pong"):
    pass


class WordsReply(Reply, frozen=True, tag="words"):
    """The first reply to a page that is not in English."""

    catalogue: PageCatalogue


class Absentee(Struct, frozen=True):
    id: str
    name: str
    avatar: int | None = None


class FreeAvatar(Struct, frozen=True):
    avatar: int
    name: str


Shut = Literal["", "locked", "guarded", "removed"]
"""A locked door opens to the code or a knock, and a guarded one to a knock. To the removed it stays shut."""


class DoorReply(Reply, frozen=True, tag="door"):
    """This page has no guest yet."""

    table: str
    max_name_chars: int
    away: tuple[Absentee, ...] = ()
    regulars: tuple[Regular, ...] = ()
    """Those who are not at the table."""
    own: tuple[Namesake, ...] = ()
    """Those whose passes this browser holds. They are not listed above."""
    shut: Shut = ""
    knocking: bool = False
    avatars: tuple[FreeAvatar, ...] = ()


class NamesakesReply(Reply, frozen=True, tag="namesakes"):
    """Sit again, with the id of one of these people or with an empty `person`."""

    name: str
    people: tuple[Namesake, ...]


class KeepReply(Reply, frozen=True, tag="keep"):
    """Secrets for the browser to give in each later `hello`."""

    admission: str
    person_pass: str
    """Empty until it has a seat."""


class WelcomeReply(Reply, frozen=True, tag="welcome"):
    token: str
    reactions: tuple[str, ...]
    max_chat_chars: int
    colours: tuple[str, ...] = COLOURS


class ShowReply(Reply, frozen=True, tag="show"):
    screen: Screen
    page: Page | None = None
    """The lobby, briefing or result to draw. There is none during play."""


class PageReply(Reply, frozen=True, tag="page"):
    address: Address
    page: Page | None
    """None if it is gone or not permitted, or if `why` says what kept it from being read."""
    why: str = ""


class ChangeReply(Reply, frozen=True, tag="change"):
    """During play, the next screen as its difference from the last: see `changes.py`."""

    change: Any


class TopicsReply(Reply, frozen=True, tag="topics"):
    topics: tuple[Topic, ...]
    game: str
    """Whose drawing code draws their pictures."""


class NoticeReply(Reply, frozen=True, tag="notice"):
    text: str


class LeagueReply(Reply, frozen=True, tag="league"):
    divisions: tuple[Division, ...]


class HistoryReply(Reply, frozen=True, tag="history"):
    games: tuple[PastCard, ...]
    page: int
    pages: int


class ShelfReply(Reply, frozen=True, tag="shelf"):
    game: str
    tracks: tuple[ShelfTrack, ...]


class LaddersReply(Reply, frozen=True, tag="ladders"):
    ladders: tuple[Ladder, ...]


class MomentReply(Reply, frozen=True, tag="moment"):
    number: int | None
    """As in the `ReplayRequest`."""
    moment: int
    moments: int
    playing: Playing
    lines: tuple[str, ...]
    hands: tuple[tuple[str, ...], ...]
    hold_ms: int
    result: Result | None
    """With the last moment."""
    ending: tuple[Section, ...] = ()
    """That result, to draw."""
    lesson: Lesson | None = None
    """The one that `playing` shows."""


class RecordReply(Reply, frozen=True, tag="record"):
    number: int | None
    offset: int
    size: int
    """Of the whole record, in bytes."""
    part: bytes
    """In base64."""


class InvitationReply(Reply, frozen=True, tag="invitation"):
    qr: tuple[str, ...]
    """The phones' link as rows of modules, with 1 for dark and 0 for light."""


class ExhibitionReply(Reply, frozen=True, tag="exhibition"):
    playing: Playing
    lines: tuple[str, ...]
    hold_ms: int


class UnreadReply(Reply, frozen=True, tag="unread"):
    """In place of the answer to a `Reading`."""

    asked: str
    """Its `do`."""
    why: str


class DraftReply(Reply, frozen=True, tag="draft"):
    draft: TrackDraft


class TrialReply(Reply, frozen=True, tag="trial"):
    trial: Trial


class ShelvedReply(Reply, frozen=True, tag="shelved"):
    track: str
    """Its `id` on the shelf. It is empty while the track waits to be kept."""


class UnfitReply(Reply, frozen=True, tag="unfit"):
    """In place of the answer to an `Editing`. The draft stays as it was."""

    why: str
    spot: tuple[int, int] | None = None
    """Where the trouble is in a drawing."""
