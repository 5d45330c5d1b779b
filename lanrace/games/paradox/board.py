"""The board of paradox as plain data, for the code that draws it."""

from typing import Literal

from msgspec import Struct

FIGURE = "\ufffc"
"""Stands in a phrase where a board is to draw a figure large."""

Tone = Literal["", "clears", "helps", "wastes", "harms", "barred"]


class Card(Struct, frozen=True):
    colour: str
    value: int
    action: str = ""
    """For a card in the hand."""
    fresh: bool = False
    """The card that was laid last."""
    doubled: bool = False
    """It counts twice towards a sum."""
    starred: bool = False
    """A hint points to it."""
    colour_name: str = ""
    """`colour` is a key, and this is what it is called."""


class Tried(Struct, frozen=True):
    """A paradox as it would be with the picked card on it."""

    card: Card
    total: int
    gap: int | None
    blanks: tuple[str, ...]


class Panel(Struct, frozen=True):
    """A face-up paradox."""

    number: int
    letter: str
    title: str
    compare: str
    """With `target`, line 1. Empty if any sum will do."""
    target: int
    least: int
    """With `kinds`, `colours` and `different`, line 2."""
    kinds: tuple[str, ...]
    colours: tuple[str, ...]
    different: bool
    words: str
    laid: tuple[Card, ...]
    total: int
    needs: str
    cleared: bool
    flags: tuple[int, ...]
    aimed: bool
    tone: Tone
    """What the picked card would do here, which `effect` puts in words."""
    effect: str
    action: str
    flag_action: str
    asks: tuple[str, ...]
    """`words`, phrase by phrase. With a sum, that is the first. None starts with a capital."""
    blanks: tuple[str, ...]
    """The fewest cards that could still clear it, each as its colour, or empty for any."""
    resting: bool
    """It takes no card this turn."""
    ask_colours: tuple[str, ...]
    """For each of `asks`, the colour that it calls for, if any."""
    sum_words: str
    """The first of `asks`, with `FIGURE` for the target. Empty if any sum will do."""
    status: str
    """That it is cleared, or what the picked card would do to it, or else what it needs."""
    zone: int
    gap: int | None
    """What its sum lacks, or None if the sum will do."""
    tried: Tried | None
    spoken: str
    """All that its picture shows, for a screen reader."""


class RoadCard(Struct, frozen=True):
    letters: tuple[str, ...]
    """Its open paradoxes."""
    face_down: int
    action: str
    """Puts the spare here, while that is on offer. At other times its refusal says what lies here."""
    shortcut: str = ""
    """What a touch means at those other times, if anything: its paradox's own action, or turning up."""


class Traveller(Struct, frozen=True):
    cards: int
    flags: tuple[str, ...]
    """The letters of the paradoxes that it has flagged."""


class Board(Struct, frozen=True):
    zones: tuple[str, ...]
    roads: tuple[RoadCard, ...]
    car: int
    """How many road cards the car has passed."""
    panels: tuple[Panel, ...]
    hand: tuple[Card, ...]
    players: tuple[Traveller, ...]
    turn: int | None
    pile: int
    cards_left: int
    to_clear: int
    won: bool | None
    twist: str
    """In a few words. Empty in the standard game."""
    has_flags: bool
    twist_rule: str
    """`twist` without the name of its place, for a narrow screen."""
    deck: int
    """How many cards the game began with."""
    needed: int
    """The game is lost if fewer cards than this are left."""
    low: bool
    """The cards are running short."""
    last_seat: int | None
    """Who laid the card that is `fresh`."""


class ParadoxExample(Struct, frozen=True):
    """The help's picture: one paradox before its last card, and after it."""

    steps: tuple[Panel, ...]
