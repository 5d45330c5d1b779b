"""The road under one sky and one set of tokens: its bends, and where a cart can stand.

A `pos` is a distance past the start, over all laps. Two that differ by whole laps are one space.
"""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from lanrace.games.carts.data import Data, Token
from lanrace.games.carts.state import Cart, Race

_LIMIT_CHANGE = {"wide": 1, "tight": -1}


class Line(NamedTuple):
    """One bend on one lap. A move from before `pos` to `pos` or beyond crosses it."""

    pos: int
    limit: int
    rough: bool

    def toll(self, speed: int) -> int:
        """An ember for each point over the limit, and one more on a rough bend."""
        return speed - self.limit + self.rough if speed > self.limit else 0


class Road:
    def __init__(self, data: Data, sky: int, tokens: Sequence[Token]) -> None:
        track = data.track
        self.kinds = data.kinds
        self.sky = data.skies[sky]
        self.length = track.length
        self.finish = track.laps * track.length
        self.tokens: Sequence[Token] = tokens or ["" for _ in track.bends]
        self.lines = tuple(
            Line(lap * track.length + bend.at, bend.limit + _LIMIT_CHANGE.get(token, 0), token == "rough")
            for lap in range(track.laps)
            for bend, token in zip(track.bends, self.tokens, strict=True)
        )
        """Every bend before the finish, in order."""
        self._at = [line.pos for line in self.lines]
        self._zones = [self.tokens[bisect_right(self._at, space) - 1] for space in range(self.length)]
        """By space, the token of the bend last passed, which holds as far as the next bend."""

    def names(self, faces: Sequence[int]) -> list[str]:
        names = []
        for face in faces:
            names.append(self.kinds[face].name)
        return names

    def crossed(self, start: int, end: int) -> Sequence[Line]:
        return self.lines[bisect_right(self._at, start) : bisect_right(self._at, end)]

    def ahead(self, pos: int, most: int) -> Sequence[Line]:
        first = bisect_right(self._at, pos)
        return self.lines[first : first + most]

    def tolls(self, start: int, end: int, speed: int) -> int:
        """What all the bends of a move cost. `speed` is less whatever the cards add to the limits."""
        total = 0
        for line in self.crossed(start, end):
            total += line.toll(speed)
        return total

    def zone(self, pos: int) -> Token:
        return self._zones[pos % self.length]

    def stoke_cost(self, pos: int) -> int:
        return 0 if self._zones[pos % self.length] == "stoke" else 1

    def wake_length(self, pos: int) -> int:
        return self.sky.wake + (self._zones[pos % self.length] == "wake")

    def free_spot(self, race: Race, cart: Cart, pos: int) -> int | None:
        """The spot that `cart` would take there: the inside one if it is free."""
        spot, length = None, self.length
        for other in race.carts:
            if (other.pos - pos) % length == 0 and other is not cart and other.on_road:
                if spot is not None:
                    return None
                spot = 1 - other.spot
        return spot or 0

    def landing(self, race: Race, cart: Cart, start: int, spaces: int) -> int:
        """Where a move stops: it falls back to the first space that has a free spot."""
        pos = start + spaces
        while pos > start and self.free_spot(race, cart, pos) is None:
            pos -= 1
        return pos

    def wake_from(self, race: Race, cart: Cart, pos: int) -> int:
        """How many spaces `cart` would gain in a wake from there, or 0 if none is on offer."""
        for other in race.carts:
            if (other.pos - pos) % self.length <= 1 and other is not cart and other.on_road:
                spaces = self.wake_length(pos)
                return self.landing(race, cart, pos, spaces) - pos if pos + spaces < self.finish else 0
        return 0


def running_order(race: Race) -> list[int]:
    """The seats still racing, the front cart first. The inside spot counts as ahead."""
    racing = [(-cart.pos, cart.spot, cart.seat) for cart in race.carts if cart.seat not in race.finished]
    racing.sort()
    return [seat for _, _, seat in racing]
