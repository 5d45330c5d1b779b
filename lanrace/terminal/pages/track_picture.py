"""A track from above, with its start and the limits of its bends."""

from lanrace.games.contract import TrackCard
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.plot import DOTS_ACROSS, DOTS_DOWN, Dot, cell_of, draw_line

_ROWS_FOR_A_WIDE_ROAD = 9
_MOST_STRETCH = 1.6
"""A window has few rows, so a picture may be this much wider than it should be."""


def draw_track(canvas: Canvas, card: TrackCard) -> None:
    if not card.outline or canvas.height < 3:
        return
    canvas.fill("grass")
    thickness = 2 if canvas.height >= _ROWS_FOR_A_WIDE_ROAD else 1
    margin = thickness - 1
    canvas = canvas.part(1 + margin, margin, canvas.width - 2 - 2 * margin, canvas.height - 2 * margin)
    across, down = canvas.width * DOTS_ACROSS - thickness, canvas.height * DOTS_DOWN - thickness
    xs, ys = zip(*card.outline, strict=True)
    wide, tall = max(max(xs) - min(xs), 1), max(max(ys) - min(ys), 1)
    scale_y = min(across / wide, down / tall)
    scale_x = min(across / wide, scale_y * _MOST_STRETCH)

    def dot(point: tuple[int, int]) -> Dot:
        return (
            round((across - wide * scale_x) / 2 + (point[0] - min(xs)) * scale_x),
            round((down - tall * scale_y) / 2 + (point[1] - min(ys)) * scale_y),
        )

    draw_line(canvas, [*map(dot, card.outline), dot(card.outline[0])], "grass chalk", thickness)
    for corner, limit in zip(card.corners, card.limits, strict=False):
        canvas.put(*cell_of(dot(corner)), str(limit), "on-yellow bold")
    start = dot(card.outline[0])
    ahead = next((each for each in map(dot, card.outline) if cell_of(each) != cell_of(start)), start)
    x, y = ahead[0] - start[0], ahead[1] - start[1]
    canvas.put(*cell_of(start), "◄►"[x > 0] if abs(x) >= abs(y) else "▲▼"[y > 0], "on-red bold")
