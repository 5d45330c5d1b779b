"""What one cart does, from paying for its plan to paying for its bends, in the order that it happens.

Each function carries the turn on until it needs an answer, and leaves `race.phase` saying which.
"""

from collections import deque
from collections.abc import MutableSequence, Sequence

from fairtable.rules import Event, Illegal, Play
from lanrace.games.carts import events as e
from lanrace.games.carts.data import EMBER, JOLT, PACES
from lanrace.games.carts.road import Line, Road
from lanrace.games.carts.state import DONE, EXTRA, STOKE, WAKE, Cart, Cause, Leg, Race, Slide, Way
from lanrace.games.carts.veterans import veteran_spaces
from lanrace.words import _

Log = MutableSequence[Event]
UNREAD: Log = deque(maxlen=0)
"""The log of a race that nobody follows. It keeps nothing, and the commonest events are not even made."""


def after_plans(race: Race) -> None:
    race.phase = "start"
    for seat in race.queue:
        if race.carts[seat].veteran:
            race.phase = "veterans"


def begin(road: Road, race: Race, cart: Cart, log: Log) -> None:
    run = cart.run
    if run.status:
        if run.status == "choked":
            _cool_choked(road, cart, log)
        _end(road, race, cart, 0, log)
        return
    if run.bill:
        pay(cart, run.bill)
    run.flips_owed = run.cards.count(JOLT)
    if run.flips_owed:
        race.phase = "cut" if cart.deck else "reseal"
    else:
        _drive_by_cards(road, race, cart, log)


def drive_veteran(road: Road, race: Race, cart: Cart, top: int, bonus: int, log: Log) -> None:
    run = cart.run
    run.speed = veteran_spaces(road, cart.pos, top, bonus)
    _drive(road, race, cart, "veteran", run.speed, log)
    log.append(e.VeteranTurn(race.round, cart.seat, cart.pos, cart.spot, run.legs, top, bonus))
    _hand_on(road, race, cart, log)


# Jolts and the flip


def flip(road: Road, race: Race, cart: Cart, faces: Sequence[int], log: Log) -> None:
    """Only a pace card ends a flip. It stays out until the turn ends; any other card is discarded at once."""
    run = cart.run
    del cart.deck[: len(faces)]
    for face in faces:
        cart.unseen.remove(face)
        if face in PACES:
            run.flips += (face,)
            run.flips_owed -= 1
        else:
            cart.discard.append(face)
    if log is not UNREAD:
        log.append(e.Flip(cart.seat, road.names(faces)))
    if run.flips_owed:
        race.phase = "cut" if cart.deck else "reseal"
    elif run.stoked:
        run.speed += run.flips[-1]
        _drive(road, race, cart, "stoke", run.flips[-1], log)
        _offer(road, race, cart, log)
    else:
        _drive_by_cards(road, race, cart, log)


# The move


def _drive_by_cards(road: Road, race: Race, cart: Cart, log: Log) -> None:
    run = cart.run
    for flipped in run.flips:
        run.speed += flipped
    _drive(road, race, cart, "cards", run.speed, log)
    _offer(road, race, cart, log)


def _drive(road: Road, race: Race, cart: Cart, by: Way, spaces: int, log: Log) -> None:
    """Carts pass through each other. One that gains nothing keeps its spot."""
    start = cart.pos
    pos = start + spaces
    while pos > start:
        if (spot := road.free_spot(race, cart, pos)) is not None:
            _put(race, cart, by, pos, spot)
            break
        pos -= 1
    cart.run.legs += (Leg(by, spaces, pos),)
    if log is not UNREAD:
        log.append(e.Drive(cart.seat, by, spaces, pos - start))


def _put(race: Race, cart: Cart, by: Cause, pos: int, spot: int) -> None:
    race.slide = Slide(race.slide.number + 1 if race.slide else 1, cart.seat, by, cart.pos, cart.spot)
    cart.pos, cart.spot = pos, spot


# Cooling, stoke, pluck and the wake


def can_stoke(road: Road, cart: Cart, cooling: int = 0) -> bool:
    return not cart.run.stoked and (cart.boiler + cooling > 0 or road.stoke_cost(cart.pos) == 0)


def can_take_extra(cart: Cart) -> bool:
    return cart.run.pluck and not cart.run.took_extra


def _offer(road: Road, race: Race, cart: Cart, log: Log) -> None:
    """Ask the driver, unless everyone can see that there is nothing to ask."""
    run = cart.run
    if (
        can_stoke(road, cart)
        or can_take_extra(cart)
        or (run.cool and (EMBER in cart.unseen or EMBER in cart.shown))
        or (run.shed and (JOLT in cart.unseen or JOLT in cart.shown))
        or road.wake_from(race, cart, cart.pos)
    ):
        race.phase = "act"
    else:
        _come_to_rest(road, race, cart, log)


def check_act(road: Road, race: Race, cart: Cart, act: int, faces: Sequence[int]) -> None:
    run = cart.run
    embers = 0
    if faces:
        embers, jolts = faces.count(EMBER), faces.count(JOLT)
        if embers > run.cool or jolts > run.shed or embers + jolts < len(faces):
            raise Illegal(
                _(
                    "You may cool {embers} and shed {jolts} now, and nothing else.",
                    embers=run.cool,
                    jolts=run.shed,
                )
            )
    if act == STOKE:
        if run.stoked:
            raise Illegal(_("You can stoke only once a turn."))
        if not can_stoke(road, cart, embers):
            raise Illegal(_("A stoke costs an ember, and your boiler is empty."))
    elif act == EXTRA:
        if not can_take_extra(cart):
            raise Illegal(_("Only a cart with pluck gets an extra space, and only one."))
    elif act == WAKE:
        if not road.wake_from(race, cart, cart.pos):
            raise Illegal(_why_no_wake(road, race, cart))
    elif act != DONE:
        raise Illegal(_("Choose a stoke, the extra space, the wake or Done."))


def _why_no_wake(road: Road, race: Race, cart: Cart) -> str:
    if cart.pos + road.wake_length(cart.pos) >= road.finish:
        return _("A wake cannot carry you over the finish.")
    return _("A wake needs a cart on your space or the next one, and a free spot ahead.")


def act(road: Road, race: Race, cart: Cart, play: Play, log: Log) -> None:
    """Cooling and shedding ride with the driver's first choice, and come before it."""
    run = cart.run
    if play.cards or len(play.action) > 1:
        faces = take_from_hand(cart, play)
        embers = faces.count(EMBER)
        _cool(cart, embers, len(faces) - embers, log)
    run.cool = run.shed = 0
    choice = play.action[0]
    if choice == STOKE:
        pay(cart, road.stoke_cost(cart.pos))
        run.stoked, run.flips_owed = True, 1
        race.phase = "cut" if cart.deck else "reseal"
    elif choice == EXTRA:
        run.took_extra = True
        run.speed += 1
        _drive(road, race, cart, "extra", 1, log)
        _offer(road, race, cart, log)
    elif choice == WAKE:
        _drive(road, race, cart, "wake", road.wake_length(cart.pos), log)
        _come_to_rest(road, race, cart, log)
    else:
        pay_bends(road, race, cart, log)


def take_from_hand(cart: Cart, play: Play) -> tuple[int, ...]:
    """Remove a play's cards from the hand, hidden and shown alike, and return their faces."""
    for card in play.cards:
        cart.hand.remove(card)
    for face in play.faces:
        cart.unseen.remove(face)
    if len(play.action) == 1:
        return play.faces
    shown = play.action[1:]
    for face in shown:
        cart.shown.remove(face)
    return play.faces + shown


def _cool(cart: Cart, embers: int, jolts: int, log: Log) -> None:
    cart.boiler += embers
    cart.run.cooled = embers
    cart.discard.extend((JOLT,) * jolts)
    if log is not UNREAD:
        log.append(e.Cool(cart.seat, embers, jolts))


def _cool_choked(road: Road, cart: Cart, log: Log) -> None:
    if embers := min(road.sky.cooling[0], cart.shown.count(EMBER)):
        for _ember in range(embers):
            cart.shown.remove(EMBER)
        _cool(cart, embers, 0, log)


def pay(cart: Cart, embers: int) -> None:
    """Spare embers are spent first. They burn away, and so never get in the way of a hand."""
    cart.boiler -= embers
    if cart.spare:
        cart.spare, embers = max(0, cart.spare - embers), max(0, embers - cart.spare)
    cart.discard.extend((EMBER,) * embers)


# Bends and skids


def _come_to_rest(road: Road, race: Race, cart: Cart, log: Log) -> None:
    """The cart has just moved. If it is to skid, screens first get to show how far it came."""
    run = cart.run
    if road.tolls(run.began, cart.pos, run.speed - run.bend) > cart.boiler:
        race.phase = "bends"
    else:
        pay_bends(road, race, cart, log)


def pay_bends(road: Road, race: Race, cart: Cart, log: Log) -> None:
    """The turn's final speed is charged at each line behind the cart, until the boiler falls short."""
    run = cart.run
    total = 0
    for line in road.crossed(run.began, cart.pos):
        if cost := line.toll(run.speed - run.bend):
            paid = min(cost, cart.boiler)
            pay(cart, paid)
            total += paid
            if log is not UNREAD:
                log.append(e.Toll(cart.seat, line.pos, line.limit + run.bend, cost, paid))
            if paid < cost:
                _skid(road, race, cart, line)
                break
    _end(road, race, cart, total, log)


def skid_jolts(gear: int) -> int:
    return 1 if gear <= 2 else 2


def _skid(road: Road, race: Race, cart: Cart, line: Line) -> None:
    began = cart.run.began
    pos = road.landing(race, cart, began, line.pos - 1 - began)
    _put(race, cart, "skid", pos, road.free_spot(race, cart, pos) or 0)
    cart.shown += [JOLT] * skid_jolts(cart.gear)
    cart.gear = 1
    cart.skids += 1
    cart.run.status = "skid"


# The end of the turn


def stall(road: Road, race: Race, cart: Cart, log: Log) -> None:
    """The driver left in the middle of the turn. The cart stays where its turn began, in gear 1."""
    run = cart.run
    if cart.pos != run.began:
        _put(race, cart, "stall", run.began, run.began_spot)
    cart.gear = 1
    run.status, run.flips_owed, run.speed, run.legs = "stalled", 0, 0, ()
    _end(road, race, cart, 0, log)


def _end(road: Road, race: Race, cart: Cart, paid: int, log: Log) -> None:
    run = cart.run
    cart.discard.extend(run.cards + run.flips)
    if log is not UNREAD:
        log.append(_told(road, race, cart, paid))
    _hand_on(road, race, cart, log)


def _told(road: Road, race: Race, cart: Cart, paid: int) -> Event:
    run = cart.run
    return e.Turn(
        race.round,
        cart.seat,
        cart.pos,
        cart.spot,
        run.legs,
        run.gear,
        road.names(run.cards),
        run.flips[: run.cards.count(JOLT)],
        run.speed,
        run.cooled,
        paid,
        run.status == "skid",
        run.status == "choked",
        run.status == "stalled",
        cart.boiler,
    )


def _hand_on(road: Road, race: Race, cart: Cart, log: Log) -> None:
    cart.run.ended = True
    if cart.pos >= road.finish:
        race.finished.append(cart.seat)
        cart.finish_round = race.round
        log.append(e.Finish(cart.seat, len(race.finished)))
    if race.queue:
        race.phase = "start"
    else:
        race.asked = ()
        for other in race.carts:
            if other.pos < road.finish and (other.hand or set(other.shown) - {EMBER, JOLT}):
                race.asked += (other.seat,)
        race.phase = "discard" if race.asked else "rest"
