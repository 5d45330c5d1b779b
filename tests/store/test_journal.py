import errno
import os
import random
import shutil
import sqlite3
import stat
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
        at = luck.randrange(len(data.rstrip(b"\0")))
        path.write_bytes(data[:at] if trial % 2 else data[:at] + bytes([data[at] ^ 0x41]) + data[at + 1 :])
        with Home(folder) as home:
            try:
                assert home.load(GAME) == ROWS
            except StoreError as error:
                assert "is damaged" in str(error)
                refused += 1
    assert refused == 40


@pytest.mark.parametrize("kept", [0, 3, 8, 400])
def test_an_append_that_a_crash_cut_short_gives_way_to_the_next(crashed, kept):
    (journal,) = crashed.glob("player-1/*.journal")
    before = journal.read_bytes()
    with Home() as home:
        home.append(GAME, [Row(b"never sent" * 70)])
    after = journal.read_bytes()
    cut = len(before.rstrip(b"\0")) + kept
    journal.write_bytes(after[:cut] + before[cut:])
    os.truncate(journal.with_suffix(".tally"), len(ROWS))
    with Home() as home:
        assert home.load(GAME) == ROWS
        home.append(GAME, [Row(b"next")])
    with Home() as home:
        assert home.load(GAME) == [*ROWS, b"next"]


def test_a_later_releases_journal_is_refused_and_left_alone(crashed):
    (journal,) = crashed.glob("player-1/*.journal")
    journal.write_bytes(later := journal.read_bytes().replace(b"journal 2", b"journal 3"))
    with Home() as home, pytest.raises(StoreError, match="newer lanrace"):
        home.append(GAME, [Row(b"move")])
    assert journal.read_bytes() == later


@pytest.fixture
def first_release(lanrace_home):
    """The path of a journal of 0.1.0, and as much of its game's id as names it."""
    shutil.copytree(Path(__file__).parents[1] / "stored/release-0.1.0/home", lanrace_home, dirs_exist_ok=True)
    (journal,) = lanrace_home.glob("player-1/*.journal")
    return journal, bytes.fromhex(journal.stem)


def test_a_journal_of_the_first_release_carries_on_and_its_backup_goes_with_it(first_release):
    journal, game = first_release
    before = journal.read_bytes()
    with closing(sqlite3.connect(journal)) as sql:
        rows = [data for (data,) in sql.execute("SELECT data FROM rows ORDER BY number")]
    with Home() as home:
        home.append(game, [Row(b"move")])
    assert [backup.read_bytes() for backup in journal.parent.glob("*.format-1")] == [before]
    with Home() as home:
        assert home.load(game) == [*rows, b"move"]
        home.drop_journal(game)
    assert [path.name for path in journal.parent.iterdir()] == ["lock"]


@pytest.mark.parametrize("spoil", ["DELETE FROM rows WHERE number = 1", "UPDATE head SET appends = 1"])
def test_a_damaged_journal_of_the_first_release_is_not_made_to_look_whole(first_release, spoil):
    journal, game = first_release
    with closing(sqlite3.connect(journal)) as sql, sql:
        assert sql.execute(spoil).rowcount == 1
    for _ in range(2):
        with Home() as home, pytest.raises(StoreError, match="is damaged"):
            home.load(game)


def test_a_full_disk_is_named_and_loses_nothing(lanrace_home):
    needs_root()
    mount = 'mount -t tmpfs -o size=400k none "$LANRACE_HOME" && exec "$@"'
    command = ["unshare", "--mount", "sh", "-c", mount, "sh", sys.executable, "-c", FILL_THE_DISK]
    assert "is full" in subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def fail_to_sync_folders(monkeypatch, number):
    fsync = os.fsync

    def sync_files_only(descriptor):
        if stat.S_ISDIR(os.fstat(descriptor).st_mode):
            raise OSError(number, os.strerror(number))
        fsync(descriptor)

    monkeypatch.setattr(os, "fsync", sync_files_only)


@pytest.mark.parametrize("number", [errno.EINVAL, errno.ENOTSUP, errno.EBADF])
def test_a_journal_is_kept_on_a_file_system_that_cannot_sync_a_folder(monkeypatch, number):
    fail_to_sync_folders(monkeypatch, number)
    with Home() as home:
        home.append(GAME, [Row(row) for row in ROWS])
    with Home() as home:
        assert home.load(GAME) == ROWS


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot open a folder to sync it")
def test_a_disk_that_fails_while_a_folder_is_synced_is_reported(monkeypatch):
    fail_to_sync_folders(monkeypatch, errno.EIO)
    with Home() as home, pytest.raises(StoreError, match=os.strerror(errno.EIO)):
        home.append(GAME, [Row(ROWS[0])])
