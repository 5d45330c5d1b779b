"""What saves time on the usual path, and changes no outcome."""

import itertools

import pytest

from fairtable.agree import messages as m
from fairtable.agree.relay import Bundle
from fairtable.deal import group, shuffle_proof
from fairtable.deal import parts as p
from fairtable.effects import Caught
from fairtable.encoding import pack, unpack
from tests.core import medley
from tests.core.tables import kind, run_to, table, verdict


def sent_ahead(sim):
    """A list that grows with each message that leaves before its sender has reached its step."""
    ahead, send = [], sim.send

    def noting(sender, key, frame):
        messages = unpack(frame, Bundle).messages
        ahead.extend(it for it in messages if unpack(it.body, m.Body).step > sender.match.step)
        send(sender, key, frame)

    sim.send = noting
    return ahead


def parts_in_the_log(node):
    return {signed for data in node.match._log.finals for signed in unpack(data, m.Final).entry.signed}


def test_each_shuffle_leaves_a_step_ahead_and_is_the_one_that_counts():
    sim = table(3, medley.SHARED)
    sim.delay_ms.default_factory = lambda: (50, 50)
    ahead = sent_ahead(sim)
    first, *_ = sim.start().finish()
    assert {unpack(signed.body, m.Body).author for signed in ahead} == {0, 1, 2}
    assert set(ahead) <= parts_in_the_log(first)


def test_a_shuffle_sent_ahead_counts_for_nothing_after_another_entry():
    sim = table(5, medley.SHARED)
    ahead, (stuck, *others) = sent_ahead(sim), sim.nodes[::-1]
    run_to(sim.start(), "key", stuck)
    sim.cut = {(sender, receiver) for sender in (0, stuck.index) for receiver in (1, 2, 3)}
    assert sim.run(60_000, lambda: ahead)
    wasted = ahead[0]
    for node in (stuck, sim.nodes[0]):
        node.stop()
    assert sim.run(60_000, lambda: len(others[0].match.present) < 5)
    sim.heal()
    sim.nodes[0].start()
    others[0].match.receive(sim.nodes[0].identity.key, pack(Bundle(sim.terms.id, messages=[wasted])), sim.now)
    nodes = sim.finish()
    assert wasted not in parts_in_the_log(nodes[0]) and all(verdict(node).ok for node in nodes)


def shuffles_sent(sim):
    """The sender, receiver and body of each copy of a shuffle that left, alone or in a final."""
    for sender, receiver, frame in sim.traffic:
        bundle = unpack(frame, Bundle)
        entered = [signed for _, data in bundle.finals for signed in unpack(data, m.Final).entry.signed]
        for body in (unpack(signed.body, m.Body) for signed in (*bundle.messages, *entered)):
            if body.purpose == "part" and type(unpack(body.payload, p.AnyPart)) is p.Shuffled:
                yield sender, receiver, body


def test_on_a_slow_network_each_shuffle_crosses_each_link_once_and_is_checked_once(monkeypatch):
    sim, checked, holds = table(4, medley.SHARED), [], shuffle_proof.holds
    sim.delay_ms.default_factory, sim.traffic = lambda: (50, 50), []
    monkeypatch.setattr(shuffle_proof, "holds", lambda *claim: checked.append(claim) or holds(*claim))
    run_to(sim.start(), "unlock")
    assert sorted((sender, receiver) for sender, receiver, _ in shuffles_sent(sim)) == [
        *itertools.permutations(range(4), 2)
    ]
    assert len(checked) == 4 * 3


def test_a_shuffle_sent_ahead_also_crosses_a_link_that_is_made_afterwards():
    sim = table(4, medley.SHARED)
    sim.delay_ms.default_factory, sim.traffic, sim.unlinked = lambda: (50, 50), [], [{1, 3}]
    _, shuffler, _, late = sim.start().nodes
    sim.run(10_000, until=lambda: any(body.author == 1 for *_, body in shuffles_sent(sim)))
    sim.unlinked, sim.traffic = [], []
    for node, other in itertools.permutations((shuffler, late)):
        node.match.link(other.identity.key, sim.now)
    shuffler.flush()
    assert [(sender, receiver, body.author) for sender, receiver, body in shuffles_sent(sim)] == [(1, 3, 1)]
    assert all(verdict(node).ok for node in sim.finish())


@pytest.mark.parametrize("point", [group.BASE, group.MIXED_ORDER_POINT, b"\xff" * 32], ids=bytes.hex)
def test_a_false_shuffle_that_was_built_on_gets_no_vote_and_names_only_its_maker(point):
    sim = table(4, medley.SHARED)
    sim.delay_ms.default_factory, sim.traffic = lambda: (50, 50), []
    liar, *honest = sim.start().nodes
    run_to(sim, "key", liar)
    liar.honest = False
    liar.transmit = lambda key, frame: sim.send(liar, key, frame) if liar.match.step < 2 else None
    run_to(sim, "shuffle", liar)
    step, player = liar.match._log.step, liar.match._player
    true = player.own_part(step.position, step.need)
    false = p.Shuffled(((point, point), *true.ciphers[1:]), true.proof)
    message = m.sign(liar.identity, step.body("part", 0, p.NO_SEAT, 0, false))
    for node in honest:
        sim.send(liar, node.identity.key, pack(Bundle(sim.terms.id, messages=[message.signed])))
    sim.finish()
    previous = m.entry_hash(step.number, step.previous, m.Entry("play", None, (message.signed,)))
    assert any(body.previous == previous for *_, body in shuffles_sent(sim)) == (point == group.BASE)
    for node in honest:
        assert [news.peer for news in node.heard(Caught)] == [0]
        assert message.signed not in parts_in_the_log(node)


def test_gathering_is_stirred_only_by_the_last_part_or_vote():
    sim = table(4).start()
    run_to(sim, "seal")
    me, step, held = sim.nodes[0], sim.nodes[0].match.step, []
    me.receive = lambda sender, frame: held.append((sender.identity.key, frame))
    sim.run(200)
    stirs = []
    for key, frame in held:
        if me.match.gather(key, frame, sim.now):
            stirs.append(me.match.stirred)
        else:
            assert not unpack(frame, Bundle).has_only_messages
        me.match.drain()
    assert me.match.step == step + 1 and kind(me) != "seal"
    assert stirs.count(True) == 2 < len(stirs)
