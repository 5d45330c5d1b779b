"""How the cards share the room: the largest size at which all fit, or else a page of them at a time."""

from dataclasses import dataclass

from lanrace.terminal.boards.throttle.card import Size

SIZES = (Size(4, 2, 3), Size(3, 1, 3), Size(2, 1, 3), Size(1, 1, 3), Size(1, 1, 1))
PAGED = Size(2, 1, 3)
RACER_WIDTH = 25
NARROW_RACER_WIDTH = 19


@dataclass(frozen=True)
class Layout:
    size: Size
    columns: int
    rows: int
    gap: int

    @property
    def width(self) -> int:
        return self.columns * (self.size.width + self.gap) - self.gap

    @property
    def card_height(self) -> int:
        """With the card's heading."""
        return self.size.height + 1

    @property
    def height(self) -> int:
        return self.rows * (self.card_height + 1) - 1

    @property
    def per_page(self) -> int:
        return self.columns * self.rows

    def corner(self, slot: int) -> tuple[int, int]:
        row, column = divmod(slot, self.columns)
        return column * (self.size.width + self.gap), row * (self.card_height + 1)


def arrange(cards: int, width: int, height: int, *, ascii_only: bool) -> Layout:
    """ASCII has no bends that the eye can follow at the tight sizes."""
    sizes = [size for size in SIZES if not (ascii_only and size.tight)]
    for size in sizes:
        layout = _wrap(size, cards, width)
        if layout.width <= width and layout.height <= height:
            return layout
    layout = _wrap(PAGED if width >= 3 * PAGED.width + 2 else sizes[-1], cards, width)
    rows = max(1, min(layout.rows, (height + 1) // (layout.card_height + 1)))
    return Layout(layout.size, layout.columns, rows, layout.gap)


def racer_columns(seats: int, width: int) -> int:
    return max(1, min(seats, width // (RACER_WIDTH if width >= 2 * RACER_WIDTH else NARROW_RACER_WIDTH)))


def _wrap(size: Size, cards: int, width: int) -> Layout:
    most = max(1, (width + 1) // (size.width + 1))
    rows = -(-cards // most)
    columns = -(-cards // rows)
    gap = min(3, (width - columns * size.width) // max(1, columns - 1))
    return Layout(size, columns, rows, max(0, gap))
