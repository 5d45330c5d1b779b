"""The rules of releases 0.1.0 and 0.2.0, which play a lost game on to its last card."""

from dataclasses import replace
from functools import partial

from lanrace.games import paradox
from lanrace.games.paradox import setup

GAME = replace(paradox.GAME, rules_version=1, load=partial(setup.load, gives_up=False))
