"""One spoilt row of the database is named, and the rest work."""

import shutil
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import pytest

from lanrace.store import Home

STORED = Path(__file__).parents[1] / "stored" / "release-0.1.0" / "home"
NOT_TEXT = "CAST(x'ff' AS TEXT)"
SPOILT_VALUES = ["NULL", "x'00'", "'text'", NOT_TEXT, "-1", "1e300"]


@pytest.fixture
def spoil(lanrace_home):
    """Saved tables 1 and 2, and past games 1 and 2. Gives a function that runs SQL on them."""
    shutil.copytree(STORED, lanrace_home, dirs_exist_ok=True)

    def run(statement, *values):
        with closing(sqlite3.connect(lanrace_home / "lanrace.db")) as sql, sql:
            sql.execute("PRAGMA synchronous = OFF")
            sql.execute(statement, values)

    run("UPDATE tables SET id = 1")
    run("INSERT INTO tables SELECT 2, player, x'02', label, saved_at_s, data, data_check FROM tables")
    run("DELETE FROM history WHERE id > 1")
    columns = "played_at_s, summary, summary_check, record, record_check"
    run(f"INSERT INTO history SELECT 2, player, x'02', {columns} FROM history")
    return run


def ids(ran, kind):
    assert ran.status == 0
    return [event["id"] for event in ran.events(kind)]


@pytest.mark.parametrize("column", ["played_at_s", "summary", "summary_check"])
@pytest.mark.parametrize("value", SPOILT_VALUES)
def test_a_game_that_was_spoilt_before_its_migration_is_named(lanrace, spoil, column, value):
    spoil(f"UPDATE history SET {column} = {value} WHERE id = 2")
    listed = lanrace("history --json")
    assert ids(listed, "game") == [1] and listed.err.startswith("Game 2 in the history is damaged")
    assert lanrace("history export 2").status == 0


@pytest.mark.parametrize("column", ["entry", "entry_check"])
def test_history_names_a_spoilt_game_and_lists_the_rest(lanrace, spoil, column):
    Home().close()
    for value in SPOILT_VALUES:
        spoil(f"UPDATE league SET {column} = {value} WHERE id = 2")
        listed, shown = lanrace("history --json"), lanrace("history")
        assert ids(listed, "game") == [1] and "Zoë" in shown.out
        assert listed.err == shown.err and shown.err.startswith("Game 2 in the history is damaged")
    assert lanrace("history export 2").status == 0


@pytest.mark.parametrize(
    ("entry", "told"),
    [
        (b"[", "is damaged"),
        (b'{"version": 2, "game": "\xff"}', "is damaged"),
        (b'{"version": 2, "game": {"game": "carts"}}', "is damaged"),
        (b'{"version": 3, "game": 7}', "was written by a newer lanrace"),
    ],
)
def test_an_entry_is_read_by_its_version_and_checked(lanrace, spoil, entry, told):
    Home().close()
    spoil("UPDATE league SET entry = ?, entry_check = ? WHERE id = 2", entry, zlib.crc32(entry))
    listed = lanrace("history --json")
    assert ids(listed, "game") == [1] and listed.err.startswith(f"Game 2 in the history {told}")


def test_a_spoilt_record_is_named_and_no_other_is_checked_in_its_place(lanrace, spoil):
    spoil("UPDATE history SET record = x'00' WHERE id = 2")
    assert ids(lanrace("history --json"), "game") == [2, 1]
    assert "The record of game 2 is damaged" in lanrace("history verify").complaint(1)
    assert lanrace("history export 1").status == 0


@pytest.mark.parametrize(
    "change",
    [
        "player = NULL",
        "player = -1",
        "player = '../elsewhere'",
        "table_id = 7",
        "label = x'00'",
        "saved_at_s = 'text'",
        "data = x'00'",
        f"data = {NOT_TEXT}",
        "data_check = NULL",
    ],
)
def test_a_spoilt_unfinished_game_is_named_and_can_be_forgotten(lanrace, spoil, change):
    spoil(f"UPDATE tables SET {change} WHERE id = 2")
    listed = lanrace("resume --list --json")
    assert ids(listed, "unfinished") == [1] and listed.err.startswith("Unfinished game 2 is damaged")
    assert "--forget 2" in lanrace("resume 2 --auto --no-discovery").complaint(1)
    with Home() as home:
        assert home.resume().id == 1
    assert lanrace("resume --forget 2").status == 0
    listed = lanrace("resume --list --json")
    assert (ids(listed, "unfinished"), listed.err) == ([1], "")


def test_resume_names_the_spoilt_game_that_it_passes_over(lanrace, spoil):
    spoil("UPDATE tables SET data = x'00' WHERE id = 2")
    resumed = lanrace("resume --auto --json --no-discovery")
    assert resumed.events("verdict")[0]["complete"]
    assert resumed.err.startswith("Unfinished game 2 is damaged")


def test_a_sound_game_can_be_forgotten_beside_a_spoilt_one(lanrace, spoil):
    spoil("UPDATE tables SET data = x'00' WHERE id = 2")
    assert lanrace("resume --forget 1").status == 0
    assert "Unfinished game 2 is damaged" in lanrace("resume --auto --no-discovery").complaint(1)


def test_a_game_saved_by_a_newer_release_is_named(lanrace, spoil):
    spoil("UPDATE tables SET data = ?, data_check = ? WHERE id = 2", b"\x7f", zlib.crc32(b"\x7f"))
    listed = lanrace("resume --list --json")
    assert ids(listed, "unfinished") == [1]
    assert listed.err.startswith("Unfinished game 2") and "newer lanrace" in listed.err
    assert lanrace("resume --forget 2").status == 0


def test_a_broken_page_of_one_row_costs_only_that_row(lanrace, spoil, lanrace_home):
    marker = b"a long evening. "
    spoil("UPDATE tables SET data = ? WHERE id = 2", marker * 2000)
    path = lanrace_home / "lanrace.db"
    data = bytearray(path.read_bytes())
    size = int.from_bytes(data[16:18])
    for page in range(0, len(data), size):
        if data[page : page + size].count(marker) > size // len(marker) - 3:
            data[page : page + 4] = b"\x7f\xff\xff\xff"  # The number of the value's next page.
    path.write_bytes(data)
    listed = lanrace("resume --list --json")
    assert ids(listed, "unfinished") == [1]
    assert listed.err.startswith("Unfinished game 2 is damaged (database disk image is malformed)")


@pytest.mark.parametrize("value", ["NULL", "x'00'"])
def test_a_spoilt_preference_has_its_default(spoil, value):
    spoil(f"INSERT OR REPLACE INTO preferences VALUES (1, 'name', {value})")
    with Home() as home:
        assert home.preference("name", "nobody") == "nobody"
