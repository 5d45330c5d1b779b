import pytest

from tests.throttle.staging import Round


def told(game, events, seat=None):
    return game.presenter.tell(game.view(seat), game.around(), events)


@pytest.mark.parametrize("count", [3, 12])
@pytest.mark.parametrize("seat", [0, 1, None])
def test_a_right_snatch_is_cued_just_as_a_wrong_one(count, seat):
    right, wrong = Round(count), Round(count)
    first = told(right, right.grab(6000, {1: right.winner}), seat)
    second = told(wrong, wrong.grab(6000, {1: wrong.losers[0]}), seat)
    assert (first.cues, first.sound, first.hold_ms) == (second.cues, second.sound, 0)
    assert [(cue.kind, cue.seat) for cue in first.cues] == [("snatch", 1)]


def test_the_car_drives_for_as_long_as_the_route_is_held_and_then_the_card_is_won():
    game = Round(2)
    beat = told(game, game.grab(6000, {0: game.winner, 1: "pass"}))
    assert (beat.cues[-1].kind, beat.cues[-1].duration_ms) == ("drive", beat.hold_ms)
    assert [(cue.kind, cue.seat) for cue in told(game, [game.finish()]).cues] == [("win-card", 0)]


@pytest.mark.parametrize("count", [3, 12])
def test_the_headline_is_the_winner_and_the_margin(count):
    game = Round(count)
    game.grab(6000, {2: game.winner})
    game.grab(6310, {1: game.winner})
    game.finish()
    assert game.scene(None).prompt == "Cleo wins a card. 0.31 s ahead of Ben."
    assert (game.scene(None).board.win.time, game.scene(None).board.ahead) == ("3.00 s", (2,))
