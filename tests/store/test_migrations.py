"""A database of an earlier format is backed up, then changed whole or not at all."""

import sqlite3
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from fairtable.effects import Row
from lanrace.store import Home, StoreError, schema
from tests.league.made_up import keep, outcomes

TABLES = ("players", "preferences", "journals", "tables", "history", "league", "people", "notes")
NEW_COLUMNS = tuple(f"ALTER TABLE {table} ADD COLUMN stars INTEGER NOT NULL DEFAULT 0" for table in TABLES)


def use(home, name):
    home.remember("name", name)
    home.save_table(name.encode(), "Kitchen", b"evening")
    home.append(name.encode(), [Row(b"seed")])
    keep(home, f"{name} easy")
    return home.secret


def dump(path):
    with closing(sqlite3.connect(path)) as sql:
        return sql.execute("PRAGMA user_version").fetchone()[0], list(sql.iterdump())


@pytest.fixture
def old(lanrace_home):
    """The path of a used database of today's format."""
    with Home() as home:
        use(home, "Zoë")
    return lanrace_home / "lanrace.db"


@pytest.fixture
def add():
    """Add migrations for one test."""
    today = len(schema.MIGRATIONS)
    yield lambda *steps: schema.MIGRATIONS.append(steps)
    del schema.MIGRATIONS[today:]


def test_every_table_can_gain_a_column_and_the_backup_is_the_old_database(old, add):
    before = dump(old)
    add(*NEW_COLUMNS)
    add(lambda sql: sql.execute("UPDATE history SET stars = length(record)"))
    with Home() as home, Home() as second:
        assert (home.preference("name"), home.load("Zoë".encode())) == ("Zoë", [b"seed"])
        assert use(home, "Ann") != use(second, "Bob")
        assert outcomes(home) == [f"{name} won (2 seats)" for name in ("Bob", "Ann", "Zoë")]
        assert [saved.data for saved in home.saved_tables()] == [b"evening"] * 3
    with closing(sqlite3.connect(old)) as sql:
        assert sql.execute("SELECT stars FROM history ORDER BY id").fetchall() == [(42,), (0,), (0,)]
    [backup] = old.parent.glob("lanrace.db.*")
    assert (backup.name, dump(backup)) == (f"lanrace.db.format-{before[0]}", before)
    assert dump(old)[0] == before[0] + 2
    assert sys.platform == "win32" or stat.S_IMODE(backup.stat().st_mode) == 0o600


def test_a_new_database_gets_every_migration_and_no_backup(lanrace_home, add):
    add(*NEW_COLUMNS)
    Home().close()
    assert [path.name for path in lanrace_home.iterdir()] == ["lanrace.db"]
    assert sum("stars" in line for line in dump(lanrace_home / "lanrace.db")[1]) == len(TABLES)


def test_a_migration_that_fails_changes_nothing(old, add):
    before = dump(old)
    add(*NEW_COLUMNS)
    add("DELETE FROM history", "DROP TABLE missing")
    with pytest.raises(StoreError, match="no such table: missing"):
        Home()
    assert dump(old) == before


def test_a_kill_in_the_middle_of_a_migration_changes_nothing(old):
    before = dump(old)
    program = (
        "import os; from lanrace.store import Home, schema;"
        "schema.MIGRATIONS.append(('PRAGMA cache_size = 1', 'UPDATE history SET record = zeroblob(1 << 20)',"
        "lambda sql: os._exit(9))); Home()"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 9
    assert old.with_name("lanrace.db-journal").exists()
    Home().close()
    assert dump(old) == before


@pytest.mark.parametrize("refusal", [IsADirectoryError, PermissionError], ids=["posix", "windows"])
def test_nothing_is_migrated_without_a_backup(old, add, monkeypatch, refusal):
    def refuse(*_):
        raise refusal("a folder is in the way")

    monkeypatch.setattr("pathlib.Path.replace", refuse)
    before = dump(old)
    old.with_name(f"lanrace.db.format-{before[0]}").mkdir()
    add(*NEW_COLUMNS)
    with pytest.raises(StoreError, match="Cannot use"):
        Home()
    assert dump(old) == before
    assert not list(old.parent.glob("*.part-*"))


def test_copies_that_start_together_migrate_once(old, add):
    before = dump(old)
    add(*NEW_COLUMNS)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: Home().close(), range(4)))
    assert [dump(backup) for backup in old.parent.glob("lanrace.db.*")] == [before]
    assert dump(old)[0] == before[0] + 1
