"""Watchers trace along for a time of their own, and no screen learns the answer early."""

from fairtable.encoding import pack
from lanrace.words import as_json
from tests.throttle.staging import Round


def take(game, car, clock_ms, draft=()):
    return game.presenter.press(game.view(None), game.around(asked=False), draft, car, clock_ms)


def seen(game, draft):
    return game.presenter.scene(game.view(None), game.around(asked=False), draft)


def test_a_watchers_car_is_no_move_and_leaves_the_game_as_it_was():
    game = Round()
    before = pack(game.state)
    pressed = take(game, game.winner, 7000)
    assert (pressed.move, pressed.signal, pressed.refusal, pack(game.state)) == (None, None, "", before)
    assert seen(game, pressed.draft).prompt == f"You went for {game.winner} in 4.00 s."


def test_during_the_race_a_watchers_screen_is_the_same_whether_the_car_is_right_or_wrong():
    game = Round()
    draft = take(game, game.winner, 7000).draft
    assert draft[3] == 1
    assert as_json(seen(game, draft)) == as_json(seen(game, (*draft[:3], 0, *draft[4:])))


def test_a_watcher_has_one_go_after_the_cards_appear_and_before_the_route_does():
    game = Round()
    assert "False start" in take(game, "red", 3100).refusal
    draft = take(game, game.losers[0], 7000).draft
    again = take(game, game.winner, 8000, draft)
    assert (again.draft, again.refusal) == (draft, "You get one go a round.")
    game.grab(9000, dict.fromkeys(range(3), "pass"))
    assert take(game, game.winner, 9100).refusal == "Wait for the cards."


def test_a_watcher_may_go_for_a_car_that_a_player_holds():
    game = Round()
    game.grab(6000, {0: game.winner})
    assert all(action.enabled for action in seen(game, ()).actions)
    assert take(game, game.winner, 6500).refusal == ""


def test_the_verdict_comes_with_the_check_and_remembers_the_best_right_time():
    game, draft, told = Round(6), (), []
    for seat, (right, clock_ms) in enumerate([(True, 9000), (False, 4000), (True, 9500), (True, 7000)]):
        draft = take(game, game.winner if right else game.losers[0], clock_ms, draft).draft
        assert seen(game, draft).preview == ()
        game.win(seat, at_ms=8000)
        told += seen(game, draft).preview
        game.roll()
    assert told == [
        "Right, in 6.00 s.",
        "Your car was not the one.",
        "Right, in 6.50 s. Your best is 6.00 s.",
        "Right, in 4.00 s: quicker than every player! That is your best yet.",
    ]
