"""What the peers of a table tell each other: each keeps one signed note on each topic."""

from enum import IntEnum
from typing import Annotated, Any, Literal, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from fairtable.encoding import Malformed, digest, pack, unpack
from fairtable.keys import Identity, is_signed
from fairtable.room.times import MAX_TIMER_S
from fairtable.terms import (
    MAX_DATA_BYTES,
    MAX_LEGS,
    MAX_PEERS,
    MAX_PEOPLE,
    MAX_SEATS,
    Bytes32,
    Count,
    Cup,
    Occasion,
    PersonId,
    Terms,
    Value,
    Word,
)
from fairtable.text import MAX_CHAT_CHARS, MAX_NAME_CHARS, plain

MAX_TABLE_PEERS = 16
MAX_AUTHORS = 3 * MAX_TABLE_PEERS
MAX_MEMBERS = 25
"""The person at a machine, and its guests."""
AVATARS = 30
MAX_REMOVED = 256
MAX_PLAYED = 256
MAX_REGISTERED = 512
MAX_RECENT = 8
MAX_GAMES = 64
MAX_SIGNAL_NUMBERS = 64
MAX_TITLE_CHARS = 40
MAX_NOTE_BYTES = 12 * MAX_DATA_BYTES
MAX_FILES_BYTES = 3 * MAX_DATA_BYTES
MAX_COUNT = 1 << 40

Name = Annotated[str, Meta(max_length=MAX_NAME_CHARS)]
Signature = Annotated[bytes, Meta(max_length=64)]
Hash = Annotated[bytes, Meta(max_length=32)]
"""Empty for none."""
TimerS = Annotated[int, Meta(ge=0, le=MAX_TIMER_S)]
Tickets = Annotated[tuple[Bytes32, ...], Meta(max_length=MAX_PEERS)]
Numbers = Annotated[tuple[Count, ...], Meta(max_length=MAX_MEMBERS)]
Signal = Annotated[
    tuple[Annotated[int, Meta(ge=-MAX_COUNT, le=MAX_COUNT)], ...], Meta(max_length=MAX_SIGNAL_NUMBERS)
]
Colour = Annotated[int, Meta(ge=0, lt=MAX_SEATS)]
Avatar = Annotated[int, Meta(ge=0, lt=AVATARS)]
Points = Annotated[int, Meta(ge=0, le=MAX_SEATS)]
Rest = Literal["auto", "idle", "break", "offline", "left"]
Versions = Annotated[dict[Word, tuple[Count, Count]], Meta(max_length=MAX_GAMES)]
"""The rules version and the bot version of each game."""


class NotePart(Struct, frozen=True, array_like=True):
    pass


class Who(NotePart, frozen=True, order=True):
    """A place at a peer. Number 0 is that of the person at the machine, and the others are its guests'."""

    key: Bytes32
    number: Count


class Consent(NotePart, frozen=True):
    """Another peer's signed yes to a person's move to a new place."""

    moves: Count
    """How many times the person has moved, with this move."""
    signer: Bytes32
    signature: Signature


class Member(NotePart, frozen=True):
    number: Count
    person: PersonId
    name: Name
    wants_seat: bool
    arrival: Count
    turn: Count
    """Seats go to the lowest turns. Like an arrival, it is above every stamp that its peer had seen."""
    came_to_play: bool = True
    has_screen: bool = True
    gone: bool = False
    colour: Colour | None = None
    consent: Consent | None = None
    is_person: bool = True
    """False for the place of a machine that only serves its guests."""
    avatar: Avatar = 0


class MemberList(NotePart, frozen=True):
    """The people that a peer serves or has served, and the games that it has."""

    members: Annotated[tuple[Member, ...], Meta(max_length=MAX_PEOPLE)] = ()
    versions: Versions = {}

    def __post_init__(self) -> None:
        if sum(not member.gone for member in self.members) > MAX_MEMBERS:
            raise ValueError("too many people at one peer")


class Hold(NotePart, frozen=True):
    """A pause, or a stop for the night. It is signed by the peer of the person who asked for it."""

    state: Literal["pause", "stop"]
    game: Hash
    by: Who
    number: Count
    """That peer's count of its pauses in this game, or of its stops at this table."""
    signature: Signature = b""
    lifted: bool = False
    lifted_by: Who | None = None


class BranchOffer(NotePart, frozen=True):
    keys: Tickets
    tickets: Tickets
    terms_id: Bytes32


class Request(NotePart, frozen=True):
    """What others are asked to allow: being someone who is away, retaking a seat, or coming in."""

    id: Hash
    kind: Literal["claim", "retake", "enter"]
    who: Who
    """The place that asks."""
    person: PersonId | None = None
    moves: Count = 0
    name: Name = ""


class Answer(NotePart, frozen=True):
    yes: bool
    signature: Signature = b""
    """For a claim, the signature of the `Consent`."""


class SealedVote(NotePart, frozen=True, order=True):
    who: Who
    mark: Bytes32
    signature: Signature


class Vote(NotePart, frozen=True):
    who: Who
    game: Word
    salt: Bytes32


class Votes(NotePart, frozen=True):
    """The votes of the author's people, for the game of one leg."""

    leg: Hash = b""
    sealed: Annotated[tuple[SealedVote, ...], Meta(max_length=MAX_MEMBERS)] = ()
    opened: Annotated[tuple[Vote, ...], Meta(max_length=MAX_MEMBERS)] = ()


class ClosedBallot(NotePart, frozen=True):
    leg: Bytes32
    sealed: Annotated[tuple[SealedVote, ...], Meta(max_length=MAX_PEOPLE)]
    """The votes that count."""
    opened: Annotated[tuple[Vote, ...], Meta(max_length=MAX_PEOPLE)] = ()
    """A copy of those that cards have shown, which outlasts a restart."""
    overdue: bool = False
    """Nobody waits any longer for the rest to open."""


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
    holds: Annotated[tuple[Hold, ...], Meta(max_length=MAX_PEERS + 1)] = ()
    """The latest pause of each peer in its game, and any stop that it obeys."""
    requests: Annotated[tuple[Request, ...], Meta(max_length=MAX_RECENT)] = ()
    answers: Annotated[dict[Hash, Answer], Meta(max_length=MAX_PEOPLE)] = {}
    goodbye: bool = False
    votes: Votes = Votes()
    order: Count = 0
    """The highest `Occasion.order` that the author knows of."""
    resumed: bool = False
    """The author has only just started, so its lobby may be out of date."""
    reading: Numbers = ()
    """The author's people who have the rules open."""


class RivalSeat(NotePart, frozen=True):
    name: Name
    kind: Word
    level: Word

    def __post_init__(self) -> None:
        if self.kind == "human":
            raise ValueError("a rival is no person")


class Entrant(NotePart, frozen=True):
    person: PersonId | None
    """None for a rival, who is known by name."""
    name: Name
    points: Points | None
    """None if the result was not this person's."""
    won: bool
    carried: Value = ""


class LegResult(NotePart, frozen=True):
    root: Bytes32
    game_name: Word
    entrants: Annotated[tuple[Entrant, ...], Meta(max_length=MAX_SEATS)]
    won: bool | None = None
    """Whether the team won, if the game is co-operative."""
    cup_legs: Annotated[int, Meta(ge=0, le=MAX_LEGS)] = 0
    waiting: Annotated[tuple[PersonId, ...], Meta(max_length=MAX_PEOPLE)] = ()
    """Both are as its `Occasion` gives them."""


class CupSoFar(Struct, frozen=True):
    """How a cup stands. Each peer works this out from the results and the votes, and none sends it."""

    definition: Cup
    legs: tuple[LegResult, ...] = ()
    over: bool = False
    choices: tuple[str, ...] = ()
    """The games to vote among. Of those with the most votes, the first is played."""
    closed: bool = False
    """Whether the ballot has closed."""
    tally: dict[str, int] | None = None
    """Once the votes have been counted."""
    length: int = 0
    """How many legs it has, as the `Planner` finds. Until one is played, that may depend on who is here."""
    is_earlier: bool = False
    """Whether it is the lobby's `Earlier` cup."""

    @property
    def roots(self) -> tuple[bytes, ...]:
        return tuple(leg.root for leg in self.legs)

    @property
    def next_leg(self) -> bytes:
        return digest("room/leg", self.definition.id, self.roots)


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
    challenge: Word = ""
    cup: CupSoFar | None = None
    """Nil in a note. Each peer fills it in for the cup that the lobby points at."""

    @property
    def running_cup(self) -> CupSoFar | None:
        return None if self.cup is None or self.cup.over else self.cup

    def __post_init__(self) -> None:
        if len(pack(self.files)) > MAX_FILES_BYTES:
            raise ValueError("the files leave no room to edit the lobby")


class Personal(NotePart, frozen=True):
    """One person's own timer, and value of any option that each seat has, such as a head start."""

    person: PersonId
    timer_s: TimerS | None = None
    values: Annotated[dict[Word, Word], Meta(max_length=8)] = {}


class Registration(NotePart, frozen=True):
    """The place at which the organiser's peer first saw a person. Nobody else can then claim their id."""

    person: PersonId
    who: Who
    moves: Count = 0


class Removal(NotePart, frozen=True):
    person: PersonId
    who: Who
    name: Name


class Total(NotePart, frozen=True):
    person: PersonId
    name: Name
    points: Count = 0
    wins: Count = 0
    games: Count = 0


class Earlier(NotePart, frozen=True):
    """The scores and cup of an evening that began before protocol 3, when results were not signed."""

    totals: Annotated[tuple[Total, ...], Meta(max_length=2 * MAX_PEOPLE)] = ()
    cup: Cup | None = None
    legs: Annotated[tuple[LegResult, ...], Meta(max_length=MAX_LEGS)] = ()


class LobbyNote(NotePart, frozen=True):
    """The lobby that the author holds."""

    opener: Annotated[str, Meta(max_length=MAX_TITLE_CHARS)]
    """The name of whoever opened the table."""
    plan: Plan
    cup: Cup | None = None
    personal: Annotated[tuple[Personal, ...], Meta(max_length=MAX_PEOPLE)] = ()
    organiser: PersonId | None = None
    removed: Annotated[tuple[Removal, ...], Meta(max_length=MAX_REMOVED)] = ()
    register: Annotated[tuple[Registration, ...], Meta(max_length=MAX_REGISTERED)] = ()
    called: Annotated[tuple[Bytes32, ...], Meta(max_length=MAX_PLAYED)] = ()
    """The root of each leg of a cup that was started from this lobby."""
    ballots: Annotated[tuple[ClosedBallot, ...], Meta(max_length=MAX_RECENT)] = ()
    earlier: Earlier = Earlier()
    edits: Count = 0
    """How many changes people have made."""
    witnesses: Annotated[tuple[Bytes32, ...], Meta(max_length=2 * MAX_TABLE_PEERS)] = ()
    """The peers that were on the same side of any split when it last changed."""

    def __post_init__(self) -> None:
        if self.plan.cup is not None:
            raise ValueError("a lobby only points at a cup")


class Lineup(NotePart, frozen=True):
    """A game, and the places of the people in its human seats."""

    terms: Terms
    players: Annotated[tuple[Who, ...], Meta(max_length=MAX_SEATS)]
    tickets: Tickets
    salt: Hash = b""
    old_occasion: Occasion | None = None
    """The occasion of a game that began before protocol 3, whose terms name none."""

    def __post_init__(self) -> None:
        seats = [seat for seat in self.terms.seats if seat.peer is not None]
        if [who.key for who in self.players] != [self.terms.peers[seat.peer or 0] for seat in seats]:
            raise ValueError("the players are not those of the terms")
        if (self.terms.occasion is None) == (self.old_occasion is None) or not fits(
            self.occasion, self.terms
        ):
            raise ValueError("a game has one occasion")

    @property
    def occasion(self) -> Occasion:
        occasion = self.terms.occasion or self.old_occasion
        assert occasion
        return occasion

    @property
    def is_branch(self) -> bool:
        return self.terms.parent_id is not None

    def seating(self) -> dict[Who, int]:
        seats = [number for number, seat in enumerate(self.terms.seats) if seat.peer is not None]
        return dict(zip(self.players, seats, strict=True))


def fits(occasion: Occasion, terms: Terms) -> bool:
    return [each is None for each in occasion.people] == [seat.peer is None for seat in terms.seats]


class HeldRecord(NotePart, frozen=True):
    """Enough of a finished game's record for a neighbour to tell whether its own copy lacks anything."""

    game: Bytes32
    root: Bytes32
    ending: Bytes32
    opened: Annotated[tuple[Count, ...], Meta(max_length=MAX_PEERS)]
    convicted: Annotated[tuple[Count, ...], Meta(max_length=MAX_PEERS)]


class GameList(NotePart, frozen=True):
    """The games of this table that the author knows of. It holds no points, which follow from the records."""

    started: Annotated[tuple[Bytes32, ...], Meta(max_length=2 * MAX_PLAYED)] = ()
    """The root of each game that it believes to have been started here."""
    records: Annotated[tuple[HeldRecord, ...], Meta(max_length=MAX_PLAYED)] = ()
    left: Annotated[tuple[Bytes32, ...], Meta(max_length=MAX_PLAYED)] = ()
    """Unfinished games in which it will never sign again."""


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

    MEMBERS = 0
    LOBBY = 1
    GAMES = 2
    LINEUP = 3
    CARD = 4
    TALK = 5
    MARKS = 6


STORED = frozenset({Topic.MEMBERS, Topic.LOBBY, Topic.GAMES})
_BODIES: dict[Topic, Any] = {
    Topic.MEMBERS: MemberList,
    Topic.LOBBY: LobbyNote,
    Topic.GAMES: GameList,
    Topic.LINEUP: Lineup | None,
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
        return body if self.topic in (Topic.CARD, Topic.GAMES) else tidy(body)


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
