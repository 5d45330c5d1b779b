"""The lots before a race: the grid, the sky and the road tokens, and what each cart starts with."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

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
    for seat, pos, spot in starting_spots(data, race.grid):
        cart = race.carts[seat]
        cart.on_road, cart.pos, cart.spot = True, pos, spot
        cart.run = Run(cart.pos, cart.spot)
        if not cart.veteran:
            spare = data.handicap(seat).embers
            cart.boiler, cart.spare = sky.boiler + spare, spare or UNSET
            cart.upgrades = list(data.series.kept[seat]) if data.series else []
            cart.discard = [*data.deck, *[JOLT] * sky.jolts, *cart.upgrades]


def starting_spots(data: Data, grid: Sequence[int]) -> Iterator[tuple[int, int, int]]:
    """Each seat with its `pos` and spot, from the front."""
    leads = accumulate((data.handicap(seat).spaces for seat in grid), min)
    for place, (seat, lead) in enumerate(zip(grid, leads, strict=True)):
        yield seat, lead - 1 - place // 2, place % 2
