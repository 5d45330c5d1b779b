import pytest

from fairtable import rules as r
from fairtable.stream import Stream
from lanrace.games.carts import box
from lanrace.games.carts import events as e
from lanrace.games.contract import BadSetup
from lanrace.games.playout import Playout
from tests.carts.rig import Rig, cart, kit_for, legs, seats_for, veteran


def test_each_column_shows_every_top_speed_once_with_its_bonus():
    for seat in range(12):
        column = sorted((card[seat].top, card[seat].bonus) for card in box.VETERAN_CARDS)
        assert column == list(zip(range(7, 17), (0, 0, 1, 1, 1, 2, 2, 2, 3, 3), strict=True))
    assert len(set(zip(*box.VETERAN_CARDS, strict=True))) == 12


@pytest.mark.parametrize(
    ("pos", "top", "bonus", "stop"),
    [
        pytest.param(10, 12, 2, 22, id="far: top speed"),
        pytest.param(17, 12, 2, 29, id="far: top speed that ends just before the line"),
        pytest.param(18, 12, 2, 27, id="far: would cross, so leaves bonus empty spaces"),
        pytest.param(22, 8, 0, 29, id="the last far space"),
        pytest.param(23, 16, 3, 30, id="the first near space"),
        pytest.param(23, 8, 0, 27, id="near, without reaching the bend"),
        pytest.param(29, 8, 0, 33, id="just before the line"),
        pytest.param(30, 9, 1, 39, id="just past the line"),
    ],
)
def test_a_veteran_at_a_bend_with_limit_four(pos, top, bonus, stop):
    assert Rig(veteran(pos, top, bonus), cart(0), bends={30: 4, 56: 4}).drive().pos == stop


def test_a_veteran_about_to_cross_two_bends_stops_before_the_second():
    assert Rig(veteran(28, 16, 3), cart(0), bends={30: 6, 34: 2}).drive().pos == 33


def test_a_veteran_on_space_0_of_its_last_lap_sees_that_laps_bends():
    assert Rig(veteran(60, 14, 2), cart(20), bends={12: 3}, laps=2).drive().pos == 69


def test_a_veteran_sees_a_bend_beyond_the_lap_line():
    assert Rig(veteran(58, 14, 2), cart(20), bends={2: 3}, laps=2).drive().pos == 63


def test_a_veteran_ignores_bends_past_the_finish():
    assert Rig(veteran(58, 14, 2), cart(20), bends={2: 3}).drive().pos == 72
    assert Rig(veteran(55, 16, 3), cart(20), bends={1: 2, 56: 7}).drive().pos == 65


@pytest.mark.parametrize(("level", "top"), [("easy", 8), ("medium", 9), ("hard", 10)])
def test_the_level_adds_to_the_top_speed_only(level, top):
    far = Rig(veteran(5, 8, 0, level=level), cart(0), bends={30: 4}).drive()
    near = Rig(veteran(28, 8, 0, level=level), cart(0), bends={30: 4}).drive()
    assert (far.pos, far.top, far.bonus, near.pos) == (5 + top, top, 0, 32)


def test_a_token_changes_the_limit_that_a_veteran_reads():
    assert Rig(veteran(22, 8, 0), cart(0), bends={30: 4}, tokens={30: "wide"}).drive().pos == 27


def test_a_veteran_is_blocked_like_any_cart_and_rides_no_wake():
    turn = Rig(veteran(10, 10), cart(19), cart(19, spot=1)).drive()
    assert legs(turn) == [("veteran", 10, 19)]


def test_the_veteran_card_is_turned_only_after_the_plans():
    rig = Rig(cart(0), veteran(10))
    rig.step(lambda view: rig.plan_move(view, "1"))
    assert (rig.race.phase, rig.rules.ask(rig.race)) == ("veterans", r.Chance())


def test_with_only_veterans_left_the_race_runs_to_its_end_unasked():
    rig = Rig(cart(59), veteran(0), veteran(5))
    rig.drive()
    while rig.rules.ask(rig.race):
        rig.step()
    assert rig.race.finished == [0, 2, 1]


def test_all_ten_cards_are_turned_before_any_comes_again():
    seats = seats_for("veteran-easy", "veteran-easy")
    playout = Playout(kit_for(seats, track="kilnhill").rules, Stream(b"cards"))
    turns = [event for events in iter(lambda: playout.step(None), None) for event in events]
    tops = [turn.top for turn in turns if isinstance(turn, e.VeteranTurn) and turn.seat == 0]
    assert sorted(tops[:10]) == list(range(7, 17))
    assert len(set(tops[10:])) == len(tops[10:]) > 3


def test_a_race_has_one_veteran_level():
    with pytest.raises(BadSetup, match="one level"):
        kit_for(seats_for("veteran-easy", "veteran-hard"))
