"""Flux cards, paradoxes, and what a paradox still needs."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct

COLOURS = ("red", "blue", "yellow")
RED, BLUE, YELLOW = range(3)

Colour = Annotated[int, Meta(ge=RED, le=YELLOW)]
Compare = Literal["", "=", ">", ">=", "<", "<="]
Bar = Literal["even", "odd", "positive", "negative", "colour twice", "colour on top", "resting"]
"""A rule that keeps a card off a paradox."""
TwistName = Literal["none", "sunny", "frost", "volcano", "fog", "rainbow", "narrow", "hop", "twins"]


class Flux(Struct, frozen=True, array_like=True):
    colour: Colour
    value: Annotated[int, Meta(ge=-9, le=9)]

    def __post_init__(self) -> None:
        if self.value == 0:
            raise ValueError("no flux card is worth 0")

    def counts(self, twist: TwistName) -> int:
        """What it adds to a sum."""
        return 2 * self.value if twist == "volcano" and self.colour == RED else self.value


class Paradox(Struct, frozen=True, array_like=True, cache_hash=True):
    """Line 1 is `compare` and `target`. Line 2 is the rest."""

    title: Annotated[str, Meta(pattern=r"^[A-Za-z' ]{1,18}\Z")]
    compare: Compare = ""
    target: Annotated[int, Meta(ge=-60, le=60)] = 0
    least: Annotated[int, Meta(ge=1, le=9)] = 1
    parity: Literal["", "even", "odd"] = ""
    sign: Literal["", "positive", "negative"] = ""
    colours: Annotated[tuple[Colour, ...], Meta(max_length=3)] = ()
    different: bool = False

    def __post_init__(self) -> None:
        """Refuse a paradox that cannot be met, or that one lay could lock for good."""
        if self.different and (self.compare or self.least > len(COLOURS)):
            raise ValueError("different colours go with no sum and three cards at most")
        if self.sign == "positive" and self.compare not in ("", ">", ">="):
            raise ValueError("positive cards go only with a sum that must be exceeded")
        if self.sign == "negative" and self.compare not in ("", "<", "<="):
            raise ValueError("negative cards go only with a sum that must be undercut")
        if self.parity == "even" and self.compare == "=" and self.target % 2:
            raise ValueError("even cards cannot make an odd sum")
        if len(set(self.colours)) != len(self.colours):
            raise ValueError("a colour is listed twice")

    def needs(self, laid: Iterable[Flux] = (), twist: TwistName = "none") -> "Needs":
        edge = self.target + {">": 1, "<": -1}.get(self.compare, 0)
        needs = Needs(self, edge if self.compare else 0, self.least, self.colours, (), twist)
        for card in laid:
            needs = needs.after(card)
        return needs


class Needs(Struct, frozen=True):
    """What is left to do on one paradox."""

    paradox: Paradox
    gap: int
    """What must be added to reach the nearest sum that would do. Past that sum, it changes sign."""
    cards: int
    colours: tuple[int, ...]
    taken: tuple[int, ...]
    """Colours that may not be laid next."""
    twist: TwistName

    @property
    def short(self) -> int:
        """How far the sum is from doing, or 0 if it does."""
        compare = self.paradox.compare
        if compare == "=":
            return abs(self.gap)
        return max(0, -self.gap if compare.startswith("<") else self.gap)

    @property
    def met(self) -> bool:
        return not (self.cards or self.colours or self.short)

    def bars(self, card: Flux) -> Bar | None:
        """The rule that keeps `card` off this paradox, or None if it may be laid."""
        paradox = self.paradox
        if paradox.parity and (card.value % 2 == 0) != (paradox.parity == "even"):
            return paradox.parity
        if paradox.sign and (card.value > 0) != (paradox.sign == "positive"):
            return paradox.sign
        if card.colour in self.taken:
            return "colour twice" if paradox.different else "colour on top"
        return None

    def cleared_by(self, card: Flux) -> bool:
        return not self.bars(card) and self.after(card).met

    def after(self, card: Flux) -> "Needs":
        paradox, colours = self.paradox, self.colours
        on_top = (card.colour,) if self.twist == "rainbow" else ()
        return Needs(
            paradox,
            self.gap - card.counts(self.twist) if paradox.compare else 0,
            max(0, self.cards - 1),
            tuple(colour for colour in colours if colour != card.colour) if colours else (),
            (*self.taken, card.colour) if paradox.different else on_top,
            self.twist,
        )
