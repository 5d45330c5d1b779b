"""A race that nobody follows, as in `sim`. It takes the rules' own steps, but builds no asks or events."""

from fairtable import rules as r
from lanrace.games.carts import turn
from lanrace.games.carts.rules import CartRules
from lanrace.games.carts.state import Race
from lanrace.games.carts.turn import UNREAD
from lanrace.games.playout import Decide, Playout


def finish(rules: CartRules, playout: Playout[Race], decide: Decide[Race]) -> None:
    """It ends just as `Playout.steps` would. The commonest phases come first."""
    race, steps, rolled, choose = playout.state, rules.steps, playout.rolled, playout.choose
    if race.phase == "lots":
        steps["lots"](race, rolled, UNREAD)
    road, carts, cut = rules.road(race), race.carts, steps["cut"]
    while (phase := race.phase) != "over":
        if phase == "cut":
            cut(race, rolled, UNREAD)
            cart = carts[race.mover]
            turn.flip(road, race, cart, playout.faces_of(cart.deck[: cart.run.flips_owed]), UNREAD)
        elif phase == "act":
            turn.act(road, race, carts[race.mover], choose(race.mover, decide), UNREAD)
        elif phase in ("start", "draw", "bends", "veterans"):
            steps[phase](race, rolled, UNREAD)
        elif phase in ("plan", "discard"):
            plays = {}
            for seat in race.asked:
                plays[seat] = choose(seat, decide)
            steps[phase](race, r.Chosen(plays), UNREAD)
        elif ask := rules.ask(race):
            steps[phase](race, playout.answer(ask, decide), UNREAD)
