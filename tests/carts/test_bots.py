import pytest

from fairtable.rules import Move
from fairtable.stream import Stream
from lanrace.games.carts import GAME
from lanrace.games.carts.state import DONE, EXTRA, STOKE, WAKE
from lanrace.games.contract import LEVELS, Settings
from lanrace.games.playout import Playout
from tests.carts.rig import Rig, cart, kit_for, seats_for, veteran

BEHIND = cart(-3)


def choice(rig, level="safe"):
    """The number of seat 0's move, and its cards."""
    view, stream = rig.view(), Stream(b"bot")
    move = rig.kit.safe_move(view, stream) if level == "safe" else rig.kit.bot(view, level, stream)
    play = rig.playout.turn_over(0, move)
    return play.action[0], " ".join(rig.names(play.faces + play.action[1:]))


@pytest.mark.parametrize(
    ("mine", "plan"),
    [
        pytest.param(cart(0, "4 4 3", gear=2), "3 4 4", id="the fastest that costs nothing"),
        pytest.param(cart(12, "4 4 3", gear=2), "3 4", id="fewest embers before speed"),
        pytest.param(cart(19, "jolt 3 3 3 3 3 3", boiler=0), "jolt", id="least risk before all"),
        pytest.param(cart(19, "jolt 3 3 3 3 3 3", boiler=1), "3", id="a sure ember before a risk"),
        pytest.param(cart(19, "2 2 2 2 2 2 2", gear=3, boiler=1), "2", id="a paid shift to avoid a skid"),
    ],
)
def test_the_safe_plan(mine, plan):
    assert choice(Rig(mine, BEHIND, bends={20: 2}))[1] == plan


@pytest.mark.parametrize(
    ("pos", "other", "limit", "act"),
    [(10, 30, 2, EXTRA), (17, 30, 3, EXTRA), (17, 30, 2, DONE), (17, 19, 2, WAKE)],
)
def test_the_safe_move_takes_only_what_is_free_and_cools_in_full(pos, other, limit, act):
    rig = Rig(cart(pos, "2 ember"), cart(other, "coast"), bends={20: limit})
    rig.plan("2", "coast")
    rig.until(0)
    assert choice(rig) == (act, "ember")


def test_the_safe_move_leaves_a_wake_that_costs_and_never_discards():
    rig = Rig(cart(15, "4 coast"), cart(19, "coast"), BEHIND, bends={20: 2})
    rig.plan("4", "coast")
    rig.until(0)
    assert choice(rig) == (DONE, "")
    rig.until(None)
    assert rig.kit.safe_move(rig.view(), Stream(b"")) == Move((DONE,))


@pytest.mark.parametrize("level", ["safe", "random", *LEVELS])
def test_every_level_knows_a_choked_hand(level):
    rig = Rig(cart(10, "Costly" + " ember" * 6, boiler=1), BEHIND)
    assert choice(rig, level) == (0, "Costly" + " ember" * 6)


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_crawls_through_a_bend_with_an_empty_boiler(level):
    assert choice(Rig(cart(19, "2 4 4 4 3 3 3", boiler=0), BEHIND, bends={20: 2}), level) == (1, "2")


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_stokes_for_the_line(level):
    rig = Rig(cart(54, "4", deck="2 3 4"), BEHIND, bends={20: 2})
    rig.plan("4")
    assert choice(rig, level)[0] == STOKE


def test_the_hard_bot_counts_its_deck_before_it_trusts_a_jolt():
    def plan(deck):
        return choice(Rig(cart(19, "jolt 3 3 3 3 3 3", boiler=1, deck=deck), BEHIND, bends={20: 2}), "hard")

    assert (plan("2 2 2 2"), plan("4 4 4 4")) == ((1, "jolt"), (1, "3"))


def test_the_hard_bot_discards_slow_cards_before_a_straight_but_keeps_one_for_a_hairpin():
    def discards(bend):
        rig = Rig(cart(10, "1 1 1 4 4 3 3", gear=2, deck="4 3 2 3 3 2"), BEHIND, bends={bend: 2})
        rig.drive("1 1")
        return choice(rig, "hard")[1].split()

    assert "1" in discards(56)
    assert "1" not in discards(13)


def test_the_hard_bot_gives_up_a_space_to_land_in_a_wake():
    mine = cart(10, "4 4 4 4 3 3 3", gear=4, boiler=0)
    alone, behind = Rig(mine, BEHIND), Rig(mine, veteran(15, top=10), BEHIND)
    assert (choice(alone, "hard")[1], choice(behind, "hard")[1]) == ("4 4 4 4", "3 4 4 4")


def winners(kit, seats, races):
    for seed in range(races):
        stream = Stream(b"race %d" % seed)
        playout = Playout(kit.rules, stream)
        while playout.step(lambda view, s=stream: kit.bot(view, seats[view.seat].level, s)) is not None:
            pass
        yield playout.state.finished[0]


@pytest.mark.parametrize(("better", "worse"), [("easy", "random"), ("medium", "easy"), ("hard", "easy")])
def test_a_better_level_wins_most_races(better, worse):
    seats = seats_for(better, worse)
    assert list(winners(kit_for(seats, track="kilnhill", workshop="on"), seats, 5)).count(0) >= 4


def test_a_bot_keeps_its_pace_on_a_track_of_many_laps():
    text = 'name = "Long"\nlength = 30\nlaps = 12\nbends = [{at = 8, limit = 5}, {at = 22, limit = 3}]'
    seats = seats_for("medium", "easy")
    kit = GAME.load(GAME.prepare(Settings({"track": "t"}, {"t": text}), seats), seats)
    assert list(winners(kit, seats, 2)) == [0, 0]
