"""The cups of several games."""

from dataclasses import replace

from lanrace.games.cups import Cup, Leg, SoFar
from lanrace.words import _


def medleys_of(games: tuple[str, ...]) -> tuple[Cup, Cup]:
    medley = Cup(
        "medley",
        _("Medley"),
        _("Each game that seats everyone, in the order that you vote for. The last counts double."),
        games,
        len(games),
        _leg,
        solo_rivals=(("bot", "easy"),) * 2,
        one_of_each=True,
        seats_everyone=True,
    )
    blurb = _("A medley of every game, even if people must take turns.")
    return medley, replace(
        medley, name="full-medley", title=_("Full medley"), blurb=blurb, seats_everyone=False
    )


def as_in_0_2_0(cup: Cup) -> Cup:
    """A medley that began then keeps the three games that it had, whoever sits."""
    if not cup.one_of_each:
        return cup
    return replace(cup, games=("carts", "throttle", "paradox"), seats_everyone=False)


def _leg(so_far: SoFar) -> Leg:
    return Leg("", _("The last game counts double."), weight=2) if so_far.is_last else Leg("")
