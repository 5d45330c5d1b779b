"""Lines finer than a cell, drawn in braille dots."""

from itertools import pairwise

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


def draw_line(canvas: Canvas, through: list[Dot], style: str, thickness: int = 1) -> None:
    """It hides what was in the cells that it passes."""
    bits: dict[tuple[int, int], int] = {}
    brush = [(across, down) for across in range(thickness) for down in range(thickness)]
    for (x0, y0), (x1, y1) in pairwise(through):
        steps = max(abs(x1 - x0), abs(y1 - y0), 1)
        for step in range(steps + 1):
            for across, down in brush:
                x = x0 + round((x1 - x0) * step / steps) + across
                y = y0 + round((y1 - y0) * step / steps) + down
                cell = cell_of((x, y))
                bits[cell] = bits.get(cell, 0) | bit_of((x, y))
    for (x, y), dots in bits.items():
        canvas.put(x, y, "." if canvas.ascii else chr(BLANK + dots), style)
