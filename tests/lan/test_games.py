"""Whole games between real processes, on networks that fail."""

import contextlib
import signal

import pytest

from tests.lan.players import Player, finish

NAMES = ("Ann", "Bob", "Cy", "Di", "Eve", "Flo")
RACE = ("carts", "--track", "millpond")
SHORT_GRACE = ("--grace", 4)
LONG_GRACE = ("--grace", 120)
UNDER_WAY = 8
"""A step in the first rounds."""


@pytest.fixture
def people(lan, tmp_path):
    return [Player(name, lan[number], tmp_path) for number, name in enumerate(NAMES, 1)]


def sit_down(players, *options, pace_s=0):
    """The first opens a table, and the rest find it by mDNS."""
    players[0].sit("host", *options, "--players", len(players), "--pace", pace_s).wait_for("table")
    for player in players[1:]:
        player.sit("join", "--pace", pace_s)
    return players


def under_way(players, step=UNDER_WAY):
    for player in players:
        player.wait_for("step", step=step)
    return players


@contextlib.contextmanager
def asleep(player):
    """One of the last two present holds the race up, so that it cannot end before a third is back."""
    player.process.popen.send_signal(signal.SIGSTOP)
    yield
    player.process.popen.send_signal(signal.SIGCONT)


def test_six_machines_find_one_table_and_finish_a_race(people):
    sit_down(people, *RACE, *LONG_GRACE)
    finish(people, complete=True)
    assert sorted(people[0].wait_for("end")["places"]) == list(range(6))
    assert not any(player.events("away") for player in people)


@pytest.mark.slow
def test_two_copies_on_one_machine_with_one_data_folder(lan, tmp_path):
    ann, bob = (Player(name, lan[1], tmp_path) for name in NAMES[:2])
    bob.folder = ann.folder
    bob.record = ann.folder / "second.record"
    finish(sit_down([ann, bob], *RACE, *LONG_GRACE), complete=True)


def test_the_opener_is_killed_and_the_rest_finish(people):
    ann, *rest = under_way(sit_down(people[:3], *RACE, *SHORT_GRACE, pace_s=0.1))
    ann.process.popen.kill()
    finish(rest, complete=False)
    assert rest[0].events("away", seat=ann.seat, reason="silent")


@pytest.mark.slow
def test_an_unplugged_player_returns_and_finishes_in_the_same_seat(lan, people):
    ann, bob, cy = players = under_way(sit_down(people[:3], *RACE, *SHORT_GRACE, pace_s=0.15))
    lan.unplug(3)
    ann.wait_for("away", seat=cy.seat)
    with asleep(bob):
        lan.heal()
        cy.wait_for("away", seat=cy.seat)
    ann.wait_for("back", seat=cy.seat)
    finish(players, complete=True)


@pytest.mark.slow
def test_five_shrink_to_three(lan, people):
    ann, bob, *rest = under_way(sit_down(people[:5], *RACE, *SHORT_GRACE, pace_s=0.1))
    lan.unplug(1)
    rest[0].wait_for("away", seat=ann.seat)
    bob.process.popen.kill()
    finish(rest, complete=False)
    assert rest[0].events("away", seat=bob.seat)


@pytest.mark.slow
def test_an_even_split_pauses_and_heals(lan, people):
    players = under_way(sit_down(people[:4], *RACE, *SHORT_GRACE, pace_s=0.1))
    lan.split(3, 4)
    for side, other in ((players[:2], players[2:]), (players[2:], players[:2])):
        for player in side:
            player.wait_for("paused", missing=sorted(one.seat for one in other))
    assert not any(player.events("away") or player.events("end") for player in players)
    lan.heal()
    finish(players, complete=True)


@pytest.mark.slow
def test_two_firewalled_machines_join_by_address_and_play_through_the_third(lan, people):
    ann, bob, cy = players = people[:3]
    address = ann.sit("host", *RACE, *LONG_GRACE, "--players", 3).wait_for("table")["address"]
    for player in (bob, cy):
        player.host.firewall()
        player.sit("join", address)
    finish(players, complete=True)
    assert not ann.events("away")


@pytest.mark.slow
def test_every_machine_loses_a_fifth_of_its_packets(lan, people):
    players = under_way(sit_down(people[:3], *RACE, *LONG_GRACE, pace_s=0.1), step=0)
    for player in players:
        player.host.lose(20)
    finish(players, complete=True)


@pytest.mark.slow
def test_a_killed_player_resumes_at_a_new_address_after_a_bot_took_over(people):
    ann, bob, cy = players = under_way(sit_down(people[:3], *RACE, *SHORT_GRACE, pace_s=0.15))
    seat = ann.seat
    ann.process.popen.kill()
    ann.host.readdress(101)
    bob.wait_for("away", seat=seat)
    with asleep(cy):
        ann.sit("resume").wait_for("away", seat=seat)
    bob.wait_for("back", seat=seat)
    finish(players, complete=True)


@pytest.mark.slow
def test_both_of_two_are_killed_and_resume_with_no_seat_lost(people):
    players = under_way(sit_down(people[:2], *RACE, *LONG_GRACE, pace_s=0.1))
    for number, player in enumerate(players, 101):
        player.process.popen.kill()
        player.process.exit_status()
        player.host.readdress(number)
    for player in players:
        player.sit("resume")
    finish(players, complete=True)
    assert not players[0].events("away")


@pytest.mark.slow
def test_an_address_changes_in_mid_race(people):
    players = under_way(sit_down(people[:2], *RACE, *LONG_GRACE, pace_s=0.1))
    players[0].host.readdress(101)
    finish(players, complete=True)
    assert not players[0].events("away")


def test_ctrl_c_tells_the_table_without_waiting_out_the_grace(people):
    ann, *rest = under_way(sit_down(people[:3], *RACE, "--grace", 3600, pace_s=0.1))
    ann.process.popen.send_signal(signal.SIGINT)
    assert ann.process.exit_status() != 0
    rest[0].wait_for("away", seat=ann.seat, reason="left")


def test_a_locked_table_opens_only_to_its_code(people):
    ann, bob, cy, di, eve, _ = people
    ann.sit("host", "throttle", *LONG_GRACE, "--players", 2, "--code", "Purple Otter").wait_for("table")
    refused = {
        "locked": cy.sit("join"),
        "not the table's code": di.sit("watch", "--code", "purple badger"),
    }
    for words, process in refused.items():
        assert process.exit_status() == 1
        assert words in process.stderr
        assert not process.events("start")
    table = eve.run("tables").wait_for("table")
    assert table["address"] == "10.77.0.1:27460"
    assert not any(private in str(table) for private in ("Ann", "throttle"))
    bob.sit("join", "--code", " purple  OTTER")
    finish([ann, bob], complete=True)


@pytest.mark.slow
def test_a_player_vanishes_from_paradox_and_the_rest_finish(lan, people):
    ann, *rest = under_way(sit_down(people[:3], "paradox", *SHORT_GRACE, pace_s=0.1))
    lan.unplug(1)
    finish(rest, complete=False)
    assert rest[0].events("away", seat=ann.seat)
    assert "won" in rest[0].wait_for("end")


def test_throttle(people):
    finish(sit_down(people[:4], "throttle", *LONG_GRACE), complete=True)
    assert sorted(people[0].wait_for("end")["places"]) == list(range(4))
