"""Which upgrade a bot takes."""

from collections.abc import Sequence

from fairtable.stream import Stream
from lanrace.games.carts.data import Kind


def pick(kinds: Sequence[Kind], market: Sequence[int], level: str, stream: Stream) -> int:
    """An index into the market. The easy bot just likes big numbers."""
    cards = [kinds[face] for face in market]
    scores = [card.speed if level == "easy" else worth(card) for card in cards]
    return stream.pick([index for index, score in enumerate(scores) if score == max(scores)])


def worth(card: Kind) -> int:
    return 10 * card.speed + 20 * card.cool + 8 * card.shed + 12 * card.bend - 15 * card.cost
