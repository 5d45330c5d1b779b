"""The protocol under delay, loss, duplication, partitions and crashes, and proof that the checks bite."""

import pytest

from fairtable.agree.ballots import Ballots
from fairtable.agree.step import Step
from fairtable.replica import Replica
from lanrace.games import REGISTRY
from tests.core.simulator import Broken, Node
from tests.core.storm import medley_table, storm
from tests.core.tables import real_table, verdict

BATCH = 25


@pytest.mark.parametrize(
    "first", [pytest.param(first, marks=[pytest.mark.slow] * (first >= 50)) for first in range(0, 200, BATCH)]
)
def test_every_promise_holds_in_a_storm(first):
    for seed in range(first, first + BATCH):
        assert storm(medley_table(seed)).match.ended, seed


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", REGISTRY)
def test_each_real_game_ends_in_a_storm(name, seed):
    sim = real_table(name, [0, 1, 2, None], seed)
    assert verdict(storm(sim)).ok


def first_break(seeds, peers=None):
    for seed in seeds:
        try:
            storm(medley_table(seed, peers))
        except Broken as broken:
            return str(broken)
    return "nothing broke"


def test_it_catches_a_quorum_of_only_half(monkeypatch):
    make = Step.__init__

    def half(step, *arguments):
        make(step, *arguments)
        step.majority = (len(step.present) + 1) // 2

    monkeypatch.setattr(Step, "__init__", half)
    assert "different entries final" in first_break(range(300), peers=2)


def test_it_catches_a_leader_that_drops_reported_votes(monkeypatch):
    monkeypatch.setattr(Ballots, "carried", lambda *_: None)
    assert "different entries final" in first_break(range(300), peers=3)


def test_it_catches_sending_before_writing(monkeypatch):
    write = Node.write
    monkeypatch.setattr(Node, "write", lambda node, rows: node.crash_point or write(node, rows))
    assert "signed twice" in first_break(range(300), peers=3)


def test_it_catches_a_share_that_leaves_with_a_vote(monkeypatch):
    sign = Replica._sign

    def hasty(replica, purpose, ballot, seat, payload):
        sign(replica, purpose, ballot, seat, payload)
        if purpose == "vote":
            for neighbour in replica._relay.neighbours.values():
                neighbour.send_state(replica._player.seed.link(replica._log.step.position.rolls + 1))

    monkeypatch.setattr(Replica, "_sign", hasty)
    assert "a beacon share early" in first_break(range(1))
