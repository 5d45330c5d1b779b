"""The expedition: paradox as a campaign, in which each leg has its own twist."""

from lanrace.games.cups import Cup, Leg

_LEGS = tuple(
    Leg(f"Leg {number + 1}", f"{remove} flux cards are put away unseen.", {"remove": str(remove)})
    for number, remove in enumerate((0, 0, 2, 2, 4, 4, 6, 6))
)

EXPEDITION = Cup(
    "expedition",
    "Expedition",
    "A journey through time, with a new twist at each stop and three lives for the team.",
    games=("paradox",),
    legs=len(_LEGS),
    leg=lambda so_far: _LEGS[so_far.number],
    lives=3,
    solo_rivals=(("bot", "hard"),) * 2,
)
