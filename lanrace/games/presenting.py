"""What a screen says and offers. Terminal, phone, TV and replay only draw this."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, Protocol, TypeVar, runtime_checkable

from msgspec import Struct

from fairtable.rules import Event, Move, View
from lanrace.games.inputs import Input

S = TypeVar("S")

Draft = tuple[int, ...]
"""A half-made choice, in the presenter's own numbers. Each new prompt starts from `()`."""

Sound = Literal["", "turn", "reveal", "move", "good", "bad", "finish"]


class Ahead(Struct, frozen=True):
    """Where the table has got to, while a screen still shows earlier moves."""

    view: View[Any]
    sent: Move | None = None


class Around(Struct, frozen=True):
    """What the table knows beside the game's state."""

    names: tuple[str, ...]
    bots: tuple[int, ...] = ()
    """Seats that no person is playing now."""
    waiting: tuple[int, ...] = ()
    """Seats that have still to answer."""
    asked: bool = False
    """Whether this view's seat may answer now. False while earlier moves are still being shown."""
    sent: Move | None = None
    """This seat's answer, until it takes effect."""
    signals: Mapping[int, tuple[int, ...]] = {}
    """Each person's live signal, by seat."""
    guided: bool = False
    """Whether to coach a first-time player."""
    standing: Draft = ()
    """This seat's standing choice, as a press last set it."""
    ahead: Ahead | None = None
    """For judging whether a press comes too late. Drawing from it would spoil the playback."""
    brisk: bool = False
    """Every `hold_ms` is cut by `briskly`, so an animation should be too."""
    entered: bytes = b""
    """For `press` alone: what has been typed or drawn for this question. It fits the `input`."""


def briskly(time_ms: int) -> int:
    return time_ms // 2


class Action(Struct, frozen=True):
    """Something to press. A press on a disabled one is answered with the reason."""

    id: str
    label: str
    keys: tuple[str, ...] = ()
    """Lower-case characters, or `space`, `enter`, `left`, `right`, `up`, `down`."""
    place: Literal["bar", "board", "menu"] = "bar"
    """Screens draw `bar` actions as buttons and `menu` ones as switches. The board places the rest."""
    cost: str = ""
    enabled: bool = True
    selected: bool = False
    primary: bool = False
    risky: bool = False
    """It is certain to go badly, as `cost` says."""
    short_cost: str = ""
    """`cost` for a crowded row of buttons, if it can be put more briefly."""
    input: Input | None = None
    """Text or a drawing that the screen collects first. One action of a scene at most may have it."""


class Scene(Struct, frozen=True):
    title: str
    prompt: str
    """What to do now, or what the table waits for."""
    board: Any
    """The game's own `Struct` of plain data, for its drawing code. Seats appear in it by number."""
    actions: tuple[Action, ...] = ()
    preview: tuple[str, ...] = ()
    """What the half-made choice would do."""
    coach: str = ""
    finished: bool = False
    """This seat has nothing left to play, and may skip to the result."""
    coach_touch: str = ""
    """`coach` for a touch screen, if that speaks of keys."""
    near_end: bool = False
    """The end is in sight, so the music tightens."""


class Pressed(Struct, frozen=True):
    draft: Draft = ()
    move: Move | None = None
    """The finished choice, which is legal."""
    signal: tuple[int, ...] | None = None
    """This seat's new live signal, of at most 64 numbers."""
    refusal: str = ""
    lasting: bool = False
    """Keep the draft over new prompts, until the next press."""
    standing: Draft | None = None
    """This seat's new standing choice, which is kept for the rest of the game."""
    habit: Draft | None = None
    """The standing choice that this person starts their later games with, on any night."""


class Cue(Struct, frozen=True):
    """A moment to animate and sound. It tells its screen nothing that the screen's view hides."""

    kind: str
    seat: int | None = None
    """Whom it happened to."""
    figures: tuple[int, ...] = ()
    """The game's own numbers, for its drawing code."""
    duration_ms: int = 0
    """How long it has the stage. Only the beat's `hold_ms` holds the next state back."""


class Beat(Struct, frozen=True):
    """How to tell of what just happened."""

    lines: tuple[str, ...] = ()
    sound: Sound = ""
    hold_ms: int = 0
    """How long this state stays on screen before the next is shown or a timer starts."""
    notices: tuple[str, ...] = ()
    """Those of `lines` that tell what happened to this seat. A screen keeps them in sight for a while."""
    cues: tuple[Cue, ...] = ()
    """A browser plays `sound` only if it has an effect for none of these."""
    asides: tuple[str, ...] = ()
    """Those of `lines` that are routine. They are in the log, and left out of a TV's commentary."""


class Topic(Struct, frozen=True):
    heading: str
    paragraphs: tuple[str, ...]
    keyboard: bool = False
    """It is about keys, so a touch screen leaves it out."""
    picture: Any = None
    """The game's own `Struct` for the worked example that the paragraphs tell. The briefing shows it."""


class Presenter(Protocol[S]):
    """Pure. Every method takes any state that the rules pass through, with or without a seat."""

    def scene(self, view: View[S], around: Around, draft: Draft) -> Scene: ...

    def press(self, view: View[S], around: Around, draft: Draft, action: str, clock_ms: int) -> Pressed:
        """`action` can be any text. `clock_ms` is the screen's own clock in a race, and otherwise 0."""

    def automatic(self, view: View[S], around: Around) -> Move | None:
        """The move to send unasked when there is nothing to choose."""

    def tell(self, view: View[S], around: Around, events: Sequence[Event]) -> Beat:
        """`view` is the state just after `events`."""

    def hand_words(self, view: View[S]) -> tuple[str, ...]:
        """A short label for each card that the seat holds, for replays."""

    def result_words(self, state: S, seat: int) -> str:
        """A few words on how a seat did, for the result."""

    def help(self) -> tuple[Topic, ...]: ...


@runtime_checkable
class NamesMoves(Protocol[S]):
    """A presenter may also have this."""

    def move_words(self, view: View[S], move: Move) -> str:
        """What a legal move does, as a sentence to its player, such as `You laid red +3 on A.`"""


@runtime_checkable
class SendsDrafts(Protocol[S]):
    """A presenter may also have this, so that a timer plays what its player has chosen."""

    def drafted_move(self, view: View[S], around: Around, draft: Draft) -> Move | None:
        """The legal move that the draft amounts to, or None if it is not a whole choice."""


@runtime_checkable
class AnswersAhead(Protocol[S]):
    """A presenter may also have this, so that the table need not wait for a screen."""

    def standing_answer(self, view: View[S], around: Around) -> Move | None:
        """What `around.standing` answers, or None to ask. The screen may not have shown `view` yet."""


def drafted_move(presenter: Presenter[S], view: View[S], around: Around, draft: Draft) -> Move | None:
    """What a timer sends for a player. Whatever they have typed or drawn goes as if they had pressed."""
    if around.entered and (action := input_action(presenter.scene(view, around, draft))):
        return presenter.press(view, around, draft, action.id, 0).move
    return presenter.drafted_move(view, around, draft) if isinstance(presenter, SendsDrafts) else None


def input_action(scene: Scene) -> Action | None:
    return next((action for action in scene.actions if action.input and action.enabled), None)


def move_words(presenter: Presenter[S], view: View[S], move: Move) -> str:
    """Empty if the presenter has no words for moves."""
    return presenter.move_words(view, move) if isinstance(presenter, NamesMoves) else ""
