"""Playing alone, and what can be done with the record afterwards."""

from importlib.resources import files
from pathlib import Path

import pytest
from msgspec.structs import replace

from fairtable.record import MAX_RECORD_BYTES
from lanrace.cli import flags
from lanrace.store import Home
from tests.league.made_up import made_up

RACE = "solo --track millpond --auto --name Zoë"


def test_a_race_is_recorded_verified_replayed_and_kept_in_the_history(lanrace):
    played = lanrace(f"{RACE} --json --record race.lanrace")
    [start], [end], [verdict] = played.events("start"), played.events("end"), played.events("verdict")
    assert (played.status, played.err) == (0, "")
    assert [seat["kind"] for seat in start["seats"]] == ["human", "veteran", "veteran", "veteran"]
    assert (verdict["ok"], verdict["complete"], verdict["problems"]) == (True, True, [])
    assert (verdict["state"], verdict["fingerprint"]) == (end["state"], start["fingerprint"])

    for line in ("verify race.lanrace --json", "history verify --json", "history --json verify 1"):
        assert lanrace(line).events() == [verdict]
    told = lanrace("verify race.lanrace")
    assert told.status == 0 and start["fingerprint"] in told.out and "Zoë" in told.out

    replayed = lanrace("replay race.lanrace --json")
    assert replayed.events("start", "end") == [start, end] and replayed.events("turn")
    assert lanrace("history replay --json").out == replayed.out

    assert lanrace("history --json").events("game")[0]["places"] == end["places"]
    assert lanrace("history export 1").status == 0
    assert Path("game-1.lanrace").read_bytes() == Path("race.lanrace").read_bytes()
    assert "Cannot write" in lanrace("history export 1").complaint(1)
    assert "no unfinished game" in lanrace("resume --auto --no-discovery").complaint(1)


def test_a_changed_record_fails_and_a_short_one_is_incomplete(lanrace):
    lanrace(f"{RACE} --record race")
    record = Path("race").read_bytes()
    middle = len(record) // 2
    Path("changed").write_bytes(record[:middle] + bytes([record[middle] ^ 1]) + record[middle + 1 :])
    Path("short").write_bytes(record[:middle])

    for command in ("verify", "replay"):
        changed = lanrace(f"{command} changed --json")
        assert changed.status == 1 and changed.events("verdict")[0]["problems"]
    short = lanrace("verify short --json")
    assert (short.status, short.events()[0]["ok"], short.events()[0]["complete"]) == (0, True, False)
    assert "Zoë" in lanrace("verify short").out.splitlines()[-1]


@pytest.mark.parametrize("command", ["verify", "replay --json"])
def test_what_is_not_a_record_gets_a_plain_message(lanrace, command):
    Path("empty").touch()
    Path("letter").write_text("Dear Aunt May,")
    with Path("huge").open("wb") as huge:
        huge.truncate(MAX_RECORD_BYTES + 1)
    for name in ("empty", "letter", "huge", "missing", "."):
        assert name in lanrace(command, name).complaint(1)


def test_a_bad_record_path_is_refused_before_the_game(lanrace):
    assert "Cannot write" in lanrace(f"{RACE} --record nowhere/race").complaint(1)
    assert "Cannot write" in lanrace(f"{RACE} --record .").complaint(1)
    assert lanrace("history --json").out == ""


def test_checking_a_record_path_leaves_the_folder_as_it_was(lanrace):
    Path("old").write_text("an earlier record")
    for name in ("old", "new"):
        lanrace(f"solo --record {name}").complaint(1)
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("old", "an earlier record")]


def test_personal_bests(lanrace):
    ann = "Ann\x1b[2J"
    lines = [(f"{ann} Bob", 9), (f"Bob {ann}", 5), (f"{ann} Bob", 7), (f"{ann} Bob", 1), (f"{ann} Bob", 8)]
    games = [
        made_up(line, order, rounds=rounds, local=(line.split().index(ann),))
        for order, (line, rounds) in enumerate(lines)
    ]
    games[3] = replace(games[3], result=None)
    with Home() as home:
        home.games.keep((past, b"record") for past in games)
    [best] = lanrace("history --json").events("best")
    assert [best[key] for key in ("games", "wins", "streak", "place", "rounds")] == [4, 3, 2, 1, 7]
    shown = lanrace("history").out
    assert "Bob won" in shown and "Unfinished" in shown and "\x1b" not in shown
    assert "no game 9" in lanrace("history verify 9").complaint(1)


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("solo --auto --record notes.txt", "notes.txt"),
        ("solo --auto --track t.toml --record t.toml", "t.toml"),
        ("solo --auto --cup grand-prix --record notes.txt", "notes-2.txt"),
        ("join 127.0.0.1:1 --no-discovery --auto --record notes.txt", "notes.txt"),
    ],
)
def test_a_file_that_is_no_record_is_refused_before_the_game(lanrace, tmp_path, line, name):
    track = files("lanrace.games.carts").joinpath("tracks/millpond.toml").read_bytes()
    (tmp_path / name).write_bytes(track)
    assert f"Cannot write {name}: it exists, and is not the record" in lanrace(line).complaint(1)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {name: track}


def test_a_file_that_appears_during_the_game_is_kept_and_the_history_has_the_record(
    lanrace, tmp_path, monkeypatch
):
    monkeypatch.setattr(flags, "check_record_path", lambda path: path.write_text("Buy milk"))
    ran = lanrace(f"{RACE} --record notes.txt")
    assert ran.status == 1 and "Cannot write notes.txt: it exists" in ran.err
    assert (tmp_path / "notes.txt").read_text() == "Buy milk"
    assert lanrace("history verify").status == 0
