"""`lanrace tracks`, `--laps` and `--track seed:WORD`."""

from pathlib import Path
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from lanrace.games.carts.editing import drawn
from lanrace.games.carts.track import Bend
from lanrace.games.carts.track_file import BUILT_IN, built_in, track_text
from tests.carts.strokes import GOOD
from tests.carts.test_tracks import TEXT


def raced(lanrace, *flags):
    """The track of a race, and how many rounds it took."""
    ran = lanrace("sim --games 1 --seats easy,easy --json", *flags)
    return ran.events("start")[0]["track"], ran.events("summary")[0]["rounds"]


def test_every_listed_track_is_the_one_that_its_id_races_on(lanrace):
    listed = lanrace("tracks --json").events()
    *built_in, of_the_day = (event["id"] for event in listed)
    assert built_in == list(BUILT_IN) and len(built_in) >= 9 and of_the_day.startswith("seed:2")
    assert listed[0] == {"event": "track", "id": "millpond", "name": "Millpond Loop", "length": 50, "laps": 1}
    shown = lanrace("tracks").out
    for event in listed:
        track, _ = raced(lanrace, "--track", event["id"])
        assert all(track[field] == event[field] for field in ("name", "length", "laps"))
        assert event["name"] in shown


@pytest.mark.parametrize("track", ["kilnhill", "seed:otter", "mine.toml"])
def test_laps_apply_to_any_track(lanrace, track):
    Path("mine.toml").write_text(TEXT, "utf-8")
    [card] = lanrace("tracks --json", track).events()
    (short, fewer), (long, more) = (raced(lanrace, "--track", track, "--laps", laps) for laps in (1, 3))
    assert (card["laps"], short["laps"], long["laps"]) == (2, 1, 3)
    assert card["name"] == short["name"] and more > 2 * fewer


@pytest.mark.parametrize("laps", ["0", "31", "two", "1.5"])
def test_wrong_laps_are_refused(lanrace, laps):
    assert "Choose from 1 to 30" in lanrace("solo --laps", laps).complaint(2)


def test_a_race_on_a_track_from_a_word_is_recorded_and_verifies(lanrace):
    played = lanrace("solo --track SEED:Otter --laps 1 --auto --json --record race")
    assert played.events("start")[0]["track"]["name"] == "Otter Park"
    assert lanrace("verify race --json").events()[0]["complete"]
    assert lanrace("history --json").events("game")[0]["setup"] == "seed:otter, Laps 1"
    assert "a word of 1 to 20" in lanrace("solo --track seed:").complaint(2)


def test_a_race_on_a_drawn_track_is_recorded_and_verifies(lanrace):
    track = replace(drawn(GOOD["small"]), laps=1, scenery="snow")
    Path("drawn.toml").write_text(track_text(track), "utf-8")
    start = lanrace("solo --track drawn.toml --auto --json --record race").events("start")[0]
    assert [bend["at"] for bend in start["track"]["bends"]] == [bend.at for bend in track.bends]
    assert lanrace("verify race --json").events()[0]["complete"]


def test_checking_a_file_gives_each_mistake_a_line(lanrace):
    Path("mine.toml").write_text(TEXT.replace("\nat =", "\nwhere =").replace("limit =", "most ="), "utf-8")
    ran = lanrace("tracks mine.toml")
    assert (ran.status, ran.out, len(ran.err.splitlines())) == (2, "", 8)
    assert ran.err.endswith("mine.toml: bend 2: `limit` is missing.\n")
    assert "mine.toml: 8 mistakes." in lanrace("solo --track mine.toml").complaint(2)


def test_a_file_is_drawn_with_its_bends_and_what_is_odd_about_them(lanrace):
    flats = built_in("salt-flats")
    Path("mine.toml").write_text(
        track_text(replace(flats, bends=(Bend(10, 3, "Odd"), flats.bends[1]))), "utf-8"
    )
    notes = ["Bend 1, at space 10, is on a straight.", "The corner at space 27 has no bend."]
    ran = lanrace("tracks mine.toml")
    assert ran.status == 0 and ran.out.splitlines()[-2:] == notes and "1  10      3  Odd" in ran.out
    assert sum("\u2800" < char <= "\u28ff" for char in ran.out) > 100 and "►" in ran.out
    assert lanrace("tracks mine.toml --ascii").out.isascii()
    assert lanrace("tracks mine.toml --json").events()[0]["notes"] == notes


def test_a_picture_replaces_only_a_picture_of_a_track(lanrace):
    for track, name in (("millpond", "Millpond Loop"), ("seed:otter", "Otter Park")):
        assert lanrace("tracks --picture t.svg", track).status == 0
        assert ElementTree.parse("t.svg").find("{*}title").text == name
    Path("logo.svg").write_text("<svg/>", "utf-8")
    assert "is not a picture of a track" in lanrace("tracks millpond --picture logo.svg").complaint(1)
    assert Path("logo.svg").read_text("utf-8") == "<svg/>"
    assert "ends in .svg" in lanrace("tracks millpond --picture t.png").complaint(2)
    assert "needs a track" in lanrace("tracks --picture t.svg").complaint(2)
    assert "Cannot write" in lanrace("tracks millpond --picture nowhere/t.svg").complaint(1)
