"""Real processes of different releases at one table."""

import pytest

from tests.lan.builds import first_release, later_release
from tests.lan.machines import wait_until
from tests.lan.players import Player, finish

pytestmark = pytest.mark.slow

RACE = ("carts", "--track", "millpond", "--grace", 120)
OTHER_CART_BOTS = {
    "lanrace/games/carts/game.py": "import dataclasses\nGAME = dataclasses.replace(GAME, bot_version=99)\n"
}


def test_another_release_number_plays_with_this_one_bots_and_all(lan, tmp_path):
    ann = Player("Ann", lan[1], tmp_path)
    bob = Player("Bob", lan[2], tmp_path, later_release(tmp_path / "later", "7.3.1"))
    ann.sit("host", *RACE, "--players", 2, "--bots", 1).wait_for("table")
    bob.sit("join")
    finish([ann, bob], complete=True)
    assert sorted(seat["kind"] for seat in bob.wait_for("start")["seats"]) == ["bot", "human", "human"]


def test_other_bots_rule_out_their_own_game_and_no_other(lan, tmp_path):
    program = later_release(tmp_path / "later", "7.4.0", OTHER_CART_BOTS)
    ann, bob = Player("Ann", lan[1], tmp_path), Player("Bob", lan[2], tmp_path, program)
    race = ann.sit("host", *RACE, "--players", 2)
    race.wait_for("table")
    assert bob.sit("join").exit_status() == 1
    assert "The machine of Bob lacks this game, or has other rules or bots for it" in bob.process.stderr
    assert not race.events("start")

    cy = Player("Cy", lan[3], tmp_path)
    cy.sit("host", "throttle", "--players", 2, "--bots", 1).wait_for("table")
    bob.sit("join", "Cy")
    finish([cy, bob], complete=True)


def test_the_first_release_and_this_one_each_say_what_to_do(lan, tmp_path):
    new = Player("Ann", lan[1], tmp_path)
    old = Player("Bob", lan[2], tmp_path, first_release(tmp_path / "first"))
    url = new.sit("host", *RACE, "--players", 2, "--phones").wait_for("table")["url"]
    assert old.sit("join").exit_status() == 1
    assert "Upgrade this machine" in old.process.stderr
    wait_until(lambda: url in new.process.stderr)
    assert "The laptop at 10.77.0.2 runs lanrace 0.1.0" in new.process.stderr
    assert f"Upgrade it, or its player can play in a browser at {url}" in new.process.stderr

    old.sit("host", *RACE, "--players", 2).wait_for("table")
    joiner = Player("Cy", lan[3], tmp_path).sit("join", "Bob")
    assert joiner.exit_status() == 1
    assert "runs version 0.1.0" in joiner.stderr
    assert "Ask the players at that table to upgrade, or play in a browser" in joiner.stderr
