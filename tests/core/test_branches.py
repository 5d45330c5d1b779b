"""Too few to be a majority go on under new terms, and the others may come back."""

from functools import partial

import pytest
from msgspec import structs

from fairtable import effects as e
from fairtable import record
from fairtable.agree import messages as m
from fairtable.agree.relay import Bundle
from fairtable.audit import audit
from fairtable.encoding import digest, pack, unpack
from fairtable.match import Match
from fairtable.terms import Start
from lanrace.games.carts.events import Turn
from tests.core import medley
from tests.core.simulator import GRACE_MS, Simulator, identity
from tests.core.tables import kind, real_table, run_to, table, verdict
from tests.said import said


def stuck(sim, side):
    """The table splits at its first question."""
    sim.start()
    for node in sim.nodes:
        node.mute = True
    assert sim.run(5000, lambda: all(node.match.prompt for node in sim.nodes))
    sim.split(side)
    sim.run(3 * GRACE_MS)
    return sim


def following(old, terms, seed=1):
    """A table for these terms, whose peers each bring what they hold of the old game. None has started."""
    sim = Simulator(seed, terms, old.rules, old.bot)
    for node, before in zip(sim.nodes, old.nodes, strict=False):
        node.honest, node.match_type = before.honest, before.match_type
        if before.match is not None:
            node.match_type = partial(Match, inherited=before.match.inheritance())
    return sim


def branch_of(old, starters, seed=1):
    keys = [old.nodes[peer].identity.key for peer in starters]
    (terms,) = {old.nodes[peer].match.branch_terms(keys, digest("branch", seed)) for peer in starters}
    sim = following(old, terms, seed)
    for peer in starters:
        sim.nodes[peer].honest = True
        sim.nodes[peer].start()
    return sim


def with_fork(terms, **changes):
    forks = (*terms.forks[:-1], structs.replace(terms.forks[-1], **changes))
    return structs.replace(terms, start=structs.replace(terms.start, forks=forks))


def with_branch(terms, **changes):
    return structs.replace(terms, start=Start(2, structs.replace(terms.branch, **changes)))


@pytest.mark.parametrize("phases", [medley.OWN, medley.SHARED, medley.RACE])
def test_half_a_table_can_branch(phases):
    old = stuck(table([0, 2, 1, 3], phases), [0, 1])
    sim = branch_of(old, [0, 1])
    assert (sim.terms.peers, sim.terms.seats) == (old.terms.peers, old.terms.seats)
    assert sim.terms.parent_id == sim.terms.root == old.terms.id != sim.terms.id
    node = sim.finish()[0]
    found = verdict(node)
    assert found.ok and node.frame.stand_ins == found.left_out == (1, 3)
    assert found.checks == ("checked", "seed not opened", "checked", "seed not opened")
    assert "is a branch" in said(found.notes)[0] and said(found.notes)[1].startswith("P0, P2 went on at step")
    assert found.fingerprint == node.match.fingerprint != old.nodes[0].match.fingerprint
    assert found.finals[: old.nodes[0].match.step] == verdict(old.nodes[0]).finals


@pytest.mark.parametrize("start", [Start(), Start(2)], ids=["now", "protocol 2"])
def test_a_peer_that_was_left_behind_comes_back_to_the_branch(start):
    sim = branch_of(stuck(table(2, medley.OWN * 4, start=start), [0]), [0])
    sim.nodes[1].start()
    for node in sim.finish():
        found = verdict(node)
        assert found.ok and found.complete and found.checks == ("checked", "checked")
        assert node.frame.stand_ins == found.unsigned == found.left_out == ()


def test_a_peer_that_is_far_behind_and_a_watcher_check_the_earlier_entries_before_they_take_part():
    old = table(3, medley.OWN * 5).start()
    run_to(old, "commit")
    old.split([2])
    assert old.run(10 * GRACE_MS, lambda: old.nodes[0].match.step > old.nodes[2].match.step + 8)
    old.split([0])
    old.run(3 * GRACE_MS)
    sim = branch_of(old, [0])
    assert old.nodes[2].match.leads_to(sim.terms)
    sim.traffic = []
    sim.add_watcher().start()
    sim.nodes[2].start()
    assert sim.nodes[2].match.prompt is None and sim.nodes[2].match.fingerprint is None
    for node in sim.finish():
        assert verdict(node).checks == ("checked", "seed not opened", "checked")
        assert min(news.step for news in node.heard(e.Stepped)) == sim.terms.branch.step
    bundles = [unpack(frame, Bundle) for _, _, frame in sim.traffic]
    said = [it for each in bundles for it in (*each.messages, *(each.status.beats if each.status else ()))]
    assert {unpack(signed.body, m.Body).game for signed in said} == {sim.terms.id}


def test_a_peer_that_has_lost_its_seed_only_watches_the_branch():
    sim = branch_of(stuck(table(2, medley.OWN * 4), [0]), [0])
    sim.nodes[1].match_type = Match
    sim.nodes[1].start()
    assert all(verdict(node).ok and not node.heard(e.CameBack) for node in sim.finish())


def test_a_replay_of_a_branch_shows_the_whole_race_and_the_stall_of_those_left_out():
    old = real_table("carts", [0, 1]).start()
    assert old.run(10**6, lambda: old.nodes[0].frame and old.nodes[0].frame.state.round == 2)
    sim, news = branch_of(old, [0]), []
    found = audit(sim.finish(10**7)[0].match.record(), sim.rules, news.append)
    turns = [it for frame in news for it in getattr(frame, "events", ()) if isinstance(it, Turn)]
    assert found.ok and sum(isinstance(it, e.Began) for it in news) == 1
    assert [(it.round, it.stalled) for it in turns if it.seat == 1][:3] == [(1, False), (2, True), (3, False)]


def test_a_late_peer_catches_up_from_anyones_record_and_ignores_what_is_false():
    sim = table(3).start()
    run_to(sim, "commit")
    sim.split([2])
    late = sim.nodes[2].match
    assert sim.run(60_000, lambda: sim.nodes[0].match.can_close)
    data, step = sim.nodes[0].match.record(), late.step
    for false in (b"", b"junk", data[:40], table(3, seed=1).start().finish()[0].match.record()):
        late.take_record(false, sim.now)
    assert late.step == step
    late.take_record(data, sim.now)
    assert late.ended and verdict(sim.nodes[2]).complete and late.ending == sim.nodes[0].match.ending


@pytest.mark.parametrize("start", [Start(), Start(2), None], ids=["now", "protocol 2", "protocol 1"])
def test_those_who_stay_keep_their_hands_through_a_branch_a_restart_and_another_branch(start):
    old = real_table("carts", [0, 1, 2, 3])
    old.terms = structs.replace(old.terms, start=start)
    hands = [node.frame.hands for node in stuck(old, [0, 1]).nodes[:2]]
    first = branch_of(old, [0, 1])
    heirs = first.nodes[:2]
    for heir in heirs:
        heir.mute = True
    assert first.run(5000, lambda: all(kind(heir) == "commit" for heir in heirs))
    heirs[0].stop()
    heirs[0].match_type = Match
    heirs[0].start()
    assert [heir.frame.hands for heir in heirs] == hands and len(hands[0][0]) == 7

    second = branch_of(first, [0], seed=2)
    assert second.run(5000, lambda: kind(second.nodes[0]) == "commit")
    assert second.nodes[0].frame.hands == hands[0]
    second.nodes[3].start()
    for node in second.finish(10**7):
        found = verdict(node)
        assert found.ok and found.checks[0] == found.checks[3] == "checked"
        assert sorted(node.frame.stand_ins) == [1, 2]


def test_a_false_deck_that_is_brought_to_a_branch_is_named_there():
    old = table(2, ("seal", "pass", "pass"))
    old.nodes[0].honest = False
    old.start().nodes[0].match._player.seed._order = lambda number, faces: [5] * len(faces)
    found = verdict(branch_of(stuck(old, [0]), [0]).finish()[0])
    assert said(found.problems) == ("P0 sealed a false deck at entry 1.",)


def test_a_starter_cannot_open_a_branch_without_its_inheritance():
    sim = branch_of(stuck(table(2), [0]), [0])
    with pytest.raises(ValueError, match="no longer has the cards"):
        Match(sim.terms, sim.rules, identity(0), bytes(32), 0)


def test_a_game_with_no_entry_can_branch_and_so_can_a_branch_with_none():
    old = table(4)
    for node in old.nodes[:2]:
        node.start()
    first = branch_of(old, [0, 1])
    found = verdict(branch_of(first, [0], seed=2).finish()[0])
    assert found.ok and found.complete and found.terms.parent_id == old.terms.id


def protocol_2_forgeries(old, terms):
    branch, log = terms.branch, old.nodes[0].match._log
    position = log.referee.thaw(branch.position)
    position.game.scores[0] += 9
    last = unpack(branch.parent.last, m.Final)

    def with_parent(**changes):
        return with_branch(terms, parent=structs.replace(branch.parent, **changes))

    yield with_branch(terms, position=log.referee.freeze(position))
    yield with_branch(terms, step=branch.step + 1)
    yield with_branch(terms, fingerprint=bytes(32))
    yield structs.replace(terms, seats=terms.seats[::-1])
    yield with_parent(nonce=bytes(32))
    yield with_parent(last=log.finals[-2])
    yield with_parent(last=b"")
    yield with_parent(first=b"")
    yield with_parent(last=pack(structs.replace(last, votes=last.votes[:1])))
    yield with_parent(last=pack(structs.replace(last, votes=last.votes[:1] * 2)))
    yield with_parent(last=pack(structs.replace(last, votes=())))


def test_a_branch_of_protocol_2_that_does_not_follow_from_its_parent_is_refused_by_peers_and_by_the_audit():
    old = stuck(table(2, start=Start(2)), [0])
    terms = branch_of(old, [0]).terms
    assert old.nodes[1].match.leads_to(terms)
    for forged in protocol_2_forgeries(old, terms):
        assert not old.nodes[1].match.leads_to(forged)
        with pytest.raises(m.Forged):
            Match(forged, old.rules, identity(1), bytes(32), 0)
        found = audit(record.write(identity(0), forged, [], [], {}), old.rules)
        assert not found.ok and said(found.problems)[0].startswith("This branch does not follow")
    with pytest.raises(m.Forged, match="does not name"):
        Match(with_branch(terms, parent=None), old.rules, identity(1), bytes(32), 0)
