"""What a game's cups, challenges and handicap must do."""

import itertools

import pytest

from fairtable.terms import Seat
from lanrace import games
from lanrace.games.contract import Settings
from lanrace.games.cups import SoFar
from tests.conformance.setups import bots, deal, walk

ODD = ("", "x" * 120, ",,, ,", "0 -1 9999", "Ünknown, thing", "=")
CHALLENGES = [(game, each) for game in games.playable().values() for each in game.challenges]


def can_begin(game, values, seats):
    kit = game.load(game.prepare(Settings(dict(values)), seats), seats)
    return bool(list(itertools.islice(walk(kit, bots(kit, 0), deal(kit, 0)), 12)))


@pytest.mark.parametrize("cup", games.all_cups().values(), ids=games.all_cups())
def test_every_leg_can_be_played_whatever_is_carried_into_it(cup):
    for name, number in itertools.product(cup.games, range(cup.legs)):
        game, bare = games.find(name), cup.leg(SoFar(number, b"seed"))
        for size in (game.min_seats, game.max_seats):
            leg = cup.leg(SoFar(number, b"seed", tuple(range(size))[::-1], ODD[:size]))
            seats = tuple(Seat(f"Bot {n}", "bot") for n in range(size))
            assert (leg.title, leg.twist, leg.weight) == (bare.title, bare.twist, bare.weight)
            assert can_begin(game, {**leg.usual, **leg.values}, seats)


@pytest.mark.parametrize(("game", "challenge"), CHALLENGES, ids=[f"{g.name}-{c.name}" for g, c in CHALLENGES])
def test_a_challenge_sets_only_options_and_can_be_played(game, challenge):
    seats = (Seat("Ann", peer=0), *(Seat("Rival", kind, level) for kind, level in challenge.rivals))
    assert challenge.values.keys() <= {option.name for option in game.options}
    assert can_begin(game, challenge.values, seats)


@pytest.mark.parametrize("game", games.playable().values(), ids=games.playable())
def test_a_handicap_is_an_option_of_each_seat_that_starts_at_none(game):
    named = [option for option in game.options if option.name == game.handicap]
    assert [(o.kind, o.default == o.choices[0].value) for o in named] == [("seats", True)] * bool(
        game.handicap
    )
