"""All that one game is played with."""

from typing import Annotated

from msgspec import Meta, Struct

from fairtable.encoding import Malformed, unpack
from lanrace.games.paradox.cards import Flux, Paradox, TwistName
from lanrace.games.paradox.state import HAND_CARDS, ROADS

MAX_SEATS = 6
MAX_PARADOXES = 64
NO_HINTS, STARS, ADVICE = range(3)
"""`STARS` marks the cards that clear a paradox, and `ADVICE` the one best card."""

_NARROW_HAND_CARDS = 3


class _Cards(Struct, frozen=True, array_like=True):
    """A flux card's face and a paradox's number are their places here. Release 0.1.0 stored no more."""

    flux: Annotated[tuple[Flux, ...], Meta(min_length=36, max_length=64)]
    paradoxes: Annotated[tuple[Paradox, ...], Meta(min_length=ROADS, max_length=MAX_PARADOXES)]
    remove: Annotated[int, Meta(ge=0, le=18)]


class Data(_Cards, frozen=True):
    twist: TwistName = "none"
    hints: Annotated[
        tuple[Annotated[int, Meta(ge=NO_HINTS, le=ADVICE)], ...], Meta(max_length=MAX_SEATS)
    ] = ()
    """By seat. Seats that are left out have none."""

    @property
    def hand_cards(self) -> int:
        return _NARROW_HAND_CARDS if self.twist == "narrow" else HAND_CARDS

    @property
    def has_flags(self) -> bool:
        return self.twist != "fog"

    def hints_of(self, seat: int | None) -> int:
        return self.hints[seat] if seat is not None and seat < len(self.hints) else NO_HINTS


def read_data(packed: bytes) -> Data:
    """Raises `Malformed`."""
    try:
        return unpack(packed, Data)
    except Malformed as error:
        try:
            cards = unpack(packed, _Cards)
        except Malformed:
            raise error from None
    return Data(cards.flux, cards.paradoxes, cards.remove)
