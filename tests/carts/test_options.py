"""The Workshop, and sky and road."""

import pytest

from fairtable.rules import Illegal, Move
from fairtable.stream import Stream
from lanrace.games.carts import box
from lanrace.games.carts import events as e
from lanrace.games.carts.data import FIRST_UPGRADE, JOLT, Sky
from lanrace.games.playout import Playout
from tests.carts.rig import Rig, cart, kit_for, seats_for

BEHIND = cart(-3)


def test_there_are_twelve_upgrades_or_more_with_one_or_two_symbols_and_two_cost_embers():
    symbols = [sum(map(bool, (kind.cool, kind.shed, kind.bend))) for kind in box.UPGRADES]
    assert (len(symbols) >= 12, set(symbols)) == (True, {1, 2})
    assert sum(kind.cost > 0 for kind in box.UPGRADES) == 2


def test_the_draft_snakes_through_three_fresh_markets_after_the_sky_and_without_veterans():
    seats = seats_for("easy", "veteran-easy", "easy", "easy")
    playout = Playout(kit_for(seats, workshop="on", sky="on").rules, Stream(b"draft"))
    race, picks = playout.state, []

    def pick(view):
        assert any(race.tokens)
        picks.append((view.seat, len(race.market)))
        return Move((0,))

    while race.phase != "plan":
        playout.step(pick)
    front = [seat for seat in race.grid if seat != 1]
    assert picks == list(zip(front[::-1] + front + front[::-1], [6, 5, 4] * 3, strict=True))
    for seat in front:
        deck = sorted(race.carts[seat].unseen)
        assert [face for face in deck if face < JOLT] == list(box.PACE_CARDS)
        assert [face for face in deck if face >= FIRST_UPGRADE] == sorted(race.carts[seat].upgrades)


@pytest.mark.parametrize("action", [(), (-1,), (5,), (0, 0)])
def test_a_pick_must_be_one_card_of_the_market(action):
    playout = Playout(kit_for(seats_for("easy", "easy"), workshop="on").rules, Stream(b""))
    with pytest.raises(Illegal, match="Pick one"):
        while True:
            playout.step(lambda view: Move(action))


def test_a_cool_symbol_adds_to_the_gears_allowance():
    assert Rig(cart(10, "Cooler ember ember ember ember", gear=2), BEHIND).drive("Cooler 1").cooled == 3


def test_a_shed_symbol_moves_jolts_from_hand_to_discard():
    rig = Rig(cart(10, "Shedder jolt", shown="jolt"), BEHIND)
    rig.plan("Shedder")
    with pytest.raises(Illegal, match="shed 1"):
        rig.act(clear="jolt jolt")
    rig.act()
    assert (rig.hand().count("jolt"), rig.names(rig.carts[0].discard)) == (1, ["Shedder", "jolt"])


@pytest.mark.parametrize(("plan", "paid"), [("Grip 4", 0 + 1), ("Slide 1", 4 + 5), ("Grip Slide", 4 + 5)])
def test_a_bend_symbol_changes_every_limit_of_the_turn(plan, paid):
    rig = Rig(cart(18, plan, gear=2, boiler=9), BEHIND, bends={20: 5, 23: 4})
    assert rig.drive(plan).paid == paid


def test_a_costly_card_is_paid_for_before_the_bends():
    turn = Rig(cart(18, "Costly", boiler=3), BEHIND, bends={20: 6}).drive("Costly")
    assert (turn.skid, turn.paid) == (True, 1)


def test_an_upgrade_that_is_only_flipped_does_nothing():
    turn = Rig(cart(18, "jolt", deck="Grip Costly 4"), BEHIND, bends={20: 2}).drive("jolt")
    assert (turn.speed, turn.boiler) == (4, 4)


def test_the_lots_give_one_of_six_skies_and_three_tokens_on_three_bends():
    kit = kit_for(seats_for("easy", "easy"), sky="on", track="kilnhill")
    skies, layouts = set(), set()
    for seed in range(60):
        playout = Playout(kit.rules, Stream(bytes([seed])))
        assert playout.step(None) == [e.Lots()]
        race, sky = playout.state, box.SKIES[playout.state.sky]
        assert (race.carts[0].boiler, race.carts[0].discard.count(JOLT)) == (sky.boiler, sky.jolts)
        assert sum(map(bool, race.tokens)) == 3
        skies.add(sky.name)
        layouts.update(enumerate(race.tokens))
    assert (len(skies), len(layouts)) == (6, 4 * 6)


def test_a_sky_changes_cooling_and_the_wake():
    sky = Sky("Test", cooling=(3, 2, 1, 0), wake=3)
    turn = Rig(cart(10, "ember ember ember", gear=3), cart(13), BEHIND, sky=sky).drive("1 1 1", acts="wake")
    assert (turn.cooled, turn.pos) == (1, 16)


@pytest.mark.parametrize(
    ("token", "card", "paid"),
    [("wide", "dash", 0), ("tight", "dash", 2), ("rough", "dash", 2), ("rough", "4", 0)],
)
def test_tokens_that_change_what_a_bend_costs(token, card, paid):
    assert Rig(cart(18, card), BEHIND, bends={20: 4}, tokens={20: token}).drive(card).paid == paid


@pytest.mark.parametrize(("pos", "free"), [(19, False), (20, True), (29, True), (30, False)])
def test_a_stoke_is_free_between_its_bend_and_the_next_even_with_an_empty_boiler(pos, free):
    rig = Rig(cart(pos - 1, boiler=0), cart(50), bends={20: 9, 30: 9}, tokens={20: "stoke"})
    if free:
        turn = rig.drive("1", acts="stoke")
        assert (turn.speed, turn.boiler) == (2, 0)
    else:
        with pytest.raises(Illegal, match="boiler is empty"):
            rig.drive("1", acts="stoke")


@pytest.mark.parametrize(("pos", "spaces"), [(29, 2), (30, 3), (65, 3), (70, 2)])
def test_a_longer_wake_holds_from_its_bend_to_the_next_across_the_lap_line(pos, spaces):
    rig = Rig(cart(pos - 1), cart(pos), bends={10: 9, 30: 9}, tokens={30: "wake"}, laps=2)
    assert rig.drive(acts="wake").pos == pos + spaces
