"""The house rule for more seats than cars."""

import pytest

from lanrace.games.throttle import model as m
from tests.throttle.staging import Round


def test_a_snatched_car_stays_on_offer_and_the_quickest_wins():
    game = Round(12)
    game.grab(8000, {9: game.winner})
    assert all(action.enabled for action in game.scene(2).actions)
    assert game.press(2, game.winner, 8400).move
    assert game.grab(8400, {2: game.winner}) == [m.Snatch(2, game.winner, 5400)]
    assert game.finish().seat == 9
    assert [len(driver.prizes) for driver in game.state.drivers] == [0] * 9 + [1, 0, 0]


@pytest.mark.parametrize(("count", "told"), [(6, m.Beaten), (7, m.Snatch)])
def test_the_house_rule_begins_at_seven_seats(count, told):
    game = Round(count)
    game.grab(8000, {0: game.winner})
    assert type(game.grab(8100, {1: game.winner})[0]) is told


@pytest.mark.parametrize("seed", range(4))
def test_a_dead_heat_goes_to_the_roller(seed):
    game = Round(12, seed)
    game.grab(8000, dict.fromkeys(range(12), game.winner))
    assert game.finish().seat == game.state.roller


def test_won_cards_stay_in_the_pile_so_every_circuit_is_whole():
    game = Round(12, cards=7)
    for seat in [*range(12), *range(12)]:
        assert len(game.state.circuit) == 7
        game.win(seat)
        assert sorted(card for batch in game.state.pile for card in batch) == list(range(m.DECK_SIZE))
        game.roll()
    game.win(11)
    assert game.rules.ask(game.state) is None
    assert game.rules.outcome(game.state).places == (11, *range(11))


def test_the_penalty_spares_a_right_car_that_was_slower():
    game = Round(8, penalty="on")
    for seat in (1, 2):
        game.win(seat)
        game.roll()
    wrong = game.losers[0]
    game.grab(8000, {0: game.winner})
    game.grab(8100, {1: game.winner, 2: wrong})
    game.finish()
    assert game.penalties == [m.Penalty(2, wrong)]
