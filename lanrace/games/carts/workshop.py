"""The Workshop: three picks each, every time from a fresh open market."""

from fairtable.rules import Event, Illegal, Play
from fairtable.stream import Stream
from lanrace.games.carts.data import PICKS, SPARE_IN_MARKET, Kind
from lanrace.games.carts.events import Pick
from lanrace.games.carts.state import Race


def picks_made(race: Race) -> int:
    """How many markets every drafting cart has picked from."""
    return min([len(cart.upgrades) for cart in race.carts if not cart.veteran], default=PICKS)


def open_market(race: Race, stream: Stream) -> None:
    """The back of the grid picks first, then the front, then the back again."""
    drafters = [seat for seat in race.grid if not race.carts[seat].veteran]
    race.queue = drafters if picks_made(race) % 2 else drafters[::-1]
    race.market = sorted(stream.take(race.stock) for _ in range(len(drafters) + SPARE_IN_MARKET))


def check_pick(race: Race, play: Play) -> None:
    if play.cards or len(play.action) != 1 or not 0 <= play.action[0] < len(race.market):
        raise Illegal("Pick one card of the market.")


def pick(kinds: tuple[Kind, ...], race: Race, index: int) -> Event:
    cart = race.carts[race.queue.pop(0)]
    face = race.market.pop(index)
    cart.upgrades.append(face)
    cart.discard.append(face)
    if not race.queue:
        race.market = []
    return Pick(cart.seat, kinds[face].name)
