"""What the screens draw of doodle. A thing is its place in `Board.things`, from 0."""

from typing import Literal

from msgspec import Struct


class Thing(Struct, frozen=True):
    picture: str
    name: str


class Sheet(Struct, frozen=True):
    drawing: bytes
    artist: int | None = None
    """It is kept back while people guess."""
    thing: int | None = None
    """While guessing, this screen's guess. Later the answer, once it is told."""
    right: tuple[int, ...] = ()
    """Who guessed it, once that is told."""


class Mistake(Struct, frozen=True):
    thing: int
    by: tuple[int, ...]


class Board(Struct, frozen=True):
    stage: Literal["theme", "draw", "guess", "wait", "show", "gallery"]
    """`wait` is for a screen with nothing to guess, or no more."""
    round: int
    theme: str
    things: tuple[Thing, ...]
    points: tuple[int, ...]
    busy: tuple[int, ...] = ()
    """The seats that are still drawing or guessing."""
    secret: int | None = None
    """What this seat is to draw."""
    sheets: tuple[Sheet, ...] = ()
    current: int = 0
    """Which of `sheets` is being guessed at."""
    mistakes: tuple[Mistake, ...] = ()
    """Those told so far about the drawing that is being shown."""
    gains: tuple[int, ...] = ()
    """By seat, the points that the answer has just given."""


class Example(Struct, frozen=True):
    """The briefing's picture: a drawing, and the things that it might be."""

    drawing: bytes
    things: tuple[Thing, ...]
    answer: int
