"""The handicaps that a league's ratings suggest for those at a table."""

from collections.abc import Mapping, Sequence
from typing import Any

from lanrace.games.contract import Game
from lanrace.table.api.screen import Offer
from lanrace.table.records.counted import person_key
from lanrace.table.records.ratings import Form

KNOWN_AFTER_GAMES = 3
LEAST_GAP, WIDEST_GAP = 200, 700
"""In rating points behind the best at the table: what earns the least help, and what earns the most."""


def offers_for(game: Game[Any], names: Sequence[str], forms: Mapping[str, Form]) -> dict[str, Offer]:
    """By name. Results under a handicap count as they stand, so an offer shrinks once it has worked."""
    option = next((option for option in game.options if option.name == game.handicap), None)
    if option is None or not (helps := option.choices[1:]):
        return {}
    seated = {name: forms.get(person_key(name), Form()) for name in names}
    known = {name: form for name, form in seated.items() if form.games >= KNOWN_AFTER_GAMES}
    if not known:
        return {}
    best = max(known, key=lambda name: known[name].rating)
    offers = {}
    for name, form in seated.items():
        gap = known[best].rating - form.rating
        if form.in_team and name in known and 3 * form.wins < form.games:
            step, why = 0, f"has won {form.wins} of {form.games}"
        elif name in known and gap >= LEAST_GAP:
            step = min((gap - LEAST_GAP) * (len(helps) - 1) // (WIDEST_GAP - LEAST_GAP), len(helps) - 1)
            why = f"is rated {gap} below {best}"
        elif known[best].in_team and not form.games:
            step, why = 0, "is new to this game"
        else:
            continue
        words = f"{name} {why}. {option.label}: {helps[step].label}?"
        offers[name] = Offer(option.name, helps[step].value, words)
    return offers
