"""From a lobby's options to a game's data, and from that data to a game."""

from collections.abc import Sequence
from functools import partial
from typing import cast

from msgspec.structs import astuple

from fairtable.encoding import Malformed, pack, unpack
from fairtable.terms import MAX_SEATS, Seat
from lanrace.games.contract import BadSetup, Choice, Kit, Option, Settings
from lanrace.games.throttle import bots, words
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
from lanrace.words import _, _p

MIN_SEATS = 2
RUN_ON_MS = 1500

DECK = Option(
    "deck",
    _("Deck"),
    _("Which mazes to race on."),
    "yellow",
    (
        Choice("yellow", _p("a deck", "Yellow"), _("A few crossings.")),
        Choice("red", _p("a deck", "Red"), _("Tangles that double back.")),
    ),
)
CARDS = Option(
    "cards",
    _("Circuit"),
    _("How many cards make a circuit."),
    "3",
    tuple(Choice(str(count), words.cards(count)) for count in CIRCUITS),
)
HEAD_START = Option(
    "head-start",
    _("Head start"),
    _("How many seconds early a player sees the cards."),
    "0",
    tuple(
        Choice(str(s), _("{seconds} s", seconds=s) if s else _p("a head start", "None"))
        for s in range(MAX_HEAD_START_S + 1)
    ),
    "seats",
)
FIRST_TO = Option(
    "first-to",
    _("First to"),
    _("How many cards win the game."),
    "3",
    tuple(Choice(str(count), words.cards(count)) for count in (3, 5, 7)),
)
GROW = Option(
    "grow", _("Growing"), _("Each circuit is a card longer than the last, up to 7."), "off", kind="switch"
)
PENALTY = Option("penalty", _("Penalty"), _("A wrong car costs a card."), "off", kind="switch")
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
        raise BadSetup(_("These throttle cards cannot be played: {fault}.", fault=str(error))) from None
    if len(parsed.head_starts_s) != len(seats):
        raise BadSetup(_("This game of throttle was set up for a different number of seats."))
    rules = Throttle(parsed)
    return Kit(
        rules,
        ThrottlePresenter(rules),
        partial(bots.choose, rules),
        partial(bots.wait_out, rules),
        opening=lambda state: _opening(parsed),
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
        raise BadSetup(
            _(
                "--{option} cannot be {value}. Choose from {choices}.",
                option=option.name,
                value=repr(text[:20]),
                choices=", ".join(values),
            )
        )
    return value


def _check_seats(seats: Sequence[Seat]) -> None:
    if not MIN_SEATS <= len(seats) <= MAX_SEATS:
        raise BadSetup(
            _(
                "Throttle takes {least} to {most} seats, not {seats}.",
                least=MIN_SEATS,
                most=MAX_SEATS,
                seats=len(seats),
            )
        )
    if any(seat.kind not in ("human", "bot") for seat in seats):
        raise BadSetup(_("Throttle is played by people and bots only."))
