import pytest

from fairtable.rules import Move
from fairtable.stream import Stream
from lanrace.games.playout import Playout
from lanrace.games.presenting import Around
from lanrace.games.throttle.mazes import CARS
from lanrace.words import as_json
from tests.throttle.staging import NAMES, Round, make_kit


def test_a_press_is_a_move_at_the_screens_clock():
    assert Round().press(0, "green", 4321).move == Move((2,), at_ms=4321)
    assert Round().press(0, "pass", 4321).move == Move((6,), at_ms=4321)


@pytest.mark.parametrize(
    ("seat", "action", "clock_ms", "changes", "reason"),
    [
        (0, "green", 3199, {}, "False start"),
        (0, "pass", 0, {}, "False start"),
        (0, "green", 24_000, {}, "Time is up"),
        (0, "red", 6000, {}, "Ben has the red car"),
        (0, "teal", 6000, {}, "by its letter"),
        (0, "green", 6000, {"sent": Move((3,), at_ms=5900)}, "one go"),
        (0, "green", 6000, {"asked": False}, "Wait"),
        (1, "green", 6000, {}, "one go"),
        (None, "pass", 6000, {}, "watching"),
    ],
)
def test_a_press_that_cannot_count_says_why(seat, action, clock_ms, changes, reason):
    game = Round()
    game.grab(3500, {1: "red"})
    pressed = game.press(seat, action, clock_ms, **changes)
    assert pressed.move is None
    assert reason in pressed.refusal


def test_each_board_has_its_own_reveal_time_and_everyones_head_start():
    game = Round(head_start="3")
    assert [game.scene(seat).board.reveal_ms for seat in (0, 1, None)] == [3000, 6000, 6000]
    assert [racer.head_start_s for racer in game.scene(1).board.racers] == [3, 0, 0]
    assert "False start" in game.press(1, "red", 5000).refusal


def test_only_the_first_guided_round_lights_a_track_during_the_race():
    game = Round()
    assert (game.scene().board.route, game.scene().board.leaders, game.scene().coach) == ((), "", "")
    assert len(game.scene(guided=True).board.route) == 1
    game.finish()
    assert len(game.scene().board.route) == 3
    game.roll()
    assert game.scene(guided=True).board.route == ()


def test_the_log_gives_the_margin_and_then_the_route():
    game = Round()
    game.grab(5000, {1: game.winner})
    beat = game.presenter.tell(game.view(0), game.around(), game.grab(5004, {0: game.winner}))
    assert (beat.lines, beat.sound) == ((f"Ben beat Ada to {game.winner} by 0.004 s.",), "bad")
    check = game.finish()
    (line,) = game.presenter.tell(game.view(0), game.around(), [check]).lines
    assert line.lower() == f"{' → '.join(check.leaders)}. ben wins a card."
    assert game.presenter.result_words(game.state, 1) == "1 card, best 2.00 s"


@pytest.mark.parametrize("guided", [False, True])
def test_through_a_whole_game_no_words_give_away_the_die_and_no_race_is_held_up(guided):
    kit, stream = make_kit(4, head_start="1"), Stream(b"whole")
    playout, around = Playout(kit.rules, stream), Around(NAMES[:4], asked=True, guided=guided)
    events = []
    while events is not None:
        state = playout.state
        for view in map(playout.view, (0, 3, None)):
            scene, beat = kit.presenter.scene(view, around, ()), kit.presenter.tell(view, around, events)
            assert scene.prompt and bool(scene.coach) == guided and as_json(scene)
            assert (beat.hold_ms > 0) == (state.phase not in ("lot", "race"))
            if state.phase == "race" and not state.now_ms:
                words = " ".join((scene.prompt, scene.coach, *beat.lines)).lower()
                assert not any(car in words for car in CARS)
        events = playout.step(lambda view: kit.bot(view, "easy", stream))
