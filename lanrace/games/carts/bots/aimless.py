"""The `random` seat: any legal move, with no thought."""

from fairtable.rules import Move, View
from fairtable.stream import Stream
from lanrace.games.carts import plans, turn
from lanrace.games.carts.data import EMBER, JOLT
from lanrace.games.carts.hand import choked_move, clearable, faces_held, move_with, own_cart
from lanrace.games.carts.road import Road
from lanrace.games.carts.state import DONE, EXTRA, STOKE, WAKE, Race


def random_move(road: Road, view: View[Race], stream: Stream) -> Move:
    phase = view.state.phase
    if phase == "act":
        return _act(road, view, stream)
    if phase == "plan":
        return _plan(road, view, stream)
    if phase == "discard":
        spare = [face for face in faces_held(view) if face not in (EMBER, JOLT)]
        coins = stream.below(1 << len(spare))
        return move_with(view, DONE, [face for index, face in enumerate(spare) if coins >> index & 1])
    return Move((stream.below(len(view.state.market)),))


def _plan(road: Road, view: View[Race], stream: Stream) -> Move:
    cart, hand = own_cart(view), faces_held(view)
    playable = [face for face in hand if face != EMBER]
    gears = [
        to for to, cost in plans.SHIFTS[cart.gear].items() if cost <= cart.boiler and to <= len(playable)
    ]
    if not gears:
        return choked_move(view)
    plan = tuple([stream.take(playable) for _ in range(stream.pick(gears))])
    if plans.bill(road.kinds, cart.gear, plan) > cart.boiler:
        affordable = list(plans.legal_plans(road.kinds, cart.gear, cart.boiler, hand))
        if not affordable:
            return choked_move(view)
        plan = stream.pick(affordable)
    return move_with(view, len(plan), plan)


def _act(road: Road, view: View[Race], stream: Stream) -> Move:
    cart, cleared = own_cart(view), clearable(view)
    choices = [DONE]
    if turn.can_stoke(road, cart, cleared.count(EMBER)):
        choices.append(STOKE)
    if turn.can_take_extra(cart):
        choices.append(EXTRA)
    if road.wake_from(view.state, cart, cart.pos):
        choices.append(WAKE)
    return move_with(view, stream.pick(choices), cleared)
