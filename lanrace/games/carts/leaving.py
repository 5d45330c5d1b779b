"""What dropping out costs a cart, and how its driver gets their own cards back.

A machine can work out a flip or a draw a moment before it must let it stand. So a drop-out always costs a
turn, and the embers of the worst that the turn could have brought. It never gets rid of a hand.
"""

from collections.abc import Mapping

from msgspec import structs

from lanrace.games.carts import turn
from lanrace.games.carts.data import EMBER, JOLT, PACES
from lanrace.games.carts.hand import without
from lanrace.games.carts.road import Road
from lanrace.games.carts.state import Cart, DropOut, Race
from lanrace.games.carts.turn import Log

_IN_A_TURN = ("reseal", "cut", "flip", "act", "bends")


def charge(road: Road, race: Race, cart: Cart) -> Log:
    """The cart loses the turn that it has not finished, or else its next."""
    log: Log = []
    run = cart.run
    if race.phase == "plan" and cart.seat in race.asked:
        _stall_unplanned(race, cart)
    elif race.phase in _IN_A_TURN and cart.seat == race.mover:
        _pay_for_the_worst(road, cart)
        turn.stall(road, race, cart, log)
    elif run.gear and not (run.ended or run.status):
        turn.pay(cart, run.bill)
        run.flips_owed = run.cards.count(JOLT)
        _pay_for_the_worst(road, cart)
        run.status, run.flips_owed, run.speed, cart.gear = "stalled", 0, 0, 1
    elif not cart.finish_round:
        before = cart.drop_out or DropOut()
        cart.drop_out = structs.replace(before, stalls=before.stalls + 1)
    return log


def set_aside(cart: Cart) -> None:
    stalls = cart.drop_out.stalls if cart.drop_out else 0
    cart.drop_out = DropOut(stalls, *map(tuple, (cart.deck, cart.hand, cart.unseen, cart.shown)))


def serve_stalls(race: Race) -> None:
    """As a round begins."""
    for cart in race.carts:
        if cart.drop_out and cart.drop_out.stalls and cart.seat in race.asked:
            cart.drop_out = structs.replace(cart.drop_out, stalls=cart.drop_out.stalls - 1)
            _stall_unplanned(race, cart)


def take_back(cart: Cart, handles: Mapping[int, int]) -> None:
    """The hand and deck are as they were left, and all the cart's other cards are in its discard pile.

    Embers that the bot cooled out of that hand or deck come back from the boiler.
    """
    assert cart.drop_out
    kept, cart.drop_out = cart.drop_out, DropOut(cart.drop_out.stalls)
    owned, held = [*cart.unseen, *cart.shown, *cart.discard], [*kept.unseen, *kept.shown]
    cooled = max(0, held.count(EMBER) - owned.count(EMBER))
    cart.boiler -= cooled
    cart.discard = without([*owned, *[EMBER] * cooled], held)
    cart.deck, cart.hand = [handles[card] for card in kept.deck], [handles[card] for card in kept.hand]
    cart.unseen, cart.shown = list(kept.unseen), list(kept.shown)


def forfeit(road: Road, race: Race, cart: Cart) -> Log:
    """The stall alone, for a cart that owed the showing of a plan or a flip."""
    log: Log = []
    if race.phase == "plan" and cart.seat in race.asked:
        _stall_unplanned(race, cart)
    elif race.phase == "flip" and cart.seat == race.mover:
        turn.stall(road, race, cart, log)
    return log


def _stall_unplanned(race: Race, cart: Cart) -> None:
    cart.run.status, cart.run.gear, cart.gear = "stalled", 1, 1
    race.asked = tuple(seat for seat in race.asked if seat != cart.seat)
    if not race.asked:
        turn.after_plans(race)


def _pay_for_the_worst(road: Road, cart: Cart) -> None:
    """The bends, and any skid's jolts, as though each flip still to come were the highest."""
    run = cart.run
    more = max(PACES) * run.flips_owed
    speed = run.speed + more + (0 if run.legs else sum(run.flips))
    tolls = road.tolls(run.began, cart.pos + (more if run.legs else speed), speed - run.bend)
    if tolls > cart.boiler:
        cart.shown += [JOLT] * turn.skid_jolts(cart.gear)
    turn.pay(cart, min(tolls, cart.boiler))
