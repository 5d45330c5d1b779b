"""Cues reach a screen numbered and in order, and a screen that missed some shows none."""

from itertools import islice, takewhile

from lanrace.games.presenting import Scene
from lanrace.screens.screen import Playing, ShownCue
from lanrace.table.play.exhibition import exhibits
from lanrace.terminal.cues import Cues


def playing(*numbers):
    cues = tuple(ShownCue(number, "move", duration_ms=500) for number in numbers)
    return Playing("carts", "words", (), None, Scene("", "", None), cues=cues)


def test_the_terminal_runs_each_cue_once_and_none_after_a_gap():
    cues = Cues()

    def running(shown, now_ms):
        cues.take(shown, now_ms)
        return [(cue.number, age_ms) for cue, age_ms in cues.running(now_ms)]

    assert running(playing(1, 2, 3, 4, 5), 0) == []
    assert running(playing(4, 5, 6), 100) == [(6, 0)]
    assert running(playing(5, 6, 7), 400) == [(6, 300), (7, 0)]
    assert running(playing(5, 6, 7), 700) == [(7, 300)]
    assert running(playing(20, 21), 1000) == []


def test_the_bots_race_is_run_to_a_win_and_followed_by_another_track():
    shown = exhibits(b"seed")
    first = next(shown)
    race = [first, *takewhile(lambda each: each.playing.fingerprint == first.playing.fingerprint, shown)]
    cues = [cue for each in race for cue in each.playing.cues]
    assert [cue.number for cue in cues] == list(range(1, len(cues) + 1))
    assert [cue.kind for cue in cues].count("win") == 1 and all(each.hold_ms for each in race)
    (later,) = islice(shown, 1)
    assert later.playing.scene.board.circuit != first.playing.scene.board.circuit
