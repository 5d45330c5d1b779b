"""Laptops close, links break and people come back."""

import pytest
from msgspec import structs

from fairtable import effects as e
from lanrace.words.reasons import explained
from tests.core import medley
from tests.core.simulator import GRACE_MS
from tests.core.tables import real_table, run_to, table, verdict
from tests.said import said

LONG = medley.OWN * 6


def away(node):
    return [(news.peer, news.reason) for news in node.heard(e.WentAway)]


@pytest.mark.parametrize("moment", ["enrol", "seal", "chance", "commit", "reveal", "show", "choose", "bid"])
def test_the_rest_finish_whenever_a_peer_vanishes(moment):
    sim = table(3, medley.OWN + medley.RACE).start()
    run_to(sim, moment)
    sim.nodes[0].stop()
    for node in sim.finish():
        found = verdict(node)
        assert away(node) == [(0, "silent")]
        assert found.ok and found.finished and found.drop_outs == (1, 0, 0)


@pytest.mark.parametrize("moment", ["shuffle", "unlock", "choose"])
def test_the_rest_shuffle_again_and_finish_paradox(moment):
    sim = real_table("paradox", [0, 1, 2]).start()
    run_to(sim, moment, sim.nodes[1])
    sim.nodes[1].stop()
    found = verdict(sim.finish()[0])
    assert found.ok and found.outcome.won is not None
    assert found.checks == ("checked", "seed not opened", "checked")


def test_in_a_game_that_keeps_no_cards_a_returner_waits_a_question_and_gets_a_hand_sealed_again():
    sim = table(3, ("seal", "draw", "pass", "plan")).start()
    stayer, leaver = sim.nodes[0], sim.nodes[2]
    stayer.mute = True
    run_to(sim, "choose")
    hand = stayer.frame.hands
    leaver.match.leave(sim.now)
    assert sim.run(1000, lambda: stayer.frame.stand_ins == (2,))
    leaver.stop()
    leaver.start()
    sim.run(2000)
    assert stayer.heard(e.CameBack) and stayer.frame.stand_ins == (2,)
    stayer.mute = False
    run_to(sim, "commit")
    position = stayer.match._log.step.position
    assert position.stand_ins == [] and stayer.frame.hands == hand
    assert {slot.face for deck in position.decks for slot in deck.slots.values()} == {None}
    found = verdict(sim.finish()[0])
    assert found.complete and found.ok and found.drop_outs == (0, 0, 1)


def test_five_shrink_to_three_and_then_two():
    sim = table(5, LONG).start()
    run_to(sim, "reveal")
    sim.nodes[0].stop()
    sim.nodes[1].stop()
    assert sim.run(5 * GRACE_MS, lambda: sim.nodes[4].match.present == (2, 3, 4))
    sim.nodes[2].stop()
    assert [node.match.present for node in sim.finish()] == [(3, 4), (3, 4)]


def test_an_even_split_pauses_and_heals_with_nobody_sent_away():
    sim = table(4, LONG).start()
    run_to(sim, "commit")
    sim.split([0, 1])
    sim.run(10 * GRACE_MS)
    assert [node.heard(e.Paused)[-1].missing for node in sim.nodes] == [(2, 3), (2, 3), (0, 1), (0, 1)]
    sim.heal()
    for node in sim.finish():
        assert node.heard(e.Paused)[-1].missing == () and not away(node)


def test_a_chain_of_links_is_enough():
    sim = table(4, watchers=1)
    sim.unlinked = [{a, b} for a in range(5) for b in range(a + 2, 5)]
    assert [(away(node), verdict(node).complete) for node in sim.start().finish()] == [([], True)] * 5


def test_play_through_a_watcher_does_not_wait_for_repairs():
    def duration_ms(unlinked):
        sim = table(2, LONG, watchers=1)
        sim.unlinked, sim.think_ms = unlinked, 1
        sim.start().finish()
        return sim.now

    assert duration_ms([{0, 1}]) < 3 * duration_ms([])


def test_a_late_watcher_checks_every_step_and_sees_no_hand():
    sim = table(2, LONG, watchers=1)
    first, second, watcher = sim.nodes
    first.start()
    second.start()
    sim.run(60_000, lambda: first.match.step > 40)
    watcher.start()
    sim.finish()
    assert watcher.heard(e.Stepped) == first.heard(e.Stepped)
    assert not any(frame.hands for frame in watcher.heard(e.Frame))


def test_one_of_two_can_quit_without_halting_the_other():
    sim = table(2, LONG).start()
    run_to(sim, "commit")
    quitter = sim.nodes[0]
    quitter.match.leave(sim.now, for_good=True)
    assert quitter.secret not in quitter.match.record()
    assert sim.run(GRACE_MS // 2, lambda: quitter.match.can_close)
    quitter.stop()
    (stayer,) = sim.finish()
    assert away(stayer) == [(0, "left")] and verdict(stayer).complete


def test_a_held_table_blames_nobody():
    sim = table(3, LONG).start()
    run_to(sim, "commit")
    sim.nodes[2].stop()
    for node in sim.nodes[:2]:
        node.match.hold(True, sim.now)
    sim.run(10 * GRACE_MS)
    sim.nodes[2].start()
    for node in sim.nodes[:2]:
        node.match.hold(False, sim.now)
    assert [away(node) for node in sim.finish()] == [[]] * 3


def test_a_seat_with_no_timer_may_think_for_ever():
    sim = table(3)
    seats = tuple(structs.replace(seat, answer_ms=0) for seat in sim.terms.seats)
    sim.terms = structs.replace(sim.terms, seats=seats)
    sim.nodes[0].mute = True
    sim.start().run(30 * GRACE_MS)
    assert sim.nodes[1].match.prompt.waiting == (0,) and not sim.nodes[1].match._replica.pool.reached


def test_a_machine_that_slept_blames_nobody():
    sim = table(3)
    sim.nodes[0].mute = True
    sim.start()
    run_to(sim, "commit", sim.nodes[1])
    sleeper = sim.nodes[1].match
    sleeper.tick(sim.now + 100 * GRACE_MS)
    assert not sleeper._replica.pool.ballots[1]


def test_a_store_that_lost_its_last_rows_does_not_sign_twice():
    sim = table(3)
    sim.nodes[0].mute = True
    sim.start()
    run_to(sim, "commit", sim.nodes[1])
    forgetful = sim.nodes[1]
    before = list(forgetful.disk)
    sim.run(600)
    assert forgetful.match.sent(1)
    forgetful.stop()
    forgetful.disk = before
    forgetful.start()
    sim.nodes[0].mute = False
    assert verdict(sim.finish()[0]).ok


@pytest.mark.parametrize("unlinked", [[], [{1, 2}]])
def test_a_peer_that_computes_another_state_is_shown_the_first_field_that_differs(unlinked):
    class Miscounting(medley.Medley):
        def apply(self, state, answer):
            state.scores[2] += self.phases[state.phase] == "flip"
            return super().apply(state, answer)

    sim = table(3)
    sim.unlinked = unlinked
    odd = sim.nodes[1]
    odd.rules, odd.honest = Miscounting(3), False
    for node in sim.start().finish():
        mismatch = node.heard(e.Mismatch)[-1]
        assert mismatch.peer == 1 and mismatch.theirs not in (None, mismatch.ours)
        assert mismatch.field.startswith("position.game.scores[2]: ")
        assert away(node) == [(1, "out of step")] and not node.heard(e.Caught)
    assert "out of step" in explained(odd.heard(e.Halted)[0].why)


def test_a_game_that_runs_past_the_longest_log_is_void():
    found = verdict(table(2, LONG, max_steps=20).start().finish()[0])
    assert (
        found.finished
        and found.outcome is None
        and said(found.notes) == ("The game is void: it ran too long.",)
    )


def test_a_peer_that_quits_as_it_is_being_taken_back_keeps_its_seed():
    sim = table(3, LONG).start()
    stayer, quitter = sim.nodes[0], sim.nodes[2]
    run_to(sim, "commit")
    quitter.stop()
    assert sim.run(5 * GRACE_MS, lambda: 2 not in stayer.match.present)
    quitter.start()
    assert sim.run(5 * GRACE_MS, lambda: quitter.match._watch._wishes[2] == "return")
    sim.split([0, 1], one_way=True)
    assert sim.run(5 * GRACE_MS, lambda: 2 in stayer.match.present) and 2 not in quitter.match.present
    quitter.match.leave(sim.now, for_good=True)
    assert quitter.secret not in quitter.match.record()
    sim.heal()
    assert verdict(sim.finish()[0]).ok
