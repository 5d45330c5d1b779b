"""The Grand Prix: its legs, and what one race takes from the last."""

import pytest
from msgspec.structs import replace

from fairtable.encoding import pack
from fairtable.rules import Move
from fairtable.stream import Stream
from lanrace.games.carts import GAME
from lanrace.games.carts import events as e
from lanrace.games.carts.data import FIRST_UPGRADE, Series
from lanrace.games.carts.grand_prix import GRAND_PRIX
from lanrace.games.contract import BadSetup
from lanrace.games.cups import SoFar
from lanrace.games.playout import Playout
from lanrace.sim import BotGame
from tests.carts.rig import kit_for, seats_for

THREE = seats_for("random", "random", "random")


def kit_of_leg(so_far, seats=THREE, **more):
    leg = GRAND_PRIX.leg(so_far)
    return kit_for(seats, **leg.usual, **leg.values, **more)


def drafted(kit):
    """The race at its first plan, and the seats in the order that they picked."""
    playout, events = Playout(kit.rules, Stream(b"draft")), []
    while playout.state.phase != "plan":
        events += playout.step(lambda view: Move((0,)))
    return playout.state, [event.seat for event in events if isinstance(event, e.Pick)]


def test_a_cup_has_four_different_tracks_and_skies_and_the_next_cup_has_others():
    calendars = set()
    for seed in (b"a", b"b", b"c"):
        races = [kit_of_leg(SoFar(number, seed)).rules.data for number in range(GRAND_PRIX.legs)]
        assert len({data.track.name for data in races}) == len({data.skies for data in races}) == 4
        assert [data.track.laps for data in races] == [1, 1, 1, 2]
        calendars.add(tuple(data.track.name for data in races))
    assert len(calendars) == 3


def test_each_driver_gains_one_upgrade_a_race_and_keeps_it_in_the_deck():
    ranks, carried = (), ()
    for number in range(GRAND_PRIX.legs):
        kit = kit_of_leg(SoFar(number, b"cup", ranks, carried))
        for cart in drafted(kit)[0].carts:
            assert sorted(face for face in cart.unseen if face >= FIRST_UPGRADE) == sorted(cart.upgrades)
        game = BotGame(kit, THREE, 0, number)
        list(game)
        before, carried = carried or ("",) * 3, tuple(kit.carried(game.playout.state))
        assert [text.split()[:-1] for text in carried] == [text.split() for text in before]
        ranks = kit.rules.outcome(game.playout.state).places
    assert [len(text.split()) for text in carried] == [4, 4, 4]


def test_the_last_in_the_standings_picks_first_and_starts_in_front():
    race, pickers = drafted(kit_of_leg(SoFar(1, b"cup", (1, 2, 0), ("Fan", "Sail", "Fan"))))
    assert (race.grid, pickers) == ((0, 2, 1), [0, 2, 1])


def test_a_handicap_moves_a_cart_up_the_grid_but_not_up_the_draft():
    race, pickers = drafted(kit_of_leg(SoFar(1, b"cup", (1, 2, 0), ("Fan",) * 3), handicap=",little"))
    assert (race.grid, pickers) == ((0, 1, 2), [0, 2, 1])


def test_a_latecomer_catches_up_on_upgrades_and_starts_in_front():
    race, pickers = drafted(kit_of_leg(SoFar(2, b"cup", (1, 0), ("Fan Sail", "Sail Sail", ""))))
    assert (race.grid, pickers) == ((2, 0, 1), [2, 2, 2, 0, 1])
    assert [len(cart.upgrades) for cart in race.carts] == [3, 3, 3]


def test_six_latecomers_to_the_final_do_not_empty_the_workshop():
    race, _ = drafted(kit_of_leg(SoFar(3, b"cup"), seats_for(*["random"] * 6)))
    assert [len(cart.upgrades) for cart in race.carts] == [4] * 6


@pytest.mark.parametrize(
    ("text", "kept"),
    [("Sail " * 20, ["Sail"]), ("dash ember", []), ("Rocket,Rocket", []), ("\x1b[2J \n Fan", ["Fan"])],
)
def test_carried_text_from_another_machine_gives_no_more_than_was_earned_and_spoils_no_other_seat(text, kept):
    data = kit_of_leg(SoFar(1, b"cup", (0, 1, 2), (text, "Grips", "Tiller"))).rules.data
    names = [[data.kinds[face].name for face in faces] for faces in data.series.kept]
    assert names == [kept, ["Grips"], ["Tiller"]]


@pytest.mark.parametrize(
    ("series", "fault"),
    [
        (Series(2, (0, 1, 1), ((), (), ())), "each seat once"),
        (Series(2, (), ((), ())), "one list of upgrades"),
        (Series(1, (), ((FIRST_UPGRADE,), (), ())), "more upgrades than"),
        (Series(2, (), ((99,), (), ())), "does not stock"),
        (Series(9, (), ((), (), ())), "run out"),
    ],
)
def test_terms_that_could_not_be_played_are_refused(series, fault):
    data = replace(kit_of_leg(SoFar(1, b"cup")).rules.data, series=series)
    with pytest.raises(BadSetup, match=fault):
        GAME.load(pack(data), THREE)
