"""A data folder is copied to a new laptop, and both come to one table. Each laptop is a real process."""

import json
import shutil
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from lanrace.store import Home
from tests.cli.test_tables import HERE, until

RACE = ("--track", "market-dash", "--grace", "3000")


@pytest.fixture
def on(launch, monkeypatch, tmp_path):
    """Start a command on the laptop with this name."""

    def start(laptop, *args):
        monkeypatch.setenv("LANRACE_HOME", str(tmp_path / laptop))
        return launch(*args)

    return start


def finish(*processes):
    """Each ends with the same complete verdict, and nobody is named a cheat."""
    with ThreadPoolExecutor() as readers:
        outputs = list(readers.map(lambda process: (process.stdout.read(), process.wait(120)), processes))
    assert [status for _, status in outputs] == [0] * len(processes), [p.stderr.read() for p in processes]
    events = [[json.loads(line) for line in out.splitlines()] for out, _ in outputs]
    assert not any(event["event"] == "cheat" for each in events for event in each)
    verdict, *others = (next(event for event in each if event["event"] == "verdict") for each in events)
    assert verdict["ok"] and verdict["complete"] and others == [verdict] * len(others)


def kill(process):
    process.kill()
    process.wait()


def saved_tables(folder):
    with Home(folder) as home:
        return home.saved_tables()


def test_both_play_when_they_meet_and_each_can_still_finish_a_game_from_before(on, tmp_path):
    until(solo := on("old", "solo", "--track", "market-dash", "--auto", "--json", "--pace", "1"), "start")
    kill(solo)
    shutil.copytree(tmp_path / "old", tmp_path / "new")

    old = on("old", "host", *RACE, "--players", "2", "--name", "Ann", *HERE)
    new = on("new", "join", until(old, "table")["address"], "--name", "Ben", *HERE)
    finish(old, new)

    for laptop in ("old", "new"):
        finish(on(laptop, "resume", *HERE))
    with Home(tmp_path / "old") as old, Home(tmp_path / "new") as new:
        assert old.secret != new.secret


def test_both_play_when_they_meet_through_a_third_laptop(on, tmp_path):
    with Home(tmp_path / "old") as home:
        assert home.secret
    shutil.copytree(tmp_path / "old", tmp_path / "new")
    third = on("third", "host", *RACE, "--players", "3", "--name", "Cy", *HERE)
    address = until(third, "table")["address"]
    old = on("old", "join", address, "--name", "Ann", *HERE)
    new = on("new", "join", address, "--name", "Ben", *HERE)
    finish(third, old, new)


@pytest.mark.slow
@pytest.mark.parametrize("way", ["resume", "watch"])
def test_a_copy_made_in_the_middle_of_a_game_signs_nothing_in_it(on, tmp_path, way):
    third = on("third", "host", *RACE, "--players", "2", "--name", "Cy", *HERE)
    address = until(third, "table")["address"]
    until(old := on("old", "join", address, "--name", "Ann", "--pace", "3000", *HERE), "start")
    kill(old)
    shutil.copytree(tmp_path / "old", tmp_path / "new")
    old = on("old", "resume", "--pace", "3000", "--verbose", *HERE)
    while not any("linked to" in log.read_text("utf-8") for log in tmp_path.glob("old/reports/log-*")):
        assert old.poll() is None
        time.sleep(0.05)

    if way == "resume":
        new = on("new", "resume", *HERE)
        assert (new.wait(120), "carrying that game on" in new.stderr.read()) == (1, True)
        assert saved_tables(tmp_path / "new") == []
    else:
        until(on("new", "watch", address, *HERE[1:]), "start")
    assert list(tmp_path.glob("new/player-1/*.journal")) == []

    kill(old)
    finish(third, on("old", "resume", *HERE))
