"""How many of a seat's moves its person chose, and how many were made for them."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct


class Turn(NamedTuple):
    """One seat's answer to one question. A whole race is one question."""

    seat: int
    prompt: int
    by_person: bool


class MoveCount(Struct, frozen=True, array_like=True, gc=False):
    chosen: int = 0
    covered: int = 0
    """The moves of a timer, a covering bot or a stand-in."""
    prompt: int = -1
    by_person: bool = False
    """With `prompt`, the latest turn. A seat may speak several times in a race, and its last word counts."""

    def with_turn(self, turn: Turn) -> "MoveCount":
        is_repeat = turn.prompt == self.prompt
        chosen = self.chosen + turn.by_person - (is_repeat and self.by_person)
        covered = self.covered + (not turn.by_person) - (is_repeat and not self.by_person)
        return MoveCount(chosen, covered, turn.prompt, turn.by_person)


def add_turns(counts: dict[int, MoveCount], turns: Iterable[Turn]) -> None:
    for turn in turns:
        counts[turn.seat] = counts.get(turn.seat, MoveCount()).with_turn(turn)
