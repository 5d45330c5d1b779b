"""Too few to go on start a new game from where they stood, and the others may come back to it."""

from functools import partial

import pytest
from msgspec import structs

from fairtable import record
from fairtable.agree import messages as m
from fairtable.audit import audit
from fairtable.encoding import digest, pack, unpack
from fairtable.match import Match
from fairtable.terms import Start
from tests.core import medley
from tests.core.simulator import GRACE_MS, Simulator, identity
from tests.core.tables import kind, real_table, table, verdict


def stuck(sim, side):
    """The table splits at its first question."""
    sim.start()
    for node in sim.nodes:
        node.mute = True
    assert sim.run(5000, lambda: all(node.match.prompt for node in sim.nodes))
    sim.split(side)
    sim.run(3 * GRACE_MS)
    return sim


def branch_of(old, starters, seed=1):
    keys = [old.nodes[peer].identity.key for peer in starters]
    (terms,) = {old.nodes[peer].match.branch_terms(keys, digest("branch", seed)) for peer in starters}
    sim = Simulator(seed, terms, old.rules, old.bot)
    for peer in starters:
        sim.nodes[peer].match_type = partial(Match, inherited=old.nodes[peer].match.inheritance())
        sim.nodes[peer].start()
    return sim


def with_branch(terms, **changes):
    return structs.replace(
        terms, start=structs.replace(terms.start, branch=structs.replace(terms.branch, **changes))
    )


@pytest.mark.parametrize("phases", [medley.OWN, medley.SHARED, medley.RACE])
def test_half_a_table_can_branch(phases):
    old = stuck(table([0, 2, 1, 3], phases), [0, 1])
    sim = branch_of(old, [0, 1])
    assert (sim.terms.peers, sim.terms.seats) == (old.terms.peers, old.terms.seats)
    assert sim.terms.parent_id == old.terms.id
    node = sim.finish()[0]
    found = verdict(node)
    assert found.ok and found.complete and node.frame.stand_ins == (1, 3)
    assert "is a branch" in found.notes[0] and found.notes[1].endswith("signed by P0, P2, P1, P3.")
    assert found.fingerprint != old.nodes[0].match.fingerprint == sim.terms.branch.fingerprint


def test_a_peer_that_was_left_behind_comes_back_to_the_branch():
    sim = branch_of(stuck(table(2, medley.OWN * 4), [0]), [0])
    sim.nodes[1].start()
    for node in sim.finish():
        found = verdict(node)
        assert found.ok and found.complete and node.frame.stand_ins == () and found.unsigned == ()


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
        assert found.ok and found.complete and sorted(node.frame.stand_ins) == [1, 2]


def test_a_false_deck_that_is_brought_to_a_branch_is_named_there():
    old = table(2, ("seal", "pass", "pass"))
    old.nodes[0].honest = False
    old.start().nodes[0].match._player.seed._order = lambda number, faces: [5] * len(faces)
    found = verdict(branch_of(stuck(old, [0]), [0]).finish()[0])
    assert found.problems == ("P0 sealed a false deck at entry 0.",)


def test_a_seat_whose_peer_never_came_to_a_branch_is_not_called_checked():
    found = verdict(branch_of(stuck(table(2), [0]), [0]).finish()[0])
    assert found.ok and found.checks[:2] == ("checked", "not checked")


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


def forgeries(old, terms):
    branch, log = terms.branch, old.nodes[0].match._log
    position = log.referee.thaw(branch.position)
    position.game.scores[0] += 9
    last = unpack(branch.parent.last, m.Final)

    def with_parent(**changes):
        return with_branch(terms, parent=structs.replace(branch.parent, **changes))

    yield with_branch(terms, position=pack(position))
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


def test_a_branch_that_does_not_follow_from_its_parent_is_refused_by_peers_and_by_the_audit():
    old = stuck(table(2), [0])
    terms = branch_of(old, [0]).terms
    for forged in forgeries(old, terms):
        with pytest.raises(m.Forged):
            Match(forged, old.rules, identity(1), bytes(32), 0)
        found = audit(record.write(identity(0), forged, [], [], {}), old.rules)
        assert not found.ok and found.problems[0].startswith("This branch does not follow")
    with pytest.raises(m.Forged, match="does not name"):
        Match(with_branch(terms, parent=None), old.rules, identity(1), bytes(32), 0)
