"""The gallery, continued: cheats that try to keep their conviction out of the record, or to frame another."""

import pytest
from msgspec import structs

from fairtable import effects as e
from fairtable import record
from fairtable.agree import messages as m
from fairtable.agree.log import Log
from fairtable.audit import audit
from fairtable.deal.parts import NO_SEAT
from fairtable.encoding import pack
from tests.core import medley
from tests.core.cheats import Cheat
from tests.core.simulator import GRACE_MS
from tests.core.tables import run_to, table, verdict
from tests.core.test_branches import branch_of
from tests.said import said

CHEAT = 1
LONG = medley.OWN * 2


def seated(peers, scheme=lambda *_: False):
    """A table at its first plan, which peer 0 is still thinking about."""
    sim = table(peers, LONG)
    cheat = Cheat(sim, CHEAT, scheme)
    sim.nodes[0].mute = True
    sim.start()
    for node in sim.nodes:
        run_to(sim, "commit", node)
    sim.nodes[0].mute = False
    return sim, cheat


def two_faces(cheat):
    """Proof against itself, to let out when it likes."""
    votes = (m.Vote(bytes([n]) * 32, bytes(32)) for n in range(2))
    bodies = (cheat.step.body("vote", 0, NO_SEAT, CHEAT, vote) for vote in votes)
    return m.Evidence(tuple(m.sign(cheat.node.identity, body).signed for body in bodies))


def let_out(cheat, evidence):
    cheat.replica._relay.neighbours[cheat.node.sim.terms.peers[0]].send_evidence(evidence)
    cheat.node.flush()


def assert_cannot_be_cleaned(node):
    sim = node.sim
    assert verdict(node).checks[CHEAT] == "cheated"
    seeds = {other.index: other.secret for other in sim.nodes}
    cleaned = record.write(sim.nodes[CHEAT].identity, sim.terms, node.match._log.finals, [], seeds)
    found = audit(cleaned, sim.rules)
    assert (found.ok, found.complete, found.checks[CHEAT]) == (False, False, "not checked")
    assert said(found.problems) == ("This record puts P1 out of the game with no proof.",) and not found.sound


@pytest.mark.parametrize("peers", [2, 3, 6])
def test_drops_the_proof_from_its_own_record(peers):
    sim, cheat = seated(peers)
    let_out(cheat, two_faces(cheat))
    assert_cannot_be_cleaned(sim.finish()[0])


@pytest.mark.parametrize(
    "wait_ms", [0, 25, GRACE_MS // 4], ids=["at once", "while being voted away", "once away"]
)
@pytest.mark.parametrize("peers", [2, 4])
def test_leaves_before_it_is_caught(peers, wait_ms):
    sim, cheat = seated(peers)
    evidence = two_faces(cheat)
    cheat.node.match.leave(sim.now)
    cheat.node.flush()
    sim.run(wait_ms)
    let_out(cheat, evidence)
    for node in sim.finish():
        assert len(node.heard(e.WentAway)) == 1
        assert_cannot_be_cleaned(node)


def test_a_record_that_is_cut_off_before_its_proof_is_only_incomplete():
    sim, cheat = seated(3)
    let_out(cheat, two_faces(cheat))
    data = sim.finish()[0].match.record()
    proof_at = next(offset for offset, item in record.items(data) if isinstance(item, record.Accused))
    found = audit(data[:proof_at], sim.rules)
    assert (found.ok, found.complete, found.checks[CHEAT]) == (True, False, "not checked")


def test_one_of_two_will_not_sign_its_conviction_and_the_table_pauses():
    sim, cheat = seated(2, lambda _, purpose, *__: purpose == "complain")
    honest, step = sim.nodes[0], cheat.step.number
    let_out(cheat, two_faces(cheat))
    sim.run(10 * GRACE_MS)
    assert honest.match.step == step and honest.heard(e.Paused)[-1].missing == (CHEAT,)


def test_one_of_two_cannot_come_back_to_the_branch_that_leaves_it_behind():
    old, cheat = seated(2, lambda _, purpose, *__: purpose == "complain")
    let_out(cheat, two_faces(cheat))
    old.run(GRACE_MS)
    sim = branch_of(old, [0])
    sim.nodes[CHEAT].start()
    node = sim.finish()[0]
    found = verdict(node)
    assert not node.heard(e.CameBack) and found.sound and found.checks[CHEAT] == "cheated"


def test_a_branch_carries_the_proof_against_a_cheat_that_its_parent_put_out():
    old, cheat = seated(3)
    old.nodes[0].mute = True
    let_out(cheat, two_faces(cheat))
    old.run(GRACE_MS // 2)
    assert old.nodes[0].match._log.put_out == [CHEAT]
    found = verdict(branch_of(old, [0]).finish()[0])
    assert found.sound and found.checks[CHEAT] == "cheated"


def test_a_cheat_that_was_put_out_cannot_start_a_branch():
    old, cheat = seated(3)
    old.nodes[0].mute = True
    let_out(cheat, two_faces(cheat))
    old.run(GRACE_MS // 2)
    terms = old.nodes[0].match.branch_terms([cheat.node.identity.key], bytes(32))
    found = audit(record.write(cheat.node.identity, terms, verdict(old.nodes[0]).finals, [], {}), old.rules)
    assert not found.sound and "was put out of the game" in said(found.problems)[0]
    assert not old.nodes[0].match.leads_to(terms)


def test_has_a_friend_report_a_play_at_every_step_to_put_off_its_removal():
    def report_the_play(friend, purpose, ballot, seat, payload):
        play = friend.replica._voter.ballots.play()
        if purpose != "promise" or ballot > 1:
            return False
        if play is not None:
            friend.struck = friend.say(purpose, ballot, seat, m.Promise(entry=play))
        return True

    sim = table(5, LONG)
    cheat, friend = (
        Cheat(sim, CHEAT, lambda _, purpose, *__: purpose == "complain"),
        Cheat(sim, 3, report_the_play),
    )
    sim.start()
    assert sim.run(60_000, lambda: cheat.step.number > 2 and cheat.step.leader(1) == friend.node.index)
    caught_at = cheat.step.number
    let_out(cheat, two_faces(cheat))
    honest = sim.finish()[0]
    assert honest.match._log.step.position.members[CHEAT].since_step <= caught_at + 1
    assert friend.struck and [(it.peer, it.reason) for it in honest.heard(e.WentAway)] == [(CHEAT, "caught")]


@pytest.mark.parametrize(
    ("start", "barred"), [({}, False), ({"start": None}, True)], ids=["now", "protocol 1"]
)
def test_two_of_five_call_a_silent_peer_a_cheat(start, barred):
    sim = table(5)
    step = Log(structs.replace(sim.terms, **start), sim.rules).step
    said = {1: "caught", 2: "caught", 3: "silent"}
    bodies = {peer: step.body("complain", 1, 0, peer, m.Complaint(why)) for peer, why in said.items()}
    signed = tuple(m.sign(sim.nodes[peer].identity, body).signed for peer, body in bodies.items())
    assert step.run(m.Entry("away", 0, signed)).dealer.position.members[0].barred == barred


def test_a_peer_that_is_away_is_barred_only_as_a_cheat_and_by_a_majority():
    sim = table(4, LONG).start()
    run_to(sim, "commit")
    sim.nodes[3].match.leave(sim.now)
    assert sim.run(GRACE_MS, lambda: 3 not in sim.nodes[0].match.present)
    step = sim.nodes[0].match._log.step

    def bar(peer, reasons):
        bodies = [
            step.body("complain", 1, peer, author, m.Complaint(why)) for author, why in enumerate(reasons)
        ]
        return step.run(
            m.Entry("bar", peer, tuple(m.sign(sim.nodes[it.author].identity, it).signed for it in bodies))
        )

    for peer, reasons in [(3, ["caught"]), (3, ["caught", "silent"]), (2, ["caught", "caught"]), (3, [])]:
        with pytest.raises(m.Forged):
            bar(peer, reasons)
    before, after = step.position.members[3], bar(3, ["caught", "caught"]).dealer.position.members[3]
    assert pack(after) == pack(structs.replace(before, barred=True))
