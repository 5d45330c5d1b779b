"""The drawing pad: the mouse draws, or the arrows move a pen that Space lifts and lowers."""

from functools import partial

from lanrace.games.drawings import INKS, SIDE, Point, Stroke
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.glyphs import cut
from lanrace.terminal.language import _
from lanrace.terminal.sketch import COLUMNS_A_ROW, cells_of, draw_cells, rows_for

TOOL_COLUMNS = 18
_NARROW_TOOL_COLUMNS = 8
_STEP = 8
_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_DIAGONALS = {"home": (-1, -1), "pageup": (1, -1), "end": (-1, 1), "pagedown": (1, 1)}


class Pad:
    def __init__(self, strokes: tuple[Stroke, ...]) -> None:
        self.strokes = strokes
        self._ink, self._wide = 0, False
        self._pen: Point = SIDE // 2, SIDE // 2
        self._is_down = False
        """Whether the arrows draw."""
        self._rows = 1

    def key(self, key: str) -> bool:
        if step := (_ARROWS | _DIAGONALS).get(key):
            x, y = (min(max(at + _STEP * way, 0), SIDE - 1) for at, way in zip(self._pen, step, strict=True))
            self._move((x, y), draws=self._is_down)
        elif key == " ":
            self._is_down = not self._is_down
            if self._is_down:
                self._begin()
        elif key.lower() in ("u", "backspace"):
            self.strokes, self._is_down = self.strokes[:-1], False
        elif key.lower() == "w":
            self._choose(self._ink, not self._wide)
        elif key in (str(ink + 1) for ink in range(len(INKS))):
            self._choose(int(key) - 1, self._wide)
        else:
            return False
        return True

    def draw(self, canvas: Canvas) -> int:
        """The paper, with the tools to its right. Returns the column after them."""
        self._rows = rows = max(
            1, rows_for(canvas.part(0, 0, canvas.width - _NARROW_TOOL_COLUMNS, canvas.height))
        )
        columns = rows * COLUMNS_A_ROW
        draw_cells(canvas, rows, cells_of(self.strokes, rows))
        canvas.part(0, 0, columns, rows).take_drags(self._drag)
        canvas.place_cursor(self._pen[0] * columns // SIDE, self._pen[1] * rows // SIDE)
        tools = canvas.part(columns + 1, 0, min(TOOL_COLUMNS, canvas.width - columns - 1), canvas.height)
        self._draw_tools(tools)
        return columns + 1 + tools.width

    def _draw_tools(self, canvas: Canvas) -> None:
        across = 4 if canvas.width >= TOOL_COLUMNS else 2
        for ink in range(len(INKS)):
            y, x = divmod(ink, across)
            label = f"[{ink + 1}]" if ink == self._ink else f" {ink + 1} "
            canvas.put(
                x * (4 if across == 4 else 3),
                y,
                label,
                f"sheet ink{ink} reverse bold",
                partial(self.key, str(ink + 1)),
            )
        tools = (
            ("w", "W", _("Wide pen") if self._wide else _("Thin pen")),
            ("u", "U", _("Undo")),
            (" ", _("Space"), _("Lift the pen") if self._is_down else _("Pen down")),
        )
        for y, (key, name, label) in enumerate(tools, len(INKS) // across + 1):
            press = partial(self.key, key)
            x = canvas.put(0, y, name, "on-yellow" if key == " " and self._is_down else "on-grey", press)
            canvas.put(x + 1, y, cut(label, canvas.width - x - 1) if across == 4 else "", "", press)

    def _drag(self, x: int, y: int, begins: bool) -> None:
        columns = self._rows * COLUMNS_A_ROW
        x, y = min(max(x, 0), columns - 1), min(max(y, 0), self._rows - 1)
        self._move(
            ((2 * x + 1) * SIDE // (2 * columns), (2 * y + 1) * SIDE // (2 * self._rows)), draws=not begins
        )
        self._is_down = False
        if begins:
            self._begin()

    def _move(self, to: Point, *, draws: bool) -> None:
        if draws and self.strokes and to != self._pen:
            last = self.strokes[-1]
            self.strokes = *self.strokes[:-1], last._replace(points=(*last.points, to))
        self._pen = to

    def _begin(self) -> None:
        self.strokes = *self.strokes, Stroke((self._pen,), self._ink, self._wide)

    def _choose(self, ink: int, wide: bool) -> None:
        self._ink, self._wide = ink, wide
        if self._is_down:
            self._begin()
