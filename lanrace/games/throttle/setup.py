"""From a lobby's options to a game's data, and from that data to a game."""

from collections.abc import Sequence
from functools import partial
from typing import cast

from fairtable.encoding import pack, unpack
from fairtable.terms import MAX_SEATS, Seat
from lanrace.games.contract import BadSetup, Choice, Kit, Option, Settings
from lanrace.games.throttle import bots
from lanrace.games.throttle.mazes import read_deck
from lanrace.games.throttle.model import CIRCUITS, MAX_HEAD_START_S, Data, Deck, State
from lanrace.games.throttle.presenter import ThrottlePresenter
from lanrace.games.throttle.rules import Throttle, level
from lanrace.games.throttle.story import story

MIN_SEATS = 2

DECK = Option(
    "deck",
    "Deck",
    "Which mazes to race on.",
    "yellow",
    (Choice("yellow", "Yellow", "A few crossings."), Choice("red", "Red", "Tangles that double back.")),
)
CARDS = Option(
    "cards",
    "Circuit",
    "How many cards make a circuit.",
    "3",
    tuple(Choice(str(count), f"{count} cards") for count in CIRCUITS),
)
HEAD_START = Option(
    "head-start",
    "Head start",
    "How many seconds early a player sees the cards.",
    "0",
    tuple(Choice(str(s), f"{s} s" if s else "None") for s in range(MAX_HEAD_START_S + 1)),
    "seats",
)


def prepare(settings: Settings, seats: Sequence[Seat]) -> bytes:
    _check_seats(seats)
    deck = _chosen(DECK, settings.values.get(DECK.name, ""))
    cards = _chosen(CARDS, settings.values.get(CARDS.name, ""))
    given = settings.values.get(HEAD_START.name, "").split(",")
    head_starts_s = [int(_chosen(HEAD_START, value)) for value in given] + [0] * len(seats)
    return pack(Data(cast(Deck, deck), read_deck(deck), int(cards), tuple(head_starts_s[: len(seats)])))


def load(data: bytes, seats: Sequence[Seat]) -> Kit[State]:
    _check_seats(seats)
    try:
        parsed = unpack(data, Data)
        for maze in parsed.mazes:
            maze.check()
    except ValueError as error:
        raise BadSetup(f"These throttle cards cannot be played: {error}.") from None
    if len(parsed.head_starts_s) != len(seats):
        raise BadSetup("This game of throttle was set up for a different number of seats.")
    rules = Throttle(parsed)
    return Kit(
        rules,
        ThrottlePresenter(rules),
        partial(bots.choose, rules),
        partial(bots.wait_out, rules),
        opening=lambda _: {"deck": parsed.deck, "cards": parsed.cards, "head_starts": parsed.head_starts_s},
        measures=lambda state: {"rounds": state.round},
        level=level,
        story=partial(story, rules),
    )


def _chosen(option: Option, text: str) -> str:
    value = text.strip().lower() or option.default
    values = [choice.value for choice in option.choices]
    if value not in values:
        raise BadSetup(f"--{option.name} cannot be {text[:20]!r}. Choose from {', '.join(values)}.")
    return value


def _check_seats(seats: Sequence[Seat]) -> None:
    if not MIN_SEATS <= len(seats) <= MAX_SEATS:
        raise BadSetup(f"Throttle takes {MIN_SEATS} to {MAX_SEATS} seats, not {len(seats)}.")
    if any(seat.kind not in ("human", "bot") for seat in seats):
        raise BadSetup("Throttle is played by people and bots only.")
