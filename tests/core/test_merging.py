"""Whoever closes a record can leave things out or paste things in, and honest copies undo both."""

import pytest

from fairtable import record
from fairtable.agree import messages as m
from fairtable.audit import audit
from fairtable.encoding import unpack
from fairtable.merging import merged, with_seed
from tests.core.simulator import identity
from tests.core.tables import table, verdict
from tests.core.test_convictions import CHEAT, seated, two_faces

KEEPER = identity(9)


@pytest.fixture(scope="module")
def game():
    """A finished game, and proof against its cheat that came too late for the log."""
    sim, cheat = seated(3)
    proof = two_faces(cheat)
    found = verdict(sim.finish()[0])
    return sim, found, proof


def copy(found, evidence=(), seeds=()):
    return record.write(identity(CHEAT), found.terms, found.finals, evidence, dict(seeds))


def false_evidence(found):
    return m.Evidence(unpack(found.finals[1], m.Final).entry.signed[:1])


def test_a_conviction_is_told_from_a_false_record(game):
    sim, found, proof = game
    convicting = audit(copy(found, [proof], enumerate(found.seeds)), sim.rules)
    assert (convicting.ok, convicting.sound) == (False, True)
    assert convicting.checks == ("checked", "cheated", "checked")
    for false in (copy(found, [false_evidence(found)]), copy(found, seeds={0: bytes(32)})):
        assert not audit(false, sim.rules).sound


def test_nothing_that_is_pasted_in_costs_an_honest_seat_its_check(game):
    sim, found, _ = game
    items = [item for _, item in record.items(copy(found, seeds=enumerate(found.seeds)))]
    head, seeds = items[:-4], items[-4:-1]
    junk = [record.Accused(false_evidence(found))] * 5
    for at in range(len(seeds) + 1):
        for forged in (record.Unsealed(0, bytes(32)), record.Unsealed(2, found.seeds[0])):
            data = record.join([*head, *junk, *seeds[:at], forged, *seeds[at:]])
            pasted = audit(data, sim.rules, lambda news: None)
            assert pasted.checks == ("checked",) * 3 and not pasted.sound


def test_merging_keeps_all_that_is_true_and_nothing_else(game):
    sim, found, proof = game
    honest = copy(found, [proof], {0: found.seeds[0]})
    cleaned = copy(found, [false_evidence(found)], {0: bytes(32), 1: found.seeds[1], 2: found.seeds[2]})
    data = merged(KEEPER, honest, cleaned, sim.rules)
    assert data == merged(KEEPER, cleaned, honest, sim.rules) == merged(KEEPER, data, cleaned, sim.rules)
    whole = audit(data, sim.rules)
    assert whole.sound and whole.complete and whole.checks == ("checked", "cheated", "checked")


def test_records_with_other_endings_or_of_other_games_do_not_merge(game):
    sim, found, _ = game
    shorter = record.write(KEEPER, found.terms, found.finals[:-1], [], {})
    for other in (shorter, table(3, seed=1).start().finish()[0].match.record()):
        with pytest.raises(ValueError, match="not of the same game"):
            merged(KEEPER, copy(found), other, sim.rules)


def test_a_peer_opens_its_seed_later(game):
    sim, found, proof = game
    before = copy(found, [proof], {0: found.seeds[0], 2: bytes(32)})
    after = audit(with_seed(KEEPER, before, 2, sim.nodes[2].secret), sim.rules)
    assert after.sound and after.checks == ("checked", "cheated", "checked")
    with pytest.raises(ValueError, match="not the seed"):
        with_seed(KEEPER, before, 2, sim.nodes[0].secret)
    with pytest.raises(ValueError, match="cut off"):
        with_seed(KEEPER, before[:-1], 2, sim.nodes[2].secret)
