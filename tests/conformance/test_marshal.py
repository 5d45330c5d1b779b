"""An independent marshal agrees with every turn of the races that the commands print."""

import contextlib
import copy
import io
import json

import pytest

from lanrace.cli import main
from tests.conformance.marshal import Foul, referee

CROWD = ",".join(["random"] * 6)
RACES = [  # track, seats, races, what the veterans' level adds
    ("millpond", CROWD, 12, 0),
    ("millpond", ",".join(["random"] * 9 + ["veteran-easy"] * 3), 2, 0),
    ("millpond", "hard,easy,veteran-medium", 1, 1),
    ("long-common", "random,random", 6, 0),
    ("long-common", "easy,random,random,veteran-easy,veteran-easy", 3, 0),
    ("kilnhill", CROWD, 8, 0),
    ("kilnhill", "random,veteran-hard,veteran-hard,veteran-hard", 4, 2),
]


def printed(*args):
    with contextlib.redirect_stdout(io.StringIO()) as out, pytest.raises(SystemExit) as ended:
        main([*map(str, args), "--json"])
    assert ended.value.code == 0
    return [json.loads(line) for line in out.getvalue().splitlines()]


def simulated(track, seats, races):
    return printed("sim", "--events", "--seed", 1, "--track", track, "--seats", seats, "--games", races)


@pytest.fixture(scope="module")
def race():
    return simulated("kilnhill", "random,random,random,veteran-easy", 1)


def test_simulated_races_keep_the_rules():
    counts = [referee(simulated(*race), boost) for *race, boost in RACES]
    assert [met["races"] for met in counts] == [races for _, _, races, _ in RACES]
    assert set().union(*counts) >= {
        *("blocked", "carts a lap apart", "wake", "stoke", "extra", "shift of two", "choked"),
        *("skid", "two bends in a turn", "finish taken back", "veteran near a bend"),
    }


def test_the_replay_of_a_recorded_race_keeps_the_rules(tmp_path):
    record = tmp_path / "race"
    printed("solo", "--auto", "--bots", 1, "--veterans", 3, "--level", "easy", "--record", record)
    assert referee(printed("replay", record))["races"] == 1


@pytest.mark.parametrize(
    ("name", "falsify", "rule"),
    [
        ("seat", lambda seat: (seat + 1) % 4, "turn order"),
        ("round", lambda number: number + 1, "round number"),
        ("pos", lambda pos: pos + 1, "where the turn ends"),
        ("spot", lambda spot: 1 - spot, "where the turn ends"),
        ("gear", lambda gear: gear + 3, "gear"),
        ("speed", lambda speed: speed + 1, "speed"),
        ("flips", lambda flips: [*flips, 1], "flips"),
        ("cooled", lambda cooled: cooled + 1, "cooling allowance|more embers|boiler"),
        ("paid", lambda paid: paid + 1, "embers paid"),
        ("boiler", lambda boiler: boiler - 1, "boiler"),
        ("skid", lambda skid: not skid, "skid"),
        ("skid", int, "field skid"),
        ("choked", lambda choked: not choked, "choked"),
        ("top", lambda top: top + 4, "veteran card"),
        ("moves", lambda moves: [move | {"to": move["to"] - 1} for move in moves], "blocking"),
        ("places", lambda places: places[::-1], "finish order"),
    ],
)
def test_the_marshal_calls_a_falsified_field(race, name, falsify, rule):
    events = copy.deepcopy(race)
    victim = next(event for event in events if event["event"] in ("turn", "end") and name in event)
    victim[name] = falsify(victim[name])
    with pytest.raises(Foul, match=f"^({rule})"):
        referee(events)
