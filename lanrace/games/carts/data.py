"""Everything that one race is played with. It travels in the record, so tuning breaks no old record."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from lanrace.games.carts.track import Track
from lanrace.words import _

EMBER, DASH, COAST, JOLT, FIRST_UPGRADE = 0, 5, 6, 7, 8
"""A face is an index into `Data.kinds`. Faces 1 to 4 are the pace cards of those speeds."""
PACES = (1, 2, 3, 4)
GEARS = (1, 2, 3, 4)
HAND_SIZE = 7
PICKS = 3
SPARE_IN_MARKET = 3
TOKENS_A_RACE = 3
MAX_CARTS = 12
MAX_GRID_ROWS = MAX_CARTS // 2
MAX_SPARE_EMBERS = 36

Token = Literal["", "wide", "tight", "rough", "stoke", "wake"]
"""The first three change what their bend costs. The last two help a cart on the road after it."""

Few = Annotated[int, Meta(ge=0, le=3)]
Digit = Annotated[int, Meta(ge=0, le=9)]
Faces = Annotated[tuple[Annotated[int, Meta(ge=0)], ...], Meta(max_length=100)]


class Kind(Struct, frozen=True):
    """What is printed on a card."""

    name: Annotated[str, Meta(pattern=r"^[A-Za-z0-9]{1,9}\Z")]
    speed: Digit = 0
    cool: Few = 0
    shed: Few = 0
    bend: Annotated[int, Meta(ge=-3, le=3)] = 0
    cost: Few = 0


PLAIN_KINDS = (
    Kind("ember"),
    *(Kind(str(speed), speed) for speed in PACES),
    Kind("dash", 5),
    Kind("coast", 0),
    Kind("jolt"),
)


class Sky(Struct, frozen=True):
    name: Annotated[str, Meta(pattern=r"^[A-Za-z][A-Za-z ]{0,19}\Z")]
    boiler: Digit = 6
    jolts: Digit = 3
    cooling: tuple[Annotated[int, Meta(ge=1, le=5)], Few, Few, Few] = (3, 1, 0, 0)
    """By gear. Gear 1 always cools, so a choked hand always recovers."""
    wake: Annotated[int, Meta(ge=1, le=4)] = 2


class Column(Struct, frozen=True, array_like=True):
    """What a veteran card tells one veteran."""

    top: Annotated[int, Meta(ge=1, le=20)]
    bonus: Few


VeteranCard = Annotated[tuple[Column, ...], Meta(max_length=MAX_CARTS)]


class Handicap(Struct, frozen=True):
    embers: Annotated[int, Meta(ge=0, le=MAX_SPARE_EMBERS)]
    """More in the boiler at the start."""
    places: Annotated[int, Meta(ge=0, lt=MAX_CARTS)]
    """Up the grid."""
    spaces: Digit = 0
    """Further up the road than that place, so long as all the carts ahead are too."""


class Series(Struct, frozen=True):
    """What a race takes from the earlier races of a cup."""

    picks: Annotated[int, Meta(ge=1, le=9)]
    """How many upgrades each driver has once the draft is over."""
    standings: tuple[int, ...]
    """Every seat, best first. With none, the grid is drawn by lot."""
    kept: tuple[Faces, ...]
    """Each seat's upgrades so far."""


class Data(Struct, frozen=True):
    track: Track
    upgrades: Annotated[tuple[Kind, ...], Meta(max_length=40)]
    deck: Faces
    """Each player's cards, but for the sky's jolts and any upgrades."""
    market: Faces
    """The Workshop's stock, or empty for no draft."""
    skies: Annotated[tuple[Sky, ...], Meta(min_length=1, max_length=20)]
    """One is drawn. A race without sky cards lists only the plain one."""
    tokens: Annotated[tuple[Token, ...], Meta(max_length=20)]
    veteran_cards: Annotated[tuple[VeteranCard, ...], Meta(min_length=1, max_length=20)]
    """Each has a column for every seat."""
    veteran_levels: tuple[Few, Few, Few]
    """What easy, medium and hard add to a top speed."""
    max_rounds: Annotated[int, Meta(ge=1, le=1000)]
    """Then the flag falls, so that even carts that try not to finish cannot keep a table for ever."""
    handicaps: tuple[Handicap, ...] | UnsetType = UNSET
    """By seat. This and `series` are left out of the encoding unless used, as in release 0.1.0."""
    series: Series | UnsetType = UNSET

    @property
    def kinds(self) -> tuple[Kind, ...]:
        return PLAIN_KINDS + self.upgrades

    @property
    def picks(self) -> int:
        """How many upgrades each driver has once the draft is over."""
        return self.series.picks if self.series else PICKS if self.market else 0

    def handicap(self, seat: int) -> Handicap:
        return self.handicaps[seat] if self.handicaps else Handicap(0, 0)

    def faults(self, seats: int) -> Iterator[str]:
        """Each reason, beyond its types, why a race of so many seats with this data could go wrong."""
        yield from (fault.words for fault in self.track.faults())
        kinds = self.kinds
        if len({kind.name for kind in kinds}) != len(kinds):
            yield _("two kinds of card have one name")
        if any(sum(map(bool, (kind.cool, kind.shed, kind.bend, kind.cost))) > 2 for kind in kinds):
            yield _("a card has more symbols and costs than the two that fit on it")
        if any(face >= len(kinds) for face in self.deck + self.market):
            yield _("a card is of no known kind")
        if sum(face in PACES for face in self.deck) <= HAND_SIZE:
            yield _("a flip could find no pace card")
        if len(self.market) < self.picks * (seats + SPARE_IN_MARKET):
            yield _("the Workshop could run out of cards")
        if any(face < FIRST_UPGRADE for face in self.market):
            yield _("the Workshop holds a card that is no upgrade")
        if any(len(card) < seats for card in self.veteran_cards):
            yield _("a veteran card has no column for some seat")
        if self.handicaps is not UNSET and len(self.handicaps) != seats:
            yield _("there is not one handicap for each seat")
        if self.series:
            yield from self._series_faults(self.series, seats)

    def _series_faults(self, series: Series, seats: int) -> Iterator[str]:
        if series.standings and sorted(series.standings) != list(range(seats)):
            yield _("the standings do not list each seat once")
        if len(series.kept) != seats:
            yield _("there is not one list of upgrades for each seat")
        if any(len(faces) >= series.picks for faces in series.kept):
            yield _("a driver has kept more upgrades than there were races")
        if any(face not in self.market for faces in series.kept for face in faces):
            yield _("a driver has kept a card that the Workshop does not stock")
