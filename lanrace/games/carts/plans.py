"""Which plans a hand allows. A plan is a gear and that many cards."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from fairtable.rules import Illegal
from lanrace.games.carts.data import EMBER, GEARS, JOLT, Kind
from lanrace.words import _, _n

Plan = tuple[int, ...]
"""The faces of a plan. Its length is its gear."""

SHIFTS = {gear: {to: abs(to - gear) // 2 for to in GEARS if abs(to - gear) <= 2} for gear in GEARS}
"""From each gear, the gears within reach and what the shift costs: one step is free, two cost an ember."""


def bill(kinds: Sequence[Kind], gear: int, plan: Sequence[int]) -> int:
    """The embers that a plan takes for its shift and its cards."""
    total = SHIFTS[gear][len(plan)]
    for face in plan:
        total += kinds[face].cost
    return total


def check_shift(gear: int, boiler: int, to: int) -> None:
    if to not in GEARS:
        raise Illegal(_("The gears go from 1 to 4."))
    if to not in SHIFTS[gear]:
        raise Illegal(_("From gear {gear} you can shift by two at most.", gear=gear))
    if SHIFTS[gear][to] > boiler:
        raise Illegal(_("A shift of two costs an ember, and your boiler is empty."))


def check_playable(face: int) -> None:
    if face == EMBER:
        raise Illegal(
            _("An ember has no speed, so it cannot be played. A low gear cools it into your boiler.")
        )


def check_plan(kinds: Sequence[Kind], gear: int, boiler: int, to: int, plan: Sequence[int]) -> None:
    check_shift(gear, boiler, to)
    if len(plan) != to:
        raise Illegal(
            _n("Gear {count} takes exactly {count} card.", "Gear {count} takes exactly {count} cards.", to)
        )
    if EMBER in plan:
        check_playable(EMBER)
    if (cost := bill(kinds, gear, plan)) > boiler:
        raise Illegal(
            _n(
                "That plan costs {count} ember, and your boiler holds {held}.",
                "That plan costs {count} embers, and your boiler holds {held}.",
                cost,
                held=boiler,
            )
        )


def legal_plans(kinds: Sequence[Kind], gear: int, boiler: int, hand: Sequence[int]) -> Iterator[Plan]:
    """Each different plan once. A hand that allows none is choked."""
    playable = sorted([face for face in hand if face != EMBER])
    for to in SHIFTS[gear]:
        for plan in dict.fromkeys(combinations(playable, to)):
            if bill(kinds, gear, plan) <= boiler:
                yield plan


def is_choked(kinds: Sequence[Kind], gear: int, boiler: int, hand: Sequence[int]) -> bool:
    return next(legal_plans(kinds, gear, boiler, hand), None) is None


def laid_when_choked(kinds: Sequence[Kind], gear: int, boiler: int, hand: Sequence[int]) -> Plan:
    """Its playable cards, as many as its lowest gear takes. Those that clog a hand most go first."""
    lowest = min(to for to, cost in SHIFTS[gear].items() if cost <= boiler)
    playable = [face for face in hand if face != EMBER]
    return tuple(sorted(playable, key=lambda face: (-kinds[face].cost, face != JOLT, face))[:lowest])
