"""Where a track's picture has corners, and whether its bends stand on them."""

import cmath
import math
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from lanrace.games.carts.shape import road_of
from lanrace.games.carts.styling import Turn, turn_of
from lanrace.games.carts.track import Track
from lanrace.words import Text, _

_STEPS = 2
"""The road is measured this often in a space."""
_CURVING = 4.5
"""Degrees a space. A road that turns by less is straight, for the purpose of finding corners."""
_DIP = 0.55
"""Where a curve eases to this part of its sharpness on both sides, it is two corners."""
_CORNER_SPACES = 7
"""A corner is judged by its sharpest stretch of this length, so that a long sweep is a fast one."""
_LEAST_CORNER = 42
_PLAIN_CORNER = 70
"""Degrees. Players expect a bend on a corner that turns by this much."""
_LEAST_BEND = 15
"""Degrees within `_NEAR` spaces either way. A bend with less round it is on a straight."""
_NEAR = 3


class Apex(NamedTuple):
    at: int
    """The first space past the middle of the corner."""
    degrees: float
    reach: float
    """How many spaces the corner runs either way."""

    @property
    def turn(self) -> Turn:
        return turn_of(math.cos(math.radians(min(self.degrees, 180))))


class Note(NamedTuple):
    at: int
    text: Text


class Survey:
    def __init__(self, track: Track) -> None:
        self._track = track
        road = road_of(track, track.length * _STEPS)
        steps = [b - a for a, b in zip([road[-1], *road], [*road, road[0]], strict=True)]
        turns = [math.degrees(cmath.phase(steps[n + 1] * steps[n].conjugate())) for n in range(len(road))]
        self._turns = [(turns[n - 2] + 2 * turns[n - 1] + turns[n]) / 4 for n in (*range(1, len(road)), 0)]
        apexes = map(self._apex, self._curves())
        self.corners = sorted(apex for apex in apexes if apex.degrees >= _LEAST_CORNER)

    def spot(self, at: int) -> Apex:
        """The corner that this line is on, or else how much the road turns round it."""
        if corner := min(self._on(at), key=lambda corner: self._apart(corner.at, at), default=None):
            return corner._replace(at=at)
        near = range((at - _NEAR) * _STEPS, (at + _NEAR) * _STEPS + 1)
        return Apex(at, sum(abs(self._turn(step)) for step in near), 0)

    def bare_corners(self) -> list[Apex]:
        covered = {corner for bend in self._track.bends for corner in self._on(bend.at)}
        return [corner for corner in self.corners if corner not in covered]

    def notes(self) -> list[Note]:
        """What would surprise a player, in driving order. None of it keeps a track from being raced."""
        bends, notes = self._track.bends, []
        for number, bend in enumerate(bends, 1):
            if self.spot(bend.at).degrees < _LEAST_BEND:
                text = _("Bend {number}, at space {at}, is on a straight.", number=number, at=bend.at)
                notes.append(Note(bend.at, text))
        for corner in self.bare_corners():
            if corner.degrees >= _PLAIN_CORNER:
                notes.append(Note(corner.at, _("The corner at space {at} has no bend.", at=corner.at)))
        return sorted(notes, key=lambda note: note.at)

    def _on(self, at: int) -> list[Apex]:
        return [each for each in self.corners if self._apart(each.at, at) <= max(_NEAR, each.reach)]

    def _apart(self, one: int, other: int) -> int:
        return min((one - other) % self._track.length, (other - one) % self._track.length)

    def _turn(self, step: int) -> float:
        return self._turns[step % len(self._turns)]

    def _curves(self) -> Iterator[Sequence[int]]:
        """Each run of steps that turn one way. They are counted on past the start line."""
        count = len(self._turns)
        first = min(range(count), key=lambda step: abs(self._turns[step]))
        run: list[int] = []
        for step in range(first, first + count):
            curving = abs(self._turn(step)) * _STEPS >= _CURVING
            if run and not (curving and self._turn(step) * self._turn(run[-1]) > 0):
                yield from self._parted(run)
                run = []
            if curving:
                run.append(step)
        if run:
            yield from self._parted(run)

    def _parted(self, run: Sequence[int]) -> Iterator[Sequence[int]]:
        sharp = [abs(self._turn(step)) for step in run]
        dips = [(sharp[n] / min(max(sharp[:n]), max(sharp[n + 1 :])), n) for n in range(1, len(run) - 1)]
        depth, deepest = min(dips, default=(1, 0))
        if depth > _DIP:
            yield run
        else:
            yield from self._parted(run[:deepest])
            yield from self._parted(run[deepest:])

    def _apex(self, run: Sequence[int]) -> Apex:
        turned = [0.0, *accumulate(abs(self._turn(step)) for step in run)]
        stretch = min(len(run), _CORNER_SPACES * _STEPS)
        degrees = max(after - before for before, after in zip(turned, turned[stretch:], strict=False))
        middle = sum(step * abs(self._turn(step)) for step in run) / turned[-1]
        return Apex(round(middle / _STEPS) % self._track.length, degrees, len(run) / _STEPS / 2)
