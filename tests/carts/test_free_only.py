"""The standing choice: what it answers, when it asks, and what can be lined up."""

import pytest
from msgspec.structs import replace

from fairtable.rules import Move
from fairtable.stream import Stream
from lanrace.games.carts import events as e
from lanrace.games.carts.hand import clearable, move_with
from lanrace.games.carts.presenter.standing import Standing
from lanrace.games.carts.state import DONE
from lanrace.games.playout import Playout
from lanrace.games.presenting import Ahead, Around
from tests.carts.rig import NAMES, Rig, cart, kit_for, legs, seats_for
from tests.carts.test_presenter import BEHIND, Player, player


def switched_on(rig, *presses):
    screen = player(rig)
    assert screen.press("free-only", *presses) == ""
    return screen


def look(rig, screen, **around):
    screen.view, screen.around, screen.draft = rig.view(), replace(screen.around, **around), ()
    return screen


def play_turn(rig, screen):
    """Until seat 0's turn is over, or it must be asked."""
    rig.until(0)
    while rig.race.phase == "act" and rig.race.mover == 0:
        if (move := rig.presenter.standing_answer(rig.view(), screen.around)) is None:
            return None
        rig.step(lambda _, move=move: move)
        rig.run_on()
    return rig.turn(0)


def selected(screen):
    return {action.id: action.selected for action in screen.scene.actions}


def test_it_is_off_at_first_and_then_kept_from_round_to_round():
    rig = Rig(cart(10), BEHIND)
    screen = player(rig)
    assert selected(screen)["free-only"] is False
    screen.press("card:0", "free-only")
    assert selected(screen)["card:0"] and selected(screen)["free-only"]
    rig.drive("1")
    rig.discard()
    assert selected(look(rig, screen))["free-only"]


def test_someone_who_never_used_it_is_offered_only_the_switch_between_questions_and_is_always_asked():
    rig = Rig(cart(10), BEHIND)
    rig.plan("1")
    screen = player(rig, asked=False)
    assert (selected(screen), play_turn(rig, screen)) == ({"free-only": False, "simple": False}, None)
    screen.press("free-only", "free-only")
    assert (selected(screen), play_turn(rig, screen)) == ({"free-only": False, "simple": False}, None)


@pytest.mark.parametrize(
    ("other", "bends", "ways"),
    [
        (15, None, ["cards", "extra", "wake"]),
        (15, {15: 4}, ["cards", "wake"]),  # The extra space is speed, and the wake is not.
        (15, {16: 2}, ["cards", "extra"]),
        (15, {15: 2}, ["cards"]),
        (14, None, ["cards", "wake"]),  # The extra space would lose a longer wake.
    ],
)
def test_it_cools_and_goes_as_far_as_it_can_for_nothing(other, bends, ways):
    rig = Rig(cart(10, "4 ember", boiler=3), cart(other, "coast"), bends=bends)
    screen = switched_on(rig)
    rig.plan("4", "coast")
    turn = play_turn(rig, screen)
    assert ([by for by, _, _ in legs(turn)], turn.boiler) == (ways, 4)


def test_it_cools_its_way_out_of_a_skid():
    rig = Rig(cart(8, "4 ember", boiler=0), BEHIND, bends={10: 3})
    screen = switched_on(rig)
    rig.plan("4")
    assert play_turn(rig, screen).skid is False


@pytest.mark.parametrize(("pos", "boiler", "asks"), [(55, 1, True), (54, 1, False), (55, 0, False)])
def test_it_asks_when_a_stoke_could_reach_the_finish(pos, boiler, asks):
    rig = Rig(cart(pos, boiler=boiler, deck="ember 1 2 3 4"), BEHIND)
    screen = switched_on(rig)
    rig.plan("1")
    assert (play_turn(rig, screen) is None) == asks
    assert ("could reach the finish" in look(rig, screen).scene.prompt) == asks


def test_a_lined_up_stoke_is_made_in_that_round_only():
    rig = Rig(cart(10), BEHIND)
    screen = switched_on(rig, "line-up:stoke")
    ways = []
    for _ in range(2):
        rig.plan("1")
        ways.append([by for by, _, _ in legs(play_turn(rig, screen))])
        rig.until(None)
        rig.discard()
    assert ways == [["cards", "stoke"], ["cards"]]


def test_a_lined_up_stoke_that_could_skid_is_put_to_the_player():
    rig = Rig(cart(8, boiler=1), BEHIND, bends={10: 3})
    screen = switched_on(rig, "line-up:stoke")
    rig.plan("1")
    assert play_turn(rig, screen) is None
    assert "could make you skid" in look(rig, screen).scene.prompt


def test_discards_lined_up_beside_a_sent_plan_are_the_ones_that_go():
    rig = Rig(cart(10, "2 2 3 4 4 4 jolt"), BEHIND)
    screen = look(rig, switched_on(rig), asked=False, sent=rig.plan_move(rig.view(), "2"))
    hand = screen.scene.board.own.hand
    assert (hand[0].lifted, hand[0].action) == (True, "")
    assert "jolt cannot be discarded" in screen.press(hand[6].action)
    screen.press(hand[1].action, hand[2].action, hand[5].action, hand[2].action)
    rig.drive("2")
    hand = look(rig, screen, sent=None).scene.board.own.hand
    assert [card.leaving for card in hand] == [True, False, False, False, True, False]
    move = rig.presenter.standing_answer(rig.view(), screen.around)
    assert rig.names(rig.playout.turn_over(0, move).faces) == ["2", "4"]
    screen.press("free-only")
    assert rig.presenter.standing_answer(rig.view(), screen.around) is None
    assert look(rig, screen, asked=True).scene.actions[0].label == "Discard 2 and draw"


def test_switching_on_while_discarding_sends_the_lifted_cards():
    rig = Rig(cart(10, "coast"), BEHIND)
    rig.drive("1")
    screen = player(rig)
    screen.lift("Coast")
    screen.press("free-only")
    move = rig.presenter.standing_answer(rig.view(), screen.around)
    assert rig.names(rig.playout.turn_over(0, move).faces) == ["coast"]


def test_a_press_is_refused_once_the_table_has_run_on_past_its_question():
    shown, table = Rig(cart(10), BEHIND), Rig(cart(10), BEHIND)
    screen = switched_on(shown)
    shown.plan("1")
    table.drive("1")
    look(shown, screen, asked=False, ahead=Ahead(table.view()))
    assert "too late to stoke" in screen.press("line-up:stoke")
    assert screen.lift("1") == ""
    look(shown, screen, ahead=Ahead(table.view(), Move((DONE,))))
    assert "too late to discard" in screen.lift("1")


def test_the_coach_introduces_it_after_the_first_round_until_it_is_tried():
    rig = Rig(cart(10), BEHIND)
    screen = player(rig, guided=True)
    assert "Free only" not in screen.scene.coach
    rig.drive("1")
    rig.discard()
    assert "Free only" in look(rig, screen).scene.coach
    screen.press("free-only")
    assert "Free only" not in screen.scene.coach


def test_a_lined_up_stoke_shows_its_price_and_is_counted_into_setting_off():
    rig = Rig(cart(8, "3", boiler=6), BEHIND, bends={10: 4})
    screen = switched_on(rig)
    assert screen.costs()["line-up:stoke"] == "1 ember + bends"
    screen.lift("3")
    assert screen.costs() == {"go": "free", "line-up:stoke": "1-4 embers"}
    screen.press("line-up:stoke")
    assert screen.costs() == {"go": "1-4 embers", "line-up:stoke": "1-4 embers"}
    assert screen.scene.preview[-1] == "With the stoke: speed 4-7, and 1-4 embers in all."


def test_a_lined_up_stoke_shows_its_risk_until_the_cart_moves():
    rig = Rig(cart(8, "3", boiler=2), cart(30), bends={10: 4})
    screen = switched_on(rig, "line-up:stoke")
    screen.around = replace(screen.around, guided=True)
    screen.lift("3")
    assert screen.costs()["go"] == "1-2 embers, skid 50%"
    assert "the stoke that you lined up is not" in screen.scene.coach
    rig.plan("3")
    look(rig, screen, asked=False)
    assert (rig.race.mover, screen.costs()) == (1, {"line-up:stoke": "1-2 embers, skid 50%"})
    assert "50% chance of a skid" in screen.scene.preview[0]


@pytest.mark.parametrize("seed", range(6))
def test_with_a_stoke_lined_up_no_turn_costs_or_risks_more_than_setting_off_said(seed):
    kit = kit_for(seats_for(*["medium"] * 6), track="harbour-wall", workshop="on", sky="on")
    stream, promised, stokes = Stream(b"prices %d" % seed), {}, 0
    playout = Playout(kit.rules, stream)

    def decide(view):
        around = Around(NAMES, asked=True, standing=Standing(True, view.state.round, True).draft)
        if view.state.phase == "act":
            return kit.presenter.standing_answer(view, around) or move_with(view, DONE, clearable(view))
        move = kit.bot(view, "easy", stream)
        if view.state.phase == "plan" and not kit.presenter.automatic(view, around):
            screen = Player(kit.presenter, view, around)
            cards = kit.presenter.scene(view, replace(around, sent=move), ()).board.own.hand
            screen.draft = (move.action[0], *(n for n, card in enumerate(cards) if card.lifted))
            promised[view.seat] = screen.costs()["go"], view.state.carts[view.seat].boiler
        return move

    for events in playout.steps(decide):
        for turn in (each for each in events if isinstance(each, e.Turn) and each.seat in promised):
            price, boiler = promised.pop(turn.seat)
            stokes += any(leg.by == "stoke" for leg in turn.moves)
            most = 0 if price.startswith(("free", "skid")) else int(price.split()[0].split("-")[-1])
            assert (
                "skid" in price
                if turn.skid
                else price == "skid!" or boiler + turn.cooled - turn.boiler <= most
            )
    assert stokes


def test_switching_it_says_what_the_next_race_starts_with():
    rig = Rig(cart(10), BEHIND)

    def habit(screen, action):
        return rig.presenter.press(screen.view, screen.around, (), action, 0).habit

    next_race = player(rig, standing=habit(player(rig), "free-only"))
    assert (selected(next_race)["free-only"], selected(next_race)["line-up:stoke"]) == (True, False)
    assert (habit(next_race, "line-up:stoke"), habit(next_race, "free-only")) == (None, ())
