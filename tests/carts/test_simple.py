"""Simple controls: what they offer, and what they answer for their player."""

import pytest
from msgspec.structs import replace

from fairtable.stream import Stream
from lanrace.games.carts.presenter.standing import Standing
from lanrace.games.playout import Playout
from lanrace.games.presenting import Around
from tests.carts.rig import NAMES, Rig, cart, kit_for, seats_for
from tests.carts.test_presenter import BEHIND, Player, player

SIMPLE = Around(NAMES, asked=True, standing=Standing(simple=True).draft)


def test_the_switch_is_remembered_beside_free_only():
    rig = Rig(cart(0, "1 2 3 4"), BEHIND)
    around = replace(SIMPLE, standing=(1, 0, 0))
    on = rig.presenter.press(rig.view(), around, (), "simple", 0)
    assert Standing.read(on.habit, 5) == Standing(on=True, round=5, simple=True)
    off = rig.presenter.press(rig.view(), replace(around, standing=on.standing), (), "simple", 0)
    assert off.habit == (1, 0, 0)


def test_a_plan_that_would_skid_is_not_offered_while_another_is_safe():
    screen = player(Rig(cart(0, "1 2 3 4 4 dash", boiler=0), BEHIND, bends={3: 3}))
    screen.press("simple")
    assert [(route.kind, route.farthest) for route in screen.scene.board.routes] == [
        ("careful", 1),
        ("steady", 2),
        ("daring", 3),
    ]
    assert screen.press("card:0") and screen.move is None


@pytest.mark.parametrize("track", ["millpond", "frost-pass"])
def test_one_press_a_round_drives_a_race_and_a_safe_plan_never_skids(track):
    kit, luck = kit_for(seats_for("easy", "easy", "easy"), track=track), Stream(bytes(32))
    risks = []

    def decide(view):
        if view.seat:
            return kit.bot(view, "easy", luck)
        if move := kit.presenter.standing_answer(view, SIMPLE):
            return move
        screen = Player(kit.presenter, view, SIMPLE)
        routes = screen.scene.board.routes
        assert [route.action for route in routes] == list(screen.costs())
        assert [route.skid_percent for route in routes] == sorted(route.skid_percent for route in routes)
        route = luck.pick(routes)
        risks.append(route.skid_percent)
        screen.press(route.action)
        sent = Player(kit.presenter, view, replace(SIMPLE, sent=screen.move)).scene.board.routes
        assert sent == (replace(route, action="", chosen=True),)
        return screen.move

    playout = Playout(kit.rules, Stream(bytes(32)))
    while playout.step(decide) is not None:
        pass
    own = playout.state.carts[0]
    assert 0 < len(risks) <= own.finish_round and own.skids <= sum(map(bool, risks))
