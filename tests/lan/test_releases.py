"""Real processes of different releases at one table."""

import pytest

from tests.lan.builds import first_release, later_release
from tests.lan.players import Player, finish

pytestmark = pytest.mark.slow

RACE = ("carts", "--track", "millpond", "--grace", 120)


def test_another_release_number_plays_with_this_one_bots_and_all(lan, tmp_path):
    ann = Player("Ann", lan[1], tmp_path)
    bob = Player("Bob", lan[2], tmp_path, later_release(tmp_path / "later", "7.3.1"))
    ann.sit("host", *RACE, "--players", 2, "--bots", 1).wait_for("table")
    bob.sit("join")
    finish([ann, bob], complete=True)
    assert sorted(seat["kind"] for seat in bob.wait_for("start")["seats"]) == ["bot", "human", "human"]


def test_the_first_release_and_this_one_each_say_what_to_do(lan, tmp_path):
    new = Player("Ann", lan[1], tmp_path)
    old = Player("Bob", lan[2], tmp_path, first_release(tmp_path / "first"))
    new.sit("host", *RACE, "--players", 2, "--phones").wait_for("table")
    assert old.sit("join").exit_status() == 1
    assert "Upgrade this machine" in old.process.stderr

    old.sit("host", *RACE, "--players", 2).wait_for("table")
    joiner = Player("Cy", lan[3], tmp_path).sit("join", "Bob")
    assert joiner.exit_status() == 1
    assert "runs version 0.1.0" in joiner.stderr
    assert "Ask the players at that table to upgrade, or play in a browser" in joiner.stderr
