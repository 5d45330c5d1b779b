"""How long a league of many nights takes to open, and to be made from a data folder of release 0.1.0."""

import os
import random
import shutil
import sqlite3
import statistics
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

from benchmarks.lab import Row
from lanrace.games.story import Feat
from lanrace.store import Entrant, Home, LeagueEntry, PastGame, PastSeat
from lanrace.store.database import checksum
from lanrace.store.rows import write_summary

GAMES = 1000
LAUNCHES = 7
PEOPLE = [f"Player {letter}" for letter in "ABCDEFGHIJKL"]
OLD_HOME = Path(__file__).parents[1] / "tests" / "stored" / "release-0.1.0" / "home"


def races():
    """Four of twelve people and two bots in each, on nine tracks."""
    chance = random.Random(0)
    for number in range(GAMES):
        people = [PastSeat(name, local=True, words="9 rounds") for name in chance.sample(PEOPLE, 4)]
        seats = (*people, PastSeat("Sprocket", "bot"), PastSeat("Gasket", "bot"))
        track = f"Track {number % 9}"
        feats = [
            Feat(seat, title, track, chance.randint(5, 20), "rounds")
            for seat in range(len(seats))
            for title in ("Race", "Lap")
        ]
        entrants = tuple(Entrant(seat.kind == "human") for seat in seats)
        entry = LeagueEntry(f"{number:064x}", entrants, feats=tuple(feats))
        places = tuple(chance.sample(range(len(seats)), len(seats)))
        yield PastGame("carts", f"game {number}", seats, places, None, track, {"rounds": 20}, entry=entry)


def fill_old_folder(folder):
    """Every game has a copy of the one real record there."""
    shutil.copytree(OLD_HOME, folder)
    insert = """INSERT INTO history
        (player, game_id, played_at_s, summary, summary_check, record, record_check)
        SELECT player, ?, played_at_s + ?, ?, ?, record, record_check FROM history WHERE id = 1"""
    with closing(sqlite3.connect(folder / "lanrace.db")) as sql, sql:
        for number, race in enumerate(races()):
            summary = write_summary(race)
            sql.execute(insert, (bytes.fromhex(race.entry.root), number, summary, checksum(summary)))


def launch_s(folder):
    """From typing the command to its last line."""
    env = {**os.environ, "LANRACE_HOME": str(folder)}
    began_s = time.monotonic()
    ran = subprocess.run(
        [sys.executable, "-m", "lanrace", "league"], env=env, capture_output=True, check=True
    )
    assert all(name.encode() in ran.stdout for name in PEOPLE)
    return time.monotonic() - began_s


def measure_league(lab):
    folder, old = lab.folder / "new", lab.folder / "old"
    with Home(folder) as home:
        for race in races():
            home.keep_record(bytes.fromhex(race.entry.root), b"record", race)
    first_s, *later_s = (launch_s(folder) for _ in range(1 + LAUNCHES))
    opens_s = statistics.median(later_s)
    fill_old_folder(old)
    once = f"{first_s:.2f} with none rated before; {launch_s(old):.2f} to migrate as many from 0.1.0"
    result = f"{opens_s:.2f} s ({once})"
    yield Row(f"`lanrace league` with {GAMES:,} games", "under 0.5 s", result, opens_s < 0.5)
