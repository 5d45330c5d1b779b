"""The Workshop: each driver picks one upgrade from each fresh open market, until all have enough."""

from fairtable.rules import Event, Illegal, Play
from fairtable.stream import Stream
from lanrace.games.carts.data import SPARE_IN_MARKET, Data, Kind
from lanrace.games.carts.events import Pick
from lanrace.games.carts.state import Race
from lanrace.words import _


def next_pickers(data: Data, race: Race) -> list[int]:
    """Those with the fewest upgrades, so that a cup's latecomers catch up first. Nobody, after the draft.

    The last in a cup's standings picks first. Otherwise the back of the grid does, then the front, in turn.
    """
    held = {cart.seat: len(cart.upgrades) for cart in race.carts if not cart.veteran}
    fewest = min(held.values(), default=data.picks)
    if fewest >= data.picks:
        return []
    if data.series and data.series.standings:
        order = data.series.standings[::-1]
    else:
        order = race.grid if fewest % 2 else race.grid[::-1]
    return [seat for seat in order if held.get(seat) == fewest]


def open_market(data: Data, race: Race, stream: Stream) -> None:
    race.queue = next_pickers(data, race)
    race.market = sorted(stream.take(race.stock) for _card in range(len(race.queue) + SPARE_IN_MARKET))


def check_pick(race: Race, play: Play) -> None:
    if play.cards or len(play.action) != 1 or not 0 <= play.action[0] < len(race.market):
        raise Illegal(_("Pick one card of the market."))


def pick(kinds: tuple[Kind, ...], race: Race, index: int) -> Event:
    cart = race.carts[race.queue.pop(0)]
    face = race.market.pop(index)
    cart.upgrades.append(face)
    cart.discard.append(face)
    if not race.queue:
        race.market = []
    return Pick(cart.seat, kinds[face].name)
