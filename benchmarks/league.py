"""How much longer the league and the history take with 10,000 games than with 100."""

import asyncio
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
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from benchmarks.lab import Row
from fairtable.terms import SeatedPerson
from lanrace.games import find
from lanrace.games.story import Feat
from lanrace.league.past import PastSetup
from lanrace.screens import commands as c
from lanrace.screens.directory import OpenPage
from lanrace.store import Home
from lanrace.store.database import checksum
from lanrace.table.api.settings import Player, Setup
from lanrace.table.connect.entering import open_table
from lanrace.table.records.club import HomeClub
from lanrace.table.records.reading import read_record
from tests.league.made_up import BOTS, id_of, made_up

FEW, SOME, MANY = 100, 1000, 10_000
LAUNCHES, TURNS = 5, 25
REGULARS = [f"Regular-{letter}" for letter in "ABCDEFGHIJKL"]
GUESTS = [f"Guest-{number}" for number in range(36)]
TRACKS = [choice.value for option in find("carts").options if option.name == "track" for choice in option.choices]
STORED = Path(__file__).parents[1] / "tests" / "stored"
RECORD = (STORED / "release-0.2.0" / "carts.lanrace").read_bytes()
READING = read_record(RECORD)


def games(chance):
    """An endless history. Each evening has some of the regulars, a few guests, and eight games."""
    order = count(1)
    while True:
        present = chance.sample(REGULARS, chance.randint(2, 9)) + chance.sample(GUESTS, chance.randint(0, 3))
        for _ in range(8):
            yield (past := one_game(chance, present, next(order)))
            if chance.random() < 0.02:
                yield one_game(chance, present, past.order, root=past.root)


def one_game(chance, present, order, **more):
    game = chance.choices(("carts", "throttle", "paradox", "doodle"), (5, 2, 2, 1))[0]
    people = chance.sample(present, chance.randint(1, min(len(present), 4 if game == "paradox" else 10)))
    line = [name + "*" * (chance.random() < 0.03) for name in people] + chance.sample(BOTS, chance.randint(0, 2))
    chance.shuffle(line)
    if game == "carts":
        track, laps = chance.choice(TRACKS), chance.choices((1, 2, 3), (3, 6, 1))[0]
        more["setup"] = PastSetup((("track", track), ("laps", str(laps))))
        more["feats"] = tuple(
            Feat(seat, title, track, chance.randint(5, 12) * times, "rounds", terms=terms)
            for seat in range(len(line))
            for title, times, terms in (("lap", 1, ()), ("race", laps, (("laps", laps),)))
        )
    won = chance.random() < 0.4 if game == "paradox" else None
    past = made_up(" ".join(line), order, game, won=won, played_at_s=1.7e9 + 900 * order, **more)
    return with_a_real_bulk(past) if chance.random() > 0.03 else replace(past, result=None, feats=())


def with_a_real_bulk(past):
    """The words, keys and occasion that make up most of an entry's bytes."""
    seats = tuple(replace(seat, words=READING.past.seats[0].words, rounds=14) for seat in past.seats)
    people = tuple(seat.person and SeatedPerson(seat.person) for seat in seats)
    occasion = replace(past.result.occasion, table=(past.order // 8).to_bytes(16), people=people)
    results = tuple(replace(seat, machine=bytes(32)) for seat in past.result.seats)
    return replace(past, seats=seats, result=replace(past.result, occasion=occasion, seats=results))


class Household:
    """A data folder with a history, and a rename, merge, gift or strike for about every 100 games."""

    def __init__(self, folder, size):
        self.folder, self.games = folder, games(random.Random(0))
        with Home(folder) as home:
            home.games.keep((next(self.games), b"record") for _ in range(size))
            self._mend(home, size)

    def _mend(self, home, size):
        chance = random.Random(1)
        for number, past in enumerate(home.games.numbered(range(50, size, 100))):
            person, other = (bytes.fromhex(id_of(name)) for name in chance.sample(GUESTS, 2))
            changes = [Strike(past.root), Give(past.root, 0, person), Rename(person, f"Friend-{number}")]
            home.people.add_note(chance.randbytes(16), chance.choice(changes) if number % 25 else Merge(person, other))

    def command_s(self, *words):
        """From typing the command to its last line."""
        env = {**os.environ, "LANRACE_HOME": str(self.folder)}
        began_s = time.monotonic()
        subprocess.run([sys.executable, "-m", "lanrace", *words], env=env, capture_output=True, check=True)
        return time.monotonic() - began_s

    def add_a_game(self):
        with Home(self.folder) as home:
            home.games.keep([(next(self.games), b"record")])


def fill_old_folder(folder):
    """Every game has a copy of the one real record there."""
    shutil.copytree(STORED / "release-0.1.0" / "home", folder)
    insert = """INSERT INTO history
        (player, game_id, played_at_s, summary, summary_check, record, record_check)
        SELECT player, ?, played_at_s + ?, ?, ?, record, record_check FROM history WHERE id = 1"""
    with closing(sqlite3.connect(folder / "lanrace.db")) as sql, sql:
        for past in islice(games(random.Random(0)), SOME):
            seats = [{"name": seat.name, "kind": seat.kind, "words": "9 rounds"} for seat in past.seats]
            fields = {"game": "carts", "fingerprint": past.fingerprint, "seats": seats, "setup": "Millpond"}
            summary = json.dumps({**fields, "places": [*range(len(seats))]}).encode()
            sql.execute(insert, (past.game_id, past.order, summary, checksum(summary)))


def command_s(folder, *words):
    """From typing the command to its last line."""
    env = {**os.environ, "LANRACE_HOME": str(folder)}
    began_s = time.monotonic()
    subprocess.run([sys.executable, "-m", "lanrace", *words], env=env, capture_output=True, check=True)
    return time.monotonic() - began_s


def after_a_game_s(household, command):
    with Home(household.folder) as home:
        home.games.keep([(next(household.games), b"record")])
    return command_s(household.folder, command)


class Evening:
    """A real table on a household's data folder. Each of its methods is one thing to time."""

    def __init__(self, household, table):
        self._household, self._table = household, table
        self._changed = asyncio.Event()
        table.subscribe(self._changed.set)

    async def page(self, *address):
        source = OpenPage(address)
        while source.page(self._table.local.screen(), self._table.club).sections[0].id == "waiting":
            self._changed.clear()
            await self._changed.wait()

    async def door(self):
        self._table.club.regulars()
        [regular] = self._table.namesakes(REGULARS[0])
        self._table.seat_phone(regular.name, person=regular.id, person_pass=self.person_pass).do(c.GetUp())

    async def game(self):
        self._table.club.keep_played(RECORD, dataclasses.replace(READING, past=next(self._household.games)), {})
        await self.page("league")
