"""Which upgrade a bot takes."""

from collections.abc import Sequence

from fairtable.stream import Stream
from lanrace.games.carts.data import Kind
from lanrace.games.carts.road import Road


def pick(road: Road, market: Sequence[int], level: str, stream: Stream) -> int:
    """An index into the market. Easy likes big numbers, and medium takes either of the best two."""
    cards = [road.kinds[face] for face in market]
    scores = [card.speed if level == "easy" else _worth(road, card) for card in cards]
    ranked = sorted(range(len(cards)), key=lambda index: -scores[index])
    return stream.pick(ranked[:2]) if level == "medium" else ranked[0]


def _worth(road: Road, card: Kind) -> int:
    """Fitted to how often each kind's holders win. Slow cards help at bends, so all up to 3 count alike."""
    return (
        9 * max(0, card.speed - 3)
        + 12 * card.cool
        + road.sky.jolts * card.shed
        + (10 if card.bend > 0 else 4) * card.bend
        - 40 * card.cost
    )
