"""Each move says under its signature who chose it, and a verdict counts them."""

from functools import partial

import pytest
from msgspec import structs

from fairtable import effects as e
from fairtable.deal import parts as p
from fairtable.match import Match
from fairtable.reasons import because
from fairtable.terms import Start
from tests.core import medley
from tests.core.cheats import Cheat
from tests.core.tables import kind, real_table, run_to, table, verdict

THREE_CHOICES = (*medley.OWN, "pass")


def moves_as(node, by_person):
    node.choose = lambda seat, move: node.match.choose(seat, move, node.sim.now, by_person)


def counted(sim):
    (counts,) = {verdict(node).moves for node in sim.finish()}
    return counts


def test_every_peer_counts_who_chose_each_open_and_sealed_move():
    sim = table([0, 1, 2, None], THREE_CHOICES)
    moves_as(sim.nodes[1], False)
    moves_as(sim.nodes[2], None)
    assert counted(sim.start()) == ((3, 0), (0, 3), (0, 0), (0, 0))


def test_a_sealed_move_of_a_timer_is_still_the_timers_after_a_restart():
    sim = table(2)
    node = sim.nodes[1]
    moves_as(node, False)
    sim.nodes[0].mute = True
    sim.start().run(5000, lambda: node.match.sent(1) is not None)
    assert kind(node) == "commit"
    node.stop()
    del node.choose
    sim.nodes[0].mute = False
    node.start()
    assert counted(sim) == ((2, 0), (1, 1))


@pytest.mark.parametrize("start", [Start(3), Start(2), None])
def test_a_stand_ins_moves_count_against_its_seat_in_every_protocol(start):
    sim = table(3, ("pass", "shuffle", "pass", "pass"), start=start).start()
    run_to(sim, "key", sim.nodes[2])
    sim.nodes[2].stop()
    assert counted(sim) == ((3, 0), (3, 0), (1, 2))


@pytest.mark.parametrize("start", [Start(2), None])
def test_an_earlier_protocol_cannot_say_that_a_timer_chose(start):
    sim = table(2, start=start)
    moves_as(sim.nodes[1], False)
    assert counted(sim.start()) == ((2, 0), (2, 0))


def test_a_race_is_one_move_and_sitting_still_is_a_choice_only_for_someone_who_is_there():
    sim = table(4, medley.RACE * 2)
    for node in sim.nodes[1:3]:
        node.choose = lambda seat, move: None
    moves_as(sim.nodes[3], False)
    sim.start()
    for node in sim.nodes[2:]:
        node.match.report_clock = partial(Match.report_clock, node.match, by_person=False)
    assert counted(sim) == ((2, 0), (2, 0), (0, 2), (0, 2))


def test_the_flags_of_paradox_are_no_moves():
    sim = real_table("paradox", [0, 0, None]).start()
    counts = counted(sim)
    events = [event for frame in sim.nodes[0].heard(e.Frame) for event in frame.events]
    turns = sum(type(event).__name__ in ("Lay", "TurnUp", "Burn") and event.seat == 0 for event in events)
    places = sum(type(event).__name__ == "Place" and event.seat == 0 for event in events)
    assert 0 < turns <= counts[0][0] <= turns + places


def test_a_branch_goes_on_from_the_counts_of_its_parent():
    sim = table(2, ("pass", "shuffle", "pass")).start()
    node = sim.nodes[0]
    run_to(sim, "key")
    terms = node.match.branch_terms([node.identity.key], bytes(32))
    branch = table(2, sim.rules.phases)
    branch.terms, starter = terms, branch.nodes[0]
    starter.match_type = partial(Match, inherited=node.match.inheritance())
    starter.start()
    assert counted(branch) == ((2, 0), (1, 1))


def test_only_a_turn_may_be_called_unchosen():
    def scheme(cheat, purpose, ballot, seat, payload):
        if isinstance(payload, p.Choice) and cheat.kind == "reveal":
            return cheat.say(purpose, ballot, seat, p.Unchosen(True, p.Choice(*structs.astuple(payload)[:3])))
        return False

    sim = table(3, medley.RACE)
    Cheat(sim, 2, scheme)
    honest, _ = sim.start().finish()
    assert honest.heard(e.Caught) == [e.Caught(2, because("wrong kind of part"))]
