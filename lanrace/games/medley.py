"""The cup of several games."""

from lanrace.games.cups import Cup, Leg, SoFar
from lanrace.words import _


def medley_of(games: tuple[str, ...]) -> Cup:
    def leg(so_far: SoFar) -> Leg:
        if so_far.number == len(games) - 1:
            return Leg("", _("The last game counts double."), weight=2)
        return Leg("")

    blurb = _("Every game once, in the order that you vote for. The last counts double.")
    return Cup("medley", _("Medley"), blurb, games, len(games), leg, solo_rivals=(("bot", "easy"),) * 2)
