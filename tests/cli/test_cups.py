"""Whole cups from the command line."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.cli.test_tables import HERE, until

QUICK = {
    "grand-prix": "--laps 1 --bots 1 --level easy",
    "medley": "--track market-dash --bots 1 --level easy",
    "expedition": "--bots 1 --level easy",
}
CUPS = [pytest.param(cup, marks=[pytest.mark.slow] * (cup != "medley")) for cup in QUICK]


@pytest.mark.parametrize("cup", CUPS)
def test_a_cup_plays_to_its_podium_alone_and_every_record_verifies(lanrace, cup):
    ran = lanrace(f"solo --cup {cup} {QUICK[cup]} --name Ann --auto --json --record game.lanrace")
    *games, last = ran.events("start", "verdict", "cup")
    assert (ran.status, last["event"], last["name"]) == (0, "cup", cup)
    assert [event["event"] for event in games] == ["start", "verdict"] * last["games"]
    points = [row["points"] for row in last["standings"]]
    assert points == sorted(points, reverse=True) and {row["name"] for row in last["standings"]} == {
        "Ann",
        "Sprocket",
    }
    for number, verdict in enumerate(games[1::2], 1):
        assert lanrace(f"verify game-{number}.lanrace --json").events("verdict") == [verdict]
    assert not lanrace("resume --list --json").events()


@pytest.mark.slow
@pytest.mark.parametrize("cup", ["grand-prix", "medley"])
def test_a_cup_over_a_table_outlasts_a_kill(launch, cup, tmp_path, monkeypatch):
    host = launch("host", "--cup", cup, *QUICK[cup].split(), "--players", "2", "--grace", "60", *HERE)
    address = until(host, "table")["address"]
    monkeypatch.setenv("LANRACE_HOME", str(tmp_path / "guest"))
    with ThreadPoolExecutor() as readers:
        hosted = readers.submit(host.stdout.read)
        guest = launch("join", address, *HERE)
        for _ in range(2):
            until(guest, "start")
        guest.kill()
        guest.wait()
        guest = launch("resume", *HERE)
        theirs, ours = guest.communicate(timeout=240)[0], hosted.result(60)
    assert (host.wait(), guest.returncode) == (0, 0)
    ours, theirs = (json.loads(out.splitlines()[-1]) for out in (ours, theirs))
    assert ours == theirs and (ours["event"], len(ours["standings"])) == ("cup", 3)


@pytest.mark.parametrize(
    ("flags", "why"),
    [
        ("--cup cricket", "The cups are grand-prix, expedition, medley, full-medley."),
        ("throttle --cup grand-prix", "throttle is not played in the cup grand-prix"),
        ("--cup grand-prix --track millpond", "The Grand Prix sets --track itself"),
        ("--cup expedition --laps 2", "--laps is not an option of expedition"),
        ("--cup medley --veterans 2", "has no veterans"),
        ("--cup medley --bots 0", "needs 2 seats"),
    ],
)
def test_a_cup_that_cannot_be_is_refused(lanrace, flags, why):
    ran = lanrace(f"solo {flags} --auto")
    assert why in ran.complaint(ran.status) and ran.status
