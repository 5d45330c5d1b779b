"""The maze cards. Rules, bots, terminal and phone all read this one geometry.

A card is a grid of `COLUMNS` by `ROWS` cells with six cars down each side, on the even rows. A track is
a string of steps (`N`, `E`, `S`, `W`) from a car on the left, in column -1, to one on the right, in column
`COLUMNS`. Tracks share a cell only to cross at a right angle, both going straight on.
"""

from collections import Counter
from importlib.resources import files
from itertools import pairwise
from typing import Annotated

import msgspec
import tomli
from msgspec import Meta, Struct

CARS = ("red", "white", "green", "purple", "blue", "yellow")
LETTERS = "RWGPBY"
COLUMNS = 9
ROWS = 2 * len(CARS) - 1
STEPS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}

Cell = tuple[int, int]
Side = Annotated[str, Meta(max_length=len(CARS))]
Track = Annotated[str, Meta(pattern=r"^[NESW]+\Z", max_length=2 * COLUMNS * ROWS)]


class Maze(Struct, frozen=True):
    left: Side
    """The cars' letters, top to bottom. A car's place in a side is its *lane*."""
    right: Side
    tracks: Annotated[tuple[Track, ...], Meta(min_length=len(CARS), max_length=len(CARS))]
    """One for each lane on the left."""

    def lane_of(self, car: int) -> int:
        return self.left.index(LETTERS[car])

    def cells(self, lane: int) -> list[Cell]:
        """Each (column, row) of a track, with the cars at its ends."""
        cells = [(-1, 2 * lane)]
        for step in self.tracks[lane]:
            (x, y), (dx, dy) = cells[-1], STEPS[step]
            cells.append((x + dx, y + dy))
        return cells

    def exit_lane(self, lane: int) -> int:
        track = self.tracks[lane]
        return lane + (track.count("S") - track.count("N")) // 2

    def leads_to(self, car: int) -> int:
        return LETTERS.index(self.right[self.exit_lane(self.lane_of(car))])

    def crossings(self) -> set[Cell]:
        visits = Counter(cell for lane in range(len(CARS)) for cell in self.cells(lane))
        return {cell for cell, count in visits.items() if count > 1}

    def upside_down(self) -> "Maze":
        """Half a turn reverses every step, and so does driving a track from its other end."""
        lanes = sorted(range(len(CARS)), key=self.exit_lane, reverse=True)
        return Maze(self.right[::-1], self.left[::-1], tuple(self.tracks[lane][::-1] for lane in lanes))

    def check(self) -> None:
        """Raise `ValueError` unless the card joins its cars one to one and can be drawn unambiguously."""
        if not sorted(self.left) == sorted(self.right) == sorted(LETTERS):
            raise ValueError("each side must show every car once")
        routes = [self.cells(lane) for lane in range(len(CARS))]
        if {cells[-1] for cells in routes} != {(COLUMNS, row) for row in range(0, ROWS, 2)}:
            raise ValueError("each track must end at a car of its own")
        if not all(0 <= x < COLUMNS and 0 <= y < ROWS for cells in routes for x, y in cells[1:-1]):
            raise ValueError("a track leaves the card")
        stretches = [frozenset(pair) for cells in routes for pair in pairwise(cells)]
        if len(set(stretches)) != len(stretches):
            raise ValueError("two tracks run along each other")
        crossings = self.crossings()
        for track, cells in zip(self.tracks, routes, strict=True):
            for (entering, leaving), cell in zip(pairwise(track), cells[1:-1], strict=True):
                if cell in crossings and entering != leaving:
                    raise ValueError("a track turns on a crossing")


def read_deck(colour: str) -> tuple[Maze, ...]:
    decks = tomli.loads(files(__package__).joinpath("decks.toml").read_text("utf-8-sig"))
    return msgspec.convert(decks[colour], tuple[Maze, ...])
