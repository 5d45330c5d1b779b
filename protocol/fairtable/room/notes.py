"""What the peers of a table tell each other: each keeps one signed note on each topic."""

from enum import IntEnum
from typing import Annotated, Any, Literal, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from fairtable.encoding import Malformed, digest, pack, unpack
from fairtable.keys import Identity, is_signed
from fairtable.room.times import MAX_TIMER_S
from fairtable.terms import MAX_DATA_BYTES, MAX_PEERS, MAX_SEATS, Bytes32, Count, Terms, Word
from fairtable.text import MAX_CHAT_CHARS, MAX_NAME_CHARS, plain

MAX_TABLE_PEERS = 16
MAX_AUTHORS = 3 * MAX_TABLE_PEERS
MAX_MEMBERS = 13
MAX_PEOPLE = 64
MAX_REMOVED = 256
MAX_PLAYED = 128
MAX_RECENT = 8
MAX_GAMES = 64
MAX_LEGS = 32
MAX_SIGNAL_NUMBERS = 64
MAX_TITLE_CHARS = 40
MAX_VALUE_CHARS = 120
MAX_NOTE_BYTES = 6 * MAX_DATA_BYTES
MAX_FILES_BYTES = 3 * MAX_DATA_BYTES
MAX_COUNT = 1 << 40

Name = Annotated[str, Meta(max_length=MAX_NAME_CHARS)]
Value = Annotated[str, Meta(max_length=MAX_VALUE_CHARS)]
Hash = Annotated[bytes, Meta(max_length=32)]
"""Empty for none."""
TimerS = Annotated[int, Meta(ge=0, le=MAX_TIMER_S)]
Tickets = Annotated[tuple[Bytes32, ...], Meta(max_length=MAX_PEERS)]
Numbers = Annotated[tuple[Count, ...], Meta(max_length=MAX_MEMBERS)]
Signal = Annotated[
    tuple[Annotated[int, Meta(ge=-MAX_COUNT, le=MAX_COUNT)], ...], Meta(max_length=MAX_SIGNAL_NUMBERS)
]
Colour = Annotated[int, Meta(ge=0, lt=MAX_SEATS)]
Points = Annotated[int, Meta(ge=0, le=MAX_SEATS)]
Rest = Literal["auto", "idle", "break", "offline", "left"]
Versions = Annotated[dict[Word, tuple[Count, Count]], Meta(max_length=MAX_GAMES)]
"""The rules version and the bot version of each game."""


class NotePart(Struct, frozen=True, array_like=True):
    pass


class Who(NotePart, frozen=True, order=True):
    """A person. Number 0 is the one at the machine, and the others are its guests."""

    key: Bytes32
    number: Count


class Member(NotePart, frozen=True):
    number: Count
    name: Name
    wants_seat: bool
    arrival: Count
    turn: Count
    """Seats go to the lowest turns. Like an arrival, it is above every stamp that its peer had seen."""
    came_to_play: bool = True
    has_screen: bool = True
    gone: bool = False
    was: Annotated[tuple[Who, ...], Meta(max_length=MAX_RECENT)] = ()
    """This person's other places tonight, at other peers."""
    colour: Colour | None = None


class Household(NotePart, frozen=True):
    """The people that a peer serves or has served, and the games that it has."""

    members: Annotated[tuple[Member, ...], Meta(max_length=MAX_PEOPLE)] = ()
    versions: Versions = {}

    def __post_init__(self) -> None:
        if sum(not member.gone for member in self.members) > MAX_MEMBERS:
            raise ValueError("too many people at one peer")


class Hold(NotePart, frozen=True):
    """Whether play stands still. Among those of one game, the greatest `order` wins."""

    count: Count = 0
    state: Literal["go", "pause", "stop"] = "go"
    game: Hash = b""
    by: Who | None = None

    @property
    def order(self) -> tuple[int, str, bytes]:
        return self.count, self.state, pack(self.by)


class BranchOffer(NotePart, frozen=True):
    keys: Tickets
    tickets: Tickets
    terms_id: Bytes32


class Request(NotePart, frozen=True):
    """For others to allow: to be someone who is away, or to have a seat in a branch again."""

    id: Hash
    kind: Literal["claim", "retake"]
    who: Who


class Vote(NotePart, frozen=True):
    number: Count
    game: Word
    salt: Bytes32


class Votes(NotePart, frozen=True):
    """Those of the author's people, for the game of one leg."""

    leg: Hash = b""
    sealed: Annotated[dict[Count, Bytes32], Meta(max_length=MAX_MEMBERS)] = {}
    opened: Annotated[tuple[Vote, ...], Meta(max_length=MAX_MEMBERS)] = ()


class PeerCard(NotePart, frozen=True):
    """Where a peer stands now. Unlike the topics in `STORED`, it means nothing after a restart."""

    links: Annotated[tuple[Bytes32, ...], Meta(max_length=2 * MAX_TABLE_PEERS)] = ()
    stamp: Count = 0
    """The highest arrival or turn that the author knows of."""
    here: Numbers = ()
    ready: Numbers = ()
    ready_for: Hash = b""
    ticket: Bytes32 = bytes(32)
    """Good for one game's nonce, so that old terms cannot be offered again."""
    call: Count = 0
    """Not 0 while the author holds a briefing, and another number for each."""
    game: Hash = b""
    """The unfinished game that the author follows."""
    begun: bool = False
    plays: bool = False
    gathering: bool = False
    running: Annotated[tuple[Bytes32, ...], Meta(max_length=MAX_RECENT)] = ()
    """The games whose frames the author wants."""
    kept: Hash = b""
    """The last game that it saw end, which others can still catch up on."""
    shelved: Annotated[tuple[Bytes32, ...], Meta(max_length=MAX_RECENT)] = ()
    """Games that it has set aside, and would go on with."""
    declined: Hash = b""
    ends: Hash = b""
    """The organiser asks for this game to be given up."""
    offer: BranchOffer | None = None
    hold: Hold = Hold()
    requests: Annotated[tuple[Request, ...], Meta(max_length=MAX_RECENT)] = ()
    answers: Annotated[dict[Hash, bool], Meta(max_length=MAX_PEOPLE)] = {}
    goodbye: bool = False
    votes: Votes = Votes()


class RivalSeat(NotePart, frozen=True):
    name: Name
    kind: Word
    level: Word

    def __post_init__(self) -> None:
        if self.kind == "human":
            raise ValueError("a rival is no person")


class Entrant(NotePart, frozen=True):
    who: Who | None
    """None for a rival, who is known by name."""
    name: Name
    points: Points | None
    """None if the result was not this person's."""
    won: bool
    carried: Value = ""


class LegResult(NotePart, frozen=True):
    leg: Bytes32
    game: Bytes32
    game_name: Word
    entrants: Annotated[tuple[Entrant, ...], Meta(max_length=MAX_SEATS)]
    won: bool | None = None
    """For a co-operative game."""


class CupPlan(NotePart, frozen=True):
    name: Word
    id: Bytes32
    legs: Annotated[tuple[LegResult, ...], Meta(max_length=MAX_LEGS)] = ()
    over: bool = False
    choices: Annotated[tuple[Word, ...], Meta(max_length=MAX_GAMES)] = ()
    """The games to vote among. Of those with the most votes, the first is played."""
    sealed: Annotated[tuple[Bytes32, ...], Meta(max_length=MAX_PEOPLE)] = ()
    """Once the ballot has closed, the votes that count."""
    tally: Annotated[dict[Word, Count], Meta(max_length=MAX_GAMES)] = {}
    people: Count = 0  # The plan's `start_at` when the cup was picked.

    @property
    def next_leg(self) -> bytes:
        return digest("room/leg", self.id, len(self.legs))

    def includes(self, leg: bytes) -> bool:
        return leg == self.next_leg or any(each.leg == leg for each in self.legs)


class Plan(NotePart, frozen=True):
    """The next game, as the organiser has set it up."""

    game: Word
    rules_version: Count
    values: Annotated[dict[Word, Value], Meta(max_length=32)] = {}
    files: Annotated[dict[Value, str], Meta(max_length=4)] = {}
    rivals: Annotated[tuple[RivalSeat, ...], Meta(max_length=MAX_SEATS)] = ()
    max_seats: Annotated[int, Meta(ge=1, le=MAX_SEATS)] = MAX_SEATS
    timer_s: TimerS = 30
    grace_ms: Annotated[int, Meta(ge=100, le=3_600_000)] = 20_000
    start_at: Count = 0
    """Start the first game unasked once this many people want a seat. 0 is never."""
    cup: CupPlan | None = None
    challenge: Word = ""

    @property
    def running_cup(self) -> CupPlan | None:
        return None if self.cup is None or self.cup.over else self.cup

    @property
    def leg(self) -> bytes:
        """Which leg of a cup this game is, if any."""
        return self.running_cup.next_leg if self.running_cup else b""

    def __post_init__(self) -> None:
        if len(pack(self.files)) > MAX_FILES_BYTES:
            raise ValueError("the files leave no room to edit the lobby")


class Personal(NotePart, frozen=True):
    """One person's own timer, and value of any option that each seat has, such as a head start."""

    who: Who
    timer_s: TimerS | None = None
    values: Annotated[dict[Word, Word], Meta(max_length=8)] = {}


class LobbyNote(NotePart, frozen=True):
    """The lobby, as its author last changed it."""

    title: Annotated[str, Meta(max_length=MAX_TITLE_CHARS)]
    plan: Plan
    personal: Annotated[tuple[Personal, ...], Meta(max_length=MAX_PEOPLE)] = ()
    organiser: Who | None = None
    removed: Annotated[tuple[Who, ...], Meta(max_length=MAX_REMOVED)] = ()
    edits: Count = 0
    replaces: Annotated[tuple[Bytes32, ...], Meta(max_length=MAX_AUTHORS)] = ()
    """The hash of every lobby note that the author held."""


class Fixture(NotePart, frozen=True):
    """A game, and the people in its human seats."""

    terms: Terms
    players: Annotated[tuple[Who, ...], Meta(max_length=MAX_SEATS)]
    tickets: Tickets
    salt: Hash = b""
    root: Hash = b""
    """For a branch, the game that it first was."""
    leg: Hash = b""

    def __post_init__(self) -> None:
        seats = [seat for seat in self.terms.seats if seat.peer is not None]
        if [who.key for who in self.players] != [self.terms.peers[seat.peer or 0] for seat in seats]:
            raise ValueError("the players are not those of the terms")
        if len(self.root) != (32 if self.terms.parent_id else 0):
            raise ValueError("a branch has a root, and no other game has")
        if len(self.leg) not in (0, 32):
            raise ValueError("that is no leg of a cup")

    def seating(self) -> dict[Who, int]:
        seats = [number for number, seat in enumerate(self.terms.seats) if seat.peer is not None]
        return dict(zip(self.players, seats, strict=True))


class Earned(NotePart, frozen=True):
    who: Who
    name: Name
    points: Points
    won: bool


class Played(NotePart, frozen=True):
    game: Bytes32
    root: Bytes32
    earned: Annotated[tuple[Earned, ...], Meta(max_length=MAX_SEATS)]
    as_leg: LegResult | None = None


class Total(NotePart, frozen=True):
    who: Who
    name: Name
    points: Count = 0
    wins: Count = 0
    games: Count = 0


class Results(NotePart, frozen=True):
    played: Annotated[tuple[Played, ...], Meta(max_length=MAX_PLAYED)] = ()
    """The games that the author saw end."""
    left: Annotated[tuple[Bytes32, ...], Meta(max_length=MAX_PLAYED)] = ()
    """Unfinished games in which it will never sign again."""
    earlier: Annotated[tuple[Total, ...], Meta(max_length=2 * MAX_PEOPLE)] = ()
    """What was earned in games that are no longer listed."""


class Remark(NotePart, frozen=True):
    serial: Annotated[int, Meta(ge=0)]
    number: Count
    text: Annotated[str, Meta(max_length=MAX_CHAT_CHARS)]


class Marks(NotePart, frozen=True):
    """What the author's seats show in its game, by seat."""

    game: Hash = b""
    resting: Annotated[dict[Count, Rest], Meta(max_length=MAX_SEATS)] = {}
    signals: Annotated[dict[Count, Signal], Meta(max_length=MAX_SEATS)] = {}


class Topic(IntEnum):
    """In the order in which they are sent: what a card speaks of comes before it."""

    HOUSEHOLD = 0
    LOBBY = 1
    RESULTS = 2
    FIXTURE = 3
    CARD = 4
    TALK = 5
    MARKS = 6


STORED = frozenset({Topic.HOUSEHOLD, Topic.LOBBY, Topic.RESULTS})
_BODIES: dict[Topic, Any] = {
    Topic.HOUSEHOLD: Household,
    Topic.LOBBY: LobbyNote,
    Topic.RESULTS: Results,
    Topic.FIXTURE: Fixture | None,
    Topic.CARD: PeerCard,
    Topic.TALK: Annotated[tuple[Remark, ...], Meta(max_length=MAX_RECENT)],
    Topic.MARKS: Marks,
}
_LABEL = "room/note"


class Note(NotePart, frozen=True):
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
        body = unpack(self.body, _BODIES[self.topic])
        return body if self.topic == Topic.CARD else tidy(body)


def sign_note(identity: Identity, table_id: bytes, topic: Topic, serial: int, value: object) -> Note:
    body = pack(value)
    signature = identity.sign(_LABEL, pack((table_id, identity.key, topic, serial, body)))
    return Note(identity.key, topic, serial, body, signature)


def read_note(frame: bytes) -> Note:
    if len(frame) > MAX_NOTE_BYTES:
        raise Malformed("the note is too long")
    return unpack(frame, Note)


T = TypeVar("T")


def tidy(value: T) -> T:
    """Make its text plain. Terms stay as they are, since their bytes are the game's id, and so do files."""
    tidied: Any = value
    if isinstance(value, str):
        tidied = plain(value, len(value))
    elif isinstance(value, tuple):
        tidied = tuple(map(tidy, value))
    elif isinstance(value, dict):
        tidied = {key: tidy(item) for key, item in value.items()}
    elif isinstance(value, NotePart):
        fields = (name for name in value.__struct_fields__ if name != "files")
        tidied = replace(value, **{name: tidy(getattr(value, name)) for name in fields})
    return tidied  # type: ignore[no-any-return]
