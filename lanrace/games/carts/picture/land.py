"""Where things stand round a circuit, in spaces. It follows course.js and ground.js, which paint a race."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from lanrace.games.carts.board import Circuit
from lanrace.games.carts.picture.art import Landscape, Water

LANE = 0.8
MARGIN = 9
_SIGN_DISTANCE = LANE + 0.7
_PLOT = 1.45


class Plot(NamedTuple):
    spot: complex
    room: float
    inside: bool
    luck: float
    pick: float
    lush: float


class Standing(NamedTuple):
    prop: str
    foot: complex
    size: float


def dice(seed: int) -> Iterator[float]:
    """Numbers from 0 to 1, the same as the page's."""
    state = seed % 2147483646 + 1
    while True:
        state = state * 48271 % 2147483647
        yield state / 2147483647


def steps(first: float, end: float, step: float) -> Iterator[float]:
    while first < end:
        yield first
        first += step


class Land:
    def __init__(self, circuit: Circuit, landscape: Landscape) -> None:
        self.circuit, self.landscape = circuit, landscape
        self.points = [complex(point.x, point.y) / circuit.pitch for point in circuit.points]
        self.size = complex(circuit.width, circuit.height) / circuit.pitch
        self._bulk = min(max(math.sqrt(len(self.points) / 50), 1), 1.4)
        self.plots = list(self._plots())

    def at(self, pos: float, inward: float = 0) -> complex:
        """The place `inward` of the middle of the road, on a cubic B-spline through the spaces."""
        whole, t = math.floor(pos), pos % 1
        near = [self.points[(whole + n) % len(self.points)] for n in (-1, 0, 1, 2)]
        weights = ((1 - t) ** 3, 3 * t**3 - 6 * t**2 + 4, -3 * t**3 + 3 * t**2 + 3 * t + 1, t**3)
        slopes = (-((1 - t) ** 2), 3 * t**2 - 4 * t, -3 * t**2 + 2 * t + 1, t**2)
        middle = sum(weight * point for weight, point in zip(weights, near, strict=True)) / 6
        heading = sum(slope * point for slope, point in zip(slopes, near, strict=True)) or 1
        return middle + heading / abs(heading) * (1j if self.circuit.clockwise else -1j) * inward

    def stretch(self, first: float, last: float, inward: float = 0) -> list[complex]:
        return [self.at(first + n / 4, inward) for n in range(round(4 * (last - first)) + 1)]

    def room(self, spot: complex) -> float:
        return min(abs(point - spot) for point in self.points)

    def sign_side(self, space: int) -> float:
        inside, outside = (self.room(self.at(space - 0.5, side * _SIGN_DISTANCE)) for side in (2, -2))
        return _SIGN_DISTANCE if inside > outside + 0.1 else -_SIGN_DISTANCE

    def standing(self) -> list[Standing]:
        """From back to front."""
        landmarks = self._landmarks()
        return sorted([*landmarks, *self._scatter(landmarks)], key=lambda each: each.foot.imag)

    def _encloses(self, spot: complex) -> bool:
        sides = pairwise([*self.points, self.points[0]])
        level = [(a, b) for a, b in sides if (a.imag > spot.imag) != (b.imag > spot.imag)]
        crossings = [(a + (b - a) * (spot - a).imag / (b - a).imag).real for a, b in level]
        return sum(spot.real < x for x in crossings) % 2 == 1

    def _plots(self) -> Iterator[Plot]:
        roll = dice(len(self.points) * 7919 + self.circuit.width * 31 + self.circuit.height)
        for y in steps(2 - MARGIN, self.size.imag + MARGIN - 1, _PLOT * self._bulk):
            for x in steps(1 - MARGIN, self.size.real + MARGIN - 1, _PLOT * self._bulk):
                spot = complex(x, y) + complex(next(roll) - 0.5, next(roll) - 0.5) * 0.9
                lush = 1 + 0.4 * (math.sin(x * 0.6) + math.cos(y * 0.8 + x * 0.3))
                yield Plot(spot, self.room(spot), self._encloses(spot), next(roll), next(roll), lush)

    def _stands_clear(self, foot: complex, height: float) -> bool:
        """Whether a prop this tall would leave the road in sight."""
        return all(self.room(foot - share * height * 1j) > LANE + 0.65 - 0.4 * share for share in (0, 0.5, 1))

    def _landmarks(self) -> list[Standing]:
        landscape, placed = self.landscape, []
        middle = max((plot for plot in self.plots if plot.inside), key=lambda plot: plot.room, default=None)
        if landscape.centre and middle and middle.room > 2.2:
            placed.append(Standing(landscape.centre, middle.spot + 0.8j, min(2.2, middle.room / 2.2)))
        reaches = (1.7, 2.2, 3.2) if landscape.water and landscape.water.outside else (2, 2.8, 3.6, 4.4)
        for number, bend in enumerate(self.circuit.bends):
            side = math.copysign(1, self.sign_side(bend.space))
            for site in (
                self.at(bend.space + by, side * far) for far in reaches for by in (-3, 2.5, -4, 3.5)
            ):
                if self._stands_clear(site, 2 * self._bulk) and all(abs(site - o.foot) > 2 for o in placed):
                    prop = landscape.landmarks[number % len(landscape.landmarks)]
                    placed.append(Standing(prop, site, 1.25 * self._bulk))
                    break
        return placed

    def _water_at(self, plot: Plot) -> Water | None:
        water = self.landscape.water
        return water if water and (plot.inside or water.outside) and plot.room > water.begins - 0.5 else None

    def _scatter(self, landmarks: list[Standing]) -> Iterator[Standing]:
        landscape, bulk = self.landscape, self._bulk
        taken = [self.at(bend.space - 0.5, 1.3 * self.sign_side(bend.space)) for bend in self.circuit.bends]
        taken += [each.foot - up for each in landmarks for up in (0, 1j)]
        for plot in self.plots:
            if water := self._water_at(plot):
                is_free, lush, props = plot.room > water.begins + 0.2, 1.3, water.props
            else:
                is_infield = landscape.infield and plot.inside and plot.room > 1.9
                is_free = not is_infield and self._stands_clear(plot.spot, 1.2 * bulk)
                lush, props = plot.lush, landscape.scatter
            is_crowded = any(abs(other - plot.spot) < 1.5 * bulk for other in taken)
            if is_free and not is_crowded and plot.luck <= landscape.density * lush:
                size = bulk * (0.85 + 0.25 * (plot.pick * 17 % 1))
                yield Standing(props[int(plot.pick * len(props))], plot.spot, size)
