"""The options of doodle, and the data that a game is played with."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from fairtable.encoding import Malformed, pack, unpack
from fairtable.terms import Seat
from lanrace.games.contract import BadSetup, Choice, Option, Settings
from lanrace.games.doodle.themes import THEMES, is_picture
from lanrace.words import _

MIN_SEATS, MAX_SEATS = 3, 12
SMALL_TABLE, FEW_THINGS, MANY_THINGS = 6, 8, 12
DRAW_S = 60

ROUNDS = Option(
    "rounds",
    _("Rounds"),
    _("Each round has a new theme, and everyone draws once."),
    "3",
    tuple(Choice(str(number), str(number)) for number in range(1, 6)),
)


class Data(Struct, frozen=True):
    rounds: Annotated[int, Meta(ge=1, le=5)]
    things: Annotated[int, Meta(ge=2, le=MANY_THINGS)]
    """How many are on a round's board."""
    draw_s: Annotated[int, Meta(ge=10, le=120)]
    themes: Annotated[tuple[Annotated[tuple[int, ...], Meta(max_length=64)], ...], Meta(max_length=200)]
    """The code point of each thing's picture."""


def prepare(settings: Settings, seats: Sequence[Seat]) -> bytes:
    rounds = settings.values.get(ROUNDS.name, ROUNDS.default)
    if all(choice.value != rounds for choice in ROUNDS.choices):
        raise BadSetup(_("Doodle takes 1 to 5 rounds."))
    things = FEW_THINGS if len(seats) <= SMALL_TABLE else MANY_THINGS
    return pack(Data(int(rounds), things, DRAW_S, THEMES))


def read_data(packed: bytes, seats: Sequence[Seat]) -> Data:
    if not MIN_SEATS <= len(seats) <= MAX_SEATS or any(seat.kind not in ("human", "bot") for seat in seats):
        raise BadSetup(_("Doodle takes {least} to {most} players.", least=MIN_SEATS, most=MAX_SEATS))
    try:
        data = unpack(packed, Data)
    except Malformed:
        raise BadSetup(_("That is not a game of doodle.")) from None
    if len(data.themes) < data.rounds or not all(_fills_a_board(theme, data.things) for theme in data.themes):
        raise BadSetup(_("That is not a game of doodle."))
    return data


def _fills_a_board(theme: Sequence[int], things: int) -> bool:
    return len(set(theme)) == len(theme) >= things and all(map(is_picture, theme))
