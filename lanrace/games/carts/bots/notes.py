"""Pace notes: for every space, gear and boiler, how long the rest of the race should take.

They are worked out backwards from the finish for a cart alone on the road, which is dealt one of a few
typical hands in every round. So they suit any track, sky and tokens. Times are in thousandths of a round.
"""

from functools import lru_cache
from itertools import combinations
from operator import itemgetter

from lanrace.games.carts.data import GEARS, MAX_GRID_ROWS
from lanrace.games.carts.plans import SHIFTS
from lanrace.games.carts.road import Line, Road

ROUND = 1000
SKID = 1500
"""What a skid costs beyond starting again just past the bend, in gear 1 with an empty boiler."""
LAST_SPACE = 50
"""What each space of the finishing move costs. Carts nearer the line move first, so they finish ahead."""
FULL = 7
"""Embers beyond this many are not told apart."""
MAX_LAPS = 3
NEVER = 1_000_000

_BOILERS = range(FULL + 1)
_TYPICAL = (((1, 2, 3, 4, 5), 0), ((1, 1, 2, 3, 4), 20), ((2, 2, 3, 4, 4), 35), ((1, 2, 3, 3), 55))
"""The speeds of a hand's useful cards, and the percentage of the spent embers that it holds."""
_STOKE = 2
"""What a stoke is taken to add."""
_FASTEST = 14 + _STOKE

Row = list[list[int]]
"""The times from one space, by gear less one and then by boiler."""


class Notes:
    """The notes for a cart at `pos`, good for the next few rounds."""

    def __init__(self, road: Road, pos: int) -> None:
        lap_start = max(pos, 0) // road.length * road.length
        base = max(0, min(lap_start, road.finish - MAX_LAPS * road.length))
        finish = min(road.finish - base, MAX_LAPS * road.length)
        self._rows = _rows(tuple(road.crossed(0, finish)), finish, road.sky.cooling, road.sky.boiler)
        self._first = base - MAX_GRID_ROWS
        self._finish = base + finish

    def time(self, pos: int, gear: int, boiler: int) -> int:
        if pos >= self._finish:
            return 0
        return self._rows[pos - self._first][gear - 1][min(boiler, FULL)]


@lru_cache(maxsize=8)
def _rows(lines: tuple[Line, ...], finish: int, cooling: tuple[int, ...], boiler: int) -> list[Row]:
    rows: dict[int, Row] = {}
    hands = [[_Hand(cards, held, gear, cooling, boiler) for gear in GEARS] for cards, held in _TYPICAL]
    for pos in range(finish - 1, -MAX_GRID_ROWS - 1, -1):
        if pos + _FASTEST >= finish:
            last_move = [[(finish - pos) * LAST_SPACE] * len(_BOILERS)] * len(GEARS)
            rows |= dict.fromkeys(range(finish, finish + _FASTEST), last_move)
        near = [line for line in lines if pos < line.pos <= pos + _FASTEST]
        moves = {speed: _moves(rows, near, pos, speed) for speed in range(1, _FASTEST + 1)}
        by_hand = [_best_by_gear(hand, moves) for hand in hands]
        rows[pos] = [
            [ROUND + sum(times) // len(hands) for times in zip(*by_gear, strict=True)]
            for by_gear in zip(*by_hand, strict=True)
        ]
    return [rows[pos] for pos in range(-MAX_GRID_ROWS, finish)]


class _Hand:
    """What a typical hand can do in one gear."""

    def __init__(self, cards: tuple[int, ...], held: int, gear: int, cooling: tuple[int, ...], size: int):
        self.gear = gear
        self.speeds = sorted({sum(plan) for plan in combinations(cards, gear)})
        cooled = [min(cooling[gear - 1], (max(size + 1 - b, 0) * held + 50) // 100) for b in _BOILERS]
        self.after_cooling = itemgetter(*[min(FULL, b + cooled[b]) for b in _BOILERS])


def _moves(rows: dict[int, Row], near: list[Line], pos: int, speed: int) -> Row:
    """The times after driving at `speed`, by gear and by the embers that there are to pay with."""
    crossed = [line for line in near if line.pos <= pos + speed and speed > line.limit]
    if not crossed:
        return rows[pos + speed]
    toll = min(sum(line.toll(speed) for line in crossed), len(_BOILERS))
    skids = [rows[crossed[0].pos][0][0] + SKID] * toll
    return [skids + times[: len(_BOILERS) - toll] for times in rows[pos + speed]]


def _best_by_gear(hand: list[_Hand], moves: dict[int, Row]) -> Row:
    """The best time with this hand, by the gear and the boiler that the round begins with."""
    free = {}
    for option in hand:
        index = option.gear - 1
        stoked = [NEVER, *moves[option.speeds[-1] + _STOKE][index][:-1]]
        best = list(map(min, stoked, *[moves[speed][index] for speed in option.speeds]))
        free[option.gear] = option.after_cooling(best)
    paid = {gear: (NEVER, *times[:-1]) for gear, times in free.items()}
    return [
        list(map(min, *[paid[to] if cost else free[to] for to, cost in SHIFTS[gear].items()]))
        for gear in GEARS
    ]
