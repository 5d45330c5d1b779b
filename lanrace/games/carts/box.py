"""What comes in the box: today's card lists and tables, and how a race's data is made from them."""

from lanrace.games.carts.data import (
    COAST,
    DASH,
    EMBER,
    FIRST_UPGRADE,
    MAX_CARTS,
    PACES,
    Column,
    Data,
    Kind,
    Sky,
    Token,
)
from lanrace.games.carts.track import Track
from lanrace.words import N_

PACE_CARDS = tuple(sorted(PACES * 3))
FULL_DECK = (*PACE_CARDS, COAST, DASH, EMBER)

UPGRADES = (
    Kind(N_("Anchor"), 0, bend=2),
    Kind(N_("Icebox"), 0, cool=2),
    Kind(N_("Brakes"), 1, bend=1, shed=1),
    Kind(N_("Bucket"), 1, cool=1, shed=1),
    Kind(N_("Grips"), 2, bend=1, shed=2),
    Kind(N_("Springs"), 4, shed=2),
    Kind(N_("Fan"), 3, cool=1),
    Kind(N_("Tiller"), 3, bend=2),
    Kind(N_("Funnel"), 4, cool=1, bend=-1),
    Kind(N_("Flywheel"), 5, bend=-1, shed=1),
    Kind(N_("Sail"), 6, bend=-2),
    Kind(N_("Bellows"), 8, cost=1, bend=3),
    Kind(N_("Rocket"), 9, cost=1, shed=1),
)
SMALL_FIELD = 6
"""A race of up to this many carts uses the same cards. A larger one needs more upgrades and columns."""

PLAIN_SKY = Sky(N_("Fair"))
SKIES = (
    Sky(N_("Hard frost"), boiler=8),
    Sky(N_("Heatwave"), boiler=5, cooling=(2, 1, 0, 0)),
    Sky(N_("Squalls"), jolts=5),
    Sky(N_("Dead calm"), jolts=1, wake=1),
    Sky(N_("Drizzle"), cooling=(3, 2, 1, 0)),
    Sky(N_("Tailwind"), wake=3),
)
TOKENS: tuple[Token, ...] = ("wide", "tight", "rough", "stoke", "wake")

_BONUS_BY_TOP = {7: 0, 8: 0, 9: 1, 10: 1, 11: 1, 12: 2, 13: 2, 14: 2, 15: 3, 16: 3}
_TOPS = (7, 13, 10, 16, 8, 12, 15, 9, 14, 11)


def _column(card: int, seat: int) -> Column:
    """Every column goes once round the same cycle of top speeds, each from a place of its own.

    The cycle has only ten places, so the last two columns go round in strides of three, like no other.
    """
    stride = 1 if seat < len(_TOPS) else 3
    top = _TOPS[(stride * card + seat) % len(_TOPS)]
    return Column(top, _BONUS_BY_TOP[top])


VETERAN_CARDS = tuple(tuple(_column(card, seat) for seat in range(MAX_CARTS)) for card in range(len(_TOPS)))


def race_data(track: Track, workshop: bool = False, sky: bool = False, seats: int = SMALL_FIELD) -> Data:
    stock = range(FIRST_UPGRADE, FIRST_UPGRADE + len(UPGRADES))
    copies, columns = (3, SMALL_FIELD) if seats <= SMALL_FIELD else (5, MAX_CARTS)
    return Data(
        track=track,
        upgrades=UPGRADES if workshop else (),
        deck=PACE_CARDS if workshop else FULL_DECK,
        market=tuple(stock) * copies if workshop else (),
        skies=SKIES if sky else (PLAIN_SKY,),
        tokens=TOKENS if sky else (),
        veteran_cards=tuple(card[:columns] for card in VETERAN_CARDS),
        veteran_levels=(0, 1, 2),
        max_rounds=min(1000, 100 + track.laps * track.length),
    )
