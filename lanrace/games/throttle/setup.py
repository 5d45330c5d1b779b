"""From a lobby's options to a game's data, and from that data to a game."""

from collections.abc import Sequence
from functools import partial
from typing import cast

from msgspec.structs import astuple

from fairtable.encoding import Malformed, pack, unpack
from fairtable.terms import MAX_SEATS, Seat
from lanrace.games.contract import BadSetup, Choice, Kit, Option, Settings
from lanrace.games.throttle import bots
from lanrace.games.throttle.mazes import read_deck
from lanrace.games.throttle.model import (
    CIRCUITS,
    MAX_HEAD_START_S,
    USUAL_PRIZES,
    Data,
    Deck,
    FirstData,
    State,
)
from lanrace.games.throttle.presenter import ThrottlePresenter
from lanrace.games.throttle.rules import Throttle, level
from lanrace.games.throttle.story import story

MIN_SEATS = 2
RUN_ON_MS = 1500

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
FIRST_TO = Option(
    "first-to",
    "First to",
    "How many cards win the game.",
    "3",
    tuple(Choice(count, f"{count} cards") for count in "357"),
)
GROW = Option(
    "grow", "Growing", "Each circuit is a card longer than the last, up to 7.", "off", kind="switch"
)
PENALTY = Option("penalty", "Penalty", "A wrong car costs a card.", "off", kind="switch")
OPTIONS = (DECK, CARDS, FIRST_TO, GROW, PENALTY, HEAD_START)


def prepare(settings: Settings, seats: Sequence[Seat]) -> bytes:
    _check_seats(seats)
    deck, cards, first_to, grow, penalty = (
        _chosen(option, settings.values.get(option.name, ""))
        for option in (DECK, CARDS, FIRST_TO, GROW, PENALTY)
    )
    given = settings.values.get(HEAD_START.name, "").split(",")
    head_starts_s = [int(_chosen(HEAD_START, value)) for value in given] + [0] * len(seats)
    data = Data(
        cast(Deck, deck),
        read_deck(deck),
        int(cards),
        tuple(head_starts_s[: len(seats)]),
        prizes_to_win=int(first_to),
        grow=grow == "on",
        penalty=penalty == "on",
        run_on_ms=RUN_ON_MS,
    )
    return pack(data)


def load(data: bytes, seats: Sequence[Seat]) -> Kit[State]:
    _check_seats(seats)
    try:
        parsed = _read(data)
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
        opening=lambda _: _opening(parsed),
        measures=lambda state: {"rounds": state.round},
        level=level,
        story=partial(story, rules),
    )


def _read(data: bytes) -> Data:
    try:
        return Data(*astuple(unpack(data, FirstData)))
    except Malformed:
        return unpack(data, Data)


def _opening(data: Data) -> dict[str, object]:
    """The options that the rulebook lacks are there only if they are on."""
    first_to = data.prizes_to_win if data.prizes_to_win != USUAL_PRIZES else None
    more = {"first_to": first_to, "grow": data.grow, "penalty": data.penalty}
    usual = {"deck": data.deck, "cards": data.cards, "head_starts": data.head_starts_s}
    return usual | {name: value for name, value in more.items() if value}


def _chosen(option: Option, text: str) -> str:
    value = text.strip().lower() or option.default
    values = [choice.value for choice in option.choices] or ["on", "off"]
    if value not in values:
        raise BadSetup(f"--{option.name} cannot be {text[:20]!r}. Choose from {', '.join(values)}.")
    return value


def _check_seats(seats: Sequence[Seat]) -> None:
    if not MIN_SEATS <= len(seats) <= MAX_SEATS:
        raise BadSetup(f"Throttle takes {MIN_SEATS} to {MAX_SEATS} seats, not {len(seats)}.")
    if any(seat.kind not in ("human", "bot") for seat in seats):
        raise BadSetup("Throttle is played by people and bots only.")
