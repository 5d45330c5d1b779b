"""What a table needs of a game.

A game is a state machine over public state. It says what it waits for (an *ask*), takes the *answer*
and returns events. A hidden card is an integer *handle*; what is printed on it is an integer *face*.
The table keeps the link between the two, and may deal unopened faces to the same handles again when a
peer leaves, so a game must never assume anything about a card that has not been opened.

| ask       | answer     | use                                                                  |
|-----------|------------|----------------------------------------------------------------------|
| `Choose`  | `Chosen`   | seats pick moves, sealed or open; a move may open cards in its hand  |
| `Snatch`  | `Snatched` | seats race, each against the clock of its own screen                 |
| `Chance`  | `Rolled`   | dice, lots, and which handle of a pile is drawn                      |
| `Seal`    | `Hidden`   | a seat's own deck, which only that seat can read                     |
| `Roll`    | `Hidden`   | dice that only their seat can read, until they are opened like cards |
| `Shuffle` | `Hidden`   | the one shared deck, which nobody can read                           |
| `Deal`    | `Done`     | lets seats read cards of the shared deck                             |
| `Open`    | `Opened`   | shows cards to everyone                                              |
| `Next`    | `Done`     | nothing: it lets screens show one thing before the next              |

The order of a fresh deck's handles is not random enough to draw by: always pick with a `Chance`.

Every game is `Rules`. It may also have the methods of `ChecksHands`, `KeepsCards` or `HidesBots`.
"""

from collections.abc import Mapping, Sequence
from typing import Generic, Protocol, TypeVar, runtime_checkable

from msgspec import Struct

from fairtable.reasons import Reason, because, why_of
from fairtable.stream import Stream

S = TypeVar("S")
S_contra = TypeVar("S_contra", contravariant=True)

MAX_ACTION_NUMBERS = 64
MAX_MOVE_BYTES = 4096
MAX_SIDES = 100
USUAL_TIMER_S = 30
MAX_STRETCH = 4


class Illegal(Exception):
    """A move breaks the rules. A game raises it with a sentence for the player."""


class OverLimit(Illegal):
    """A game, or a cheat, went past a limit of the table."""

    def as_fault_of(self, game: str) -> Reason:
        return because("game over a limit", game=game, offence=why_of(self))


class Event(Struct, tag_field="event", tag=str.lower):
    """Something public that happened. `class Turn(Event, tag="turn")` prints as `{"event": "turn", ...}`.

    With no `tag`, it is the name of the class in small letters.
    """


class Move(Struct, frozen=True, array_like=True):
    """A seat's answer: numbers that the game gives meaning to, and the hidden cards that it opens."""

    action: tuple[int, ...] | bytes = ()
    """Bytes, such as text or pen strokes, may take the place of the numbers if the `Choose` allows them."""
    cards: tuple[int, ...] = ()
    at_ms: int = 0
    """In a `Snatch`, the seat's own screen clock at the grab."""

    def played(self, faces: tuple[int, ...] = ()) -> "Play":
        if isinstance(self.action, bytes):
            return Play((), self.cards, faces, self.action)
        return Play(self.action, self.cards, faces)


class Play(Struct, frozen=True):
    """A move with its cards turned over."""

    action: tuple[int, ...] = ()
    cards: tuple[int, ...] = ()
    faces: tuple[int, ...] = ()
    data: bytes = b""
    """The bytes of a move that has them in place of numbers."""


class Choose(Struct, frozen=True):
    seats: tuple[int, ...]
    sealed: bool = False
    timer_s: int = 20
    """The time allowed at a table with the usual timer, at most 120. A table or a seat may stretch it."""
    counts: bool = True
    """False for a question that screens always answer unasked. It says nothing of who is playing a seat."""
    max_bytes: int = 0
    """How many bytes a move may carry, up to `MAX_MOVE_BYTES`."""

    def allowed_ms(self, answer_ms: int) -> int:
        """How long peers wait for a seat with this `answer_ms`. A long question gets more, in proportion."""
        return answer_ms * min(max(self.timer_s, USUAL_TIMER_S), MAX_STRETCH * USUAL_TIMER_S) // USUAL_TIMER_S


class Snatch(Struct, frozen=True):
    """A race. Grabs reach the game in order of time, so it is asked again until it moves on.

    A screen's clock starts when it first shows this `race`, and runs on across those repeats.
    A grab opens no cards. It was made before earlier grabs were known, so losing to one is not illegal.
    """

    seats: tuple[int, ...]
    race: int
    limit_ms: int

    def clamp(self, at_ms: int, settled_ms: int) -> int:
        """The nearest time that is after `settled_ms` and within the race."""
        return min(max(at_ms, settled_ms + 1), self.limit_ms)


class Chance(Struct, frozen=True):
    seat: int | None = None
    """Give this if the chance only picks among that seat's own sealed cards. It then often needs no step."""


class Seal(Struct, frozen=True):
    decks: tuple[tuple[int, tuple[int, ...]], ...]
    """Pairs of a seat and the faces of its new deck, with one deck a seat at most."""


class Roll(Struct, frozen=True):
    """Private dice. Each is a handle whose face is from 1 to `sides`, and nobody can load or change it.

    A seat's roll discards those of its earlier dice that are not in its `hand`.
    """

    dice: tuple[tuple[int, int], ...]
    """Pairs of a seat and how many dice it rolls."""
    sides: int = 6

    def __post_init__(self) -> None:
        if not 2 <= self.sides <= MAX_SIDES:
            raise OverLimit(because("die out of range", sides=self.sides, most=MAX_SIDES))


class Shuffle(Struct, frozen=True):
    faces: tuple[int, ...]


class Deal(Struct, frozen=True):
    cards: tuple[tuple[int, int], ...]
    """Pairs of a handle and the seat that gets it. The game adds them to hands when this is `Done`."""


class Open(Struct, frozen=True):
    cards: tuple[int, ...]


class Next(Struct, frozen=True):
    pass


class Chosen(Struct, frozen=True):
    plays: Mapping[int, Play]
    """One checked play for every seat asked, in the order asked."""


class Snatched(Struct, frozen=True):
    """The grabs made at exactly `at_ms`. At `limit_ms` there may be none, and the race must end."""

    at_ms: int
    plays: Mapping[int, Play]


class Rolled(Struct, frozen=True):
    stream: Stream


class Hidden(Struct, frozen=True):
    decks: tuple[tuple[int, ...], ...]
    """Fresh handles, one tuple for each deck, or each seat's dice, asked for."""


class Opened(Struct, frozen=True):
    faces: tuple[int, ...]


class Done(Struct, frozen=True):
    pass


Ask = Choose | Snatch | Chance | Seal | Roll | Shuffle | Deal | Open | Next
Answer = Chosen | Snatched | Rolled | Hidden | Opened | Done


class Outcome(Struct, frozen=True):
    places: tuple[int, ...] = ()
    """Every seat, best first. Empty in a co-operative game."""
    won: bool | None = None
    """Whether a co-operative game was won."""


class View(Struct, Generic[S], frozen=True):
    """The public state and one seat's own cards, by handle. A watcher has no seat. Never change it."""

    state: S
    seat: int | None
    hand: Mapping[int, int]


def check_held(cards: Sequence[int], hand: Sequence[int]) -> None:
    if len(set(cards).intersection(hand)) != len(cards):
        raise Illegal("That card is not in the hand.")


def check_size(move: Move, ask: Choose | Snatch) -> None:
    size = len(move.action)
    if not isinstance(move.action, bytes):
        if size > MAX_ACTION_NUMBERS:
            raise OverLimit(because("too many numbers", size=size, most=MAX_ACTION_NUMBERS))
    elif isinstance(ask, Snatch) or not ask.max_bytes:
        raise OverLimit(because("bytes for numbers"))
    elif size > (limit := min(ask.max_bytes, MAX_MOVE_BYTES)):
        raise OverLimit(because("too many bytes", size=size, limit=limit))


class Rules(Protocol[S]):
    """Rules do no I/O and read no clock or random source.

    The state is a msgspec `Struct` of integers, text and ordered collections. It is encoded and hashed
    at every step, so it must not grow as the game goes on. Data that never changes belongs to the rules
    object, not to the state.
    """

    @property
    def state_type(self) -> type[S]: ...

    def start(self) -> S: ...

    def ask(self, state: S) -> Ask | None:
        """What the game waits for, or None when it is over. Changes nothing."""

    def check(self, state: S, seat: int, play: Play) -> None:
        """Raise `Illegal` unless `apply` can take this play. Changes nothing.

        The seat was asked, and the cards are distinct cards of its `hand`. The action can be any numbers.
        """

    def apply(self, state: S, answer: Answer) -> Sequence[Event]:
        """Change `state` in place by the answer to its ask."""

    def hand(self, state: S, seat: int) -> Sequence[int]:
        """The unopened handles that a seat may look at. A handle opens once, and is then forgotten."""

    def forfeit(self, state: S, seat: int) -> Sequence[Event]:
        """A seat left while it owed the opening of a sealed move, a grab or a card of its own deck.

        After a sealed `Choose` the game must ask the same of the other seats, whose moves stand. If it
        still asks the seat too, or still asks for the card, the seat's bot supplies it.
        """

    def at_rest(self, state: S) -> bool:
        """Whether a returning player may take a seat back from its bot now."""

    def outcome(self, state: S) -> Outcome:
        """The result, once `ask` gives None."""


@runtime_checkable
class ChecksHands(Protocol[S]):
    """Rules that depend on cards which a move does not show, such as "follow suit if you can"."""

    def check_hand(self, view: View[S], play: Play) -> None:
        """Raise `Illegal` if a chosen play that passed `check` is not allowed with the rest of this hand.

        A player's own machine refuses such a move. The others find it when the seeds open, and name a cheat.
        """


@runtime_checkable
class HidesBots(Protocol[S]):
    """Rules whose bots hold their cards unseen, on one machine, which the others check when the seeds open.

    Without this, every machine can read a bot's shared cards, and its own once it has chosen with them.
    """

    def hidden_bot(self, view: View[S], level: str, stream: Stream) -> Move:
        """Records are checked against this, so a change to its choices is a change of the rules.

        The table waits while it runs, so it should take a few milliseconds at most.
        """


@runtime_checkable
class KeepsCards(Protocol[S_contra]):
    """Rules that give a returning player the cards of their own deck as they left them.

    These take the place of `forfeit` and `at_rest`. The bot plays the same handles with other faces.
    """

    def drop_out(self, state: S_contra, seat: int) -> Sequence[Event]:
        """A seat's player has left, perhaps knowing what was to come, and perhaps before taking it back.

        Charge for that. If the seat owed an opening, the game must go on as after `forfeit`.
        """

    def set_aside(self, state: S_contra, seat: int) -> None:
        """After `drop_out`, note the seat's cards, as a bot is about to take over."""

    def can_take_back(self, state: S_contra) -> bool: ...

    def take_back(self, state: S_contra, seat: int, handles: Mapping[int, int]) -> Sequence[Event]:
        """Drop the bot's handles for the seat's own. `handles` has the new name of each one set aside."""
