"""How long a league of many nights takes to open, to be added to, and to be migrated from release 0.1.0."""

import json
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
from lanrace.games import find
from lanrace.games.story import Feat
from lanrace.league.past import PastSetup
from lanrace.store import Home
from lanrace.store.database import checksum
from lanrace.table.records.club import HomeClub
from lanrace.table.records.reading import read_record
from tests.league.made_up import id_of, made_up

GAMES = 1000
FEW, MANY = 100, 10_000
LAUNCHES = 7
PEOPLE = [f"Player-{letter}" for letter in "ABCDEFGHIJKL"]
STORED = Path(__file__).parents[1] / "tests" / "stored"


def races(games):
    """Four of twelve people and two bots in each, on nine tracks."""
    chance = random.Random(0)
    for number in range(games):
        line, track = chance.sample([*chance.sample(PEOPLE, 4), "easy", "hard"], 6), f"Track {number % 9}"
        feats = tuple(
            Feat(seat, title, track, chance.randint(5, 20), "rounds")
            for seat in range(len(line))
            for title in ("race", "lap")
        )
        yield made_up(
            " ".join(line), number + 1, setup=PastSetup((("track", track),)), own_rounds=9, feats=feats
        )


def filled(folder, games):
    with Home(folder) as home:
        home.games.keep((race, b"record") for race in races(games))
    return folder


def fill_old_folder(folder):
    """Every game has a copy of the one real record there."""
    shutil.copytree(STORED / "release-0.1.0" / "home", folder)
    insert = """INSERT INTO history
        (player, game_id, played_at_s, summary, summary_check, record, record_check)
        SELECT player, ?, played_at_s + ?, ?, ?, record, record_check FROM history WHERE id = 1"""
    with closing(sqlite3.connect(folder / "lanrace.db")) as sql, sql:
        for race in races(GAMES):
            seats = [{"name": seat.name, "kind": seat.kind, "words": "9 rounds"} for seat in race.seats]
            fields = {
                "game": "carts",
                "fingerprint": race.fingerprint,
                "seats": seats,
                "setup": race.setup.values[0][1],
            }
            summary = json.dumps({**fields, "places": [*range(len(seats))]}).encode()
            sql.execute(insert, (race.game_id, race.order, summary, checksum(summary)))


def launch_s(folder):
    """From typing the command to its last line."""
    env = {**os.environ, "LANRACE_HOME": str(folder)}
    began_s = time.monotonic()
    ran = subprocess.run(
        [sys.executable, "-m", "lanrace", "league"], env=env, capture_output=True, check=True
    )
    assert all(name.encode() in ran.stdout for name in PEOPLE)
    return time.monotonic() - began_s


def median_ms(work, cases):
    times_s = []
    for case in cases:
        began_s = time.perf_counter()
        work(case)
        times_s.append(time.perf_counter() - began_s)
    return 1000 * statistics.median(times_s)


def at_the_table_ms(folder):
    """What a table asks of its club: to keep a game, to start one, and to seat a guest."""
    records = [path.read_bytes() for path in STORED.glob("*/*.lanrace")]
    readings = [(record, read_record(record)) for record in records]
    with Home(folder) as home:
        club, carts, names = HomeClub(home), find("carts"), {id_of(name): name for name in PEOPLE}

        def seat(name):
            club.regulars()
            club.note_person(id_of(name), name)
            club.offers(carts, names)

        return {
            "keeping a game": median_ms(lambda each: club.keep(*each), readings),
            "ordering the next": median_ms(lambda _: club.last_order(), range(99)),
            "seating a guest": median_ms(seat, PEOPLE),
        }


def measure_league(lab):
    folder, old = filled(lab.folder / "new", GAMES), lab.folder / "old"
    first_s, *later_s = (launch_s(folder) for _ in range(1 + LAUNCHES))
    opens_s = statistics.median(later_s)
    fill_old_folder(old)
    once = f"{first_s:.2f} with none rated before; {launch_s(old):.2f} to migrate as many from 0.1.0"
    result = f"{opens_s:.2f} s ({once})"
    yield Row(f"`lanrace league` with {GAMES:,} games", "under 0.5 s", result, opens_s < 0.5)
    few, many = (at_the_table_ms(filled(lab.folder / f"of-{games}", games)) for games in (FEW, MANY))
    result = "; ".join(f"{job} {many[job]:.2f} ms ({few[job]:.2f} with {FEW})" for job in many)
    yield Row(f"A table with {MANY:,} games behind it", "each under 50 ms", result, max(many.values()) < 50)
