"""The name in large letters, over a strip of road."""

from lanrace.terminal.canvas import Canvas
from lanrace.terminal.language import _

_LOGO = (
    "█    ▄▀▀▄ █▄ █ █▀▀▄ ▄▀▀▄ ▄▀▀▀ █▀▀▀",
    "█    █▄▄█ █ ██ █▄▄▀ █▄▄█ █    █▀▀ ",
    "█▄▄▄ █  █ █  █ █  █ █  █ ▀▄▄▄ █▄▄▄",
)
_LETTER_COLOURS = ("red", "orange", "yellow", "green", "teal", "blue", "purple")


def draw_logo(canvas: Canvas, roomy: bool) -> int:
    """Returns the row after it."""
    y = int(roomy)
    x = (canvas.width - len(_LOGO[0])) // 2
    if canvas.ascii:
        canvas.part(x, y, len(_LOGO[0]), len(_LOGO)).box("accent", border="heavy").centre(
            0, "L A N R A C E", "bold"
        )
    for row, line in enumerate(() if canvas.ascii else _LOGO):
        for number, colour in enumerate(_LETTER_COLOURS):
            canvas.put(x + 5 * number, y + row, line[5 * number : 5 * number + 5], colour)
    y += len(_LOGO)
    canvas.centre(y, _("Party games for the home network"), "dim")
    road = canvas.part(0, y + 1 + roomy, canvas.width, 2)
    road.fill("road")
    for lane in range(2):
        road.put(0, lane, "  ·" * road.width, "road")
        road.put(road.width - 5, lane, "▀▄▀", "qr")
    for seat, (part, lane) in enumerate(((0.72, 0), (0.55, 1), (0.36, 0), (0.14, 1))):
        x = road.put(int(road.width * part) - 2, lane, "≡", "road")
        road.put(x, lane, "o=o►", f"on-seat{seat} bold")
    return y + 3 + roomy
