"""The `random` seat: any legal move, with no thought."""

from functools import cache

from fairtable.rules import Move, View
from fairtable.stream import Stream
from lanrace.games.carts import plans, turn
from lanrace.games.carts.data import EMBER, JOLT
from lanrace.games.carts.hand import choked_move, clearable, faces_held, move_with, own_cart
from lanrace.games.carts.road import Road
from lanrace.games.carts.state import DONE, EXTRA, STOKE, WAKE, Race

_BARE_ACTS = {act: Move((act,)) for act in (DONE, STOKE, EXTRA, WAKE)}


@cache
def _gears_open(gear: int, boiler: int, cards: int) -> tuple[int, ...]:
    return tuple(to for to, cost in plans.SHIFTS[gear].items() if cost <= boiler and to <= cards)


def _plan(road: Road, view: View[Race], stream: Stream) -> Move:
    """It tries any cards in any gear, and lists the legal plans only if it cannot pay for those."""
    cart = own_cart(view)
    playable = [*view.hand.values(), *cart.shown]
    while EMBER in playable:
        playable.remove(EMBER)
    if gears := _gears_open(cart.gear, cart.boiler, len(playable)):
        gear = stream.pick(gears)
        cards = stream.taken(playable, gear)
        if plans.bill(road.kinds, cart.gear, cards) <= cart.boiler:
            return move_with(view, gear, cards)
    if legal := list(plans.legal_plans(road.kinds, cart.gear, cart.boiler, faces_held(view))):
        plan = stream.pick(legal)
        return move_with(view, len(plan), plan)
    return choked_move(view)


def _act(road: Road, view: View[Race], stream: Stream) -> Move:
    race = view.state
    cart = race.carts[race.mover]
    cleared = clearable(view) if cart.run.cool or cart.run.shed else []
    choices = [DONE]
    if turn.can_stoke(road, cart, cleared.count(EMBER)):
        choices.append(STOKE)
    if turn.can_take_extra(cart):
        choices.append(EXTRA)
    if road.wake_from(race, cart, cart.pos):
        choices.append(WAKE)
    choice = stream.pick(choices)
    return move_with(view, choice, cleared) if cleared else _BARE_ACTS[choice]


def _discard(road: Road, view: View[Race], stream: Stream) -> Move:
    """A coin for each hidden card."""
    coins, cards = stream.below(1 << len(view.hand)), []
    for card, face in view.hand.items():
        if coins & 1 and face != EMBER and face != JOLT:
            cards.append(card)
        coins >>= 1
    return Move((DONE,), tuple(cards))


def _pick(road: Road, view: View[Race], stream: Stream) -> Move:
    return Move((stream.below(len(view.state.market)),))


RANDOM_MOVES = {"pick": _pick, "plan": _plan, "act": _act, "discard": _discard}
"""By phase."""
