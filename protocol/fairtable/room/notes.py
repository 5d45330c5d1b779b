"""What the peers of a table tell each other: each keeps one signed note on each topic."""

from enum import IntEnum
from typing import Annotated, Any, Literal, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from fairtable.encoding import Malformed, pack, unpack
from fairtable.keys import Identity, is_signed
from fairtable.terms import MAX_DATA_BYTES, MAX_PEERS, MAX_SEATS, Bytes32, Count, Terms, Word
from fairtable.text import MAX_CHAT_CHARS, MAX_NAME_CHARS, plain

MAX_TABLE_PEERS = 16
MAX_MEMBERS = 13
MAX_PEOPLE = 64
MAX_REMOVED = 256
MAX_COUNTED = 1024
MAX_RECENT = 8
MAX_SIGNAL_NUMBERS = 64
MAX_TITLE_CHARS = 40
MAX_VALUE_CHARS = 120
MAX_TIMER_S = 3600
MAX_NOTE_BYTES = 3 * MAX_DATA_BYTES
MAX_COUNT = 1 << 40

Name = Annotated[str, Meta(max_length=MAX_NAME_CHARS)]
Value = Annotated[str, Meta(max_length=MAX_VALUE_CHARS)]
GameId = Annotated[bytes, Meta(max_length=32)]
TimerS = Annotated[int, Meta(ge=0, le=MAX_TIMER_S)]
Tickets = Annotated[tuple[Bytes32, ...], Meta(max_length=MAX_PEERS)]
Signal = Annotated[
    tuple[Annotated[int, Meta(ge=-MAX_COUNT, le=MAX_COUNT)], ...], Meta(max_length=MAX_SIGNAL_NUMBERS)
]
Stage = Literal["idle", "starting", "playing", "over"]
Rest = Literal["auto", "idle", "break", "offline"]


class Part(Struct, frozen=True, array_like=True):
    pass


class Who(Part, frozen=True):
    """A person. Number 0 is the one at the machine, and the others are its guests."""

    key: Bytes32
    number: Count


class Member(Part, frozen=True):
    number: Count
    name: Name
    wants_seat: bool
    connected: bool = True


class Hold(Part, frozen=True):
    """Whether play stands still. Among those of one game, the greatest `order` wins."""

    count: Count = 0
    state: Literal["go", "pause", "stop"] = "go"
    game: GameId = b""
    by: Name = ""

    @property
    def order(self) -> tuple[int, str, str]:
        return self.count, self.state, self.by


class Offer(Part, frozen=True):
    """A branch that the author is ready to play."""

    keys: Tickets
    tickets: Tickets
    terms_id: Bytes32


class Card(Part, frozen=True):
    links: Annotated[tuple[Bytes32, ...], Meta(max_length=2 * MAX_TABLE_PEERS)]
    members: Annotated[tuple[Member, ...], Meta(max_length=MAX_MEMBERS)]
    ticket: Bytes32
    """Good for one game's nonce, so that old terms cannot be offered again."""
    game: GameId = b""
    stage: Stage = "idle"
    plays: bool = False
    gathering: bool = False
    declined: GameId = b""
    offer: Offer | None = None
    left: Annotated[tuple[Bytes32, ...], Meta(max_length=MAX_RECENT)] = ()
    """Games that the author has left for a branch, and will never resume."""
    hold: Hold = Hold()
    gone: bool = False

    @property
    def live(self) -> bool:
        return self.stage in ("starting", "playing")


class Rival(Part, frozen=True):
    name: Name
    kind: Word
    level: Word


class Plan(Part, frozen=True):
    """The next game, as the keeper has set it up."""

    game: Word
    rules_version: Count
    values: Annotated[dict[Word, Value], Meta(max_length=32)] = {}
    files: Annotated[dict[Value, str], Meta(max_length=4)] = {}
    rivals: Annotated[tuple[Rival, ...], Meta(max_length=MAX_SEATS)] = ()
    max_seats: Annotated[int, Meta(ge=1, le=MAX_SEATS)] = MAX_SEATS
    timer_s: TimerS = 30
    grace_ms: Annotated[int, Meta(ge=100, le=3_600_000)] = 20_000
    start_at: Count = 0
    """Start unasked once this many people want a seat. 0 is never."""


class Sitter(Part, frozen=True):
    who: Who
    name: Name
    twin: Annotated[int, Meta(ge=1, le=999)]
    """Above 1, it tells this person from others of the same name."""
    arrival: Count
    wants_seat: bool
    timer_s: TimerS | None = None
    values: Annotated[dict[Word, Word], Meta(max_length=8)] = {}
    """This person's own value of any option that each seat has, such as a head start."""

    @property
    def shown(self) -> str:
        suffix = f" {self.twin}" if self.twin > 1 else ""
        return self.name[: MAX_NAME_CHARS - len(suffix)].rstrip() + suffix


class Standing(Part, frozen=True):
    who: Who
    name: Name
    points: Count
    wins: Count
    games: Count


class Lobby(Part, frozen=True):
    title: Annotated[str, Meta(max_length=MAX_TITLE_CHARS)]
    plan: Plan
    people: Annotated[tuple[Sitter, ...], Meta(max_length=MAX_PEOPLE)] = ()
    """In the order in which they get seats."""
    removed: Annotated[tuple[Who, ...], Meta(max_length=MAX_REMOVED)] = ()
    standings: Annotated[tuple[Standing, ...], Meta(max_length=2 * MAX_PEOPLE)] = ()
    counted: Annotated[tuple[Bytes32, ...], Meta(max_length=MAX_COUNTED)] = ()
    """The games that are in the standings."""
    arrivals: Count = 0
    seniority: Count = 0
    """The arrival number of the lobby's keeper."""


class Fixture(Part, frozen=True):
    """A game, and the people in its human seats, which come first."""

    terms: Terms
    players: Annotated[tuple[Who, ...], Meta(max_length=MAX_SEATS)]
    tickets: Tickets
    salt: GameId = b""

    def __post_init__(self) -> None:
        seats = [seat for seat in self.terms.seats if seat.peer is not None]
        if [who.key for who in self.players] != [self.terms.peers[seat.peer or 0] for seat in seats]:
            raise ValueError("the players are not those of the terms")

    def seating(self) -> dict[Who, int]:
        seats = [number for number, seat in enumerate(self.terms.seats) if seat.peer is not None]
        return dict(zip(self.players, seats, strict=True))


class Earned(Part, frozen=True):
    who: Who
    name: Name
    points: Annotated[int, Meta(ge=0, le=MAX_SEATS)]
    won: bool


class Tally(Part, frozen=True):
    game: Bytes32
    earned: Annotated[tuple[Earned, ...], Meta(max_length=MAX_SEATS)]


class Remark(Part, frozen=True):
    serial: Annotated[int, Meta(ge=0)]
    number: Count
    text: Annotated[str, Meta(max_length=MAX_CHAT_CHARS)]


class Marks(Part, frozen=True):
    """What the author's seats show in its game, by seat."""

    game: GameId = b""
    resting: Annotated[dict[Count, Rest], Meta(max_length=MAX_SEATS)] = {}
    signals: Annotated[dict[Count, Signal], Meta(max_length=MAX_SEATS)] = {}


class Topic(IntEnum):
    CARD = 0
    LOBBY = 1
    FIXTURE = 2
    TALLIES = 3
    TALK = 4
    MARKS = 5


_BODIES: dict[Topic, Any] = {
    Topic.CARD: Card,
    Topic.LOBBY: Lobby | None,
    Topic.FIXTURE: Fixture | None,
    Topic.TALLIES: Annotated[tuple[Tally, ...], Meta(max_length=MAX_RECENT)],
    Topic.TALK: Annotated[tuple[Remark, ...], Meta(max_length=MAX_RECENT)],
    Topic.MARKS: Marks,
}
_LABEL = "room/note"


class Note(Part, frozen=True):
    author: Bytes32
    topic: Topic
    serial: Annotated[int, Meta(ge=0, le=1 << 62)]
    body: bytes
    signature: bytes

    def is_genuine(self, table_id: bytes) -> bool:
        signed = pack((table_id, self.author, self.topic, self.serial, self.body))
        return is_signed(self.author, _LABEL, signed, self.signature)

    def read(self) -> Any:
        """The body, with its text made plain. Raises `Malformed`."""
        return _tidy(unpack(self.body, _BODIES[self.topic]))


def sign_note(identity: Identity, table_id: bytes, topic: Topic, serial: int, value: object) -> Note:
    body = pack(value)
    signature = identity.sign(_LABEL, pack((table_id, identity.key, topic, serial, body)))
    return Note(identity.key, topic, serial, body, signature)


def read_note(frame: bytes) -> Note:
    if len(frame) > MAX_NOTE_BYTES:
        raise Malformed("the note is too long")
    return unpack(frame, Note)


T = TypeVar("T")


def _tidy(value: T) -> T:
    """Terms stay as they are, since their bytes are the game's id. Files are never shown."""
    tidied: Any = value
    if isinstance(value, str):
        tidied = plain(value, len(value))
    elif isinstance(value, tuple):
        tidied = tuple(map(_tidy, value))
    elif isinstance(value, dict):
        tidied = {key: _tidy(item) for key, item in value.items()}
    elif isinstance(value, Part):
        fields = (name for name in value.__struct_fields__ if name != "files")
        tidied = replace(value, **{name: _tidy(getattr(value, name)) for name in fields})
    return tidied  # type: ignore[no-any-return]
