"""The shelf of tracks, and the settings that are remembered."""

import os
import re

import pytest
from msgspec.structs import replace

from lanrace.games import find
from lanrace.games.carts.track_file import BUILT_IN
from lanrace.games.contract import BadSetup, Settings
from lanrace.table.api.settings import Setup
from lanrace.table.lobby.first_plan import first_plan
from lanrace.table.records import shelf
from lanrace.table.records.club import HomeClub
from lanrace.table.records.remembered import recall, remember
from lanrace.table.records.shelf import keep_met, own_folder, shelved
from tests.carts.test_tracks import TEXT

CARTS = find("carts")


def put(home, name, text):
    own_folder(home.folder).mkdir(exist_ok=True)
    (path := own_folder(home.folder) / name).write_text(text, "utf-8")
    return path


def meet(home, name, length=50, **values):
    text = TEXT.replace("Côte d'Azur", name).replace("length = 40", f"length = {length}")
    keep_met(home, CARTS, Settings({"track": "t.toml", **values}, {"t.toml": text}))


def listed(home, source):
    return [track for track in HomeClub(home).shelf("carts") if track.source == source]


def test_every_track_on_the_shelf_can_be_picked(home):
    put(home, "coast.toml", TEXT)
    meet(home, "../../Elsewhere")
    tracks = HomeClub(home).shelf("carts")
    assert [track.source for track in tracks] == [*["built in"] * len(BUILT_IN), "of the day", "yours", "met"]
    assert all(CARTS.track_card(shelved(home, CARTS, track.id)) == track.card for track in tracks)
    assert HomeClub(home).shelf("throttle") == ()


def test_an_id_is_never_a_path(home):
    path = put(home, "coast.toml", TEXT)
    for track_id in (str(path), "yours/../tracks/coast.toml", "yours/other.toml"):
        with pytest.raises(BadSetup, match="no track called"):
            shelved(home, CARTS, track_id)


def test_a_file_with_mistakes_is_listed_with_them(home, lanrace):
    put(home, "bad.toml", TEXT.replace("limit =", "most ="))
    put(home, ".bad.toml", "")
    [track] = listed(home, "yours")
    assert track.card is None and "bad.toml: bend 2: `limit` is missing." in track.trouble
    assert str(home.folder) not in track.trouble
    ran = lanrace("tracks")
    assert ran.status == 0 and "`limit` is missing" in ran.err


def test_a_track_is_met_once_and_the_shelf_has_a_limit(home, monkeypatch):
    monkeypatch.setattr(shelf, "MOST_MET", 2)
    put(home, "coast.toml", TEXT)
    for name, length in (("Côte d'Azur", 40), ("Renamed", 40), ("One", 50), ("One", 50), ("Uno", 50)):
        meet(home, name, length)
    meet(home, "Eins", 50, laps="3")
    assert [track.card.name for track in listed(home, "met")] == ["One"]
    for name, length in (("Two", 51), ("Three", 52)):
        meet(home, name, length)
    kept = [track.card.name for track in listed(home, "met")]
    assert len(kept) == 2 and "Three" in kept


def test_the_track_played_longest_ago_goes_though_the_clock_was_put_back(home, monkeypatch):
    monkeypatch.setattr(shelf, "MOST_MET", 2)
    meet(home, "Yesterday", 50)
    for path in home.folder.glob("tracks-met/*/*"):
        os.utime(path, (path.stat().st_mtime + 86400,) * 2)
    meet(home, "Tonight", 51)
    meet(home, "Later", 52)
    assert [track.card.name for track in listed(home, "met")] == ["Later", "Tonight"]


def test_different_tracks_of_one_name_are_told_apart(home, lanrace):
    put(home, "coast.toml", TEXT)
    for name, length in (("Côte d'Azur", 41), ("Millpond Loop", 42), ("Alone", 43)):
        meet(home, name, length)
    names = [track.card.name for track in HomeClub(home).shelf("carts")]
    assert len(set(names)) == len(names) and names[0] == "Millpond Loop"
    assert [re.sub("#[0-9a-f]{4}", "#", name) for name in names[-4:]] == [
        "Côte d'Azur #",
        "Alone",
        "Côte d'Azur #",
        "Millpond Loop #",
    ]
    assert lanrace("tracks --json").events()[-1]["name"] == "Millpond Loop"


def test_settings_are_remembered_apart_for_playing_alone(home):
    path = put(home, "coast.toml", TEXT)
    setup = Setup("carts", values={"track": str(path), "sky": "on"}, rivals={"bot": 2}, level="hard")
    remember(home, plan := first_plan(setup, alone=True), alone=True)
    path.unlink()
    assert (recall(home, alone=True), recall(home, alone=False)) == (plan, None)


@pytest.mark.parametrize("change", [{"game": "gone"}, {"values": {"track": "gone"}}, {"timer_s": -1}])
def test_settings_that_can_no_longer_be_played_are_forgotten(home, change):
    remember(home, replace(first_plan(Setup(), alone=True), **change), alone=True)
    assert recall(home, alone=True) is None
