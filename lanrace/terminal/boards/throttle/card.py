"""One maze card in characters, at any of several sizes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from lanrace.games.throttle.mazes import CARS, COLUMNS, LETTERS, ROWS, STEPS, Cell, Maze
from lanrace.terminal.canvas import Canvas

_SHAPES = ("EW", "NS", "ES", "SW", "EN", "NW", "ENSW")
_THIN, _LIT, _ASCII = "─│╭╮╰╯┼", "━┃┏┓┗┛", "-|..''+"
_CAR_SHAPES = "♥●▲✚■★"
_SIDE = {step: side for side, step in STEPS.items()}


@dataclass(frozen=True)
class Size:
    across: int
    """Columns from one cell of the maze to the next."""
    down: int
    car: int
    """The width of a car."""

    @property
    def width(self) -> int:
        return 2 * self.car + (COLUMNS + 1) * self.across - 1

    @property
    def height(self) -> int:
        return (ROWS - 1) * self.down + 1

    @property
    def tight(self) -> bool:
        """With no room between cells to show one track passing under another, a crossing is a cross."""
        return self.across == 1


def car_style(letter: str) -> str:
    return f"on-{CARS[LETTERS.index(letter)]} bold"


def car_shape(canvas: Canvas, letter: str) -> str:
    """The shape that a phone draws. In ASCII the letter does alone."""
    return " " if canvas.ascii else _CAR_SHAPES[LETTERS.index(letter)]


def car_chip(canvas: Canvas, letter: str) -> str:
    return f"{car_shape(canvas, letter)}{letter} "


def draw_maze(canvas: Canvas, maze: Maze, size: Size, lit_lane: int | None, lit_part: float) -> None:
    """Light `lit_part`, from 0 to 1, of the track that starts at `lit_lane`, with its car at the front."""
    canvas.fill("band")
    ink = "band" if lit_lane is None else "band dim"
    for y, line in enumerate(_lines(maze, size, canvas.ascii)):
        canvas.put(size.car, y, line, ink)
    for lane in range(len(CARS)):
        y = 2 * lane * size.down
        for x, letter in ((0, maze.left[lane]), (size.width - size.car, maze.right[lane])):
            chip = car_chip(canvas, letter)[:: -1 if x else 1]
            canvas.put(x, y, chip if size.car == len(chip) else letter, car_style(letter))
    if lit_lane is not None:
        path = list(_shapes(_path(maze, lit_lane, size)))
        for (x, y), shape in path[: round(lit_part * len(path))]:
            canvas.put(x, y, "#" if canvas.ascii else _LIT[_SHAPES.index(shape)], "band gold bold")
        if lit_part < 1:
            (x, y), letter = path[int(lit_part * len(path))][0], maze.left[lit_lane]
            canvas.put(x, y, car_shape(canvas, letter).strip() or letter, car_style(letter))


def _path(maze: Maze, lane: int, size: Size) -> list[Cell]:
    """Every character that a track covers, with one of each car."""
    path = [(size.car - 1, 2 * lane * size.down)]
    for step in maze.tracks[lane]:
        dx, dy = STEPS[step]
        for _ in range(size.across if dx else size.down):
            path.append((path[-1][0] + dx, path[-1][1] + dy))
    return path


def _shapes(path: Sequence[Cell]) -> Iterator[tuple[Cell, str]]:
    """Each character between the cars, and the sides by which the track meets its neighbours."""
    for (before, (x, y)), after in zip(pairwise(path), path[2:], strict=False):
        yield (x, y), "".join(sorted(_SIDE[near_x - x, near_y - y] for near_x, near_y in (before, after)))


@lru_cache(maxsize=64)
def _lines(maze: Maze, size: Size, ascii_only: bool) -> tuple[str, ...]:
    glyphs = _ASCII if ascii_only else _THIN
    rows = [[" "] * (size.width - 2 * size.car) for _ in range(size.height)]
    for lane in range(len(CARS)):
        for (x, y), shape in _shapes(_path(maze, lane, size)):
            if rows[y][x - size.car] != " ":
                shape = "ENSW" if size.tight else "NS"
            rows[y][x - size.car] = glyphs[_SHAPES.index(shape)]
    return tuple("".join(row) for row in rows)
