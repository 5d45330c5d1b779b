"""What a page and the server say to each other, as one JSON object a message.

No request names a seat. A channel acts for the guest whose token opened it, and for nobody else.
"""

from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from lanrace.games.presenting import Topic
from lanrace.screens.club import Division, Ladder, PastCard, Regular, ShelfTrack
from lanrace.screens.screen import COLOURS, Playing, Result, Rival, Screen
from lanrace.words.languages import PageCatalogue

Short = Annotated[str, Meta(max_length=100)]
Count = Annotated[int, Meta(ge=0, le=1 << 40)]


class _Request(Struct, frozen=True, forbid_unknown_fields=True, tag_field="do"):
    pass


class HelloRequest(_Request, frozen=True, tag="hello"):
    token: Short = ""
    language: Short = ""
    """The reader's languages, best first, such as `pt-BR,es`. Without one that the laptop has, English."""
    speaks: Count = 1
    """From 2, the page takes changes, keeps its door up to date, and says for itself when it is ready."""


class PingRequest(_Request, frozen=True, tag="ping"):
    """A browser does not tell a page that its link is dead, so the page asks."""


class HelpRequest(_Request, frozen=True, tag="help"):
    pass


class SitRequest(_Request, frozen=True, tag="sit"):
    name: str
    guided: bool = False
    watching: bool = False


class ClaimRequest(_Request, frozen=True, tag="claim"):
    """In place of sitting down: be one of the people in `DoorReply.away`."""

    person: Short


class PressRequest(_Request, frozen=True, tag="press"):
    action: Short
    clock_ms: Count = 0
    question: Count | UnsetType | None = UNSET
    """`Playing.question` as the page showed it. The press is dropped if the game has moved on."""


class ClockRequest(_Request, frozen=True, tag="clock"):
    race: Count
    clock_ms: Count


class SayRequest(_Request, frozen=True, tag="say"):
    text: str


class RestRequest(_Request, frozen=True, tag="rest"):
    pass


class SkipRequest(_Request, frozen=True, tag="skip"):
    pass


class DismissRequest(_Request, frozen=True, tag="dismiss"):
    pass


class ReopenRequest(_Request, frozen=True, tag="reopen"):
    pass


class ReadyRequest(_Request, frozen=True, tag="ready"):
    pass


class AnswerRequest(_Request, frozen=True, tag="answer"):
    question: Short
    yes: bool


class WatchRequest(_Request, frozen=True, tag="watch"):
    on: bool


class CoachRequest(_Request, frozen=True, tag="coach"):
    on: bool


class VoteRequest(_Request, frozen=True, tag="vote"):
    game: Short


class ColourRequest(_Request, frozen=True, tag="colour"):
    colour: Annotated[int, Meta(ge=0, lt=len(COLOURS))]


class BriskRequest(_Request, frozen=True, tag="brisk"):
    on: bool


class LeaveRequest(_Request, frozen=True, tag="leave"):
    pass


class PauseRequest(_Request, frozen=True, tag="pause"):
    on: bool


class BranchRequest(_Request, frozen=True, tag="branch"):
    pass


class RetakeRequest(_Request, frozen=True, tag="retake"):
    pass


class EndRequest(_Request, frozen=True, tag="end"):
    pass


class StopRequest(_Request, frozen=True, tag="stop"):
    pass


class RemoveRequest(_Request, frozen=True, tag="remove"):
    person: Short


class HandOnRequest(_Request, frozen=True, tag="hand-on"):
    person: Short


class PickRequest(_Request, frozen=True, tag="pick"):
    game: Short


class CupRequest(_Request, frozen=True, tag="cup"):
    name: Short
    """Empty goes back to single games."""


class ChallengeRequest(_Request, frozen=True, tag="challenge"):
    game: Short
    name: Short


class TrackRequest(_Request, frozen=True, tag="track"):
    track: str
    """An `id` from the shelf, which may hold a long file name."""


class OptionRequest(_Request, frozen=True, tag="option"):
    name: Short
    value: Short
    person: Short | None = None


class RivalsRequest(_Request, frozen=True, tag="rivals"):
    rivals: tuple[Rival, ...]


class TimerRequest(_Request, frozen=True, tag="timer"):
    timer_s: Count | None
    """None gives a person the table's timer again."""
    person: Short | None = None


class StartRequest(_Request, frozen=True, tag="start"):
    pass


class StartNowRequest(_Request, frozen=True, tag="start-now"):
    pass


class CallOffRequest(_Request, frozen=True, tag="call-off"):
    pass


class LeagueRequest(_Request, frozen=True, tag="league"):
    pass


class HistoryRequest(_Request, frozen=True, tag="history"):
    page: Count = 0


class ShelfRequest(_Request, frozen=True, tag="shelf"):
    game: Short


class LaddersRequest(_Request, frozen=True, tag="ladders"):
    pass


class ReplayRequest(_Request, frozen=True, tag="replay"):
    number: Count | None
    """An `id` from the history, or None for this table's last game."""
    moment: Count = 0
    seat: Count | None = None


class MomentRequest(_Request, frozen=True, tag="moment"):
    """Of the replay that this channel last opened."""

    moment: Count
    seat: Count | None = None
    """Whose view of it, or None for a watcher's."""


class RecordRequest(_Request, frozen=True, tag="record"):
    """A part of a game's record. Offset 0 picks the game, and later offsets go on with that one."""

    number: Count | None = None
    """An `id` from the history, or None for this table's last game."""
    offset: Count = 0


class InvitationRequest(_Request, frozen=True, tag="invitation"):
    pass


Reading = (
    LeagueRequest
    | HistoryRequest
    | ShelfRequest
    | LaddersRequest
    | ReplayRequest
    | MomentRequest
    | RecordRequest
    | InvitationRequest
)
ForSelf = (
    PressRequest
    | ClockRequest
    | SayRequest
    | RestRequest
    | SkipRequest
    | DismissRequest
    | ReopenRequest
    | ReadyRequest
    | WatchRequest
    | CoachRequest
    | VoteRequest
    | ColourRequest
    | BriskRequest
    | LeaveRequest
)
ForTable = (
    PauseRequest
    | BranchRequest
    | RetakeRequest
    | EndRequest
    | StopRequest
    | AnswerRequest
    | PickRequest
    | CupRequest
    | ChallengeRequest
    | TrackRequest
    | OptionRequest
    | RivalsRequest
    | TimerRequest
    | RemoveRequest
    | HandOnRequest
    | StartRequest
    | StartNowRequest
    | CallOffRequest
)
Request = HelloRequest | PingRequest | HelpRequest | SitRequest | ClaimRequest | Reading | ForSelf | ForTable

read_request = msgspec.json.Decoder[Request](Request).decode


class _Reply(Struct, frozen=True, tag_field="is"):
    pass


class PongReply(_Reply, frozen=True, tag="pong"):
    pass


class WordsReply(_Reply, frozen=True, tag="words"):
    """The first reply to a page that is not in English."""

    catalogue: PageCatalogue


class Absentee(Struct, frozen=True):
    id: str
    name: str


class DoorReply(_Reply, frozen=True, tag="door"):
    """This page has no guest yet."""

    table: str
    max_name_chars: int
    away: tuple[Absentee, ...] = ()
    regulars: tuple[Regular, ...] = ()
    """Those who are not at the table."""


class WelcomeReply(_Reply, frozen=True, tag="welcome"):
    token: str
    reactions: tuple[str, ...]
    max_chat_chars: int
    colours: tuple[str, ...] = COLOURS


class ShowReply(_Reply, frozen=True, tag="show"):
    screen: Screen


class ChangeReply(_Reply, frozen=True, tag="change"):
    """During play, the next screen as its difference from the last: see `changes.py`."""

    change: Any


class TopicsReply(_Reply, frozen=True, tag="topics"):
    topics: tuple[Topic, ...]
    game: str
    """Whose drawing code draws their pictures."""


class NoticeReply(_Reply, frozen=True, tag="notice"):
    text: str


class LeagueReply(_Reply, frozen=True, tag="league"):
    divisions: tuple[Division, ...]


class HistoryReply(_Reply, frozen=True, tag="history"):
    games: tuple[PastCard, ...]
    page: int
    pages: int


class ShelfReply(_Reply, frozen=True, tag="shelf"):
    game: str
    tracks: tuple[ShelfTrack, ...]


class LaddersReply(_Reply, frozen=True, tag="ladders"):
    ladders: tuple[Ladder, ...]


class MomentReply(_Reply, frozen=True, tag="moment"):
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


class RecordReply(_Reply, frozen=True, tag="record"):
    number: int | None
    offset: int
    size: int
    """Of the whole record, in bytes."""
    part: bytes
    """In base64."""


class InvitationReply(_Reply, frozen=True, tag="invitation"):
    qr: tuple[str, ...]
    """The phones' link as rows of modules, with 1 for dark and 0 for light."""


class UnreadReply(_Reply, frozen=True, tag="unread"):
    """In place of the answer to a `Reading`."""

    asked: str
    """Its `do`."""
    why: str


Read = (
    LeagueReply
    | HistoryReply
    | ShelfReply
    | LaddersReply
    | MomentReply
    | RecordReply
    | InvitationReply
    | UnreadReply
)
Reply = (
    PongReply
    | WordsReply
    | DoorReply
    | WelcomeReply
    | ShowReply
    | ChangeReply
    | TopicsReply
    | NoticeReply
    | Read
)
