"""The gallery, continued: liars that try to turn honest peers on each other, at the least grace time."""

import pytest
from msgspec import structs

from fairtable import effects as e
from fairtable.agree import messages as m
from fairtable.agree.relay import Bundle, Status
from fairtable.deal.parts import NO_SEAT
from fairtable.encoding import pack
from tests.core.moods import GRACE_MS
from tests.core.search import SLOWEST_MS
from tests.core.tables import run_to, table, verdict


def thinking_table(owners):
    """Everyone is asked for a move that has no timer, and has yet to make it."""
    sim = table(owners, ("pass", "pass"))
    seats = tuple(structs.replace(seat, answer_ms=0) for seat in sim.terms.seats)
    sim.terms = structs.replace(sim.terms, seats=seats, grace_ms=GRACE_MS)
    sim.complaints = set()
    overhear = sim.overhear

    def note_complaints(body):
        overhear(body)
        if body.purpose == "complain" and sim.nodes[body.author].honest:
            sim.complaints.add(body.seat)

    sim.overhear = note_complaints
    set_thinking(sim.nodes, True)
    sim.start()
    for node in sim.nodes:
        run_to(sim, "choose", node)
    return sim, sim.nodes[0].match._log.step


def set_thinking(nodes, thinking):
    for node in nodes:
        node.mute = thinking


def sign(node, step, purpose, ballot, payload, seat=NO_SEAT):
    return m.sign(node.identity, step.body(purpose, ballot, seat, node.index, payload))


def tell(sender, receivers, *messages, status=None):
    bundle = Bundle(sender.sim.terms.id, messages=[message.signed for message in messages], status=status)
    for node in receivers:
        sender.sim.send(sender, node.identity.key, pack(bundle))


@pytest.mark.parametrize("peers", [3, 4, 6])
def test_leads_a_ballot_and_tries_to_make_one_voter_leave_it_first(peers):
    sim, step = thinking_table(peers)
    liar = sim.nodes[step.leader(1)]
    liar.honest = False
    victim, *_ = honest = [node for node in sim.nodes if node.honest]
    set_thinking(honest, False)
    liar.match._replica._voter.act = lambda timers: None
    tell(liar, honest, sign(liar, step, "promise", 1, m.Promise()))
    sim.run(GRACE_MS // 3)
    tell(
        liar,
        [victim],
        sign(liar, step, "promise", 2, m.Promise()),
        sign(liar, step, "abandon", 1, m.Abandon()),
    )
    assert not sim.run(4 * GRACE_MS, lambda: any(n.match._replica.pool.ballots[n.index] > 1 for n in honest))
    del liar.match._replica._voter.act
    liar.mute = False
    sim.finish()
    assert sim.complaints <= {liar.index}


@pytest.mark.parametrize("peers", [4, 6])
def test_is_away_and_asks_everyone_but_the_leader_to_take_it_back(peers):
    sim, _ = thinking_table(peers)
    *honest, liar = sim.nodes
    liar.honest = False
    liar.match.leave(sim.now)
    assert sim.run(GRACE_MS, lambda: all(liar.index not in node.match.present for node in honest))
    sim.run(GRACE_MS // 4)
    liar.match, step = None, honest[0].match._log.step
    for number in range(1000, 1030):
        for node in honest:
            wish = m.Beat("stay" if node.index == step.leader(1) else "return")
            beats = (sign(liar, step, "beat", number, wish).signed,)
            tell(liar, [node], status=Status(step.number, b"", tuple(range(peers)), (), beats, ()))
        sim.run(GRACE_MS // 10)
    assert {node.match._replica.pool.reached for node in honest} == {1}
    set_thinking(honest, False)
    sim.finish()
    assert sim.complaints == {liar.index}


def test_hides_a_chain_of_cited_messages_behind_decoys():
    sim, step = thinking_table(4)
    liar = sim.nodes[step.leader(1)]
    liar.honest = False
    target, passer = [node for node in sim.nodes if node.honest][:2]
    entry = m.Entry("play", None, ())
    *decoys, promise = (
        sign(liar, step, "promise", 1, m.Promise(m.Entry("back", peer, ()))) for peer in range(3)
    )
    *more_decoys, proposal = (
        sign(liar, step, "propose", 1, m.Proposal(entry, ((liar.index, cited),), ()))
        for cited in (bytes(32), bytes([1]) * 32, promise.id)
    )
    report = sign(passer, step, "promise", 2, m.Promise(proposal=(1, proposal.id)))
    pool = target.match._replica.pool

    def hand_over(*messages):
        bundle = Bundle(sim.terms.id, messages=[message.signed for message in messages])
        target.match.receive(passer.identity.key, pack(bundle), sim.now)
        return {promise.id, proposal.id} & pool.messages.keys()

    assert not hand_over(*decoys, *more_decoys, promise, proposal)
    assert hand_over(promise, proposal, report) == {promise.id, proposal.id}


@pytest.mark.parametrize("peers", [3, 4, 6])
@pytest.mark.parametrize("leads", [1, 2])
def test_no_time_out_races_another_when_a_peer_vanishes_on_a_slow_network(peers, leads):
    sim, step = thinking_table(peers)
    sim.delay_ms.clear()
    sim.delay_ms.default_factory = lambda: (SLOWEST_MS, SLOWEST_MS)
    gone = sim.nodes[step.leader(leads)]
    gone.stop()
    set_thinking(sim.nodes, False)
    assert sim.run(2 * GRACE_MS, lambda: gone.index not in sim.tip.present)
    sim.finish()
    assert sim.complaints == {gone.index}


@pytest.mark.parametrize("peers", [2, 3, 6])
def test_a_quick_restart_on_a_slow_network_is_blamed_by_nobody(peers):
    sim, _ = thinking_table(peers)
    sim.delay_ms.clear()
    sim.delay_ms.default_factory = lambda: (SLOWEST_MS, SLOWEST_MS)
    restarter = sim.nodes[1]
    restarter.mute = False
    sim.run(GRACE_MS // 2)
    restarter.stop()
    set_thinking(sim.nodes, False)
    sim.after(GRACE_MS // 3, restarter.start)
    assert all(verdict(node).complete for node in sim.finish()) and not sim.complaints


def test_a_peer_whose_bots_are_slow_does_not_blame_the_rest_for_what_it_cannot_check():
    sim, _ = thinking_table([0, 1, 2, None])
    slow = sim.nodes[2]
    slow._move_bots = lambda *_: None
    set_thinking(sim.nodes, False)
    sim.run(GRACE_MS // 2)
    for node in sim.nodes[:2]:
        node.match.hold(True, sim.now)
    slow.match._replica._voter._enter(1)
    sim.run(3 * GRACE_MS)
    assert slow.match.bot_task and slow.match._replica.pool.reached == 1 and not sim.complaints


def test_a_peer_that_restarts_a_ballot_ahead_is_joined_there():
    """As when the complaints that moved it on were lost, or release 0.1.0 moved on by its own clock."""
    sim, step = thinking_table(2)
    ahead = sim.nodes[0]
    for ballot in (1, 2):
        ahead.match._replica._voter._enter(ballot)
    ahead.flush()
    ahead.stop()
    ahead.start()
    set_thinking(sim.nodes, False)
    assert sim.run(3 * GRACE_MS, lambda: sim.tip.number > step.number)
    assert all(verdict(node).complete and not node.heard(e.WentAway) for node in sim.finish())


@pytest.mark.parametrize(("peers", "ballots"), [(3, (2, 1)), (3, (4, 1)), (5, (3, 2, 1))])
def test_a_bare_majority_in_different_ballots_comes_together_to_remove_the_rest(peers, ballots):
    sim, _ = thinking_table(peers)
    for node in sim.nodes[len(ballots) :]:
        node.stop()
    for node, last in zip(sim.nodes, ballots, strict=False):
        for ballot in range(1, last + 1):
            node.match._replica._voter._enter(ballot)
        node.flush()
    set_thinking(sim.nodes, False)
    assert {node.match.present for node in sim.finish(20 * GRACE_MS)} == {tuple(range(len(ballots)))}


@pytest.mark.parametrize("owes", ["a part", "a vote", "a promise"])
def test_a_held_table_blames_nobody_and_gives_a_whole_grace_time_afterwards(owes):
    sim, step = thinking_table(3)
    *waiting, absent = sim.nodes
    absent.mute = owes == "a part"
    sim.run(GRACE_MS // 2)
    absent.stop()
    if owes == "a promise":
        waiting[0].match._replica._voter._enter(1)
    set_thinking(waiting, False)
    sim.run(GRACE_MS // 2)
    for held, for_ms in [(True, 10 * GRACE_MS), (False, GRACE_MS // 2)]:
        for node in waiting:
            node.match.hold(held, sim.now)
        sim.run(for_ms)
    assert {node.match.step for node in waiting} == {step.number}
    absent.mute = False
    absent.start()
    sim.finish()
    assert not sim.complaints


@pytest.mark.parametrize("behind", [False, True], ids=["all had ended", "one had not"])
def test_a_table_that_restarts_as_the_game_ends_still_gets_complete_records(behind):
    sim, _ = thinking_table(3)
    set_thinking(sim.nodes, False)
    for node in sim.nodes:
        node.match._parting.own_seed_may_open = lambda: False
    assert sim.run(10 * GRACE_MS, lambda: all(node.match.ended for node in sim.nodes))
    for node in sim.nodes:
        node.stop()
    if behind:
        assert sim.nodes[2].disk.pop().final_step == max(sim.states)
    sim.run(10 * GRACE_MS)
    first, *others = sim.nodes
    first.start()
    assert first.match.ended and first.heard(e.Ended) and not first.match.seeds_settled
    sim.run(5 * GRACE_MS)
    for node in others:
        node.start()
    assert sim.run(GRACE_MS, lambda: all(len(node.match._parting.seeds) == 3 for node in sim.nodes))
    assert [verdict(node).complete for node in sim.finish()] == [True] * 3
