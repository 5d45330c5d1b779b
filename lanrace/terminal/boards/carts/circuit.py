"""The whole circuit as a loop. A cell holds two square pixels, one above the other."""

import math
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, product
from random import Random

from lanrace.games.carts.board import Board, Circuit
from lanrace.terminal.boards import Stage
from lanrace.terminal.boards.carts import racers
from lanrace.terminal.boards.carts.road import CHALK
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.glyphs import AVATAR_COLUMNS, width
from lanrace.terminal.language import _

Pixel = tuple[float, float]

_MOST_STRETCH = 2.6
_NEIGHBOURS = ((0, 0), (0, 1), (0, -1), (-2, 0), (2, 0), (2, 1), (-2, 1), (-2, -1), (2, -1))
_NUDGES = sorted(product(range(-3, 4), (0, -1, 1)), key=lambda by: abs(by[0]) + 2 * abs(by[1]))
_CHALK = CHALK | {"path": ("•", "road chalk")}


@dataclass(frozen=True)
class _Survey:
    points: tuple[Pixel, ...]
    """Where each space lies."""
    runs: list[tuple[int, int, str, str]]
    """Column, row, text and style of all that draws the ground."""
    paved: set[tuple[int, int]]
    radius: float
    """Half the road's width."""


def draw_circuit(canvas: Canvas, stage: Stage, board: Board) -> None:
    if canvas.height < 4:
        return
    survey = _survey(board.circuit, canvas.width, canvas.height, canvas.colour and not canvas.ascii)
    for x, y, text, style in survey.runs:
        canvas.put(x, y, text.replace("░", ":") if canvas.ascii else text, style)
    _draw_signs(canvas, board.circuit, survey)
    for space in board.road:
        if space.chalk:
            canvas.put(*_cell(_along(survey.points, space.pos)), *_CHALK[space.chalk])
    taken: set[tuple[int, int]] = set()
    for cart in (board.carts[seat] for seat in board.standings if board.carts[seat].on_road):
        x, y = _cell(_along(survey.points, racers.whereabouts(stage, board, cart)[0]))
        x -= x % AVATAR_COLUMNS
        if not (free := [(x + dx, y + dy) for dx, dy in _NEIGHBOURS if (x + dx, y + dy) not in taken]):
            continue  # It is lost in the pack, and the standings still show it.
        spot = max(
            free, key=lambda cell: any((cell[0], 2 * cell[1] + half) in survey.paved for half in (0, 1))
        )
        taken.add(spot)
        canvas.put(*spot, racers.sign(stage, cart.seat), racers.paint(cart))


def _draw_signs(canvas: Canvas, circuit: Circuit, survey: _Survey) -> None:
    canvas.put(*_cell(_along(survey.points, -0.5)), "▚", "qr")
    taken: set[tuple[int, int]] = set()
    for bend in circuit.bends:
        canvas.put(*_cell(_along(survey.points, bend.space - 0.5)), "◆", "road gold")
        label = f"({bend.limit})" + "*" * bool(bend.token)
        x, y = _beside(canvas, survey, bend.space - 0.5, not circuit.clockwise, label)
        canvas.put(x, y, label, "on-yellow bold")
        taken.update((x + dx, y) for dx in range(-1, len(label) + 1))
    taken.update((x, y // 2) for x, y in survey.paved)
    word = _("START")
    start = (f"{word} ►", f"{word} ▼", f"◄ {word}", f"{word} ▲")[(circuit.points[0].heading + 45) // 90 % 4]
    for right, (dx, dy) in product((circuit.clockwise, not circuit.clockwise), _NUDGES):
        x, y = _beside(canvas, survey, -0.5, right, start)
        cells = [(x + dx + along, y + dy) for along in range(width(start))]
        if all(0 <= at < canvas.width and 0 <= row < canvas.height for at, row in cells) and taken.isdisjoint(
            cells
        ):
            canvas.put(*cells[0], start, "grass bold")
            break


def _cell(pixel: Pixel) -> tuple[int, int]:
    return int(pixel[0]), int(pixel[1] // 2)


def _along(points: tuple[Pixel, ...], pos: float) -> Pixel:
    whole = math.floor(pos)
    (x0, y0), (x1, y1) = points[whole % len(points)], points[(whole + 1) % len(points)]
    return x0 + (x1 - x0) * (pos - whole), y0 + (y1 - y0) * (pos - whole)


def _beside(canvas: Canvas, survey: _Survey, pos: float, right: bool, label: str) -> tuple[int, int]:
    """Where a sign on the driver's right or left starts."""
    (x0, y0), (x1, y1), (x, y) = (_along(survey.points, pos + by) for by in (-0.5, 0.5, 0))
    angle = math.atan2(y1 - y0, x1 - x0) + (math.pi / 2 if right else -math.pi / 2)
    x += math.cos(angle) * (survey.radius + len(label) / 2 + 0.5) - len(label) / 2
    y += math.sin(angle) * (survey.radius + 1.2)
    column = max(0, min(round(x), canvas.width - len(label)))
    return column, max(0, min(int(y // 2), canvas.height - 1))


@lru_cache(maxsize=4)
def _survey(circuit: Circuit, columns: int, rows: int, painted: bool) -> _Survey:
    radius = 2.0 if rows >= 17 and columns >= 60 else 1.5
    across, down = columns - 2 * radius - 8, 2 * rows - 2 * radius - 3
    scale_x, scale_y = across / max(1, circuit.width), down / max(1, circuit.height)
    scale_x, scale_y = min(scale_x, scale_y * _MOST_STRETCH), min(scale_y, scale_x * _MOST_STRETCH)
    left, top = (columns - circuit.width * scale_x) / 2, rows - circuit.height * scale_y / 2
    points = tuple((left + point.x * scale_x, top + point.y * scale_y) for point in circuit.points)
    paved = _pave(points, radius if painted else 1.0)
    marks = dict.fromkeys(map(_cell, points), "·")
    trees = _plant(paved, columns, rows) if painted else set()
    runs = []
    for y in range(rows):
        cells = [
            _ground((x, 2 * y) in paved, (x, 2 * y + 1) in paved, marks.get((x, y), " "), painted)
            for x in range(columns)
        ]
        cells = [("♣", "tree") if (x, y) in trees else cell for x, cell in enumerate(cells)]
        x = 0
        for style, run in groupby(cells, key=lambda cell: cell[1]):
            text = "".join(glyph for glyph, _style in run)
            runs.append((x, y, text, style))
            x += len(text)
    return _Survey(points, runs, paved, radius)


def _pave(points: tuple[Pixel, ...], radius: float) -> set[tuple[int, int]]:
    paved: set[tuple[int, int]] = set()
    reach = range(-math.ceil(radius), math.ceil(radius) + 1)
    for space, point in enumerate(points):
        steps = 1 + int(2 * math.dist(point, points[(space + 1) % len(points)]))
        for step in range(steps):
            x, y = _along(points, space + step / steps)
            near = ((int(x) + dx, int(y) + dy) for dx in reach for dy in reach)
            paved.update(
                pixel for pixel in near if math.hypot(pixel[0] + 0.5 - x, pixel[1] + 0.5 - y) <= radius
            )
    return paved


def _plant(paved: set[tuple[int, int]], columns: int, rows: int) -> set[tuple[int, int]]:
    """A scatter of trees, the same each time, that keeps clear of the road and its signs."""
    scatter = Random(columns * rows)
    cells = ((scatter.randrange(columns), scatter.randrange(rows)) for _tree in range(columns * rows // 25))
    around = [(dx, dy) for dx in range(-4, 5, 2) for dy in range(-2, 4)]
    return {(x, y) for x, y in cells if not any((x + dx, 2 * y + dy) in paved for dx, dy in around)}


def _ground(upper: bool, lower: bool, mark: str, painted: bool) -> tuple[str, str]:
    if not painted:
        return ("░", "road") if upper or lower else (" ", "grass")
    if upper and lower:
        return mark, "road"
    return "▀" if upper else "▄" if lower else " ", "verge"
