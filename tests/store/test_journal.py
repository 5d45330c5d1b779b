import random
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from fairtable.effects import Row
from lanrace.store import Home, StoreError
from tests.needs import needs_root

GAME = b"g" * 32
ROWS = [bytes([n]) * 700 for n in range(30)]

WRITE_AND_DIE = """
import os
from fairtable.effects import Row
from lanrace.store import Home
home = Home()
for n in range(30):
    home.append(b"g" * 32, [Row(bytes([n]) * 700)])
os._exit(0)
"""

FILL_THE_DISK = """
from fairtable.effects import Row
from lanrace.store import Home, StoreError
home = Home()
stored = []
try:
    for n in range(250):
        home.append(b"game", [Row(bytes([n]) * 3000), Row(b"pair")])
        stored += [bytes([n]) * 3000, b"pair"]
except StoreError as error:
    print(error)
home.close()
assert stored and Home().load(b"game") == stored
"""


@pytest.fixture
def crashed(lanrace_home):
    subprocess.run([sys.executable, "-c", WRITE_AND_DIE], check=True)
    return lanrace_home


def test_rows_come_back_in_order_without_spent_scratch_rows():
    with Home() as home:
        assert home.load(GAME) == []
        home.append(GAME, [Row(b"seed"), Row(b"vote 0", scratch_step=0), Row(b"vote 1", scratch_step=1)])
        home.append(GAME, [Row(b"entry 0", final_step=0)])
        home.append(b"other", [Row(b"elsewhere")])
    with Home() as home:
        assert home.load(GAME) == [b"seed", b"vote 1", b"entry 0"]


def test_a_killed_copy_loses_nothing_and_frees_its_player(crashed):
    with Home() as home:
        assert (home.player, home.load(GAME)) == (1, ROWS)


def test_a_dropped_journal_is_gone_and_cannot_start_again(lanrace_home):
    with Home() as home:
        home.append(GAME, [Row(b"seed")])
        assert home.journals() == [GAME]
        home.drop_journal(GAME)
        assert home.journals() == []
        assert [path.name for path in (lanrace_home / "player-1").iterdir()] == ["lock"]
        with pytest.raises(StoreError, match="cannot be resumed"):
            home.load(GAME)


@pytest.mark.parametrize("closed", [False, True])
def test_a_damaged_journal_is_whole_or_refused(crashed, tmp_path, closed):
    if closed:
        with Home() as home:
            home.load(GAME)
    luck, refused = random.Random(1), 0
    for trial in range(40):
        folder = shutil.copytree(crashed, tmp_path / str(trial))
        path = max((folder / "player-1").iterdir(), key=lambda path: path.stat().st_size)
        data = path.read_bytes()
        at = luck.randrange(len(data))
        path.write_bytes(data[:at] if trial % 2 else data[:at] + bytes([data[at] ^ 0x41]) + data[at + 1 :])
        with Home(folder) as home:
            try:
                assert home.load(GAME) == ROWS
            except StoreError as error:
                assert "is damaged" in str(error)
                refused += 1
    assert refused > 20


def spoil(journal, statement):
    with closing(sqlite3.connect(journal)) as sql, sql:
        assert sql.execute(statement).rowcount == 1


@pytest.mark.parametrize("number", [1, 15, 30])
def test_a_journal_that_lacks_any_one_append_is_refused(crashed, number):
    spoil(next(crashed.glob("player-1/*.journal")), f"DELETE FROM appends WHERE number = {number}")
    with Home() as home, pytest.raises(StoreError, match="is damaged"):
        home.load(GAME)


def test_a_damaged_journal_of_the_first_release_is_not_made_to_look_whole(tmp_path):
    folder = shutil.copytree(Path(__file__).parents[1] / "stored/release-0.1.0/home", tmp_path / "old")
    (journal,) = folder.glob("player-1/*.journal")
    spoil(journal, "DELETE FROM rows WHERE number = (SELECT max(number) FROM rows)")
    with Home(folder) as home, pytest.raises(StoreError, match="checksum is wrong"):
        home.load(bytes.fromhex(journal.stem))


def test_a_full_disk_is_named_and_loses_nothing(lanrace_home):
    needs_root()
    mount = 'mount -t tmpfs -o size=400k none "$LANRACE_HOME" && exec "$@"'
    command = ["unshare", "--mount", "sh", "-c", mount, "sh", sys.executable, "-c", FILL_THE_DISK]
    assert "is full" in subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
