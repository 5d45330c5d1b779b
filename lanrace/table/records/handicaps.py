"""The handicaps that a league's ratings suggest for those at a table."""

from collections.abc import Mapping
from typing import Any

from lanrace.games.contract import Game
from lanrace.league.ratings import Form
from lanrace.screens.screen import Offer
from lanrace.words import _, sentences

KNOWN_AFTER_GAMES = 3
LEAST_GAP, WIDEST_GAP = 200, 700
"""In rating points behind the best at the table: what earns the least help, and what earns the most."""


def offers_for(game: Game[Any], names: Mapping[str, str], forms: Mapping[str, Form]) -> dict[str, Offer]:
    """All by person. Results under a handicap count as they stand, so an offer shrinks once it has worked."""
    option = next((option for option in game.options if option.name == game.handicap), None)
    if option is None or not (helps := option.choices[1:]):
        return {}
    seated = {person: forms.get(person, Form()) for person in names}
    known = {
        person: form
        for person, form in seated.items()
        if (form.games if form.in_team else form.rated_games) >= KNOWN_AFTER_GAMES
    }
    if not known:
        return {}
    best = max(known, key=lambda person: known[person].rating)
    offers = {}
    for person, form in seated.items():
        name, gap = names[person], known[best].rating - form.rating
        if form.in_team and person in known and 3 * form.wins < form.games:
            step, why = 0, _("{name} has won {wins} of {games}.", name=name, wins=form.wins, games=form.games)
        elif person in known and gap >= LEAST_GAP:
            step = min((gap - LEAST_GAP) * (len(helps) - 1) // (WIDEST_GAP - LEAST_GAP), len(helps) - 1)
            why = _("{name} is rated {gap} below {best}.", name=name, gap=gap, best=names[best])
        elif known[best].in_team and not form.games:
            step, why = 0, _("{name} is new to this game.", name=name)
        else:
            continue
        words = sentences(why, _("{option}: {value}?", option=option.label, value=helps[step].label))
        offers[person] = Offer(option.name, helps[step].value, words)
    return offers
