"""Makes this release's samples in tests/stored, which every later release must still open.

Run it before each release. It replaces only the folder of the version that is installed.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from lanrace import __version__
from lanrace.games import REGISTRY

SAMPLES = Path(__file__).parents[1] / "tests" / "stored" / f"release-{__version__}"
LOOPBACK = ("--no-discovery", "--interface", "127.0.0.1", "--port", "0")
OPTIONS = {"carts": ("--workshop", "--sky", "--veterans", "1"), "paradox": ("--remove", "2")}
UNFINISHED_AT_STEP = 12
OWN_TRACK = """\
name = "Orchard Ring"
length = 56
laps = 2
shape = [[40, 0], [90, 0], [110, 12], [108, 44], [88, 54], [50, 38], [10, 22], [0, 10], [10, 0]]

[[bends]]
at = 14
limit = 6
"""


def start(home, *args):
    command = [sys.executable, "-m", "lanrace", *args]
    return subprocess.Popen(command, stdout=subprocess.PIPE, env={**os.environ, "LANRACE_HOME": str(home)})


def lanrace(home, *args):
    return start(home, *args, "--auto", "--json")


def run(home, *args):
    with start(home, *args) as process:
        printed, _ = process.communicate()
    if process.returncode:
        sys.exit(f"This failed: {args}")
    return printed.splitlines()


def listed(home, *args):
    return [json.loads(line) for line in run(home, *args, "--json")]


def until(process, kind):
    return next(event for event in map(json.loads, process.stdout) if event["event"] == kind)


def record_a_game(game):
    """Two people and a bot."""
    record = SAMPLES / f"{game}.lanrace"
    setup = (game, "--players", "2", "--bots", "1", *OPTIONS.get(game, ()))
    with (
        tempfile.TemporaryDirectory() as home,
        lanrace(home, "host", *setup, "--name", "Zoë", "--record", record, *LOOPBACK) as host,
    ):
        with lanrace(home, "join", until(host, "table")["address"], "--name", "Bob", *LOOPBACK) as guest:
            guest.communicate()
        return {"end": until(host, "end"), "verdict": until(host, "verdict")}


def fill_a_data_folder():
    """One finished race, and one that was stopped."""
    home = SAMPLES / "home"
    with lanrace(home, "solo", "--name", "Zoë") as finished:
        verdict = until(finished, "verdict")
    with lanrace(home, "solo", "--name", "Zoë", "--pace", "0.5") as stopped:
        while (step := until(stopped, "step"))["step"] < UNFINISHED_AT_STEP:
            pass
        stopped.terminate()
        stopped.communicate()
    return {"verdict": verdict, "step": step}


def leave_a_cup_unfinished():
    """Stopped in its second race."""
    with lanrace(
        SAMPLES / "cup-home", "solo", "--cup", "grand-prix", "--laps", "1", "--name", "Zoë", "--pace", "0.1"
    ) as cup:
        until(cup, "end")
        until(cup, "start")
        step = until(cup, "step")
        cup.terminate()
        cup.communicate()
    return {"step": step}


def mend_a_league():
    """The recorded games, with a note of each kind, one of them undone, and a track. Then its export."""
    home = SAMPLES / "league-home"
    run(home, "import", *sorted(SAMPLES.glob("*.lanrace")))
    ids = {"Zoë": [], "Bob": []}
    for person in listed(home, "people"):
        ids[person["name"]].append(person["id"])
    for first, *others in ids.values():
        for other in others:
            run(home, "people", "merge", other, first)
    run(home, "people", "rename", "Bob", "Robert")
    run(home, "people", "add", "Cy")
    run(home, "history", "give", "1", "Robert", "Cy")
    run(home, "history", "delete", "2")
    run(home, "history", "delete", "3")
    run(home, "undo")
    (home / "tracks").mkdir(exist_ok=True)
    (home / "tracks" / "orchard-ring.toml").write_text(OWN_TRACK)
    run(home, "export", SAMPLES / "league.export")
    return {"people": listed(home, "people"), "history": listed(home, "history")}


if __name__ == "__main__":
    shutil.rmtree(SAMPLES, ignore_errors=True)
    SAMPLES.mkdir()
    seen = {"records": {game: record_a_game(game) for game in REGISTRY}, "home": fill_a_data_folder()}
    seen["cup-home"] = leave_a_cup_unfinished()
    seen["league-home"] = mend_a_league()
    for cache in SAMPLES.glob("*/cache"):
        shutil.rmtree(cache)
    (SAMPLES / "seen.json").write_text(json.dumps(seen, indent=2) + "\n")
    print(f"Made {SAMPLES}")
