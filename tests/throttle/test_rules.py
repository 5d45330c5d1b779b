from collections import Counter
from itertools import pairwise

import pytest

from fairtable.encoding import pack, unpack
from fairtable.rules import Illegal, Move, Play, Snatch
from fairtable.stream import Stream
from lanrace.games.playout import Playout
from lanrace.games.throttle import model as m
from lanrace.games.throttle.mazes import CARS
from tests.throttle.staging import Round, make_kit


def test_worked_example_red_to_white_to_green_to_purple():
    game = Round()
    example = ("red", "white", "green", "purple")
    game.state.die, game.state.circuit = CARS.index("red"), []
    unused = list(range(16))
    for leader, follower in pairwise(example):
        leads = (n for n in unused if CARS[game.rules.data.mazes[n].leads_to(CARS.index(leader))] == follower)
        unused.remove(card := next(leads))
        game.state.circuit.append(m.Laid(card, False))
    game.grab(5000, {0: "green"})
    game.grab(6000, {1: "purple"})
    assert game.finish() == m.Check(1, example, 1)
    assert [len(driver.prizes) for driver in game.state.drivers] == [0, 1, 0]


def test_first_roller_is_drawn_by_lot_and_the_die_passes_round():
    assert {Round(4, seed).state.roller for seed in range(40)} == {0, 1, 2, 3}
    game = Round(4)
    first = game.state.roller
    for turn in range(1, 6):
        game.finish()
        (lineup,) = game.roll()
        assert lineup.roller == (first + turn) % 4


def test_chance_turns_up_every_card_both_ways_and_every_face_of_the_die():
    game, laid, faces = Round(), set(), set()
    for _ in range(100):
        laid.update(game.state.circuit)
        faces.add(game.state.die)
        game.finish()
        game.roll()
    assert (len(laid), len(faces)) == (32, 6)


def test_the_state_does_not_hold_the_coming_circuit():
    rules = make_kit().rules
    game = Round()
    game.finish()
    circuits = set()
    for seed in range(5):
        playout = Playout(rules, Stream(bytes([seed])))
        playout.state = unpack(pack(game.state), m.State)
        playout.step(None)
        circuits.add(tuple(playout.state.circuit))
    assert len(circuits) == 5


def test_winner_keeps_one_card_and_the_rest_go_under_the_pile():
    game = Round()
    cards = [laid.card for laid in game.state.circuit]
    game.win(2)
    assert sorted(game.state.drivers[2].prizes + game.state.pile[-1]) == sorted(cards)
    assert len(game.state.drivers[2].prizes) == 1
    for _ in range(4):
        game.roll()
        assert not {laid.card for laid in game.state.circuit} & set(cards)
        game.finish()


def test_with_no_right_car_all_three_cards_go_under_and_nobody_is_punished():
    game = Round()
    game.win(0)
    game.roll()
    cards = [laid.card for laid in game.state.circuit]
    game.grab(5000, dict(enumerate(game.losers[:3])))
    assert game.finish().seat is None
    assert game.state.pile[-1] == cards
    assert [len(driver.prizes) for driver in game.state.drivers] == [1, 0, 0]


def test_a_seat_snatches_one_car_while_the_others_keep_looking():
    game = Round()
    assert game.grab(5000, {1: game.losers[0]}) == [m.Snatch(1, game.losers[0], 2000)]
    assert game.rules.ask(game.state) == Snatch((0, 2), 1, 24_000)


def test_the_slower_of_two_grabs_loses_the_car_and_may_snatch_another():
    game = Round()
    wrong = game.losers[0]
    game.grab(5000, {0: wrong})
    assert game.grab(5001, {1: wrong}) == [m.Beaten(1, wrong, 0, 1)]
    assert game.win(1).seat == 1


@pytest.mark.parametrize(("roller", "winner"), [(0, 0), (1, 2), (2, 2)])
def test_a_dead_heat_goes_to_the_first_seat_from_the_roller(roller, winner):
    game = Round()
    game.state.roller = roller
    game.grab(5000, {0: game.winner, 2: game.winner})
    assert 2 - winner in game.asked
    assert game.finish().seat == winner


@pytest.mark.parametrize("move", ["red", "pass"])
def test_a_false_start_is_ignored(move):
    game = Round()
    assert game.grab(3199, {0: move}) == [m.FalseStart(0)]
    assert game.grab(3200, {0: "red"}) == [m.Snatch(0, "red", 200)]


def test_false_starts_and_lost_grabs_cannot_spin_a_round_out():
    game = Round()
    for at_ms in (1, 2, 3):
        game.grab(at_ms, {0: "red"})
    game.grab(5000, {1: "red"})
    game.grab(5001, {0: "red"})
    game.grab(5002, {0: "red"})
    assert game.grab(5003, {0: "red"})[-1] == m.Pass(0)
    assert game.asked == (2,)


def test_a_seat_beaten_to_five_cars_can_take_the_sixth():
    game = Round(6)
    for seat, car in enumerate(game.losers, 1):
        game.grab(4000 + 10 * seat, {seat: car})
        game.grab(4001 + 10 * seat, {0: car})
    assert game.win(0).seat == 0


@pytest.mark.parametrize("cards", range(3, 8))
def test_a_round_lasts_seven_seconds_a_card_and_then_counts_as_a_pass(cards):
    game = Round(cards=cards)
    limit_ms = game.rules.ask(game.state).limit_ms
    assert (len(game.state.circuit), limit_ms) == (cards, 3000 + 7000 * cards)
    game.grab(limit_ms - 1, {0: game.losers[0]})
    assert game.grab(limit_ms, {1: game.winner}) == [m.Pass(1, True), m.Pass(2, True)]
    assert game.finish().seat is None


def test_a_head_start_shows_one_seat_the_cards_sooner():
    game = Round(head_start="0, 2")
    assert [game.rules.reveal_ms(seat) for seat in (0, 1, 2, None)] == [5000, 3000, 5000, 5000]
    assert game.rules.limit_ms(game.state) == 5000 + 21_000
    assert game.grab(4000, {0: game.winner}) == [m.FalseStart(0)]
    game.grab(7000, {1: game.winner})
    assert game.grab(7500, {0: game.winner}) == [m.Beaten(0, game.winner, 1, 500)]


def test_three_cards_win_and_equal_seats_are_placed_by_who_got_there_first():
    game = Round(4)
    for seat in (2, 1, 3, 3):
        game.win(seat)
        game.roll()
    game.win(3)
    assert game.rules.ask(game.state) is None
    assert game.rules.outcome(game.state).places == (3, 2, 1, 0)


@pytest.mark.parametrize(("winners", "groups"), [((3, 3, 3), ((0, 1, 2),)), ((0, 1, 3, 3, 3), ())])
def test_seats_with_no_cards_finish_level(winners, groups):
    game = Round(4)
    for seat in winners[:-1]:
        game.win(seat)
        game.roll()
    game.win(winners[-1])
    assert make_kit(4).level(game.state) == groups


def test_the_circuit_is_as_long_as_the_pile_allows():
    game = Round(6, cards=7)
    lengths = []
    for seat in [*range(6)] * 2:
        game.win(seat)
        game.roll()
        lengths.append(len(game.state.circuit))
    assert lengths == [7] * 9 + [6, 5, 4]
    assert game.rules.limit_ms(game.state) == 3000 + 4 * 7000


def test_a_seat_that_leaves_owing_a_grab_has_passed():
    game = Round(2)
    game.grab(5000, {0: game.losers[0]})
    assert not game.rules.at_rest(game.state)
    assert game.rules.forfeit(game.state, 0) == []
    assert game.rules.forfeit(game.state, 1) == [m.Pass(1)]
    assert game.finish().seat is None
    assert game.rules.at_rest(game.state)


@pytest.mark.parametrize("play", [Play(), Play((7,)), Play((-1,)), Play((0, 1)), Play((0,), (1,), (1,))])
def test_anything_but_one_car_or_a_pass_is_illegal(play):
    game = Round()
    with pytest.raises(Illegal):
        game.rules.check(game.state, 0, play)


def test_the_safe_move_waits_the_round_out():
    game = Round()
    assert game.kit.safe_move(game.view(0), Stream(b"")) == Move((m.PASS,), at_ms=24_000)


@pytest.mark.parametrize("seed", range(25))
def test_random_play_ends_with_no_card_or_car_made_or_lost(seed):
    kit = make_kit(2 + seed % 5, cards=3 + seed // 5, head_start=f"{seed % 3},0")
    stream = Stream(bytes([seed]))
    playout = Playout(kit.rules, stream)
    for _ in range(5000):
        if playout.step(lambda view: kit.bot(view, "random", stream)) is None:
            break
        state = playout.state
        on_table = [] if state.phase == "checked" else [laid.card for laid in state.circuit]
        held = [card for group in (*state.pile, *(d.prizes for d in state.drivers)) for card in group]
        assert sorted(on_table + held) == list(range(16))
        assert all(n == 1 for car, n in Counter(d.car for d in state.drivers).items() if car is not None)
    assert kit.rules.ask(playout.state) is None
    assert len(playout.state.drivers[kit.rules.outcome(playout.state).places[0]].prizes) == 3
