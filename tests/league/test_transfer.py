"""`lanrace export` and `lanrace import`."""

import itertools
import sqlite3
import zipfile
from contextlib import closing, suppress
from pathlib import Path

import msgspec
import pytest

from fairtable import record as records
from fairtable.keys import Identity
from lanrace.games.story import Feat
from lanrace.screens import commands as c
from lanrace.store import Home, export_file
from lanrace.table.api.ports import Refused
from lanrace.table.records.club import HomeClub
from lanrace.table.records.shelf import own_folder
from lanrace.table.records.transfer import export_to, import_from
from tests.league.made_up import id_of, keep, made_up, outcomes, sit_down
from tests.league.test_from_release_0_2_0 import add_game, old_folder
from tests.league.test_keeping import RECORD, part_of

INDEX = "lanrace-export.json"


def exported(home):
    export_to(home, path := home.folder / "export", pytest.fail)
    return path


def seen(home):
    """Each machine numbers the games of its history for itself."""
    club = HomeClub(home)
    history = [msgspec.structs.replace(card, id=0) for card in club.history()]
    return club.league(), club.people(), history, [note.id for note in club.notes()]


def dump(home):
    with closing(sqlite3.connect(home.folder / "lanrace.db")) as sql:
        return list(sql.iterdump()), {path.name: path.read_bytes() for path in home.folder.glob("tracks/*")}


def test_an_export_carries_the_latest_avatar(tmp_path):
    with Home(tmp_path / "here") as here, Home(tmp_path / "there") as there:
        sit_down(here, "Ann", "Ann", avatar=7)
        sit_down(here, "Ann", "Ann")
        sit_down(there, "Ann", "Ann")
        import_from(there, [exported(here)])
        assert [each.avatar for each in HomeClub(there).regulars()] == [7]


def put_track(home, name, text):
    own_folder(home.folder).mkdir(exist_ok=True)
    (own_folder(home.folder) / name).write_text(text)


@pytest.fixture
def other(tmp_path):
    with Home(tmp_path / "other") as other:
        keep(other, "Ann Bob", feats=(Feat(0, "Lap", "Quarry", 4, "rounds"),), challenge="first", stars=2)
        keep(other, "Bob Anne")
        sit_down(other, "Bob", "Bob", 3)
        HomeClub(other).mend(c.Merge("Anne", "Ann"))
        put_track(other, "ring.toml", "name = 'Ring'")
        yield other


def test_an_export_moves_everything_but_the_machines_key(home, other, lanrace):
    secret, path = other.secret, exported(other)
    assert secret not in path.read_bytes() and home.secret != secret
    assert "Added 2 games, 3 people, 1 change and 1 track." in lanrace("import", path).out
    assert seen(home) == seen(other) and dump(home)[1] == dump(other)[1]
    assert [*home.games.entries()] == [*other.games.entries()]
    assert home.games.record(2) == other.games.record(2)


def test_importing_twice_or_ones_own_export_changes_nothing(home, other, lanrace):
    Path("race").write_bytes(RECORD)
    lanrace("import race", exported(other))
    before = dump(home)
    assert lanrace("export own").status == 0
    assert "No game, person or track was new" in lanrace("import race own", exported(other)).out
    assert dump(home) == before


def test_machines_that_disagree_show_one_league_whatever_the_order_of_imports(tmp_path):
    shared = [made_up(line, order) for order, line in enumerate(("Ann Bob", "Anne Sam", "Sam#2 Bob"), 1)]
    homes = [Home(tmp_path / name) for name in "abc"]
    for number, home in enumerate(homes):
        home.games.keep(
            (msgspec.structs.replace(past, played_at_s=number * 1e6), b"record") for past in shared
        )
        keep(home, "Bob Ann Cy" if number else "Cy Sam")
        sit_down(home, "Bob", "Bob" + "!" * number, number)
    first, second, third = map(HomeClub, homes)
    first.mend(c.Merge("Anne", "Ann")), first.mend(c.Rename("Cy", "Cyril")), first.mend(c.Strike(3))
    (
        second.mend(c.Merge("Ann", "Anne")),
        second.mend(c.Rename("Cy", "Cy the Great")),
        second.mend(c.Give(1, 1, id_of("Sam"))),
    )
    third.mend(c.Give(1, 1, id_of("Cy")))
    paths = [exported(home) for home in homes]
    leagues = []
    for number, order in enumerate(itertools.permutations(paths)):
        with Home(tmp_path / str(number)) as fresh:
            import_from(fresh, order)
            leagues.append(seen(fresh))
    for home in homes:
        with home:
            import_from(home, paths)
            leagues.append(seen(home))
    assert leagues == leagues[:1] * 9 and len(leagues[0][2]) == 5


def test_an_undone_change_stays_undone_on_both_machines(home, other):
    import_from(home, [earlier := exported(other)])
    HomeClub(home).mend(c.Undo())
    import_from(home, [earlier])
    import_from(other, [exported(home)])
    assert seen(home) == seen(other) and outcomes(other)[0] == "Bob won, Anne 2nd (2 seats)"


def test_migrated_games_rate_alike_on_two_machines(tmp_path):
    one, two = old_folder(tmp_path / "one"), old_folder(tmp_path / "two")
    games = [
        add_game(one, names, at_s=2e9 - n) for n, names in enumerate((["Ann", "Bob"], ["Bob", "Cy", "Ann"]))
    ]
    add_game(two, ["Cy", "Ann"], at_s=3e9)
    add_game(two, ["Bob", "Cy", "Ann"], game_id=games[1], unearned=["Cy"])
    with Home(one) as first, Home(two) as second:
        paths = exported(first), exported(second)
        for home in (first, second):
            import_from(home, paths)
        assert seen(first) == seen(second) and len(outcomes(first)) == 4
        assert "a bot for Cy" in outcomes(first)[1]


def test_a_track_never_replaces_a_different_one_or_leaves_its_folder(home, other):
    put_track(home, "ring.toml", "mine")
    put_track(home, "renamed.toml", "the same")
    tracks = {
        "ring.toml": b"theirs",
        "same.toml": b"the same\r\n",
        "../up.toml": b"1",
        "C:\\con": b"2",
        "nul": b"3",
    }
    export_file.write_export(path := other.folder / "export", export_file.Index(0, [], [], tracks), ())
    for _ in range(2):
        import_from(home, [path])
        assert dump(home)[1] == {
            "ring.toml": b"mine",
            "renamed.toml": b"the same",
            "ring-4c55.toml": b"theirs",
            "up.toml": b"1",
            "C--con.toml": b"2",
            "track-nul.toml": b"3",
        }


def test_an_export_mends_a_damaged_row_and_a_damaged_record_costs_only_itself(other, lanrace):
    backup, before, told = exported(other), seen(other), []
    with closing(sqlite3.connect(other.folder / "lanrace.db")) as sql, sql:
        sql.execute("UPDATE league SET entry = NULL WHERE id = 1")
        sql.execute("UPDATE history SET record = x'00' WHERE id = 2")
    export_to(other, Path("damaged"), told.append)
    assert [line[:22] for line in told] == ["Game 1 in the history ", "The record of game 2 i"]
    assert "Added 1 game" in lanrace("import damaged").out
    import_from(other, [backup])
    assert seen(other) == before and other.games.record(2).startswith(b"record of")


def test_only_an_export_is_ever_replaced(other, lanrace):
    Path("notes.txt").write_text("shopping")
    Path("race").write_bytes(RECORD)
    with zipfile.ZipFile("photos.zip", "w") as archive:
        archive.writestr("cat.jpg", "cat")
    import_from(other, [Path("race")])
    lanrace("import race")
    for path in map(Path, ("notes.txt", "race", "photos.zip")):
        before = path.read_bytes()
        assert "is not an export" in lanrace("export", path).complaint(1)
        lanrace("history export 1", path).complaint(1)
        assert path.read_bytes() == before
    assert lanrace("export", exported(other)).status == 0
    assert "Cannot write" in lanrace("export nowhere/file").complaint(1)


def test_damage_anywhere_in_an_export_is_refused_or_harmless(home, other, tmp_path):
    whole, path, empty = exported(other).read_bytes(), tmp_path / "damaged", dump(home)
    cut = (whole[:end] for end in range(0, len(whole), 97))
    flipped = (whole[:at] + bytes([whole[at] ^ 0x41]) + whole[at + 1 :] for at in range(0, len(whole), 7))
    with Home(tmp_path / "mirror") as mirror:
        import_from(mirror, [exported(other)])
        for data in itertools.chain(cut, flipped):
            path.write_bytes(data)
            with pytest.raises(Refused, match="Nothing was imported"):
                import_from(home, [path, tmp_path / "missing"])
            with suppress(Refused):
                import_from(mirror, [path])
        assert seen(mirror) == seen(other)
    assert dump(home) == empty


def repacked(source, change=lambda name, data: data, **options):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile("bad", "w", **options) as new:
        for name in old.namelist():
            new.writestr(name, change(name, old.read(name)))


def with_a_false_entry(_):
    items = [item for _, item in records.items(RECORD)]
    finals = [item.final for item in items if isinstance(item, records.Entered)]
    Path("bad").write_bytes(
        records.write(Identity(bytes(32)), items[0].terms, finals[:9] + finals[10:], (), {})
    )


@pytest.mark.parametrize(
    ("make", "told"),
    [
        (lambda _: Path("bad").write_text("shopping"), "is neither"),
        (lambda _: Path("bad").mkdir(), "is not a file"),
        (lambda _: None, "No such file"),
        (lambda _: Path("bad").write_bytes(RECORD[:-9]), "cut off"),
        (lambda _: Path("bad").write_bytes(part_of(RECORD, 0)), "never began"),
        (with_a_false_entry, "does not check out"),
        (
            lambda path: repacked(path, lambda *_: bytes(1 << 20), compression=zipfile.ZIP_DEFLATED),
            "packed again",
        ),
        (
            lambda path: repacked(path, lambda _, data: data.replace(b'"version":1', b'"version":2')),
            "newer lanrace",
        ),
        (
            lambda path: repacked(path, lambda _, data: data.replace(b"[[0],[1]]", b"[[0],[7]]")),
            "out of place",
        ),
        (
            lambda path: repacked(path, lambda name, data: data + b" " * (name != INDEX) * (1 << 16)),
            "too large",
        ),
    ],
)
def test_a_bad_file_is_named_and_no_other_is_imported_with_it(home, other, lanrace, make, told):
    before = dump(home)
    make(good := exported(other))
    assert told in lanrace("import", good, "bad").complaint(1)
    assert dump(home) == before


@pytest.mark.parametrize(
    ("owner", "limit", "told"),
    [
        (export_file, "MAX_EXPORT_BYTES", "larger than any export"),
        (export_file._LimitedReader, "most_bytes", "lists more than any export"),
    ],
)
def test_a_huge_file_is_refused_unread(other, lanrace, monkeypatch, owner, limit, told):
    path = exported(other)
    monkeypatch.setattr(owner, limit, 200)
    assert told in lanrace("import", path).complaint(1)
