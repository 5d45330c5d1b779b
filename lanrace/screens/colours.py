"""Which colour each seat is drawn in."""

from collections.abc import Sequence

from lanrace.screens.screen import COLOURS


def seat_colours(chosen: Sequence[int | None]) -> list[int]:
    """A seat with no chosen colour keeps the one of its number, or else gets one that is left over."""
    kept = [seat if colour is None and seat not in chosen else colour for seat, colour in enumerate(chosen)]
    spare = (colour for colour in range(len(COLOURS)) if colour not in kept)
    return [next(spare, 0) if colour is None else colour for colour in kept]
