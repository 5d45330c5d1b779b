"""Lines finer than a cell, drawn in braille dots."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from math import floor

from lanrace.terminal.canvas import Canvas

Dot = tuple[int, int]

DOTS_ACROSS, DOTS_DOWN = 2, 4
"""In one cell. So a dot is about as wide as it is tall."""

BLANK = 0x2800
_BITS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))


def cell_of(dot: Dot) -> tuple[int, int]:
    return dot[0] // DOTS_ACROSS, dot[1] // DOTS_DOWN


def bit_of(dot: Dot) -> int:
    return _BITS[dot[0] % DOTS_ACROSS][dot[1] % DOTS_DOWN]


def dots_along(through: Sequence[Dot]) -> Iterator[Dot]:
    """Every dot of the straight lines from each of these to the next."""
    yield through[0]
    for (x0, y0), (x1, y1) in pairwise(through):
        steps = max(abs(x1 - x0), abs(y1 - y0))
        for step in range(1, steps + 1):
            yield x0 + floor((x1 - x0) * step / steps + 0.5), y0 + floor((y1 - y0) * step / steps + 0.5)


def draw_line(canvas: Canvas, through: Sequence[Dot], style: str, thickness: int = 1) -> None:
    """It hides what was in the cells that it passes."""
    bits: dict[tuple[int, int], int] = {}
    for (x, y), across, down in product(dots_along(through), range(thickness), range(thickness)):
        dot = x + across, y + down
        bits[cell_of(dot)] = bits.get(cell_of(dot), 0) | bit_of(dot)
    for (x, y), dots in bits.items():
        canvas.put(x, y, "." if canvas.ascii else chr(BLANK + dots), style)
