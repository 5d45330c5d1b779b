"""A gallery of dishonest peers. Each is named on every machine and by the record, or does no harm.

The simulator itself fails any test in which an honest peer is named or two honest peers disagree.
"""

from unittest import mock

import pytest
from msgspec import structs

from fairtable import effects as e
from fairtable import rules as r
from fairtable.agree import messages as m
from fairtable.deal import group
from fairtable.deal import parts as p
from fairtable.encoding import unpack
from lanrace.words.reasons import explained
from tests.core import medley
from tests.core.cheats import Cheat
from tests.core.simulator import GRACE_MS
from tests.core.tables import table, verdict
from tests.said import said

LIAR = 1


def play(scheme, peers=4, phases=medley.OWN, prepare=None):
    sim = table(peers, phases, max_returns=1)
    cheat = Cheat(sim, LIAR, scheme)
    sim.start()
    if prepare:
        prepare(cheat)
    honest = sim.finish()
    assert cheat.struck or prepare
    assert len({node.heard(e.Ended)[0].state_hash for node in honest}) == 1
    assert all(node.index in node.match.present and not node.match.terms.branch for node in honest)
    assert {news.peer for node in honest for news in node.heard(e.WentAway)} <= {LIAR}
    return honest


def assert_named(honest, offence):
    for node in honest:
        assert [(news.peer, offence in explained(news.offence)) for news in node.heard(e.Caught)] == [
            (LIAR, True)
        ]
        found = verdict(node)
        assert not found.ok and found.finished
        assert found.checks == ("checked", "cheated", "checked", "checked")
        assert said(found.problems)[0].startswith("P1 ") and offence in said(found.problems)[0]


def assert_harmless(honest, away=None):
    for node in honest:
        assert not node.heard(e.Caught)
        assert {news.reason for news in node.heard(e.WentAway)} == ({away} if away else set())
        assert verdict(node).ok


def on_part(kind, change):
    def scheme(cheat, purpose, ballot, seat, payload):
        return (
            purpose == "part" and cheat.kind == kind and cheat.say(purpose, 0, seat, change(cheat, payload))
        )

    return scheme


def withholding(purposes, kind=None):
    def scheme(cheat, purpose, ballot, seat, payload):
        is_due = purpose in purposes and kind in (None, cheat.kind) and cheat.step.number
        return is_due and cheat.withhold(purpose, ballot, seat, payload)

    return scheme


def test_opens_a_different_plan():
    def change(cheat, choice):
        return structs.replace(choice, move=r.Move(((choice.move.action[0] + 1) % 3,), choice.move.cards))

    honest = play(on_part("reveal", change))
    assert_named(honest, "opened a different move")
    assert medley.Stalled(LIAR) in [event for frame in honest[0].heard(e.Frame) for event in frame.events]


def test_copies_a_commitment_and_then_its_opening():
    def scheme(cheat, purpose, ballot, seat, payload):
        if purpose != "part" or cheat.kind not in ("commit", "reveal"):
            return False
        theirs = cheat.replica.pool.part(0, 0)
        if isinstance(theirs, p.SharingChoice):
            theirs = structs.replace(theirs, link=payload.link)
        return theirs is None or cheat.say(purpose, 0, seat, theirs)

    assert_named(play(scheme), "opened a different move")


def test_plays_an_undrawn_card():
    def change(cheat, payload):
        position = cheat.step.position
        choice = cheat.seed.choice(position, LIAR, r.Move((0,), (position.game.piles[LIAR][0],)))
        mark = p.choice_mark(cheat.step.referee.game, position.prompt, LIAR, choice.move, choice.salt)
        if cheat.kind == "commit":
            return p.Commit(mark)
        return p.SharingChoice(*structs.astuple(choice), payload.link)

    commit, reveal = on_part("commit", change), on_part("reveal", change)
    assert_named(play(lambda *a: commit(*a) or reveal(*a)), "card that was not drawn")


def test_shows_another_card_than_was_sealed():
    def change(cheat, showing):
        (opening,) = showing.openings
        return p.Showing((structs.replace(opening, face=opening.face % 5 + 1),))

    assert_named(play(on_part("show", change)), "different card")


def stack(face):
    def prepare(cheat):
        seed = cheat.seed
        seed._order = lambda number, faces: [face] * len(faces)
        seed.sealed_face = lambda *_: face

    return prepare


def test_seals_a_false_deck_and_shows_an_impossible_card():
    assert_named(play(on_part("show", lambda _, part: part), prepare=stack(5)), "sealed a false deck")


def test_seals_a_false_deck_that_never_shows():
    honest = play(lambda *_: False, phases=("seal", "draw", "plan"), prepare=stack(5))
    for node in honest:
        found = verdict(node)
        assert (found.ok, found.checks[LIAR]) == (False, "cheated")
        assert said(found.problems) == ("P1 sealed a false deck at entry 1.",)


def test_gives_a_share_that_is_not_from_its_chain():
    assert_named(play(on_part("chance", lambda *_: p.Share(bytes(32)))), "false beacon share")


def test_signs_rubbish():
    assert_named(play(on_part("commit", lambda *_: [[[None]]])), "cannot be read")


def test_tells_two_peers_different_parts():
    def scheme(cheat, purpose, ballot, seat, payload):
        if purpose == "part" and cheat.kind == "choose":
            other = structs.replace(payload, move=r.Move(((payload.move.action[0] + 1) % 3,)))
            cheat.say(purpose, 0, seat, other, to=[0], keep=False)
            return cheat.say(purpose, 0, seat, payload, to=[2, 3])
        return False

    assert_named(play(scheme), "different things")


def test_tells_two_peers_different_votes():
    def scheme(cheat, purpose, ballot, seat, payload):
        if purpose == "vote" and cheat.step.number == 3:
            cheat.say(purpose, ballot, seat, m.Vote(bytes(32), bytes(32)), to=[0], keep=False)
        return (
            purpose == "vote" and cheat.step.number == 3 and cheat.say(purpose, ballot, seat, payload, to=[0])
        )

    assert_named(play(scheme), "different things")


def test_forges_messages_of_others():
    def scheme(cheat, purpose, ballot, seat, payload):
        cheat.say(purpose, ballot, seat, m.Vote(bytes(32), bytes(32)), author=0, keep=False)
        cheat.say("complain", 1, 2, m.Complaint("caught"), author=3, keep=False)
        cheat.struck = True

    assert_harmless(play(scheme))


def test_replays_old_messages_and_offers_them_as_evidence():
    heard = []

    def scheme(cheat, purpose, ballot, seat, payload):
        heard.extend(it.signed for it in cheat.replica.pool.messages.values() if it.body.author == 0)
        for signed in heard:
            cheat.send(signed)
        for neighbour in cheat.replica._relay.neighbours.values():
            if len(heard) > 4:
                neighbour.send_evidence(m.Evidence((heard[0], heard[-1]) if neighbour.peer else (heard[0],)))
                cheat.struck = True

    assert_harmless(play(scheme))


def test_lies_about_the_state_hash():
    def scheme(cheat, purpose, ballot, seat, payload):
        is_due = purpose == "vote" and cheat.step.number > 2
        return is_due and cheat.say(purpose, ballot, seat, m.Vote(payload.entry, bytes(32)))

    honest = play(scheme)
    assert_harmless(honest, away="out of step")
    assert all({news.peer for news in node.heard(e.Mismatch)} == {LIAR} for node in honest)


def test_withholds_an_opening_and_stalls_for_it():
    honest = play(withholding({"part", "vote", "promise"}, "reveal"))
    assert_harmless(honest, away="silent")
    assert medley.Stalled(LIAR) in [event for frame in honest[0].heard(e.Frame) for event in frame.events]
    assert honest[0].heard(e.Ended)[0].drop_outs[LIAR] >= 1


def test_withholding_a_vote_does_not_undo_a_draw():
    """By the time that it votes, a peer has seen what the beacon gives. The others' votes carry it anyway."""
    fair = table(4, max_returns=1).start().finish()[0]
    honest = play(withholding({"vote", "promise"}, "chance"))
    assert_harmless(honest, away="silent")
    assert honest[0].sim.states[2] == fair.sim.states[2]


def test_withholds_only_its_usual_votes():
    def scheme(cheat, purpose, ballot, seat, payload):
        return (purpose, ballot) == ("vote", 0) and cheat.withhold(purpose, ballot, seat, payload)

    assert all(verdict(node).ok for node in play(scheme))


def test_withholds_its_seed():
    def prepare(cheat):
        cheat.node.match._parting.own_seed_may_open = lambda: False

    for node in play(lambda *_: False, prepare=prepare):
        found = verdict(node)
        assert (found.ok, found.complete, found.checks[LIAR]) == (True, False, "seed not opened")
        assert said(found.notes) == ("The cards of P1 went unchecked: that seed was not opened.",)


def test_stalls_while_sending_heartbeats():
    def prepare(cheat):
        cheat.node.mute = True

    honest = play(lambda *_: False, phases=medley.OWN * 3, prepare=prepare)
    assert_harmless(honest, away="silent")
    assert honest[0].heard(e.Ended)[0].drop_outs[LIAR] == 2


def test_raises_ballots_for_ever():
    def prepare(cheat):
        def rise(ballot):
            if cheat.step.need and LIAR in cheat.step.present:
                for higher in (1, 2, 3, ballot):
                    cheat.say("promise", higher, p.NO_SEAT, m.Promise(), keep=False)
                cheat.node.flush()
            cheat.node.sim.after(100, rise, ballot + 1)

        cheat.replica.silent = True
        cheat.node.match._advance = lambda now_ms: cheat.node.match._watch.advance(now_ms, cheat.step)
        rise(4)

    honest = play(lambda *_: False, prepare=prepare)
    assert_harmless(honest, away="silent")
    assert all(len(node.match._replica.pool.messages) < 50 for node in honest)


def test_claims_that_an_honest_peer_is_away():
    def scheme(cheat, purpose, ballot, seat, payload):
        if cheat.replica._voter.standing.setdefault(0, "caught") and purpose == "propose":
            complaint = cheat.replica.pool.signed("complain", ballot, LIAR, 0)[0].signed
            entry = m.Entry("away", 0, (complaint,) * 3)
            return cheat.say(purpose, ballot, seat, structs.replace(payload, entry=entry))
        return False

    assert_harmless(play(scheme), away="silent")


def test_steers_the_bots():
    sim = table([0, 1, 2, None])

    def scheme(cheat, purpose, ballot, seat, payload):
        voter = cheat.replica._voter
        if purpose == "part" and cheat.kind == "choose":
            cheat.replica.bot_task = None
            voter.ballots.bots = (r.Move((1,), (), 7),)
            cheat.struck = True

    cheat = Cheat(sim, LIAR, scheme)
    honest = sim.start().finish()
    assert cheat.struck and verdict(honest[0]).ok
    assert all(r.Move((1,), (), 7) not in entry.bots for entry in entries(honest[0]))


def entries(node):
    return [unpack(data, m.Final).entry for data in node.match._log.finals]


def test_holds_up_a_race_with_tiny_times():
    def change(cheat, payload):
        return p.Nothing(cheat.step.position.race.passed_ms(LIAR) + 1)

    assert_named(play(on_part("bid", change), phases=medley.RACE * 2), "held up a race")


ORDER_TWO = (2**255 - 20).to_bytes(32, "little")


@pytest.mark.parametrize(
    "tamper",
    [
        lambda first, second: (group.add(first, group.BASE), second),
        lambda first, second: (first, group.add(second, group.BASE)),
        lambda first, second: (group.add(first, group.BASE), group.subtract(second, group.BASE)),
        lambda first, second: (group.add(first, ORDER_TWO), second),
        lambda first, second: (second, first),
    ],
    ids=["the first", "another", "two that cancel", "outside the subgroup", "swapped"],
)
def test_gives_a_false_decryption_share(tamper):
    def change(cheat, unlocking):
        """With a proof made as though the false shares were true."""
        position, true = cheat.step.position, unlocking.shares.points
        false = dict(zip(true, tamper(*true[:2]), strict=False))
        times = group.times
        with mock.patch.object(group, "times", lambda *values: false.get(point := times(*values), point)):
            return cheat.seed.part(position, cheat.step.need)

    assert_named(play(on_part("unlock", change), phases=medley.SHARED), "false decryption share")


def test_picks_a_key_that_cancels_the_others():
    def change(cheat, key):
        return p.Key(structs.replace(key.key, points=(group.subtract(key.key.points[0], group.BASE),)))

    assert_named(play(on_part("key", change), phases=medley.SHARED), "key that it does not hold")


@pytest.mark.parametrize("seed", range(5))
def test_a_peer_that_says_two_things_cannot_split_a_table_in_a_storm(seed):
    """Messages are lost and late, but no honest peer is cut off, which is where the promise stops."""
    sim = table(5, medley.OWN * 2, seed, max_returns=1)
    dice = sim.random

    def scheme(cheat, purpose, ballot, seat, payload):
        side = dice.sample([0, 2, 3, 4], 2)
        if purpose == "part" and cheat.kind == "choose":
            other = structs.replace(payload, move=r.Move(((payload.move.action[0] + 1) % 3,)))
        elif purpose == "promise":
            other = m.Promise()
        elif purpose == "propose" and (play := cheat.replica._voter.ballots.play()):
            other = structs.replace(payload, entry=play)
        else:
            return False
        cheat.say(purpose, ballot, seat, other, to=side, keep=False)
        return cheat.say(purpose, ballot, seat, payload, to={0, 2, 3, 4} - set(side))

    Cheat(sim, LIAR, scheme)
    sim.loss, sim.duplication = 0.3, 0.1
    sim.delay_ms.default_factory = lambda: (1, GRACE_MS // 8)
    honest = sim.start().finish()
    assert len({node.heard(e.Ended)[0].state_hash for node in honest}) == 1


@pytest.mark.parametrize("wait_ms", [GRACE_MS - 60, GRACE_MS + 60, 3 * GRACE_MS // 2 - 60])
@pytest.mark.parametrize("peers", [3, 4])
def test_leads_so_late_that_some_would_have_moved_on(peers, wait_ms):
    def scheme(cheat, purpose, ballot, seat, payload):
        step = cheat.step
        if step.number < 2 or step.leader(1) != LIAR:
            return False
        if (purpose, ballot) == ("vote", 0):
            cheat.sign_honestly("promise", 1, p.NO_SEAT, m.Promise())
        elif (purpose, ballot) == ("propose", 1) and step not in armed:
            armed.append(step)
            cheat.node.sim.after(wait_ms, propose, cheat, step, payload)
        return (purpose, ballot) in [("vote", 0), ("propose", 1), ("promise", 2)]

    def propose(cheat, step, proposal):
        if cheat.step is step:
            cheat.replica._relay.neighbours[cheat.node.sim.terms.peers[2]].repair = lambda *_: None
            cheat.say("propose", 1, p.NO_SEAT, proposal, to={0, 3})

    armed = []
    assert all(verdict(node).ok for node in play(scheme, peers, medley.OWN * 2)) and armed
