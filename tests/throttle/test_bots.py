from functools import cache
from statistics import median

import pytest

from fairtable.stream import Stream
from lanrace.games.throttle.mazes import CARS
from lanrace.games.throttle.model import PASS
from tests.throttle.staging import Round


@cache
def form(level, deck="yellow", cards=3):
    """The median time in ms, and the share of wrong answers."""
    game, stream, times, wrong = Round(deck=deck, cards=cards), Stream(b"bots"), [], 0
    for _ in range(300):
        move = game.kit.bot(game.view(0), level, stream)
        times.append(move.at_ms - 3000)
        wrong += move.action != (CARS.index(game.winner),)
        game.finish()
        game.roll()
    return median(times), wrong / len(times)


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        (("hard",), ("medium",)),
        (("medium",), ("easy",)),
        (("medium",), ("medium", "red")),
        (("medium",), ("medium", "yellow", 7)),
    ],
)
def test_level_deck_and_length_each_change_both_time_and_mistakes(better, worse):
    assert all(less < more for less, more in zip(form(*better), form(*worse), strict=True))


def test_bots_are_neither_instant_nor_hopeless():
    assert form("hard")[0] > 3000 and form("hard")[1] > 0
    assert form("easy")[0] < 15_000 and form("easy")[1] < 0.35


def test_a_bot_waits_for_its_own_cards():
    level, late = Round(), Round(head_start="0,4")
    times = [game.kit.bot(game.view(0), "hard", Stream(b"")).at_ms for game in (level, late)]
    assert times[1] - times[0] == 4000


def test_a_bot_passes_when_its_answer_has_gone_and_never_reaches_for_that_car():
    game, stream = Round(), Stream(b"gone")
    game.grab(9000, {1: game.winner})
    moves = [game.kit.bot(game.view(0), "hard", stream) for _ in range(100)]
    assert all(move.at_ms > 9000 and move.action != (CARS.index(game.winner),) for move in moves)
    assert sum(move.action == (PASS,) for move in moves) > 80
