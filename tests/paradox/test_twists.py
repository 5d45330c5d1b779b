import pytest

from benchmarks.paradox_balance import Bench
from fairtable.rules import Illegal, Move
from lanrace.games.cups import SoFar
from lanrace.games.paradox import GAME
from lanrace.games.paradox.expedition import EXPEDITION
from lanrace.games.paradox.hope import outlook
from lanrace.games.paradox.rules import BURN
from lanrace.games.paradox.state import ROADS
from tests.paradox.positions import NUMBER, Game, position

LEGS = [EXPEDITION.leg(SoFar(number, b"")) for number in range(EXPEDITION.legs)]


def test_the_sunny_deck_has_no_minus_card_and_no_sum_to_overshoot():
    data = Game(twist="sunny").rules.data
    assert min(card.value for card in data.flux) == 1
    assert {paradox.compare for paradox in data.paradoxes} == {"", ">="}


def test_red_counts_double_at_the_volcano():
    game = position("r4 r1", "b2", twist="volcano")
    game.lay("r4", "Double Booking")
    panel = game.scene().board.panels[2]
    assert (panel.total, panel.needs, panel.laid[0].doubled) == (8, "exactly +2", True)
    game.lay("b2", "Double Booking")
    assert game.state.slots[2].cleared


def test_no_colour_goes_on_the_same_colour_at_rainbow_falls():
    game = position("r1 r2", "r3 b1", twist="rainbow", pile=False)
    game.lay("r1", "Slow Clock")
    assert game.scene().board.panels[0].needs == "-4 or less, not red next"
    with pytest.raises(Illegal, match="has a red on top"):
        game.lay("r3", "Slow Clock")
    game.lay("b1", "Slow Clock")
    game.lay("r2", "Slow Clock")


def test_a_paradox_rests_for_one_turn_on_the_stepping_stones():
    game = position("r1 r2", "b1 b2", twist="hop", pile=False)
    game.lay("r1", "Slow Clock")
    assert [panel.resting for panel in game.scene().board.panels] == [True, False, False]
    with pytest.raises(Illegal, match="rests"):
        game.lay("b1", "Slow Clock")
    aim = game.press(f"aim:{NUMBER['Slow Clock']}", 1, (game.handle("b1"), -1))
    assert aim.refusal == "A (Slow Clock) rests for this turn."
    game.lay("b1", "Crossed Wires")
    game.lay("r2", "Slow Clock")


def test_the_only_open_paradox_never_rests():
    game = position("r1 r2", "b1", paradoxes=("Slow Clock",), twist="hop")
    game.lay("r1", "Slow Clock")
    game.lay("b1", "Slow Clock")
    assert len(game.state.slots[0].laid) == 2


def test_a_card_that_fits_only_a_resting_paradox_is_burnt():
    game = position("r1 r2", "b1", paradoxes=("Slow Clock", "Double Booking"), twist="hop", pile=False)
    game.clear(*range(3, 9))
    game.lay("r1", "Slow Clock")
    game.play(Move((BURN,), (game.handle("b1"),)))
    assert len(game.state.burnt) == 1


def test_no_flag_is_asked_for_shown_or_raised_in_the_fog():
    game = position("r1", "b-9", twist="fog")
    scene = game.scene(1, signals={0: (NUMBER["Slow Clock"],)})
    assert not any(panel.flags for panel in scene.board.panels)
    pressed = game.press(f"flag:{NUMBER['Slow Clock']}", 1)
    assert (pressed.signal, pressed.refusal) == (None, "No flag shows in this fog.")
    while game.bots_step("easy") is not None:
        assert game.state.phase != "flags"


def test_hands_are_of_three_in_the_narrow_pass():
    assert [len(hand) for hand in Game(6, twist="narrow").state.hands] == [3] * 6


def test_both_twins_must_be_cleared_at_the_end_of_time():
    game = Game(twist="twins")
    assert [road.face_down for road in game.scene().board.roads][-2:] == [1, 2]
    assert game.kit.measures(game.state)["extra_paradoxes"] == 0


def test_each_leg_has_a_twist_of_its_own_in_the_briefing_the_help_and_the_board():
    assert len({leg.values["twist"] for leg in LEGS}) == len(LEGS) >= 8
    for leg in LEGS:
        game = Game(**leg.values)
        assert game.scene().board.twist.startswith(leg.title)
        assert game.presenter.help()[0].paragraphs == (leg.twist,)
    assert not Game().scene().board.twist


@pytest.mark.parametrize("seats", range(GAME.min_seats, GAME.max_seats + 1))
def test_every_leg_plays_to_its_end_with_every_size_of_team(seats):
    for leg in LEGS:
        game = Game(seats, **leg.values)
        while game.bots_step("hard") is not None:
            if game.state.phase == "turn":
                assert game.scene(game.state.seat, guided=True).prompt
        assert game.state.car == ROADS or outlook(game.rules.data, game.state).hopeless


def test_the_first_leg_is_won_at_random_and_the_last_is_mostly_lost_by_hard_bots():
    def wins(level, leg):
        return sum(end.car == ROADS for _, end in Bench(30, 0).play([level] * 3, leg.values))

    assert wins("random", LEGS[0]) >= 25
    assert 4 <= wins("hard", LEGS[-1]) <= 16


@pytest.mark.parametrize("challenge", GAME.challenges, ids=lambda challenge: challenge.name)
def test_all_three_stars_of_a_challenge_can_be_earned_but_not_by_luck_alone(challenge):
    def stars(level):
        ends = Bench(12, 0).play([level, *(rival for _, rival in challenge.rivals)], challenge.values)
        return (sum(goal.met(end, kit.rules.outcome(end)) for goal in challenge.goals) for kit, end in ends)

    assert 3 in stars("hard")
    assert next(stars("random")) < 3
