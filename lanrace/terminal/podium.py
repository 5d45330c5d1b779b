"""The steps that winners stand on, after a game or a cup."""

from collections.abc import Sequence
from typing import NamedTuple

from lanrace.games.wording import ordinal
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.glyphs import marked

PODIUM_ROWS = 5
_STEP_COLUMNS = 20


class Stand(NamedTuple):
    name: str
    mark: str
    place: int
    fill: str
    words: str = ""


def draw_podium(canvas: Canvas, stands: Sequence[Stand]) -> None:
    """The best three, given best first. Those who are level stand as high as each other."""
    columns = min(_STEP_COLUMNS, canvas.width // 3)
    for stand, side in zip(stands, (0, -1, 1), strict=False):
        drop = min(stand.place, 3) - 1
        step = canvas.part(
            (canvas.width - columns) // 2 + side * columns, drop, columns, canvas.height - drop
        )
        _draw_step(step, stand, ordinal(stand.place) if drop else "★ 1st ★")


def draw_team(canvas: Canvas, stands: Sequence[Stand], sign: str = "★ ★ ★") -> None:
    """Everyone on one step."""
    columns = min(_STEP_COLUMNS, canvas.width // max(len(stands), 1))
    left = (canvas.width - columns * len(stands)) // 2
    for number, stand in enumerate(stands):
        _draw_step(canvas.part(left + number * columns, 0, columns, canvas.height), stand, sign)


def _draw_step(canvas: Canvas, stand: Stand, sign: str) -> None:
    canvas.fill()
    canvas.centre(0, marked(stand.name, stand.mark, canvas.width - 1), "bold")
    block = canvas.part(0, 1, canvas.width, canvas.height - 1)
    block.fill(stand.fill)
    y = max(0, (block.height - 1 - bool(stand.words)) // 2)
    block.centre(y, sign, f"{stand.fill} bold")
    block.centre(y + 1, stand.words, stand.fill)
