"""One cart's turn: flips, blocking, cooling, stoke, pluck and the wake. Then bends, skids and the finish."""

import pytest

from fairtable.rules import Illegal
from lanrace.games.carts import events as e
from tests.carts.rig import Rig, cart, legs, veteran

BEHIND = cart(-3)
"""It keeps pluck from the cart under test."""


def still(pos, spot=0):
    return cart(pos, "coast", spot=spot)


def test_the_front_cart_moves_first_and_the_inside_spot_is_ahead():
    rig = Rig(cart(5, spot=1), cart(2), cart(5), cart(9, spot=1))
    rig.drive()
    assert [turn.seat for turn in rig.of(e.Turn)] == [3, 2, 0, 1]


def test_speed_is_the_sum_of_the_cards():
    turn = Rig(cart(10, "dash coast 3", gear=3), BEHIND).drive("dash coast 3")
    assert (turn.speed, legs(turn), turn.cards) == (8, [("cards", 8, 18)], ["dash", "coast", "3"])


def test_coast_alone_is_a_move_of_nothing_that_keeps_its_spot():
    turn = Rig(still(10, spot=1), BEHIND).drive("coast")
    assert (legs(turn), turn.pos, turn.spot) == ([("cards", 0, 10)], 10, 1)


def test_a_flip_stops_only_on_a_pace_card_and_discards_the_rest():
    rig = Rig(cart(10, "jolt jolt", gear=2, deck="dash ember 3 coast jolt Grip 4 2"), BEHIND)
    rig.plan("jolt jolt")
    assert rig.names(rig.carts[0].discard) == ["Grip", "coast", "dash", "ember", "jolt"]
    rig.act()
    assert "Ann played Jolt + Jolt (flipped 3 and 4): speed 7." in rig.log
    assert (rig.turn(0).flips, rig.turn(0).speed, len(rig.carts[0].deck)) == ((3, 4), 7, 1)
    assert rig.names(rig.carts[0].discard) == ["3", "4", "Grip", "coast", "dash", "ember", *["jolt"] * 3]


def test_a_deck_that_runs_out_mid_flip_is_made_anew_without_this_turns_cards():
    rig = Rig(cart(10, "jolt jolt 1", deck="2 dash", discard="4"), BEHIND)
    rig.plan("jolt jolt 1")
    assert rig.carts[0].run.flips == (2, 4)
    left = [rig.playout.faces[card] for card in rig.carts[0].deck]
    assert rig.names(left + rig.carts[0].discard) == ["dash", "ember"]


def test_a_cart_passes_through_others_and_prefers_the_inside_spot():
    rig = Rig(cart(10, "4", spot=1), still(12), still(12, 1), still(14, 1))
    turn = rig.drive("4", "coast", "coast", "coast")
    assert (turn.pos, turn.spot) == (14, 0)


def test_a_blocked_cart_falls_back_and_still_pays_for_its_full_speed():
    rig = Rig(cart(10, "dash"), still(15), still(15, 1), still(14), bends={12: 3})
    turn = rig.drive("dash", "coast", "coast", "coast")
    assert (legs(turn), turn.spot, turn.speed, turn.paid) == ([("cards", 5, 14)], 1, 5, 2)
    assert "Ann stopped 1 short: both spots were taken there." in rig.log


def test_a_cart_blocked_back_onto_its_own_space_keeps_its_spot():
    turn = Rig(cart(10, spot=1), still(11), still(11, 1)).drive("1", "coast", "coast")
    assert (legs(turn), turn.spot) == ([("cards", 1, 10)], 1)


def test_a_bend_that_blocking_kept_the_cart_from_is_not_paid():
    turn = Rig(cart(10, "4"), still(14), still(14, 1), bends={14: 2}).drive("4", "coast", "coast")
    assert (turn.pos, turn.paid) == (13, 0)


def test_each_move_starts_where_the_cart_really_stands():
    rig = Rig(cart(10, "4", deck="3"), still(14), still(14, 1))
    turn = rig.drive("4", "coast", "coast", acts="extra stoke")
    assert (legs(turn), turn.speed) == ([("cards", 4, 13), ("extra", 1, 13), ("stoke", 3, 16)], 8)


def test_carts_a_lap_apart_block_each_other_and_give_a_wake():
    rig = Rig(cart(70, "4"), cart(14), cart(14, spot=1), laps=2)
    assert legs(rig.drive("4", acts="wake")) == [("cards", 4, 73), ("wake", 2, 75)]


@pytest.mark.parametrize(("gear", "cooled"), [(1, 3), (2, 1), (3, 0), (4, 0)])
def test_low_gears_cool_and_pluck_cools_one_more(gear, cooled):
    mine = cart(10, "ember " * (7 - max(gear, 3)), gear=gear)
    assert Rig(mine, BEHIND).drive("1 " * gear).cooled == cooled
    assert Rig(mine, cart(30)).drive("1 " * gear).cooled == cooled + 1


def test_the_boiler_has_no_cap():
    assert Rig(cart(10, "ember"), BEHIND).drive("1").boiler == 7


def test_a_driver_may_cool_fewer_but_not_more_nor_later():
    rig = Rig(cart(10, "ember " * 4, boiler=1), BEHIND)
    rig.plan("1")
    for cards in ("ember " * 4, "1"):
        with pytest.raises(Illegal, match="may cool 3"):
            rig.act(clear=cards)
    rig = Rig(cart(10, "ember " * 4, boiler=1), cart(30))
    rig.plan("1")
    rig.until(0)
    rig.act("extra", clear="ember")
    with pytest.raises(Illegal, match="may cool 0"):
        rig.act(clear="ember")
    rig.act()
    assert (rig.turn(0).cooled, rig.hand().count("ember")) == (1, 3)


def test_a_stoke_costs_an_ember_in_any_gear_and_counts_as_speed():
    turn = Rig(cart(10, gear=4, deck="jolt 3"), BEHIND, bends={16: 5}).drive("1 1 1 1", acts="stoke")
    assert (legs(turn)[1], turn.speed, turn.flips, turn.paid, turn.boiler) == (("stoke", 3, 17), 7, (), 2, 3)


def test_a_stoke_needs_an_ember_and_one_just_cooled_will_do():
    rig = Rig(cart(10, "ember", boiler=0), BEHIND)
    rig.plan("1")
    with pytest.raises(Illegal, match="boiler is empty"):
        rig.act("stoke", clear="")
    rig.act("stoke")
    assert (rig.turn(0).speed, rig.turn(0).boiler) == (2, 0)


def test_stoke_and_extra_space_come_once_each_in_either_order():
    for first, second, reason in (("stoke", "extra", "only once"), ("extra", "stoke", "only one")):
        rig = Rig(cart(10), cart(30))
        rig.plan()
        rig.until(0)
        rig.act(first)
        with pytest.raises(Illegal, match=reason):
            rig.act(first)
        rig.act(second)
        assert ([leg.by for leg in rig.turn(0).moves], rig.turn(0).speed) == (["cards", first, second], 3)


def test_a_driver_with_nothing_to_choose_that_others_could_doubt_is_not_asked():
    rig = Rig(cart(10, gear=3, boiler=0), BEHIND)
    rig.plan("1 1 1")
    assert rig.race.mover == 1


def test_being_asked_gives_away_nothing_of_the_hand():
    for hand, deck in (("ember", "1 1"), ("1", "ember 1")):
        rig = Rig(cart(10, hand, boiler=0, deck=deck), BEHIND)
        rig.plan("1")
        assert (rig.race.phase, rig.race.mover) == ("act", 0)


def plucky(rig):
    return [each.seat for each in rig.carts if each.run.pluck]


@pytest.mark.parametrize(("carts", "seats"), [(2, [1]), (4, [3]), (5, [3, 4]), (6, [4, 5])])
def test_pluck_goes_to_the_last_cart_or_the_last_two_of_five_or_six(carts, seats):
    assert plucky(Rig(*(cart(40 - 5 * seat) for seat in range(carts)))) == seats


def test_pluck_is_fixed_when_plans_turn_over():
    rig = Rig(cart(8, "4"), still(10))
    assert legs(rig.drive("4", "coast", acts="extra")) == [("cards", 4, 12), ("extra", 1, 13)]


def test_pluck_after_some_carts_have_finished_goes_by_how_many_started():
    rig = Rig(cart(30), cart(20), cart(10), cart(59), cart(59, spot=1))
    rig.drive()
    rig.discard()
    assert (rig.race.finished, plucky(rig)) == ([3, 4], [1, 2])


def test_the_only_cart_still_racing_has_pluck():
    rig = Rig(cart(30), cart(59))
    rig.drive()
    rig.discard()
    assert plucky(rig) == [0]


def test_a_veteran_fills_the_place_of_pluck_and_uses_nothing():
    rig = Rig(cart(30), veteran(0))
    rig.drive()
    assert (plucky(rig), legs(rig.turn(1))) == ([], [("veteran", 10, 10)])


@pytest.mark.parametrize(("other", "offered"), [(13, False), (14, True), (15, True), (16, False)])
def test_a_wake_needs_a_cart_on_the_same_space_or_the_next(other, offered):
    rig = Rig(cart(10, "4"), still(other))
    rig.plan("4", "coast")
    rig.until(0)
    if offered:
        rig.act("wake")
        assert (legs(rig.turn(0))[-1], rig.turn(0).speed) == (("wake", 2, 16), 4)
    else:
        with pytest.raises(Illegal, match="wake needs"):
            rig.act("wake")


def test_a_bend_crossed_in_the_wake_is_paid_at_the_carts_own_speed():
    turn = Rig(cart(10, "4"), still(15), bends={16: 3}).drive("4", "coast", acts="wake")
    assert (turn.pos, turn.paid) == (16, 1)


def test_a_veteran_gives_a_wake_and_the_wake_ends_the_turn():
    rig = Rig(cart(10, "4"), veteran(11, top=3))
    rig.plan("4")
    rig.act("wake")
    assert (rig.turn(0).pos, rig.race.phase) == (16, "discard")


def test_a_wake_that_gains_nothing_is_not_offered():
    rig = Rig(cart(10), still(12), still(12, 1), still(13), still(13, 1))
    with pytest.raises(Illegal, match="free spot ahead"):
        rig.drive("1", *["coast"] * 4, acts="wake")


def test_a_wake_crosses_a_lap_line_but_not_the_finish():
    def ride(pos, laps):
        return Rig(cart(pos - 1), still(pos), laps=laps).drive("1", "coast", acts="wake").pos

    assert (ride(57, 1), ride(58, 2)) == (59, 60)
    with pytest.raises(Illegal, match="over the finish"):
        ride(58, 1)


@pytest.mark.parametrize(("pos", "paid"), [(15, 0), (16, 2), (19, 2), (20, 0)])
def test_a_bend_is_crossed_by_reaching_its_space_from_before_it(pos, paid):
    assert Rig(cart(pos, "4"), BEHIND, bends={20: 2}).drive("4").paid == paid


def test_a_bend_may_empty_the_boiler_into_the_discard_pile_without_a_skid():
    rig = Rig(cart(18, "dash", boiler=3), BEHIND, bends={20: 2})
    turn = rig.drive("dash")
    assert (turn.skid, turn.paid, turn.boiler, turn.pos) == (False, 3, 0, 23)
    assert rig.names(rig.carts[0].discard) == ["dash", "ember", "ember", "ember"]


def test_embers_just_cooled_pay_for_a_bend():
    assert not Rig(cart(18, "4 ember ember", boiler=0), BEHIND, bends={20: 2}).drive("4").skid


@pytest.mark.parametrize(("gear", "jolts"), [(1, 1), (2, 1), (3, 2), (4, 2)])
def test_a_skid_empties_the_boiler_goes_back_takes_jolts_and_drops_to_gear_one(gear, jolts):
    rig = Rig(cart(17, "dash", gear=gear, boiler=2), BEHIND, bends={20: 2})
    turn = rig.drive("dash" + " 1" * (gear - 1))
    assert (turn.skid, turn.paid, turn.boiler, turn.pos, turn.gear) == (True, 2, 0, 19, gear)
    assert (len(turn.moves), rig.carts[0].gear, rig.hand().count("jolt")) == (1, 1, jolts)
    assert (
        f"Ann skidded: speed {4 + gear} at limit 2 costs {2 + gear} embers, but the boiler held 2." in rig.log
    )


def test_a_skids_jolt_is_played_like_any_other():
    rig = Rig(cart(19, "4", boiler=0, deck="2 1"), BEHIND, bends={20: 2})
    rig.drive("4")
    rig.discard()
    assert (rig.drive("jolt").pos, rig.carts[0].shown) == (21, [])


def test_a_skid_stops_on_the_first_free_spot_before_the_bend():
    rig = Rig(cart(16, "dash", boiler=0), still(19), still(19, 1), still(18), bends={20: 2})
    turn = rig.drive("dash", "coast", "coast", "coast")
    assert (turn.pos, turn.spot) == (18, 1)


def test_a_skid_onto_the_starting_space_takes_the_inside_spot():
    turn = Rig(cart(19, "4", spot=1, boiler=0), BEHIND, bends={20: 2}).drive("4")
    assert (turn.pos, turn.spot) == (19, 0)


@pytest.mark.parametrize(("boiler", "pos", "paid"), [(6, 26, 6), (5, 22, 5), (2, 22, 2), (1, 19, 1)])
def test_two_bends_in_one_move_are_paid_in_order_until_one_cannot_be(boiler, pos, paid):
    turn = Rig(cart(18, "4 4", gear=2, boiler=boiler), BEHIND, bends={20: 6, 23: 4}).drive("4 4")
    assert (turn.pos, turn.paid, turn.skid) == (pos, paid, boiler < 6)


def test_a_move_across_the_lap_line_pays_the_next_laps_bend():
    rig = Rig(cart(58, "dash"), cart(20), bends={2: 3}, laps=2)
    turn = rig.drive("dash")
    assert (turn.pos, turn.paid, rig.race.finished) == (63, 2, [])


def test_a_bend_past_the_finish_does_not_count():
    rig = Rig(cart(58, "dash", boiler=0), cart(20), bends={2: 2})
    assert (rig.drive("dash").skid, rig.race.finished) == (False, [0])


@pytest.mark.parametrize("laps", [1, 2])
def test_a_skid_takes_back_the_finish_or_the_lap(laps):
    rig = Rig(cart(54, "4 4", gear=2, boiler=1), cart(20), bends={56: 4}, laps=laps)
    assert (rig.drive("4 4").pos, rig.race.finished) == (55, [])


def test_places_go_by_the_order_of_crossing_not_by_distance():
    rig = Rig(cart(58, "4 4", gear=2), cart(59))
    rig.drive("4 4")
    rig.run_on()
    assert (rig.rules.ask(rig.race), rig.rules.outcome(rig.race).places) == (None, (1, 0))


def test_a_finisher_stays_on_the_road_for_the_rest_of_its_round():
    rig = Rig(cart(57, "3 2"), cart(59), cart(59, spot=1))
    assert rig.drive("3").pos == 59
    rig.discard()
    assert rig.drive("1").pos == 60
    lapped = Rig(cart(0), cart(119, "2"), laps=2)
    assert lapped.drive("1", "2", acts="wake").pos == 3


def test_the_flag_falls_on_carts_that_will_not_finish():
    rig = Rig(cart(10), cart(20), cart(59), max_rounds=1)
    rig.drive()
    rig.discard()
    assert (rig.rules.ask(rig.race), rig.rules.outcome(rig.race).places) == (None, (2, 1, 0))
    assert rig.presenter.result_words(rig.race, 0) == "did not finish, no skids"
