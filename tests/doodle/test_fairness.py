"""Doodle between machines, on the simulated network: secrets, cheats and the long timer."""

import pytest

from fairtable import effects as e
from fairtable import rules as r
from fairtable.agree import messages as m
from fairtable.agree.relay import Bundle
from fairtable.deal import parts as p
from fairtable.encoding import pack, unpack
from lanrace.games.doodle.help import TOPICS
from lanrace.words.reasons import explained
from tests.core.simulator import GRACE_MS
from tests.core.tables import kind, real_table, verdict
from tests.core.test_secrets import SLOW, SPY, VICTIM, everything_the_spy_has, heard_by_spy

CAT = TOPICS[0].picture.drawing


def asked(sim, phase):
    assert sim.run(
        GRACE_MS, lambda: all(kind(n) == "commit" and n.frame.state.phase == phase for n in sim.nodes)
    )


def parts_from_victim(sim):
    signed = (each for frame in heard_by_spy(sim) for each in unpack(frame, Bundle).messages)
    bodies = (unpack(each.body, m.Body) for each in signed)
    return [
        unpack(b.payload, p.AnyPart)
        for b in bodies
        if (b.author, b.purpose, b.step) == (VICTIM, "part", sim.tip.number)
    ]


def test_another_machine_has_no_thing_drawing_or_guess_until_all_are_sealed():
    sim = real_table("doodle", [0, 1, 2], rounds="1")
    victim, spy, slow = (sim.nodes[each] for each in (VICTIM, SPY, SLOW))
    sim.traffic, victim.mute, slow.mute = [], True, True
    asked(sim.start(), "draw")
    victim.choose(VICTIM, r.Move(CAT))
    sim.run(800)
    assert spy.match.prompt.waiting == (SLOW,) and CAT[:12] not in everything_the_spy_has(sim)

    slow.choose(SLOW, r.Move())
    asked(sim, "guess")
    victim.choose(VICTIM, r.Move((7, 3), tuple(victim.frame.view(VICTIM).hand)))
    sim.run(800)
    assert spy.match.prompt.waiting == (SLOW,) and CAT in everything_the_spy_has(sim)
    assert {type(part) for part in parts_from_victim(sim)} == {p.Commit}
    assert victim.secret not in everything_the_spy_has(sim) and list(spy.frame.hands) == [SPY]
    assert (spy.frame.state.players[VICTIM].thing, spy.frame.state.players[VICTIM].guesses) == (0, {})

    victim.mute = slow.mute = False
    assert all(verdict(node).ok for node in sim.finish())
    assert sorted(spy.frame.state.players[VICTIM].guesses.values()) == [3, 7]


@pytest.mark.parametrize(
    ("data", "offence"),
    [(b"<script>", "That is not a drawing"), (b"\0\1\2\3" * 513, "2052 bytes, where the limit is 2048")],
    ids=["junk", "long"],
)
def test_whoever_sends_bytes_that_are_no_drawing_or_too_many_is_named_a_cheat(data, offence):
    sim = real_table("doodle", [0, 1, 2], rounds="1")
    cheat = sim.nodes[1]

    class Lax(type(sim.rules)):
        def check(self, state, seat, play):
            pass

        def ask(self, state):
            wanted = super().ask(state)
            return r.Choose(self.seats, sealed=True, max_bytes=4096) if state.phase == "draw" else wanted

    cheat.honest, cheat.rules = False, Lax(sim.rules.data, 3, (0, 1, 2))
    cheat.choose = lambda seat, _: cheat.match.choose(seat, r.Move(data), sim.now)
    for node in sim.start().finish():
        [caught] = node.heard(e.Caught)
        assert caught.peer == 1 and offence in explained(caught.offence)
        assert verdict(node).checks[1] == "cheated" and node.frame.state.players[1].void
        assert all(frame.state.players[1].drawing != data for frame in node.heard(e.Frame))


def test_a_drawing_gets_twice_the_usual_time_before_its_laptop_is_late():
    sim = real_table("doodle", [0, 1, 2], rounds="1")
    answer_ms, sim.nodes[2].mute = sim.terms.seats[2].answer_ms, True
    asked(sim.start(), "draw")
    assert not sim.run(2 * answer_ms + GRACE_MS - 100, lambda: sim.nodes[0].heard(e.WentAway))
    assert sim.run(answer_ms, lambda: sim.nodes[0].heard(e.WentAway))


def test_a_laptop_that_was_away_draws_again_in_a_later_round():
    sim = real_table("doodle", [0, 1, 2])
    asked(sim.start(), "draw")
    sim.split([2])
    assert sim.run(10 * GRACE_MS, lambda: sim.nodes[0].heard(e.WentAway))
    sim.heal()
    for node in sim.finish():
        assert verdict(node).ok and verdict(node).complete
    voids = {
        f.state.round: f.state.players[2].void
        for f in sim.nodes[0].heard(e.Frame)
        if f.state.phase == "scores"
    }
    assert (voids[1], voids[3]) == (True, False)


def test_twelve_of_the_largest_drawings_fit_one_laptops_moves_and_the_state():
    sim, largest = real_table("doodle", [0] * 11 + [1], rounds="1"), b"\0\1\2\3" * 512
    usual = sim.bot
    sim.bot = lambda view, *more: r.Move(largest) if view.state.phase == "draw" else usual(view, *more)
    for node in sim.start().finish():
        assert [player.drawing for player in node.frame.state.players] == [largest] * 12
        assert len(pack(node.frame.state)) < 32 * 1024 and verdict(node).complete
