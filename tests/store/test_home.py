import sqlite3
import stat
import sys
from contextlib import closing

import pytest

from fairtable.effects import Row
from lanrace.store import Home, StoreError
from lanrace.table.records import saving
from lanrace.table.records.evening import Evening


def test_a_new_key_keeps_the_settings_and_leaves_unfinished_games_to_the_old_one():
    with Home() as home, Home() as second:
        old, other = home.secret, second.secret
        home.remember("name", "Zoë")
        home.save_table(b"table", "Zoë's table", b"saved")
        home.append(b"game", [Row(b"move")])
        home.take_new_key()
        assert (new := home.secret) not in (old, other)
    with Home() as home, Home() as second:
        assert (home.secret, home.preference("name"), second.secret) == (new, "Zoë", other)
        assert (home.resume().data, home.secret, home.load(b"game")) == (b"saved", old, [b"move"])
        home.take_new_key()
        assert home.secret == new


def test_a_player_is_the_same_on_the_next_launch(lanrace_home):
    with Home() as home:
        secret = home.secret
        home.remember("name", "Zoë")
    with Home() as home:
        assert (home.folder, home.secret, home.preference("name")) == (lanrace_home, secret, "Zoë")
        assert home.preference("muted", "no") == "no"


def test_a_second_copy_is_another_player():
    with Home() as first, Home() as second:
        first.remember("name", "Zoë")
        assert first.secret != second.secret
        assert second.preference("name") == ""


def test_each_resumed_copy_finds_its_own_player():
    with Home() as first, Home() as second:
        secrets = {b"one": first.secret, b"two": second.secret}
        first.save_table(b"table", "Kitchen", b"stale")
        first.save_table(b"table", "Kitchen", b"one")
        second.save_table(b"table", "Kitchen", b"two")
    with Home() as a, Home() as b, Home() as c:
        assert (a.resume().data, b.resume().data) == (b"two", b"one")
        assert (a.secret, b.secret) == (secrets[b"two"], secrets[b"one"])
        with pytest.raises(StoreError, match="Another running copy"):
            c.resume(1)
        with pytest.raises(StoreError, match="no unfinished game 9"):
            c.resume(9)
        a.forget_table(b"table")
        assert [saved.data for saved in c.saved_tables()] == [b"one"]


def test_saved_tables_are_in_the_order_of_their_saves_whatever_the_clock_says(monkeypatch):
    with Home() as home:
        for day, table in ((5, b"first"), (4, b"second"), (3, b"third"), (2, b"second")):
            monkeypatch.setattr("time.time", lambda day=day: day * 86400.0)
            home.save_table(table, "Kitchen", table)
        assert [saved.data for saved in home.saved_tables()] == [b"second", b"third", b"first"]
        assert home.resume().data == b"second"


def test_tonights_evening_outlasts_older_ones_though_the_clock_was_put_back(monkeypatch):
    with Home() as home:
        for number in range(saving.MOST_BETWEEN_GAMES + 1):
            monkeypatch.setattr("time.time", lambda number=number: 1e9 - 86400 * number)
            home.save_table(
                bytes([number]), "Kitchen", saving.write_evening(Evening(bytes([number]), (), ""))
            )
        saving.tidy(home)
        assert [saved.table_id[0] for saved in home.saved_tables()] == [5, 4, 3, 2, 1]


def test_an_emptied_database_beside_journals_is_named_as_damaged(lanrace_home):
    path = lanrace_home / "lanrace.db"
    path.touch()  # As a kill during the very first launch leaves it.
    with Home() as home:
        home.append(b"game", [Row(b"seed")])
    path.write_bytes(b"")
    with pytest.raises(StoreError, match=r"lanrace\.db is damaged \(it is empty\)"):
        Home()
    assert path.read_bytes() == b""
    path.unlink()
    with Home() as home:
        assert home.saved_tables() == []


def test_a_newer_format_is_refused_and_left_alone(lanrace_home):
    Home().close()
    path = lanrace_home / "lanrace.db"
    with closing(sqlite3.connect(path)) as sql:
        sql.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    with pytest.raises(StoreError, match=r"newer lanrace \(format 99"):
        Home()
    assert path.read_bytes() == before


def test_a_damaged_file_is_named_and_left_alone(lanrace_home):
    path = lanrace_home / "lanrace.db"
    path.write_bytes(b"shopping list " * 99)
    with pytest.raises(StoreError, match=r"lanrace\.db is damaged"):
        Home()
    assert path.read_bytes() == b"shopping list " * 99


def test_a_schema_that_is_no_longer_text_is_damage(lanrace_home):
    Home().close()
    path = lanrace_home / "lanrace.db"
    path.write_bytes(path.read_bytes().replace(b"TABLE history", b"TABLE \xe8istory"))
    with pytest.raises(StoreError, match="is damaged"), Home() as home:
        home.games.record(1)


def test_a_changed_secret_is_named_and_replaced_once_no_table_needs_it(lanrace_home):
    with Home() as home:
        secret = home.secret
        home.save_table(b"table", "Kitchen", b"data")
    path = lanrace_home / "lanrace.db"
    path.write_bytes(path.read_bytes().replace(secret, secret[::-1]))
    with Home() as home:
        with pytest.raises(StoreError, match="The key of player 1 is damaged"):
            _ = home.secret
        home.forget_saved(1)
        fresh = home.secret
        assert home.secret == fresh not in (secret, secret[::-1])


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StoreError, match=r"(?s)Cannot use.*LANRACE_HOME"):
        Home(tmp_path / "file" / "home")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no permission bits")
def test_only_the_owner_can_read_anything(tmp_path):
    with Home(tmp_path / "new") as home:
        home.append(b"game", [Row(home.secret)])
        home.keep_dump("ours.json", b"{}")
        paths = [home.folder, *home.folder.rglob("*")]
        assert any(path.name.endswith(".journal") for path in paths)
        assert {stat.S_IMODE(path.stat().st_mode) for path in paths} == {0o600, 0o700}
