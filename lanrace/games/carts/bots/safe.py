"""The safe move, which is played when a timer runs out."""

from fractions import Fraction

from fairtable.rules import Move, View
from lanrace.games.carts import turn
from lanrace.games.carts.data import EMBER
from lanrace.games.carts.forecast import Forecast, Forecaster
from lanrace.games.carts.hand import choked_move, clearable, move_with
from lanrace.games.carts.plans import Plan, legal_plans
from lanrace.games.carts.road import Road
from lanrace.games.carts.state import DONE, EXTRA, WAKE, Race


def safe_move(road: Road, view: View[Race]) -> Move:
    if view.state.phase == "discard":
        return Move((DONE,))
    seer = Forecaster(road, view)
    if view.state.phase == "act":
        cleared = clearable(view)
        return move_with(view, _free_choice(seer, cleared.count(EMBER)), cleared)
    plan = safest_plan(seer)
    return move_with(view, len(plan), plan) if plan else choked_move(view)


def safest_plan(seer: Forecaster) -> Plan:
    """The least risk of a skid, then the fewest embers spent, then the fastest. Empty for a choked hand."""
    options = legal_plans(seer.road.kinds, seer.cart.gear, seer.cart.boiler, seer.hand)
    return min(options, key=lambda plan: _caution(seer.plan(len(plan), plan)), default=())


def _caution(forecast: Forecast) -> tuple[Fraction, Fraction, Fraction]:
    weight = forecast.weight
    tolls = sum(ending.weight * min(ending.tolls, forecast.purse) for ending in forecast.endings)
    speed = sum(ending.weight * ending.speed for ending in forecast.endings)
    risk = Fraction(forecast.skid_weight, weight)
    return risk, forecast.bill + Fraction(tolls, weight), -Fraction(speed, weight)


def _free_choice(seer: Forecaster, cooling: int) -> int:
    """The extra space, then the wake, if it gains ground and costs nothing more. Never a stoke."""
    cart = seer.cart
    owed = seer.act(DONE, cooling).endings[0].tolls
    offers = ((EXTRA, turn.can_take_extra(cart)), (WAKE, seer.road.wake_from(seer.race, cart, cart.pos)))
    for choice, offered in offers:
        ending = seer.act(choice, cooling).endings[0]
        if offered and ending.pos > cart.pos and ending.tolls == owed:
            return choice
    return DONE
