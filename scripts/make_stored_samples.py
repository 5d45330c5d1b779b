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


def lanrace(home, *args):
    command = [sys.executable, "-m", "lanrace", *args, "--auto", "--json"]
    return subprocess.Popen(command, stdout=subprocess.PIPE, env={**os.environ, "LANRACE_HOME": str(home)})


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


if __name__ == "__main__":
    shutil.rmtree(SAMPLES, ignore_errors=True)
    SAMPLES.mkdir()
    seen = {"records": {game: record_a_game(game) for game in REGISTRY}, "home": fill_a_data_folder()}
    seen["cup-home"] = leave_a_cup_unfinished()
    (SAMPLES / "seen.json").write_text(json.dumps(seen, indent=2) + "\n")
    print(f"Made {SAMPLES}")
