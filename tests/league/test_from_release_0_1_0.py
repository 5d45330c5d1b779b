"""A data folder of release 0.1.0 gains its league, and loses nothing."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

OLD_HOME = Path(__file__).parents[1] / "stored" / "release-0.1.0" / "home"
OLD_TABLES = ("players", "preferences", "journals", "tables", "history")


@pytest.fixture
def database(lanrace_home):
    shutil.copytree(OLD_HOME, lanrace_home, dirs_exist_ok=True)
    return lanrace_home / "lanrace.db"


def rows(path):
    with closing(sqlite3.connect(path)) as sql:
        return {table: sql.execute(f"SELECT * FROM {table}").fetchall() for table in OLD_TABLES}


def test_its_race_is_rated_and_sets_records(lanrace, database):
    before = rows(database)
    shown = " ".join(lanrace("league --catch-up").out.split())
    assert "Millpond Loop, 1 lap Race 6 rounds Zoë" in shown and "Millpond Loop Lap 6 rounds Zoë" in shown
    [rating] = lanrace("league --json").events()
    assert rating.items() >= {"name": "Zoë", "game": "carts", "games": 1, "wins": 1}.items()
    assert rows(database.with_name("lanrace.db.format-1")) == before
    assert {
        table: [row[: len(before[table][0])] for row in now] for table, now in rows(database).items()
    } == before


def test_its_personal_best_is_the_winners_rounds_and_not_the_last_carts(lanrace, database):
    history = lanrace("history --json")
    assert (history.events("game")[0]["measures"]["rounds"], history.events("best")[0]["rounds"]) == (8, 6)


@pytest.mark.parametrize(("column", "rated"), [("record", ["Zoë"]), ("summary", [])])
def test_a_damaged_game_does_not_stop_the_migration(lanrace, database, column, rated):
    with closing(sqlite3.connect(database)) as sql, sql:
        sql.execute(f"UPDATE history SET {column} = x'0102'")
    ran = lanrace("league --catch-up --json")
    assert (ran.status, [event["name"] for event in ran.events()]) == (0, rated)
    assert lanrace("resume --list --json").events("unfinished")
