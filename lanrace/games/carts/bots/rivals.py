"""Where the other carts are likely to stand when a cart's turn comes. All of it follows from public state."""

from collections import Counter
from collections.abc import Iterator

from fairtable.rules import View
from fairtable.stream import Stream
from lanrace.games.carts.bots.medium import Medium
from lanrace.games.carts.plans import legal_plans
from lanrace.games.carts.rules import CartRules
from lanrace.games.carts.state import Cart, Race
from lanrace.games.carts.veterans import veteran_spaces

GUESSES = 6
"""Of the card players, only the nearest one ahead is guessed at, which bounds the work."""


def wake_odds(rules: CartRules, race: Race, seat: int, stream: Stream) -> Counter[int]:
    """By space: in how many of `GUESSES` a cart that stops there finds a wake."""
    length = rules.road(race).length
    ahead = [race.carts[other] for other in race.queue[: race.queue.index(seat)]]
    watched = [cart for cart in ahead if not cart.veteran][-1:]
    cards = race.veteran_deck or range(len(rules.data.veteran_cards))
    odds: Counter[int] = Counter()
    for _ in range(GUESSES):
        stops = [_guess_stop(rules, race, cart, stream) for cart in watched]
        stops += _veteran_stops(rules, race, ahead, stream.pick(cards))
        odds.update({(pos - behind) % length for pos in stops for behind in (0, 1)})
    return odds


def _veteran_stops(rules: CartRules, race: Race, ahead: list[Cart], card: int) -> Iterator[int]:
    for cart in ahead:
        if cart.veteran:
            column = rules.column(card, cart.seat)
            yield cart.pos + veteran_spaces(rules.road(race), cart.pos, column.top, column.bonus)


def _guess_stop(rules: CartRules, race: Race, cart: Cart, stream: Stream) -> int:
    """Deal the rival a hand from the cards that it has not shown, and drive it by the pace notes."""
    unseen = list(cart.unseen)
    rival = Medium(rules.road(race), View(race, cart.seat, {card: stream.take(unseen) for card in cart.hand}))
    plans = list(legal_plans(rules.kinds, cart.gear, cart.boiler, rival.seer.hand))
    if not plans:
        return cart.pos
    plan = rival.plan(plans)
    return stream.pick(rival.seer.plan(len(plan), plan).endings).pos
