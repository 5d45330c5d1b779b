"""The lots before a race: the grid, the sky and the road tokens, and what each cart starts with."""

from msgspec import UNSET

from fairtable.stream import Stream
from lanrace.games.carts.data import JOLT, TOKENS_A_RACE, Data, Token
from lanrace.games.carts.handicaps import moved_up
from lanrace.games.carts.state import Race, Run


def draw(data: Data, race: Race, stream: Stream) -> None:
    """In a cup, the grid is the standings reversed."""
    standings = data.series.standings if data.series else ()
    race.grid = moved_up(standings[::-1] or stream.shuffled(range(len(race.carts))), data)
    race.sky = stream.below(len(data.skies))
    tokens: list[Token] = stream.shuffled(data.tokens)[: min(TOKENS_A_RACE, len(data.track.bends))]
    tokens += [""] * (len(data.track.bends) - len(tokens))
    race.tokens = tuple(stream.shuffled(tokens))
    race.stock = list(data.market)
    _line_up(data, race)


def _line_up(data: Data, race: Race) -> None:
    sky = data.skies[race.sky]
    for place, seat in enumerate(race.grid):
        cart = race.carts[seat]
        cart.on_road = True
        cart.pos, cart.spot = grid_place(place)
        cart.run = Run(cart.pos, cart.spot)
        if not cart.veteran:
            spare = data.handicap(seat).embers
            cart.boiler, cart.spare = sky.boiler + spare, spare or UNSET
            cart.upgrades = list(data.series.kept[seat]) if data.series else []
            cart.discard = [*data.deck, *[JOLT] * sky.jolts, *cart.upgrades]


def grid_place(place: int) -> tuple[int, int]:
    """The `pos` and spot of a place on the grid, counted from 0."""
    return -1 - place // 2, place % 2
