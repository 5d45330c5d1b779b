"""Each game's drawing code: a module `boards.<game>`, or `terminal` in a plug-in's package, with

    def draw(canvas: Canvas, stage: Stage) -> None

and, if it likes,

    def wants(stage: Stage, width: int, height: int) -> tuple[int, int]
    LEAST_ROWS: int  # Words under the board are cut before it gets fewer.
    TOGGLES: tuple[Toggle, ...]
    BUTTONS: tuple[str, ...]  # Ids of `board` actions to be drawn with the bar's instead.
    PLACES_PAD: bool  # `draw` calls `stage.pad`. Otherwise the drawing pad takes the board's place.

`wants` says how many of the columns and rows on offer the board can use; the log gets the rest. The offer
is the whole width, and all rows but four (five under 60 columns): title, prompt, buttons and one line of
log. A coach's words, a preview or a second row of buttons take the log's rows first, and then the board's.

The frame draws the scene's title, prompt, preview, coach and `bar` actions, and the timer. It sends every
action's keys to the game, except for its own: `?`, `m`, `/`, `>`, Tab and Esc. Enter presses the primary
action, unless an action has that key.
"""

from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass
from functools import cache
from types import ModuleType

from lanrace import games
from lanrace.games.plugins import cause_of
from lanrace.games.presenting import Action, Scene
from lanrace.screens.screen import SeatCard, ShownCue
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.glyphs import marked, wrap
from lanrace.terminal.language import _


@dataclass(frozen=True)
class Toggle:
    """A way of looking that belongs to this screen alone. The frame gives it a button."""

    key: str
    label: str


@dataclass(frozen=True)
class Stage:
    scene: Scene
    seats: tuple[SeatCard, ...]
    seat: int | None
    """None for a watcher and in a replay."""
    race_ms: int = 0
    """This screen's clock in the current race."""
    shown_ms: int = 1 << 30
    """How long `scene.board` has been as it is now."""
    since_ms: Callable[[Hashable], int] = lambda token: 1 << 30
    """How long this token has been passed in every `draw`: the age of something that outlasts one board."""
    toggled: Collection[str] = ()
    """The keys of the toggles that are on."""
    page: int = 0
    """For a board too large to show at once. It starts at 0 with each race, and arrows and wheel move it."""
    turn_to: Callable[[int], None] = lambda page: None
    redraw_in: Callable[[int], None] = lambda delay_ms: None
    """Draw again after so many milliseconds. Ask anew in each `draw`, and only while something moves."""
    cues: tuple[tuple[ShownCue, int], ...] = ()
    """Those still running, oldest first, each with its age in milliseconds. Each end brings a redraw."""
    pad: Callable[[Canvas], int] = lambda canvas: 0
    """Draws the pad, while an action asks for a drawing, and returns the column after it."""

    def action(self, action_id: str) -> Action | None:
        return next((action for action in self.scene.actions if action.id == action_id), None)

    def name(self, seat: int, columns: int = 99) -> str:
        return marked(self.seats[seat].name, self.seats[seat].mark, columns)


@dataclass(frozen=True)
class Board:
    draw: Callable[[Canvas, Stage], None]
    wants: Callable[[Stage, int, int], tuple[int, int]]
    toggles: tuple[Toggle, ...] = ()
    least_rows: int = 0
    buttons: tuple[str, ...] = ()
    places_pad: bool = False


@cache
def find(game: str) -> Board:
    """A game with no drawing code is played by its prompt, buttons and log alone."""
    if game in games.REGISTRY or game not in games.outside():
        return _board_in(games.import_if_present(f"{__name__}.{game}"))
    name = f"{games.outside()[game].module}.terminal"
    try:
        return _board_in(games.import_if_present(name))
    except (Exception, SystemExit) as error:  # Importing runs the plug-in's own code.
        return _notice(
            _("Skipped the drawing code in {module}: {detail}.", module=name, detail=cause_of(error))
        )


def _notice(sentence: str) -> Board:
    def draw(canvas: Canvas, _stage: Stage) -> None:
        canvas.paragraph(0, sentence, "warn")

    return Board(draw, lambda stage, width, height: (width, len(wrap(sentence, width))))


def _board_in(module: ModuleType | None) -> Board:
    if module is None:
        return Board(lambda canvas, stage: None, lambda stage, width, height: (width, 0))
    wants = getattr(module, "wants", lambda stage, width, height: (width, height))
    toggles = getattr(module, "TOGGLES", ())
    least_rows, buttons = getattr(module, "LEAST_ROWS", 0), getattr(module, "BUTTONS", ())
    return Board(module.draw, wants, toggles, least_rows, buttons, getattr(module, "PLACES_PAD", False))
