"""A data folder of release 0.2.0 keeps every game, name, star and record, and what it credited."""

import json
import os
import shutil
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import pytest

from lanrace.games import find
from lanrace.store import Home
from lanrace.table.records.club import HomeClub
from tests.league.made_up import division, id_of, keep, outcomes, table

OLD_HOME = Path(__file__).parents[1] / "stored" / "release-0.2.0" / "home"
QUARRY_LAP = {"seat": 0, "title": "Lap", "where": "Quarry", "value": 5, "unit": "rounds"}


def old_folder(folder):
    """Its only game is Zoë's win over three veterans."""
    shutil.copytree(OLD_HOME, folder, dirs_exist_ok=True)
    return folder


def add_game(folder, names, *, game_id=None, player=1, at_s=1e9, unearned=(), colours=None, **entry):
    """As release 0.2.0 stored one. The names are best first."""
    game_id, seats = game_id or os.urandom(32), [{"name": name, "local": True} for name in names]
    summary = {"game": "carts", "fingerprint": "red fox", "seats": seats, "places": [*range(len(names))]}
    entrants = [{"earned": name not in unearned, "colour": (colours or {}).get(name)} for name in names]
    entry = {"version": 1, "root": game_id.hex(), "entrants": entrants, "feats": [], **entry}
    summary, entry = json.dumps(summary).encode(), json.dumps(entry).encode()
    values = (player, game_id, at_s, summary, zlib.crc32(summary), b"record", zlib.crc32(b"record"))
    with closing(sqlite3.connect(folder / "lanrace.db")) as sql, sql:
        number = sql.execute("INSERT INTO history VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", values).lastrowid
        sql.execute("INSERT INTO league VALUES (NULL, ?, ?, ?)", (number, entry, zlib.crc32(entry)))
    return game_id


def change_entry(folder, change):
    with closing(sqlite3.connect(folder / "lanrace.db")) as sql, sql:
        entry = json.loads(sql.execute("SELECT entry FROM league").fetchone()[0])
        change(entry)
        packed = json.dumps(entry).encode()
        sql.execute("UPDATE league SET entry = ?, entry_check = ?", (packed, zlib.crc32(packed)))


@pytest.fixture
def folder(lanrace_home):
    return old_folder(lanrace_home)


def test_a_name_becomes_one_person_with_their_colour_stars_and_records(folder):
    challenge = find("carts").challenges[0].name
    add_game(folder, ["ann", "Sam 2"], colours={"ann": 4}, feats=[QUARRY_LAP], level=[[0, 1]])
    add_game(folder, ["Ann"], challenge=challenge, stars=2)
    with Home() as home:
        club = HomeClub(home)
        assert [(each.label, each.games) for each in club.people()] == [("Ann", 2), ("Sam 2", 1), ("Zoë", 1)]
        assert outcomes(home)[1] == "Ann won, Sam 2 won (2 seats)"
        assert club.ladders()[0].rungs[0].stars == 2
        ann = club.own.called("ANN")
        assert (ann.id, ann.colour, club.ladders(ann.id)[0].rungs[0].stars) == (id_of("Ann"), 4, 2)
        assert ("Quarry", "Ann") in [(each.where, each.name) for each in division(home).records]


def test_the_games_keep_their_stored_order_before_every_new_one(folder):
    for at_s, winner in ((3e9, "Ann"), (1e9, "Bob"), (2e9, "Cy")):
        add_game(folder, [winner, "Dee"], at_s=at_s)
    with Home() as home:
        keep(home, "Eve Dee")
        assert [outcome.split()[0] for outcome in outcomes(home)] == ["Eve", "Cy", "Bob", "Ann", "Zoë"]


def test_two_copies_of_a_game_become_one_that_credits_whom_both_did(folder):
    game_id = add_game(folder, ["Ann", "Bob", "Cy"])
    add_game(folder, ["Ann", "Bob", "Cy"], game_id=game_id, player=2, unearned=["Ann"])
    with Home() as home:
        assert outcomes(home)[:-1] == ["a bot for Ann won, Bob 2nd, Cy 3rd (3 seats)"]
        assert {row[0] for row in table(home)} == {"Bob", "Cy", "Zoë"}


def test_what_it_refused_to_credit_stays_refused_once_the_record_is_read(folder, lanrace):
    change_entry(folder, lambda entry: entry["entrants"][0].update(earned=False))
    assert lanrace("league --catch-up --json").out == ""
    assert lanrace("history export 1 race").status == lanrace("import race").status == 0
    assert lanrace("history --json").events("game")[0]["seats"][0]["credit"] == "bot played"


def test_its_records_move_to_the_track_that_they_were_really_set_on(folder, lanrace):
    change_entry(folder, lambda entry: entry.update(feats=[QUARRY_LAP], stars=3, challenge="old"))
    shown = lanrace("league --catch-up").out
    assert "Millpond Loop" in shown and "Quarry" not in shown
    with Home() as home:
        [past] = home.games.every(pytest.fail)
    assert (past.is_unread, past.stars, past.challenge, past.setup.old_words) == (
        False,
        3,
        "old",
        "Millpond Loop",
    )


def test_a_game_whose_entry_was_damaged_comes_back_into_the_league(folder, lanrace):
    with closing(sqlite3.connect(folder / "lanrace.db")) as sql, sql:
        sql.execute("UPDATE league SET entry = x'00'")
    ran = lanrace("league --json")
    assert ([each["name"] for each in ran.events()], ran.err) == (["Zoë"], "")
