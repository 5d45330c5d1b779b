from itertools import product

import pytest

from lanrace.games.throttle import GAME
from lanrace.games.throttle import model as m
from lanrace.games.throttle.rules import PENALTY_ROUNDS
from tests.game_logs import bots_log
from tests.throttle.staging import Round, make_kit


def play(game, *winners):
    for seat in winners:
        game.finish() if seat is None else game.win(seat)
        if game.rules.ask(game.state):
            game.roll()


def prizes(game):
    return [len(driver.prizes) for driver in game.state.drivers]


@pytest.mark.parametrize("first_to", [5, 7])
def test_a_longer_game_never_runs_out_of_cards(first_to):
    game = Round(6, first_to=first_to, cards=7)
    play(game, *[*range(6)] * (first_to - 1))
    assert (len(game.state.circuit), game.scene().board.prizes_to_win) == (7, first_to)
    play(game, 4)
    assert game.rules.ask(game.state) is None and game.rules.outcome(game.state).places[0] == 4


def test_circuits_grow_by_a_card_a_round_and_the_time_with_them():
    game, lengths = Round(cards=4, grow="on"), []
    for _ in range(6):
        lengths.append((len(game.state.circuit), game.rules.limit_ms(game.state)))
        play(game, None)
    assert lengths == [(cards, 3000 + 7000 * cards) for cards in (4, 5, 6, 7, 7, 7)]


def test_a_wrong_car_costs_a_card_but_a_pass_or_a_lost_grab_does_not():
    game = Round(5, penalty="on")
    play(game, 0, 1, 2)
    card, wrong = game.state.drivers[0].prizes[0], game.losers[0]
    game.grab(5000, {0: wrong, 3: game.losers[1], 2: "pass"})
    game.grab(5100, {1: wrong})
    game.win(4)
    assert (prizes(game), game.penalties) == ([0, 1, 1, 0, 1], [m.Penalty(0, wrong)])
    assert game.state.pile[-1][-1] == card
    assert game.kit.level(game.state) == ((0, 3),)
    beat = game.presenter.tell(game.view(0), game.around(), game.log[-1].events)
    assert (beat.notices, beat.sound) == ((f"Ada loses a card for snatching {wrong}.",), "bad")
    assert beat.hold_ms


def test_wrong_cars_are_free_again_in_the_end():
    game = Round(penalty="on")
    play(game, 0, 0, *[None] * (PENALTY_ROUNDS - 3))
    for _ in range(2):
        game.grab(5000, {0: game.losers[0]})
        play(game, None)
        assert prizes(game) == [1, 0, 0]


@pytest.mark.parametrize(("first_to", "grow", "penalty"), list(product("37", ("on", "off"), ("on", "off"))))
def test_random_play_ends_with_no_card_made_or_lost(first_to, grow, penalty):
    kit = make_kit(6, first_to=first_to, grow=grow, penalty=penalty)
    state = bots_log(kit, ["random"] * 6)[-1].state
    held = [driver.prizes for driver in state.drivers]
    piles = state.pile + held * (first_to == "3")
    assert sorted(card for pile in piles for card in pile) == list(range(16))
    assert max(map(len, held)) == int(first_to)


@pytest.mark.parametrize("challenge", GAME.challenges, ids=lambda challenge: challenge.name)
def test_all_three_stars_can_be_won_but_not_by_guessing(challenge):
    kit = make_kit(1 + len(challenge.rivals), **challenge.values)

    def stars(level, seed):
        state = bots_log(kit, [level, *(level for _, level in challenge.rivals)], seed)[-1].state
        return [goal.met(state, kit.rules.outcome(state)) for goal in challenge.goals]

    assert any(all(stars("hard", seed)) for seed in range(30))
    assert not all(stars("random", 0))
