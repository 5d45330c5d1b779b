"""Design throttle's two decks, the same every time: `python scripts/design_mazes.py`.

A maze is a set of stretches between neighbouring cells in which every cell has none, two or four.
Toggling the four sides of a square keeps that true, so annealing over squares tangles six straight tracks.
"""

import math
import random
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from lanrace.games.throttle import mazes
from lanrace.games.throttle.mazes import COLUMNS, LETTERS, ROWS, STEPS, Cell, Maze

TRIES = 14_000
BIT = {"N": 1, "E": 2, "S": 4, "W": 8}
BACK = {"N": 4, "E": 8, "S": 1, "W": 2}
HEADING = {bit: step for step, bit in BIT.items()}
CROSSING = 15

Grid = dict[Cell, int]
"""The sides by which tracks leave each cell, as bits."""


@dataclass(frozen=True)
class Aim:
    crossings: int
    steps_back: int
    bends: int
    shortest: int
    longest: int
    fewest_crossings_a_track: int


AIMS = {"yellow": Aim(9, 1, 36, 13, 19, 2), "red": Aim(22, 13, 50, 15, 31, 5)}


def toggle(grid: Grid, x: int, y: int) -> None:
    grid[x, y] ^= BIT["E"] | BIT["S"]
    grid[x + 1, y] ^= BIT["W"] | BIT["S"]
    grid[x, y + 1] ^= BIT["E"] | BIT["N"]
    grid[x + 1, y + 1] ^= BIT["W"] | BIT["N"]


def follow(grid: Grid, row: int) -> tuple[str, int] | None:
    """A track and how many crossings it meets, or None if it comes back out on the left."""
    x, y, step, track, met = 0, row, "E", "E", 0
    while 0 <= x < COLUMNS:
        if grid[x, y] == CROSSING:
            met += 1
        else:
            step = HEADING[grid[x, y] ^ BACK[step]]
        track += step
        x, y = x + STEPS[step][0], y + STEPS[step][1]
    return (track, met) if x == COLUMNS else None


def judge(grid: Grid, aim: Aim) -> tuple[float, tuple[str, ...]]:
    """How far the grid is from the aim, and its tracks."""
    found = [followed for row in range(0, ROWS, 2) if (followed := follow(grid, row))]
    tracks = tuple(track for track, _ in found)
    kinds = Counter(grid.values())
    visits = len(grid) - kinds[0] + kinds[CROSSING]
    if len(tracks) < len(LETTERS) or sum(len(track) - 1 for track in tracks) != visits:
        return math.inf, ()
    cost = 1.5 * abs(kinds[CROSSING] - aim.crossings)
    cost += 2.5 * abs(sum(track.count("W") for track in tracks) - aim.steps_back)
    cost += 0.4 * abs(sum(a != b for track in tracks for a, b in pairwise(track)) - aim.bends)
    for track, met in found:
        cost += max(0, aim.shortest - len(track), len(track) - aim.longest)
        cost += 2 * max(0, aim.fewest_crossings_a_track - met)
        cost += 1.5 * (track.count("N") == track.count("S")) + 1.5 * track.count("EEEEEE")
    return cost, tracks


def tangle(aim: Aim, chance: random.Random) -> tuple[str, ...]:
    across = BIT["E"] | BIT["W"]
    grid = {(x, y): 0 if y % 2 else across for x in range(COLUMNS) for y in range(ROWS)}
    best = now = judge(grid, aim)
    for tried in range(TRIES):
        x, y = chance.randrange(COLUMNS - 1), chance.randrange(ROWS - 1)
        squares = [(x, y)]
        if chance.random() < 0.5:
            squares.append(chance.choice([(min(x + 1, COLUMNS - 2), y), (x, min(y + 1, ROWS - 2))]))
        for square in squares:
            toggle(grid, *square)
        then = judge(grid, aim)
        heat = 3.5 * (1 - tried / TRIES) + 0.2
        if then[0] - now[0] < heat * chance.expovariate(1):
            now, best = then, min(best, then)
        else:
            for square in squares:
                toggle(grid, *square)
    return best[1]


def design(aim: Aim, chance: random.Random) -> Maze:
    """A card on which the lead always changes."""
    tracks = tangle(aim, chance)
    while True:
        maze = Maze("".join(chance.sample(LETTERS, 6)), "".join(chance.sample(LETTERS, 6)), tracks)
        if all(maze.leads_to(car) != car for car in range(len(LETTERS))):
            maze.check()
            return maze


def main() -> None:
    lines = ["# Made by scripts/design_mazes.py. mazes.py explains the notation."]
    for colour, aim in AIMS.items():
        for number in range(16):
            maze = design(aim, random.Random(f"{colour} {number}"))
            lines += ["", f"[[{colour}]]", f'left = "{maze.left}"', f'right = "{maze.right}"', "tracks = ["]
            lines += [*(f'    "{track}",' for track in maze.tracks), "]"]
    Path(mazes.__file__).with_name("decks.toml").write_text("\n".join(lines) + "\n", "utf-8")


if __name__ == "__main__":
    main()
