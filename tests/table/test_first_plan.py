"""Options and rivals, as people type them on the command line."""

import pytest

from lanrace.games.contract import BadSetup
from lanrace.table.api.settings import Setup
from lanrace.table.lobby.first_plan import first_plan

TRACK = 'name = "Mine"\nlength = 40\nlaps = 1\nbends = [{at = 9, limit = 4}]\n'


@pytest.mark.parametrize(
    ("game", "option", "typed", "meant"),
    [
        ("carts", "track", "Kilnhill", "kilnhill"),
        ("carts", "track", "Long Common", "long-common"),
        ("throttle", "deck", "RED ", "red"),
        ("paradox", "remove", "two", "2"),
    ],
)
def test_a_choice_is_known_by_its_value_or_label_in_any_case(game, option, typed, meant):
    assert first_plan(Setup(game, {option: typed}), alone=True).values == {option: meant}


def test_a_file_named_like_a_track_label_is_read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "Long Common").write_text(TRACK, newline="")
    assert first_plan(Setup("carts", {"track": "Long Common"}), alone=True).files == {"Long Common": TRACK}


def test_an_empty_track_name_lists_the_tracks():
    with pytest.raises(BadSetup, match=r"No track was named\. Try millpond"):
        first_plan(Setup("carts", {"track": ""}), alone=True)


@pytest.mark.parametrize("game", ["carts", "throttle", "paradox"])
@pytest.mark.parametrize(("players", "rivals"), [(1, [("bot", "hard")]), (2, []), (3, []), (None, [])])
def test_a_bot_takes_the_seat_that_a_lone_host_needs(game, players, rivals):
    plan = first_plan(Setup(game, level="hard", players=players), alone=False)
    assert [(rival.kind, rival.level) for rival in plan.rivals] == rivals


@pytest.mark.parametrize("alone", [True, False])
def test_asking_for_no_bots_does_not_advise_waiting_for_a_player(alone):
    with pytest.raises(BadSetup, match=r"needs 2 seats\. Ask for more bots"):
        first_plan(Setup("carts", rivals={"bot": 0}, players=1), alone=alone)


@pytest.mark.parametrize(("game", "kind"), [("carts", "veteran"), ("throttle", "bot"), ("paradox", "bot")])
def test_asking_for_more_solo_rivals_keeps_their_usual_level(game, kind):
    usual = first_plan(Setup(game), alone=True).rivals[0]
    rivals = first_plan(Setup(game, rivals={kind: 5}), alone=True).rivals
    assert [(rival.kind, rival.level) for rival in rivals] == [(kind, usual.level)] * 5
