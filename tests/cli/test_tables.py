"""Real processes at one table, on loopback."""

import json
import signal
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from lanrace.store import Home
from lanrace.table.records.club import HomeClub

HERE = ["--auto", "--json", "--no-discovery", "--interface", "127.0.0.1", "--port", "0"]

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these signals")


def until(process, kind):
    for line in process.stdout:
        if (event := json.loads(line))["event"] == kind:
            return event
    raise AssertionError(f"no {kind} event: {process.stderr.read()}")


def test_two_copies_play_at_a_locked_table_and_log_no_secret(launch, lanrace_home):
    host = launch("host", "--track", "millpond", "--code", "plum teapot", "--phones", "--verbose", *HERE)
    table = until(host, "table")
    guest = launch("--verbose", "join", table["address"], "--code", "Plum Teapot", *HERE)
    with ThreadPoolExecutor() as readers:  # Both at once, as Windows' pipes are small.
        outputs = list(readers.map(lambda process: process.communicate(timeout=120), (host, guest)))

    assert (host.returncode, guest.returncode) == (0, 0)
    ours, theirs = (json.loads(out.splitlines()[-1]) for out, _ in outputs)
    assert ours == theirs and ours["complete"]
    logs = list(lanrace_home.glob("reports/log-*"))
    assert len(logs) == 2 and any(str(log) in outputs[0][1] for log in logs)
    text = "".join(log.read_text(encoding="utf-8") for log in logs)
    assert "fairtable.net" in text
    with Home() as home:
        assert len(HomeClub(home).history()) == 1
        for secret in ("teapot", table["url"][-12:].lower(), home.secret.hex()):
            assert secret not in text.lower()


@pytest.fixture
def not_under_nohup():
    """A player that is launched would inherit an ignored SIGHUP, and rightly keep ignoring it."""
    before = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    yield
    signal.signal(signal.SIGHUP, before)


@posix_only
@pytest.mark.usefixtures("not_under_nohup")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM", "SIGHUP", "closed pipe"])
def test_a_player_who_is_stopped_tells_the_table_at_once(launch, ending):
    """At a table of two, silence would only ever pause the game."""
    host = launch("host", "--grace", "3000", "--pace", "0.2", *HERE)
    guest = launch("join", until(host, "table")["address"], *HERE)
    until(guest, "start")
    if ending == "closed pipe":
        guest.stdout.close()
    else:
        guest.send_signal(getattr(signal, ending))
    assert until(host, "away")["seat"] == 1
    assert (guest.wait(timeout=60), guest.stderr.read().strip()) == (1, "")


@pytest.fixture
def start(launch):
    """The start of a race whose player was then killed."""
    solo = launch("solo", "--track", "millpond", "--auto", "--json", "--pace", "1", "--name", "Ann")
    start = until(solo, "start")
    solo.kill()
    solo.wait()
    return start


def test_a_game_whose_journal_was_cut_short_is_refused_and_can_be_forgotten(start, lanrace, lanrace_home):
    [journal] = lanrace_home.glob("player-1/*.journal")
    journal.write_bytes(journal.read_bytes()[:100])
    assert "last moves are missing" in lanrace("resume --auto --json --no-discovery").complaint(1)
    assert lanrace("resume --forget 1").status == 0
    assert lanrace("resume --list --json").out == ""
    assert [path.name for path in lanrace_home.glob("player-1/*")] == ["lock"]


def test_a_killed_game_is_listed_and_resumed(start, lanrace):
    [unfinished] = lanrace("resume --list --json").events()
    resumed = lanrace("resume --auto --json --no-discovery", unfinished["id"])
    assert resumed.events("start") == [start]
    assert resumed.events("verdict")[0]["complete"]
    assert lanrace("resume --list --json").out == ""
