"""A grid of styled cells. Whatever is drawn outside it is clipped, and any text is safe to draw."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from functools import partial
from typing import NamedTuple

from lanrace.screens.screen import SeatCard
from lanrace.terminal.glyphs import Span, cells, cut, width, wrap
from lanrace.terminal.styles import in_seat_colours

Press = str | Callable[[], object]
"""What a click does: press the game's action of that id, or call a function."""

Drag = Callable[[int, int, bool], None]
"""Takes the mouse's column and row while its button is held, and whether the button has just gone down."""

_BORDERS = {"round": "╭╮╰╯─│", "heavy": "┏┓┗┛━┃", "double": "╔╗╚╝═║"}


class Stop(NamedTuple):
    """Something that the cursor can rest on."""

    name: str
    """The same from one drawing to the next."""
    press: Press
    columns: range = range(0)
    lines: range = range(0)
    label: str = ""
    """Shown for one that is nowhere on the screen."""


def action_stop(action_id: str, label: str = "") -> Stop:
    return Stop(f"action {action_id}", action_id, label=label)


class Canvas:
    """`x` is a column and `y` a row, from 0. Styles are the names in `styles.py`.

    In ASCII mode, lines, blocks and arrows turn into their nearest ASCII by themselves.
    """

    def __init__(self, width: int, height: int, *, ascii: bool = False, colour: bool = True) -> None:
        self.width, self.height = width, height
        self.ascii, self.colour = ascii, colour
        self.rows = [[(" ", "")] * width for _ in range(height)]
        """Text and style of each cell of the whole screen. A wide character's second cell is empty."""
        self.cursor: list[int] = []
        """Column and row of the text cursor, if it shows."""
        self.stops: dict[str, Stop] = {}
        self._clicks: list[tuple[range, range, Press]] = []
        self._drags: list[tuple[Canvas, Drag]] = []
        self._seat_colours: tuple[int | None, ...] = ()
        self._left = self._top = 0
        self._columns, self._lines = range(width), range(height)

    def part(self, x: int, y: int, width: int, height: int) -> "Canvas":
        """A canvas for a rectangle of this one."""
        part = copy(self)
        part.width, part.height = max(0, width), max(0, height)
        part._left, part._top = self._left + x, self._top + y
        part._columns = _overlap(self._columns, part._left, width)
        part._lines = _overlap(self._lines, part._top, height)
        return part

    def row(self, y: int) -> "Canvas":
        return self.part(0, y, self.width, 1)

    def above(self, y: int) -> "Canvas":
        return self.part(0, 0, self.width, y)

    def below(self, y: int) -> "Canvas":
        """From row `y` down."""
        return self.part(0, y, self.width, self.height - y)

    def after(self, x: int) -> "Canvas":
        """From column `x` on."""
        return self.part(x, 0, self.width - x, self.height)

    def inset(self, margin: int = 1) -> "Canvas":
        """Without a margin at either side."""
        return self.part(margin, 0, self.width - 2 * margin, self.height)

    def for_seats(self, seats: Sequence[SeatCard]) -> "Canvas":
        """The same canvas, on which the styles `seat0` and up are the colours of these seats."""
        same = copy(self)
        same._seat_colours = tuple(seat.colour for seat in seats)
        return same

    def put(self, x: int, y: int, text: str, style: str = "", press: Press | None = None) -> int:
        """Draw one line, and return the column after it."""
        found = cells(text, self.ascii)
        start = self._left + x
        seen = _overlap(self._columns, start, len(found))
        if seen and self._top + y in self._lines:
            row = self.rows[self._top + y]
            shown = list(found[seen.start - start : seen.stop - start])
            shown[0] = shown[0] or " "
            if seen.stop - start < len(found) and not found[seen.stop - start]:
                shown[-1] = " "
            _part_wide_character(row, seen.start)
            _part_wide_character(row, seen.stop)
            if "seat" in style:
                style = in_seat_colours(style, self._seat_colours)
            row[seen.start : seen.stop] = [(cell, style) for cell in shown]
        if press is not None:
            self.click(x, y, len(found), 1, press)
        return x + len(found)

    def centre(self, y: int, text: str, style: str = "", press: Press | None = None) -> None:
        text = cut(text, self.width)
        self.put((self.width - width(text)) // 2, y, text, style, press)

    def right(self, y: int, text: str, style: str = "", press: Press | None = None) -> int:
        """Draw against the right edge, and return the column where it starts."""
        x = self.width - width(text)
        self.put(x, y, text, style, press)
        return x

    def paragraph(self, y: int, text: str, style: str = "", *, centred: bool = False) -> int:
        """Wrap the text to this canvas, and return the row after it."""
        for line in wrap(text, self.width):
            self.put((self.width - width(line)) // 2 if centred else 0, y, line, style)
            y += 1
        return y

    def spans(self, x: int, y: int, spans: Iterable[Span]) -> int:
        """Draw them side by side, and return the column after them."""
        for text, style in spans:
            x = self.put(x, y, text, style)
        return x

    def lines(self, y: int, lines: Sequence[Iterable[Span]]) -> int:
        """Returns the row after them."""
        for row, line in enumerate(lines, y):
            self.spans(0, row, line)
        return y + len(lines)

    def fill(self, style: str = "", char: str = " ") -> None:
        for y in range(self.height):
            self.put(0, y, char * self.width, style)

    def box(self, style: str = "dim", title: str = "", border: str = "round") -> "Canvas":
        """Draw a `round`, `heavy` or `double` border just inside the edge. Returns the inside."""
        top_left, top_right, bottom_left, bottom_right, across, down = tuple(_BORDERS[border])
        if self.ascii and border in ("heavy", "double"):
            top_left = top_right = bottom_left = bottom_right = down = "#"
            across = "="
        self.put(0, 0, top_left + across * (self.width - 2) + top_right, style)
        self.put(0, self.height - 1, bottom_left + across * (self.width - 2) + bottom_right, style)
        for y in range(1, self.height - 1):
            self.put(0, y, down, style)
            self.put(self.width - 1, y, down, style)
        if title:
            self.put(2, 0, f" {cut(title, self.width - 6)} ", "bold")
        return self.part(1, 1, self.width - 2, self.height - 2)

    def click(self, x: int, y: int, width: int, height: int, press: Press, name: str = "") -> None:
        """Make a rectangle pressable. Where two overlap, the later wins.

        The cursor stops at a game's action, and at a function that is given a name.
        """
        columns = _overlap(self._columns, self._left + x, width)
        lines = _overlap(self._lines, self._top + y, height)
        self._clicks.append((columns, lines, press))
        if name := action_stop(press).name if isinstance(press, str) else name:
            self.stops[name] = Stop(name, press, columns, lines)

    def take_drags(self, drag: Drag) -> None:
        """A drag that begins on this canvas is reported in its own columns and rows, even outside it."""
        self._drags.append((self, drag))

    def drag_at(self, x: int, y: int) -> Drag | None:
        """What takes a drag that begins here. It is given places on the whole screen."""
        for part, drag in self._drags:
            if x in part._columns and y in part._lines:
                return partial(part._report, drag)
        return None

    def _report(self, drag: Drag, x: int, y: int, begins: bool) -> None:
        drag(x - self._left, y - self._top, begins)

    def place_cursor(self, x: int, y: int) -> None:
        self.cursor[:] = self._left + x, self._top + y

    def fade(self) -> None:
        """Push the whole screen into the background, where it takes no clicks."""
        self._clicks.clear()
        self._drags.clear()
        self.cursor.clear()
        for row in self.rows:
            row[:] = [(" " if cell in ("▀", "▄", "█") else cell, "dim") for cell, _ in row]

    def pressed_at(self, x: int, y: int) -> Press | None:
        found = (press for columns, lines, press in reversed(self._clicks) if x in columns and y in lines)
        return next(found, None)

    def text(self) -> list[str]:
        """The whole screen's lines, without styles."""
        return ["".join(cell for cell, _ in row) for row in self.rows]


def _overlap(within: range, start: int, length: int) -> range:
    return range(max(within.start, start), min(within.stop, start + length))


def _part_wide_character(row: list[tuple[str, str]], x: int) -> None:
    """Blank a wide character that straddles the edge before column `x`."""
    if 0 < x < len(row) and not row[x][0]:
        row[x - 1] = row[x] = (" ", row[x][1])
