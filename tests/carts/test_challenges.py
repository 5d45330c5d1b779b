"""The ladder. How often bots reach each goal is for `benchmarks.carts_balance` to say."""

import pytest

from fairtable.terms import Seat
from lanrace.games.carts import GAME
from lanrace.sim import BotGame
from tests.carts.rig import kit_for


def stars(challenge, level, number):
    seats = [Seat("Ann", "bot", level), *(Seat("Rival", *rival) for rival in challenge.rivals)]
    kit = kit_for(seats, **challenge.values)
    game = BotGame(kit, seats, 0, number)
    list(game)
    race = game.playout.state
    return {goal.words for goal in challenge.goals if goal.met(race, kit.rules.outcome(race))}


@pytest.mark.parametrize("challenge", GAME.challenges, ids=lambda challenge: challenge.name)
def test_aimless_driving_earns_a_star_at_most(challenge):
    assert len(stars(challenge, "random", 0)) <= 1


@pytest.mark.parametrize("challenge", GAME.challenges[:4], ids=lambda challenge: challenge.name)
def test_good_driving_reaches_every_goal_of_the_first_rungs(challenge):
    earned = set()
    for number in range(12):
        if len(earned := earned | stars(challenge, "hard", number)) == 3:
            break
    assert len(earned) == 3
