"""The public state of a game of doodle, and its events. A thing is its place on the round's board, from 1."""

from typing import Literal

from msgspec import Struct

from fairtable.rules import Event

Phase = Literal["theme", "roll", "draw", "guess", "show", "pause", "scores", "over"]

NO_GUESS = 0


class Player(Struct):
    points: int = 0
    away: bool = False
    """A stand-in has the seat."""
    card: int | None = None
    """The handle of the secret thing, until it opens."""
    thing: int = 0
    drawing: bytes = b""
    void: bool = False
    """The seat's laptop was away between getting the thing and opening it, so the drawing cannot score."""
    guesses: dict[int, int] = {}
    """By artist."""


class State(Struct):
    players: list[Player]
    phase: Phase = "theme"
    round: int = 0
    themes: list[int] = []
    """Those played so far, by their places in the data."""
    board: list[int] = []
    """The code point of each thing's picture."""
    ring: list[int] = []
    """The seats in this round's order. Each guesses at those that follow it."""
    shown: int = 0
    """How many of `ring` have been called up."""
    told: int = 0
    """How many wrong guesses at the latest drawing have been told."""

    @property
    def artist(self) -> int:
        """Whose drawing is being shown."""
        return self.ring[self.shown - 1]


class Round(Event, tag="round"):
    round: int
    things: list[int]
    """Code points."""


class Dealt(Event, tag="dealt"):
    pass


class Drawn(Event, tag="drawn"):
    pass


class Shown(Event, tag="shown"):
    seat: int


class WrongGuess(Event, tag="wrong"):
    seat: int
    """The artist, here and below."""
    thing: int
    by: list[int]


class Answer(Event, tag="answer"):
    seat: int
    thing: int
    right: list[int]


class Voided(Event, tag="voided"):
    seat: int


class Scores(Event, tag="scores"):
    round: int
    points: list[int]
