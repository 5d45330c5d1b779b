"""Spare embers, and places up the grid."""

import pytest
from msgspec.structs import replace

from fairtable.encoding import pack
from fairtable.stream import Stream
from lanrace.games.carts import GAME
from lanrace.games.carts.data import EMBER, Handicap
from lanrace.games.contract import BadSetup, Settings
from lanrace.games.playout import Playout
from tests.carts.rig import Rig, Stacked, cart, kit_for, seats_for

FOUR = seats_for(*["easy"] * 4)


def lined_up(kit):
    """The lots put the seats on the grid in order."""
    playout = Playout(kit.rules, Stacked(b""))
    playout.step(None)
    return playout.state


@pytest.mark.parametrize(
    ("given", "grid", "positions", "boilers"),
    [
        (",,,little", (0, 1, 3, 2), [-1, -1, -2, -2], [6, 6, 6, 12]),
        (",,,some", (0, 3, 1, 2), [-1, -2, -2, -1], [6, 6, 6, 18]),
        ("some,,,lots", (3, 0, 1, 2), [-1, -2, -2, 3], [18, 6, 6, 30]),
        (",lots,,lots", (1, 3, 0, 2), [-2, 3, -2, 3], [6, 30, 6, 30]),
    ],
)
def test_each_step_gives_more_embers_and_a_better_start(given, grid, positions, boilers):
    kit = kit_for(FOUR, handicap=given, laps="2")
    race = lined_up(kit)
    assert race.grid == grid
    assert [each.pos for each in race.carts] == positions
    assert [each.boiler for each in race.carts] == boilers
    assert [entry["pos"] for entry in kit.opening(race)["grid"]] == [positions[seat] for seat in grid]


def test_a_race_without_handicaps_has_the_data_that_it_always_had():
    assert GAME.prepare(Settings({"handicap": "none,,none"}), FOUR) == GAME.prepare(Settings(), FOUR)


def test_spare_embers_are_spent_first_and_never_reach_the_deck():
    rig = Rig(cart(18, "dash", boiler=8), cart(-3), bends={20: 2}, handicaps=(Handicap(2, 0), Handicap(0, 0)))
    assert rig.drive("dash").boiler == 5
    assert (rig.carts[0].spare, rig.carts[0].discard.count(EMBER)) == (0, 1)


def test_the_easy_bot_does_not_shy_from_the_last_bend_to_keep_its_spare_embers():
    helped = (Handicap(12, 0), Handicap(0, 0))
    rig = Rig(cart(18, "4 4", boiler=13, gear=2), cart(-3), bends={20: 9}, handicaps=helped)
    move = rig.kit.bot(rig.view(), "easy", Stream(b""))
    assert sum(rig.view().hand[card] for card in move.cards) >= 8


def test_a_strangers_head_starts_never_put_two_carts_on_one_spot():
    data = replace(kit_for(FOUR).rules.data, handicaps=tuple(Handicap(0, 0, n) for n in (0, 0, 1, 1)))
    assert len({(each.pos, each.spot) for each in lined_up(GAME.load(pack(data), FOUR)).carts}) == 4


def test_a_wrong_handicap_is_refused_with_its_cause():
    with pytest.raises(BadSetup, match="one of none, little, some, lots, not 'heaps'"):
        kit_for(FOUR, handicap="none,heaps")
    with pytest.raises(BadSetup, match="one handicap for each seat"):
        GAME.load(GAME.prepare(Settings({"handicap": "some"}), FOUR), FOUR[:3])
