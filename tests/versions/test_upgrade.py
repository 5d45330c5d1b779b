"""A later release, made from a copy of this one by the recipes in docs/architecture.md."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from lanrace import games
from lanrace.games.contract import BadSetup
from lanrace.table.records.replay import Replay
from lanrace.terminal import boards
from lanrace.terminal.canvas import Canvas
from tests.versions.packages import DOCS, blocks, guide_files, second_rules

CHECKOUT = DOCS.parent
STORED = CHECKOUT / "tests" / "stored" / "release-0.1.0"
RECIPES = (DOCS / "architecture.md").read_text("utf-8").partition("### New rules")[2]
DRAW_THE_LAST_MOMENT = """
import pathlib, sys
from lanrace.table.records.replay import Replay
from lanrace.terminal import boards, canvas
replay = Replay(pathlib.Path(sys.argv[1]).read_bytes())
last, sheet = replay.playing(len(replay.moments) - 1), canvas.Canvas(80, 20, ascii=True)
boards.find("carts").draw(sheet, boards.Stage(last.scene, last.seats, None))
print(*sheet.text(), sep="\\n")
"""


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert text.count(old) == 1
    path.write_text(text.replace(old, new), "utf-8")


class LaterRelease:
    def __init__(self, folder):
        self.folder = folder
        for package in ("lanrace", "scripts"):
            shutil.copytree(CHECKOUT / package, folder / package)

    def python(self, *args):
        """The folder comes first on the path, so its `lanrace` hides the installed one."""
        environment = os.environ | {"PYTHONUTF8": "1"}
        done = subprocess.run(
            [sys.executable, *args], cwd=self.folder, env=environment, capture_output=True, encoding="utf-8"
        )
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    def events(self, line, *more):
        printed = self.python("-m", "lanrace", *line.split(), *more, "--json")
        return [json.loads(event) for event in printed.splitlines()]


def test_a_second_rules_version_and_a_new_column_leave_all_that_was_stored_open(
    lanrace, lanrace_home, tmp_path
):
    shutil.copytree(STORED / "home", lanrace_home, dirs_exist_ok=True)
    then = json.loads((STORED / "seen.json").read_text())
    later = LaterRelease(tmp_path / "later")
    carts = later.folder / "lanrace" / "games" / "carts"
    later.python(*blocks(RECIPES, "sh")[0].split()[1:])
    edit(carts / "game.py", "rules_version=1", "rules_version=2")
    edit(carts / "state.py", "    mover: int = 0\n", "    mover: int = 0\n    puddles: int = 0\n")
    migration = blocks(RECIPES, "python")[0].partition("...,")[2]
    edit(later.folder / "lanrace" / "store" / "schema.py", "\n]\n", migration)

    old_record = STORED / "carts.lanrace"
    assert later.events("verify", old_record)[0].items() >= then["records"]["carts"]["verdict"].items()
    replay, sheet = Replay(old_record.read_bytes()), Canvas(80, 20, ascii=True)
    last = replay.playing(len(replay.moments) - 1)
    boards.find("carts").draw(sheet, boards.Stage(last.scene, last.seats, None))
    assert later.python("-c", DRAW_THE_LAST_MOMENT, old_record).splitlines() == sheet.text()

    resumed = later.events("resume --auto --no-discovery --record", tmp_path / "resumed")
    assert then["home"]["step"] in resumed and resumed[-1]["complete"]
    assert later.events("solo --auto --record", tmp_path / "new")[-1]["complete"]
    assert [event["id"] for event in later.events("history") if event["event"] == "game"][-3:] == [3, 2, 1]
    with closing(sqlite3.connect(lanrace_home / "lanrace.db")) as sql:
        assert sql.execute("SELECT stars FROM history").fetchall() == [(0,)] * 3

    assert lanrace("verify resumed --json").events() == [resumed[-1]]
    assert "version 2 of Cart race, and this is 1. Upgrade lanrace" in lanrace("verify new").complaint(1)
    assert "newer lanrace" in lanrace("history").complaint(1)
    [backup] = lanrace_home.glob("lanrace.db.format-*")
    backup.replace(lanrace_home / "lanrace.db")
    assert lanrace("history verify 1 --json").events()[0].items() >= then["home"]["verdict"].items()


def test_a_plugins_records_open_by_the_rules_that_they_were_played_with(lanrace, install):
    install(guide_files())
    [old] = lanrace("solo highest --auto --json --record old").events("verdict")

    install({name: text for name, text in second_rules().items() if "version_1" not in name})
    assert "version 1 of Highest, and this is 2" in lanrace("verify old").complaint(1)

    install(second_rules())
    [new] = lanrace("solo highest --auto --json --record new").events("verdict")
    assert [lanrace("verify --json", name).events()[0] for name in ("old", "new")] == [old, new]
    assert old["complete"] and new["complete"]
    with pytest.raises(BadSetup, match="Upgrade the package of that game"):
        games.find("highest", 3)
