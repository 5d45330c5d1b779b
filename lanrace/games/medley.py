"""The cup of several games."""

from lanrace.games.cups import Cup, Leg, SoFar


def medley_of(games: tuple[str, ...]) -> Cup:
    def leg(so_far: SoFar) -> Leg:
        if so_far.number == len(games) - 1:
            return Leg("", "The last game counts double.", weight=2)
        return Leg("")

    blurb = "Every game once, in the order that you vote for. The last counts double."
    return Cup("medley", "Medley", blurb, games, len(games), leg, solo_rivals=(("bot", "easy"),) * 2)
