"""Data folders with long, varied histories of games that nobody played."""

import json
import random
import shutil
import sqlite3
from contextlib import closing
from itertools import count, islice
from pathlib import Path

from msgspec.structs import replace

from fairtable.result import person_of_name
from fairtable.terms import SeatedPerson
from lanrace.games import find
from lanrace.games.story import Feat
from lanrace.league.notes import Give, Merge, Rename, Strike
from lanrace.league.past import PastSetup
from lanrace.store import Home
from lanrace.store.database import checksum
from lanrace.table.records.reading import read_record
from tests.league.made_up import BOTS, made_up

REGULARS = ["Ann", "Bob", "Cy", "Dee", "Émile", "Fay", "Gran", "Hal", "Ivy", "Jo", "Kofi", "Zoë"]
GUESTS = [f"Guest-{number}" for number in range(36)]
TRACKS = [
    choice.value for option in find("carts").options if option.name == "track" for choice in option.choices
]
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
    line = [name + "*" * (chance.random() < 0.03) for name in people] + chance.sample(
        BOTS, chance.randint(0, 2)
    )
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
        self.folder, self.games, chance = folder, games(random.Random(0)), random.Random(1)
        with Home(folder) as home:
            home.games.keep((past, b"record") for past in islice(self.games, size))
            for number, past in enumerate(home.games.numbered(range(50, size, 100))):
                person, other = map(person_of_name, chance.sample(GUESTS, 2))
                changes = [Strike(past.root), Give(past.root, 0, person), Rename(person, f"Friend-{number}")]
                change = chance.choice(changes) if number % 25 else Merge(person, other)
                home.people.add_note(chance.randbytes(16), change)

    def play(self):
        with Home(self.folder) as home:
            home.games.keep([(next(self.games), b"record")])


def fill_old_folder(folder, size):
    """Every game has a copy of the one real record there."""
    shutil.copytree(STORED / "release-0.1.0" / "home", folder)
    insert = """INSERT INTO history
        (player, game_id, played_at_s, summary, summary_check, record, record_check)
        SELECT player, ?, played_at_s + ?, ?, ?, record, record_check FROM history WHERE id = 1"""
    with closing(sqlite3.connect(folder / "lanrace.db")) as sql, sql:
        for past in islice(games(random.Random(0)), size):
            seats = [{"name": seat.name, "kind": seat.kind, "words": "9 rounds"} for seat in past.seats]
            fields = {"game": "carts", "fingerprint": past.fingerprint, "seats": seats, "setup": "Millpond"}
            summary = json.dumps({**fields, "places": [*range(len(seats))]}).encode()
            sql.execute(insert, (past.game_id, past.order, summary, checksum(summary)))
