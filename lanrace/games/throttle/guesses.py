"""Tells a snatch that was traced from a lucky guess, which is right one time in six and sets no record.

A snatch's pace is its time for each card of the circuit.

- No eye finds a car and follows its track in under `FASTEST_PACE_MS`, so a quicker snatch is a guess.
- A pace under `DOUBTED_PACE_MS` beats the hard bot's usual one, so the same game must bear it out. The seat
  won another round in at most twice the pace, and took no wrong car at a doubted pace.
- A slower snatch is believed. If it was a guess, someone who traces can beat it.
"""

from collections.abc import Sequence
from typing import NamedTuple

FASTEST_PACE_MS = 600
DOUBTED_PACE_MS = 1300


class Taken(NamedTuple):
    """The car that one seat held when a round was checked."""

    seat: int
    round: int
    cards: int
    time_ms: int
    right: bool

    @property
    def pace_ms(self) -> int:
        return self.time_ms // self.cards


def traced(taken: Sequence[Taken]) -> list[Taken]:
    """The right cars of one game that were no guesses."""
    possible = [each for each in taken if each.right and each.pace_ms >= FASTEST_PACE_MS]
    guessers = {each.seat for each in taken if not each.right and each.pace_ms < DOUBTED_PACE_MS}

    def is_borne_out(win: Taken) -> bool:
        return win.seat not in guessers and any(
            other.seat == win.seat and other.round != win.round and other.pace_ms <= 2 * win.pace_ms
            for other in possible
        )

    return [win for win in possible if win.pace_ms >= DOUBTED_PACE_MS or is_borne_out(win)]
