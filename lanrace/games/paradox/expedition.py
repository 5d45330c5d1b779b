"""The expedition: paradox as a campaign, in which each leg has its own twist."""

from collections.abc import Mapping

from lanrace.games.cups import Cup, Leg, SoFar
from lanrace.games.paradox.cards import TwistName
from lanrace.games.paradox.twists import TWISTS
from lanrace.words import _

TO_SUIT_THE_TEAM = "to suit the team"
"""A value of the option `remove` that only a leg gives."""

REMOVED: Mapping[TwistName, tuple[int, int, int, int, int]] = {
    "sunny": (0, 0, 0, 0, 0),
    "frost": (0, 0, 0, 0, 0),
    "volcano": (0, 2, 2, 2, 2),
    "fog": (0, 3, 3, 3, 2),
    "hop": (0, 2, 3, 3, 2),
    "rainbow": (0, 4, 5, 5, 4),
    "narrow": (0, 2, 4, 5, 6),
    "twins": (7, 9, 9, 9, 9),
}
"""The legs in order, each with the cards that it puts away for teams of two to six.

A small team sees fewer cards and so finds a twist harder. `benchmarks/paradox_balance.py` shows the slope.
"""


def _leg(so_far: SoFar) -> Leg:
    name, removed = list(REMOVED.items())[so_far.number]
    values = {"twist": name, "remove": TO_SUIT_THE_TEAM if any(removed) else "0"}
    return Leg(TWISTS[name].place, TWISTS[name].rule, values)


EXPEDITION = Cup(
    "expedition",
    _("Expedition"),
    _("A journey through time, with a new twist at each stop and three lives for the team."),
    games=("paradox",),
    legs=len(REMOVED),
    leg=_leg,
    lives=3,
    solo_rivals=(("bot", "hard"),) * 2,
)
