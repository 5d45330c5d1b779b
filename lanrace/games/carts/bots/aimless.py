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
        return _discard(view, stream)
    return Move((stream.below(len(view.state.market)),))


def _plan(road: Road, view: View[Race], stream: Stream) -> Move:
    """It tries any cards in any gear, and lists the legal plans only if it cannot pay for those."""
    cart, hand = own_cart(view), faces_held(view)
    playable = [face for face in hand if face != EMBER]
    shifts = plans.SHIFTS[cart.gear]
    if gears := [to for to in shifts if shifts[to] <= cart.boiler and to <= len(playable)]:
        gear = stream.pick(gears)
        cards = [stream.take(playable) for _ in range(gear)]
        if plans.bill(road.kinds, cart.gear, cards) <= cart.boiler:
            return move_with(view, gear, cards)
    if legal := list(plans.legal_plans(road.kinds, cart.gear, cart.boiler, hand)):
        plan = stream.pick(legal)
        return move_with(view, len(plan), plan)
    return choked_move(view)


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


def _discard(view: View[Race], stream: Stream) -> Move:
    """A coin for each hidden card."""
    coins, cards = stream.below(1 << len(view.hand)), []
    for card, face in view.hand.items():
        if coins & 1 and face not in (EMBER, JOLT):
            cards.append(card)
        coins >>= 1
    return Move((DONE,), tuple(cards))
