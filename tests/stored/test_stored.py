"""What earlier releases stored must still open. Never remake the samples of a release that is out."""

import json
import shutil
from pathlib import Path

import pytest

from lanrace.games import REGISTRY

RELEASES = sorted(Path(__file__).parent.glob("release-*"))
RECORDS = [record for release in RELEASES for record in sorted(release.glob("*.lanrace"))]


def seen(release):
    return json.loads((release / "seen.json").read_text())


def test_every_game_has_a_stored_record():
    assert {record.stem for record in RECORDS} == set(REGISTRY), "run scripts/make_stored_samples.py"


@pytest.mark.parametrize("record", RECORDS, ids=lambda record: f"{record.parent.name}-{record.stem}")
def test_a_stored_record_verifies_and_replays(lanrace, record):
    then = seen(record.parent)["records"][record.stem]
    [verdict] = lanrace("verify --json", record).events()
    assert verdict["ok"] and verdict["complete"]
    assert verdict.items() >= then["verdict"].items()
    [end] = lanrace("replay --json", record).events("end")
    assert end.items() >= then["end"].items()


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_stored_data_folder_has_its_history_and_resumes(lanrace, lanrace_home, release):
    shutil.copytree(release / "home", lanrace_home, dirs_exist_ok=True)
    then = seen(release)["home"]
    assert lanrace("history --json").events("best")[0]["name"] == "Zoë"
    assert lanrace("history verify 1 --json").events()[0].items() >= then["verdict"].items()

    resumed = lanrace("resume --auto --json --no-discovery")
    assert then["step"] in resumed.events("step")
    assert resumed.events("verdict")[0]["complete"]


@pytest.mark.parametrize("release", RELEASES[1:], ids=lambda release: release.name)
def test_a_stored_cup_carries_on_to_its_podium(lanrace, lanrace_home, release):
    shutil.copytree(release / "cup-home", lanrace_home, dirs_exist_ok=True)
    resumed = lanrace("resume --auto --json --no-discovery")
    assert seen(release)["cup-home"]["step"] in resumed.events("step")
    assert [each["complete"] for each in resumed.events("verdict")] == [True] * 3
    assert resumed.events("cup")[0]["games"] == 4


def who_played(history):
    games = [event for event in history if event["event"] == "game"]
    return {game["fingerprint"]: [seat["name"] for seat in game["seats"]] for game in games}


@pytest.mark.parametrize("source", ["folder", "export"])
@pytest.mark.parametrize("release", RELEASES[2:], ids=lambda release: release.name)
def test_a_stored_league_opens_as_it_was_mended(lanrace, lanrace_home, release, source):
    if source == "folder":
        shutil.copytree(release / "league-home", lanrace_home, dirs_exist_ok=True)
    else:
        lanrace("import", release / "league.export")
    then = seen(release)["league-home"]
    for now, before in zip(lanrace("people --json").events(), then["people"], strict=True):
        assert now.items() >= before.items()
    assert who_played(lanrace("history --json").events()) == who_played(then["history"])
    assert "Orchard Ring" in [track["name"] for track in lanrace("tracks --json").events()]
