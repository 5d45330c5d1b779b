"""Loops as fingers draw them, on a pad 1000 wide and 800 tall."""

import cmath
import math
import random
from itertools import pairwise


def curve(place, turns=1.0, count=90):
    spots = (place(2 * math.pi * turns * n / count) + complex(500, 400) for n in range(count + 1))
    return [(round(z.real), round(z.imag)) for z in spots]


def oval(wide=420, tall=250, turns=1.0):
    return curve(lambda t: complex(wide * math.cos(t), tall * math.sin(t)), turns)


def through(*corners, steps=12):
    sides = pairwise(complex(*corner) for corner in corners)
    spots = [a + (b - a) * n / steps for a, b in sides for n in range(steps)]
    return [*((round(z.real), round(z.imag)) for z in spots), corners[-1]]


def shaky(stroke, by=12, seed=1):
    dice = random.Random(seed)
    return [(x + dice.randint(-by, by), y + dice.randint(-by, by)) for x, y in stroke]


def blob(seed):
    """A lopsided loop with up to five lobes, which falls short of its start or runs past it."""
    dice = random.Random(seed)
    waves = [(lobes, dice.uniform(0, 0.16), dice.uniform(0, 7)) for lobes in (2, 3, 4, 5)]

    def place(t):
        z = cmath.rect(1 + sum(size * math.sin(lobes * t + phase) for lobes, size, phase in waves), t)
        return complex(290 * z.real, 230 * z.imag)

    return shaky(curve(place, dice.uniform(0.88, 1.12)), dice.randrange(12), seed)


BOX = through((500, 100), (900, 100), (900, 700), (100, 700), (100, 100), (500, 100))
GOOD = {
    "oval": oval(),
    "circle": oval(350, 350),
    "box": BOX,
    "shaky box": shaky(BOX),
    "triangle": through((100, 700), (500, 80), (900, 700), (100, 700)),
    "horseshoe": through(
        (80, 80), (330, 80), (330, 480), (670, 480), (670, 80), (920, 80), (920, 730), (80, 730), (80, 80)
    ),
    "star": curve(lambda t: cmath.rect(260 + 120 * math.cos(5 * t), t)),
    "left open": shaky(oval(turns=0.87)),
    "overshot": shaky(oval(turns=1.25)),
    "crossed ends": through((60, 200), (900, 200), (900, 700), (250, 700), (250, 40)),
    "with a curl": through(
        (100, 100),
        (560, 100),
        (560, 40),
        (500, 40),
        (500, 140),
        (900, 100),
        (900, 700),
        (100, 700),
        (100, 100),
    ),
    "small": shaky(oval(110, 70), 3),
}
BAD = {
    "tap": ([(500, 400)], "too small"),
    "tiny": (oval(30, 20), "too small"),
    "line": (through((100, 400), (900, 400)), "not closed"),
    "half": (oval(turns=0.5), "not closed"),
    "eight": (curve(lambda t: complex(420 * math.cos(t), 250 * math.sin(2 * t))), "crosses itself"),
    "pinched": (
        curve(lambda t: complex(420 * math.cos(t), math.sin(t) * (8 + 600 * math.cos(t) ** 2))),
        "too close",
    ),
    "there and back": (through((100, 400), (900, 400), (100, 402)), "crosses itself"),
}
