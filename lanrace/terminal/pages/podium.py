"""The steps that winners stand on after a game or a cup, and a cup's trophy and confetti."""

import random

from lanrace.screens.pages import Figure, Podium
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.glyphs import avatar_sign, cut, marked, width, wrap
from lanrace.terminal.language import ordinal
from lanrace.terminal.pages.items import ink
from lanrace.terminal.styles import colour_name

CONFETTI_MS = 8000
CONFETTI_STEP_MS = 200
_CELLS_A_FLAKE = 22
_STEP_ROWS = 5
_STEP_COLUMNS = 20
_TROPHIES = (
    ("▄▄███████▄▄", "█ ███████ █", " ▀▀█████▀▀ ", "    ▄█▄    ", "   ▀▀▀▀▀   "),
    ("█▀█████▀█", " ▀▀███▀▀ ", "   ▄█▄   "),
    (),
)


def podium_rows(podium: Podium, spare: int, columns: int) -> int:
    """A podium with a trophy always shows. Any other gives way to the text."""
    least = _STEP_ROWS + len(_others(podium, columns))
    if podium.trophy:
        return least + len(_trophy(spare - least))
    return least if spare >= least else 0


def draw_podium(canvas: Canvas, podium: Podium) -> None:
    """The best three stand on steps, as high as each other if they are level. A team shares one step."""
    others = _others(podium, canvas.width)
    trophy = _trophy(canvas.height - _STEP_ROWS - len(others)) if podium.trophy else ()
    for y, line in enumerate(trophy):
        canvas.centre(y, line, "gold")
    for y, line in enumerate(others, len(trophy) + _STEP_ROWS):
        canvas.centre(y, line)
    steps = canvas.part(0, len(trophy), canvas.width, _STEP_ROWS)
    if any(figure.place for figure in podium.figures):
        columns = min(_STEP_COLUMNS, steps.width // 3)
        for figure, side in zip(podium.figures, (0, -1, 1), strict=False):
            place = figure.place or 1
            x, drop = (steps.width - columns) // 2 + side * columns, min(place, 3) - 1
            sign = ordinal(place) if drop else f"★ {ordinal(place)} ★"
            _draw_step(steps.part(x, drop, columns, _STEP_ROWS - drop), figure, sign)
    else:
        columns = min(_STEP_COLUMNS, steps.width // max(len(podium.figures), 1))
        left = (steps.width - columns * len(podium.figures)) // 2
        for number, figure in enumerate(podium.figures):
            _draw_step(
                steps.part(left + number * columns, 0, columns, _STEP_ROWS), figure, "★ ★ ★" * podium.won
            )


def draw_confetti(canvas: Canvas, shown_ms: int) -> None:
    """It falls for a while, and then hangs still."""
    step, flakes = min(shown_ms, CONFETTI_MS) // CONFETTI_STEP_MS, random.Random(0)
    for number in range(canvas.width * canvas.height // _CELLS_A_FLAKE):
        x, y, speed = flakes.random() * canvas.width, flakes.random() * canvas.height, flakes.uniform(0.4, 1)
        canvas.put(int(x), int(y + step * speed) % canvas.height, flakes.choice("*•·♦"), colour_name(number))


def _trophy(rows: int) -> tuple[str, ...]:
    return next(each for each in _TROPHIES if len(each) <= max(rows, 0))


def _others(podium: Podium, columns: int) -> tuple[str, ...]:
    """Those who came below third in a cup."""
    others = (each for each in podium.figures[3:] if each.place and each.words)
    return wrap(" · ".join(f"{ordinal(f.place or 0)} {cut(f.name, 16)} ({f.words})" for f in others), columns)


def _draw_step(canvas: Canvas, figure: Figure, sign: str) -> None:
    fill = f"on-{ink(figure.colour)}"
    canvas.fill()
    avatar = avatar_sign(figure.avatar)
    canvas.centre(0, avatar + marked(figure.name, figure.mark, canvas.width - 1 - width(avatar)), "bold")
    block = canvas.below(1)
    block.fill(fill)
    y = max(0, (block.height - 1 - bool(figure.words)) // 2)
    block.centre(y, sign, f"{fill} bold")
    block.centre(y + 1, figure.words, fill)
