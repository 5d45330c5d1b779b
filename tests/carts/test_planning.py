"""The deck, the grid, shifts, choked hands, discards and draws."""

import pytest

from fairtable import rules as r
from fairtable.stream import Stream
from lanrace.games.carts import events as e
from lanrace.games.carts.state import CHOKED
from lanrace.games.playout import Playout
from tests.carts.rig import Rig, cart, kit_for, seats_for

EMBERS = "ember " * 7


def dealt(seats, seed=0, **values):
    kit = kit_for(seats, **values)
    playout = Playout(kit.rules, Stream(bytes([seed])))
    while playout.state.phase != "plan":
        playout.step(None)
    return kit, playout


def test_a_cart_starts_with_eighteen_cards_seven_in_hand_six_embers_and_gear_one():
    kit, playout = dealt(seats_for("easy", "easy"))
    for each in playout.state.carts:
        names = sorted(kit.rules.kinds[playout.faces[card]].name for card in each.deck + each.hand)
        assert names == [*"111222333444", "coast", "dash", "ember", "jolt", "jolt", "jolt"]
        assert (len(each.hand), each.boiler, each.gear) == (7, 6, 1)


def test_any_seat_can_draw_pole_on_a_grid_of_three_rows():
    poles = set()
    for seed in range(30):
        _, playout = dealt(seats_for(*["easy"] * 6), seed)
        places = [(each.pos, each.spot) for each in playout.state.carts]
        assert sorted(places) == [(-3, 0), (-3, 1), (-2, 0), (-2, 1), (-1, 0), (-1, 1)]
        poles.add(places.index((-1, 0)))
    assert len(poles) == 6


def test_plans_are_sealed_with_thirty_seconds_and_other_steps_have_twenty():
    rig = Rig(cart(10), cart(0))
    assert rig.rules.ask(rig.race) == r.Choose((0, 1), sealed=True, timer_s=30)
    rig.plan()
    assert rig.rules.ask(rig.race) == r.Choose((0,), timer_s=20)
    rig.until(None)
    assert rig.rules.ask(rig.race) == r.Choose((0, 1), timer_s=20)


@pytest.mark.parametrize(
    ("gear", "to", "cost"), [(2, 2, 0), (2, 3, 0), (2, 1, 0), (1, 3, 1), (2, 4, 1), (4, 2, 1), (3, 1, 1)]
)
def test_only_skipping_a_gear_costs_an_ember(gear, to, cost):
    rig = Rig(cart(10, gear=gear), cart(0))
    turn = rig.drive("1 " * to)
    assert (turn.gear, turn.boiler, turn.paid) == (to, 6 - cost, 0)
    assert rig.names(rig.carts[0].discard).count("ember") == cost


@pytest.mark.parametrize(
    ("mine", "plan", "reason"),
    [
        (cart(10), "1 1 1 1", "by two at most"),
        (cart(10, gear=4), "1", "by two at most"),
        (cart(10, gear=4), "1 1 1 1 1", "from 1 to 4"),
        (cart(10, boiler=0), "1 1 1", "boiler is empty"),
        (cart(10, "ember ember ember", gear=3, boiler=0), "1", "boiler is empty"),
        (cart(10, "ember"), "ember", "cannot be played"),
        (cart(10, "Costly", boiler=1), "Costly", "costs 2 embers, and your boiler holds 1"),
        (cart(10, "Costly", boiler=2), "Costly 1 1", "costs 3 embers"),
        (cart(10, "ember " * 6), "choked", "not choked"),
    ],
)
def test_an_illegal_plan_is_refused_with_the_reason(mine, plan, reason):
    with pytest.raises(r.Illegal, match=reason):
        Rig(mine, cart(0)).plan(plan)


@pytest.mark.parametrize(
    ("action", "cards", "reason"),
    [((2,), 1, "exactly 2 cards"), ((1, 4), 0, "not in the hand"), ((2, 7, 7), 0, "not in the hand")],
)
def test_a_plan_holds_exactly_the_cards_that_it_claims(action, cards, reason):
    rig = Rig(cart(10, shown="jolt"), cart(0))
    with pytest.raises(r.Illegal, match=reason):
        rig.playout.turn_over(0, r.Move(action, tuple(rig.carts[0].hand[:cards])))


def test_a_hand_of_seven_embers_is_choked_and_recovers():
    rig = Rig(cart(10, EMBERS, gear=4, boiler=0, deck="2 3 4 1"), cart(30))
    turn = rig.drive("choked")
    assert turn == e.Turn(1, 0, 10, 0, (), 1, [], (), 0, 3, 0, False, True, False, 3)
    rig.discard()
    assert rig.hand() == ["2", "3", "4", *["ember"] * 4]
    assert rig.drive("4").cooled == 4


def test_a_choked_cart_lays_its_cards_free_without_flips_and_is_offered_nothing():
    rig = Rig(cart(10, "jolt" + " ember" * 6, gear=4, boiler=1), cart(11, gear=2))
    rig.plan("choked", "1 1")
    rig.act()
    assert rig.race.phase == "discard"
    turn = rig.turn(0)
    assert (turn.cards, turn.flips, turn.pos, turn.cooled, turn.boiler) == (["jolt"], (), 10, 3, 4)
    assert (rig.carts[0].gear, rig.names(rig.carts[0].discard), len(rig.carts[0].deck)) == (1, ["jolt"], 8)


def test_two_playable_cards_choke_gear_four_only_without_an_ember_for_the_shift():
    hand = "ember " * 5
    assert Rig(cart(10, hand, gear=4, boiler=0), cart(0)).drive("choked").cards == ["1", "1"]
    with pytest.raises(r.Illegal, match="not choked"):
        Rig(cart(10, hand, gear=4, boiler=1), cart(0)).plan("choked")


def test_a_hand_whose_only_plans_cost_embers_that_it_lacks_is_choked():
    rig = Rig(cart(10, "Costly Costly" + " ember" * 5, boiler=1), cart(0))
    turn = rig.drive("choked")
    assert (turn.cards, turn.boiler, turn.pos) == (["Costly"], 4, 10)
    rig.discard()
    assert rig.drive("Costly").speed == 8


def test_shift_and_card_costs_count_together_towards_a_choke():
    rig = Rig(cart(10, "Costly" + " ember" * 6, gear=3, boiler=2), cart(0))
    assert rig.drive("choked").choked


def test_a_choked_hand_must_be_shown_whole():
    rig = Rig(cart(10, "ember " * 6), cart(0))
    with pytest.raises(r.Illegal, match="shown whole"):
        rig.playout.turn_over(0, r.Move((CHOKED,), tuple(rig.carts[0].hand[:6])))


def test_discards_are_face_up_and_the_hand_is_drawn_back_to_seven():
    rig = Rig(cart(10, "coast dash 2", deck="4 4 3 2"), cart(0))
    rig.drive("2")
    rig.discard("coast dash")
    assert rig.of(e.Discard) == [e.Discard(1, 0, ["coast", "dash"])]
    assert rig.hand() == [*"1111344"]


@pytest.mark.parametrize("card", ["ember", "jolt"])
def test_embers_and_jolts_cannot_be_discarded(card):
    rig = Rig(cart(10, "ember jolt", gear=3), cart(0))
    rig.drive("1 1 1")
    with pytest.raises(r.Illegal, match=f"{card} cannot be discarded"):
        rig.discard(card)


def test_a_deck_that_runs_out_is_drawn_whole_before_the_discards_are_shuffled():
    rig = Rig(cart(10, "4 4 4", gear=3, deck="dash", discard="2 2"), cart(0))
    rig.drive("4 4 4")
    rig.discard()
    assert rig.hand() == [*"111122", "dash"]
    assert (len(rig.carts[0].deck), rig.carts[0].discard) == (3, [])


def test_a_seat_that_leaves_owing_its_plan_stalls_while_the_other_plans_stand():
    rig = Rig(cart(10, gear=4), cart(0))
    rig.rules.forfeit(rig.race, 0)
    assert rig.rules.ask(rig.race).seats == (1,)
    turn = rig.drive()
    assert (turn.stalled, turn.pos, turn.moves, rig.carts[0].gear, len(rig.hand())) == (True, 10, (), 1, 7)
    assert rig.turn(1).pos == 1


def test_the_round_goes_on_when_every_planner_has_left():
    rig = Rig(cart(10), cart(0))
    for seat in (0, 1):
        rig.rules.forfeit(rig.race, seat)
    rig.run_on()
    assert rig.race.phase == "discard"


def test_a_seat_that_leaves_owing_a_flip_goes_back_to_where_its_turn_began():
    rig = Rig(cart(10, "4 4", spot=1, gear=2), cart(0))
    rig.plan("4 4")
    rig.step(lambda view: r.Move((1,)))
    rig.step()
    assert isinstance(rig.rules.ask(rig.race), r.Open)
    (turn,) = rig.rules.forfeit(rig.race, 0)
    assert (turn.stalled, turn.pos, turn.spot, turn.boiler, rig.carts[0].gear) == (True, 10, 1, 5, 1)
    assert rig.names(rig.carts[0].discard) == ["4", "4", "ember"]


def test_a_player_comes_back_only_at_the_start_of_a_round():
    rig = Rig(cart(10), cart(0))
    assert rig.rules.at_rest(rig.race)
    rig.plan()
    assert not rig.rules.at_rest(rig.race)
    rig.until(None)
    assert not rig.rules.at_rest(rig.race)
