"""A seat's own cards, as its view shows them."""

from collections.abc import Iterable, Sequence

from fairtable.rules import Move, View
from lanrace.games.carts.data import EMBER, JOLT
from lanrace.games.carts.state import CHOKED, Cart, Race


def own_cart(view: View[Race]) -> Cart:
    assert view.seat is not None
    return view.state.carts[view.seat]


def faces_held(view: View[Race]) -> list[int]:
    return [*view.hand.values(), *own_cart(view).shown]


def faces_in_deck(view: View[Race]) -> list[int]:
    """What is left to draw, found by counting. Its order says nothing."""
    return without(own_cart(view).unseen, view.hand.values())


def move_with(view: View[Race], number: int, faces: Sequence[int] = ()) -> Move:
    """A move that uses these cards of the hand. Those that everyone knows go first, giving least away."""
    action: tuple[int, ...] = (number,)
    if not faces:
        return Move(action)
    wanted, cards = [*faces], []
    for face in own_cart(view).shown:
        if face in wanted:
            wanted.remove(face)
            action += (face,)
    for card, face in view.hand.items():
        if face in wanted:
            wanted.remove(face)
            cards.append(card)
            if not wanted:
                break
    return Move(action, tuple(cards))


def choked_move(view: View[Race]) -> Move:
    return Move((CHOKED,), tuple(view.hand))


def clearable(view: View[Race]) -> list[int]:
    """As many embers as the turn may cool and jolts as it may shed."""
    cart, cleared = own_cart(view), []
    cool, shed = cart.run.cool, cart.run.shed
    if cool or shed:
        hand = [*view.hand.values(), *cart.shown]
        if cool and EMBER in hand:
            cleared += [EMBER] * min(cool, hand.count(EMBER))
        if shed:
            cleared += [JOLT] * min(shed, hand.count(JOLT))
    return cleared


def without(faces: Iterable[int], gone: Iterable[int]) -> list[int]:
    left = list(faces)
    for face in gone:
        left.remove(face)
    return left
