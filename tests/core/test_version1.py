"""Release 0.1.0's games, in which players left, came back, branched and cheated.

`version1-games.bin` was written by that release's simulator, with what it saw. Never make it again.
"""

import zlib
from pathlib import Path

import msgpack
import pytest
from msgspec import structs

from fairtable import record
from fairtable.audit import audit
from fairtable.effects import Row
from fairtable.encoding import unpack
from fairtable.terms import Terms
from lanrace import games
from tests.core.simulator import Simulator
from tests.core.storm import medley_table, storm
from tests.core.tables import verdict
from tests.said import said

STORED = msgpack.unpackb(
    zlib.decompress((Path(__file__).parent / "version1-games.bin").read_bytes()), strict_map_key=False
)


def kit_for(terms):
    return games.find(terms.game, terms.rules_version).load(terms.data, terms.seats)


@pytest.mark.parametrize("name", STORED["records"])
def test_a_record_has_the_verdict_that_it_had(name):
    then = STORED["records"][name]
    found = audit(then["record"], kit_for(record.read_terms(then["record"])).rules)
    assert found.terms.protocol == 1
    assert (
        found.ok,
        found.complete,
        found.state_hash,
        found.fingerprint,
        list(said(found.problems)),
    ) == tuple(then[field] for field in ("ok", "complete", "state", "fingerprint", "problems"))


@pytest.mark.parametrize("name", STORED["games"])
def test_an_unfinished_game_resumes_with_every_hand_as_it_was_and_finishes(name):
    then = STORED["games"][name]
    terms = unpack(then["terms"], Terms)
    kit = kit_for(terms)
    sim = Simulator(0, terms, kit.rules, kit.bot)
    for node, journal in zip(sim.nodes, then["journals"], strict=True):
        node.disk = [Row(data) for data in journal]
    sim.start()
    assert [(node.match.step, node.frame.hands) for node in sim.nodes] == [
        (then["step"], hands) for hands in then["hands"]
    ]
    found = verdict(sim.finish(10**7)[0])
    assert found.ok and found.complete and found.notes == ()


def test_a_game_of_protocol_1_ends_in_a_storm():
    for seed in range(12):
        sim = medley_table(seed)
        sim.terms = structs.replace(sim.terms, start=None)
        assert storm(sim).match.record().startswith(b"fairtable record 1\n")
