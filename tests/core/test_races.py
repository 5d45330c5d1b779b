"""A slow link loses no race."""

import itertools

import pytest

from fairtable import effects as e
from fairtable import rules as r
from tests.core import medley
from tests.core.simulator import GRACE_MS
from tests.core.tables import real_table, run_to, table


def taken(node):
    return [
        event for frame in node.heard(e.Frame) for event in frame.events if isinstance(event, medley.Took)
    ]


@pytest.mark.parametrize("seed", range(30))
def test_a_car_goes_to_whoever_grabbed_it_soonest_on_their_own_screen(seed):
    sim = table(4 + seed % 3, medley.RACE, seed)
    sim.bot = lambda view, level, stream: r.Move(
        sim.rules.bot(view, level, stream).action, (), stream.below(900)
    )
    for sender in range(6):
        for receiver in range(6):
            sim.delay_ms[sender, receiver] = (1, sim.random.choice([2, 50, GRACE_MS // 3]))
    node = sim.start().finish()[0]
    grabs = sorted((move.at_ms, seat, move.action[0]) for _, seat, move in sim.moves)
    soonest = {}
    for at_ms, seat, car in grabs:
        soonest.setdefault(car, (seat, max(at_ms, 1)))
    assert len(grabs) >= 3 and not node.heard(e.WentAway)
    assert {took.car: (took.seat, took.at_ms) for took in taken(node)} == soonest


def test_a_later_grab_stays_sealed_while_a_loser_may_still_beat_it():
    sim = table(3, medley.RACE)
    for node in sim.nodes:
        node.mute = True
    sim.start()
    for node in sim.nodes:
        run_to(sim, "bid", node)
    for seat, (car, at_ms) in enumerate([(0, 100), (0, 150), (1, 900)]):
        sim.nodes[seat].choose(seat, r.Move((car,), (), at_ms))
    sim.run(900)
    assert sim.nodes[1].match.prompt.waiting == (1,)
    sim.nodes[1].choose(1, r.Move((1,), (), 400))
    sim.run(900)
    assert taken(sim.nodes[2]) == [medley.Took(0, 0, 100), medley.Took(1, 1, 400)]


def test_a_time_far_below_its_arrival_is_noted(monkeypatch):
    monkeypatch.setattr("fairtable.player.LATE_GRAB_MS", 500)
    sim = table(2, medley.RACE)
    for node in sim.nodes:
        node.mute = True
    sim.start().run(1200)
    sim.nodes[0].match.report_clock(0, 1100, sim.now)
    sim.nodes[1].choose(1, r.Move((0,), (), 100))
    sim.run(600)
    assert sim.nodes[0].heard(e.LateGrab) == [e.LateGrab(1, 1000)] and not sim.nodes[0].heard(e.Caught)


@pytest.mark.parametrize("seed", range(3))
def test_every_car_of_a_whole_game_of_throttle_goes_to_the_soonest_grab(seed):
    """Everyone goes for the right car within 300 ms of each other, on links that are far slower than that."""
    sim = real_table("throttle", [0, 1, 2, 3], seed)

    def grab(view, level, stream):
        if flag := sim.rules.flag_move(view.state, view.seat):
            return flag
        right = sim.rules.leaders(view.state)[-1]
        free = [car for car in range(6) if car not in [driver.car for driver in view.state.drivers]]
        car = right if right in free else stream.pick(free)
        return r.Move((car,), (), sim.rules.reveal_ms(view.seat) + 300 + stream.below(300))

    sim.bot = grab
    for pair in itertools.permutations(range(4), 2):
        sim.delay_ms[pair] = (1, sim.random.choice([2, 50, GRACE_MS // 3]))
    node = sim.start().finish()[0]
    rounds = [frame.state for frame in node.heard(e.Frame) if frame.state.phase == "checked"]
    by_prompt = itertools.groupby(sorted(sim.moves, key=lambda it: it[0]), key=lambda it: it[0])
    for state, (_, moves) in zip(rounds, by_prompt, strict=True):
        grabs = [(move.action[0], move.at_ms) for _, _, move in moves]
        flag_ms = min(at_ms for _, at_ms in grabs) + sim.rules.data.run_on_ms
        soonest = dict(sorted((grab for grab in grabs if grab[1] < flag_ms), reverse=True))
        held = {d.car: d.grab.at_ms for d in state.drivers if d.car is not None}
        assert len(grabs) > 4 and held.keys() == soonest.keys() and state.now_ms <= flag_ms
        # A grab in the very millisecond that its seat has let pass counts in the next.
        assert all(held[car] - at_ms in (0, 1) for car, at_ms in soonest.items())
