"""The largest game that the protocol allows stays in bounds, and a game that goes past a limit is named."""

from unittest import mock

import pytest
from msgspec import Struct, structs

from fairtable import effects as e
from fairtable import record
from fairtable import rules as r
from fairtable.agree import messages as m
from fairtable.agree import relay
from fairtable.deal import group
from fairtable.deal import parts as p
from fairtable.encoding import digest, pack, unpack
from fairtable.reasons import because
from fairtable.stream import Stream
from fairtable.terms import MAX_PEERS, MAX_SEATS, Start
from lanrace.games.playout import Playout
from lanrace.words.reasons import explained
from tests.core import medley
from tests.core.cheats import Cheat
from tests.core.simulator import GRACE_MS, Simulator, identity, make_terms
from tests.core.tables import run_to, table, verdict
from tests.said import raises_saying

SEATS = range(MAX_SEATS)
LAYOUTS = {
    "all on one peer of three": [2] * 12,
    "two on each of six": [seat // 2 for seat in SEATS],
    "one person and eleven bots": [0, *[None] * 11],
}


class Drawn(r.Event):
    seat: int
    data: bytes


class State(Struct):
    is_dealt: bool = False
    is_over: bool = False


class Sketches:
    """Each seat seals a deck, and then a move of bytes."""

    state_type = State

    def __init__(self, seats, cards=1, max_bytes=r.MAX_MOVE_BYTES, action=None):
        self.seats, self.cards, self.max_bytes, self.action = tuple(range(seats)), cards, max_bytes, action

    def start(self):
        return State()

    def ask(self, state):
        if not state.is_dealt:
            return r.Seal(tuple((seat, tuple(range(self.cards))) for seat in self.seats))
        return None if state.is_over else r.Choose(self.seats, sealed=True, max_bytes=self.max_bytes)

    def check(self, state, seat, play):
        pass

    def apply(self, state, answer):
        state.is_over, state.is_dealt = state.is_dealt, True
        return [Drawn(seat, play.data) for seat, play in answer.plays.items()] if state.is_over else []

    def hand(self, state, seat):
        return ()

    def forfeit(self, state, seat):
        return []

    def at_rest(self, state):
        return True

    def outcome(self, state):
        return r.Outcome(self.seats)

    def bot(self, view, level, stream):
        return r.Move(self.action or sketch(view.seat))


def sketch(seat):
    return digest("sketch", seat) * (r.MAX_MOVE_BYTES // 32)


def sketches(owners, **more):
    return Simulator(0, make_terms(0, owners, game="sketches"), Sketches(len(owners), **more))


@pytest.mark.parametrize("owners", LAYOUTS.values(), ids=LAYOUTS)
def test_twelve_seats_seal_80_cards_and_4_kib_each(owners):
    for node in sketches(owners, cards=80).start().finish():
        assert node.frame.events == tuple(Drawn(seat, sketch(seat)) for seat in SEATS)
    assert verdict(node).ok and verdict(node).complete


@pytest.mark.parametrize("owners", LAYOUTS.values(), ids=LAYOUTS)
def test_twelve_seats_make_every_kind_of_move(owners):
    node = table(owners, medley.OWN + medley.RACE + medley.SHARED).start().finish()[0]
    assert verdict(node).ok and sorted(verdict(node).outcome.places) == [*SEATS]


def test_twelve_sketches_on_one_peer_get_through_recovery_while_another_is_missing():
    sim = sketches(LAYOUTS["all on one peer of three"])

    def keeps_its_vote(cheat, purpose, ballot, seat, payload):
        is_late = purpose != "part" and cheat.kind == "reveal"
        return is_late and cheat.withhold(purpose, ballot, seat, payload)

    Cheat(sim, 0, keeps_its_vote)
    for node in sim.start().finish():
        assert node.frame.events == tuple(Drawn(seat, sketch(seat)) for seat in SEATS)
        assert unpack(node.match._log.finals[-1], m.Final).complaints and verdict(node).ok


def test_the_bytes_of_a_sealed_move_leave_only_once_every_move_is_sealed():
    sim = sketches([0, 1])
    sim.traffic, sim.nodes[1].mute = [], True
    sim.start().run(GRACE_MS, lambda: sim.nodes[0].match.sent(0) is not None)
    sim.run(300)
    assert sim.nodes[0].match.sent(0) and not any(sketch(0)[:32] in frame for *_, frame in sim.traffic)
    sim.nodes[1].mute = False
    sim.finish()
    assert any(sketch(0) in frame for *_, frame in sim.traffic)


def signed(payload):
    """With the longest numbers that a body can have."""
    body = m.Body("complain", bytes(32), 1 << 40, bytes(32), 1 << 40, 0, 0, payload)
    return m.sign(identity(0), body).signed


@pytest.mark.parametrize(
    "sizes",
    [
        [p.MAX_PART_BYTES] * MAX_SEATS + [len(pack(p.Share(bytes(32))))] * (MAX_PEERS - 1),
        [p.MAX_PEER_PART_BYTES] * MAX_PEERS,
        [p.MAX_SHUFFLE_BYTES],
    ],
    ids=["seats' parts", "peers' parts", "a shuffle"],
)
def test_the_largest_entry_fits_in_a_proposal_and_in_a_record(sizes):
    entry = m.Entry("play", None, tuple(signed(bytes(size)) for size in sizes))
    complaints = (signed(pack(m.Complaint("out of step"))),) * MAX_PEERS**2
    proposal = signed(pack(m.Proposal(entry, ((0, bytes(32)),) * MAX_PEERS, complaints)))
    final = pack(m.Final(entry, (signed(pack(m.Vote(bytes(32), bytes(32)))),) * MAX_PEERS, complaints))
    items = [record.Entered(final), record.Accused(m.Evidence((proposal, proposal)))]
    assert len(final) <= m.MAX_BODY_BYTES
    assert [item for _, item in record.items(record.join(items))] == items


def test_no_frame_is_too_large_whatever_waits_to_be_sent():
    largest = m.Signed(bytes(m.MAX_BODY_BYTES), bytes(64))
    neighbour = relay.Neighbour(0)
    for size in (relay.BATCH_BYTES - 1, m.MAX_BODY_BYTES):
        neighbour.send_final(0, bytes(size))
        neighbour.send(m.Signed(bytes(size), bytes(64)))
    neighbour.send_evidence(m.Evidence((largest, largest)))
    neighbour.send_state(bytes(m.MAX_BODY_BYTES))
    frames = list(neighbour.take_outbox(relay.Status(0, bytes(1 << 18), (), (), (), ())).frames(bytes(32)))
    bundles = [unpack(frame, relay.Bundle) for frame in frames]
    assert max(map(len, frames)) <= relay.MAX_FRAME_BYTES
    assert sum(len(it.finals) + len(it.messages) + len(it.evidence) + bool(it.status) for it in bundles) == 6


@pytest.mark.parametrize(("seats", "start"), [(13, Start(3)), (7, Start(2))])
def test_terms_with_too_many_seats_are_refused(seats, start):
    terms = make_terms(0, [0], start=start)
    fields = list(structs.astuple(terms))
    fields[fields.index(terms.seats)] = terms.seats * seats
    with pytest.raises(ValueError, match=f"{seats - 1}"):
        unpack(pack(fields), type(terms))


EXCESSES = [
    ({"action": (0,) * 65}, "made a move of 65 numbers, where the limit is 64"),
    ({"action": bytes(4097), "max_bytes": 9999}, "made a move of 4097 bytes, where the limit is 4096"),
    ({"action": bytes(11), "max_bytes": 10}, "made a move of 11 bytes, where the limit is 10"),
    ({"max_bytes": 0}, "made a move of bytes, where only numbers were asked for"),
]


@pytest.mark.parametrize(("game", "excess"), EXCESSES)
def test_a_move_past_a_limit_names_the_game_and_the_limit_whoever_makes_it(game, excess):
    sim = sketches([0, None], **game)
    node, told = sim.nodes[0], f"The game 'sketches' {excess}."
    node.mute, node.honest = True, False
    run_to(sim.start(), "commit")
    move = sim.bot(r.View(None, 0, {}), "easy", None)
    with raises_saying(r.OverLimit, told):
        node.choose(0, move)
    node.choose(0, r.Move())
    sim.run(1000)
    assert explained(node.heard(e.Halted)[0].why).startswith(told)
    with raises_saying(r.OverLimit, excess):
        list(Playout(sim.rules, Stream(b"")).steps(lambda view: move))


def test_decks_past_the_limit_name_the_game_and_the_limit():
    sim = sketches([0], cards=1000)
    sim.nodes[0].honest = False
    (halted,) = sim.start().nodes[0].heard(e.Halted)
    assert explained(halted.why).startswith(
        "The game 'sketches' sent 340"
    ) and "the limit is 32768" in explained(halted.why)


def test_a_peer_that_sends_too_many_bytes_is_named():
    sim = sketches([0, 1, 2], max_bytes=10, action=bytes(10))
    cheat = sim.nodes[1]
    cheat.honest, cheat.rules = False, Sketches(3)
    cheat.choose = lambda seat, _: cheat.match.choose(seat, r.Move(bytes(11)), sim.now)
    for node in sim.start().finish():
        assert node.heard(e.Caught) == [e.Caught(1, because("too many bytes", size=11, limit=10))]


def test_the_point_that_tries_libsodium_is_of_mixed_order():
    point = group.MIXED_ORDER_POINT
    assert point != group.BASE and group.add(point, point) == group.add(group.BASE, group.BASE)
    assert group.refuses_mixed_order()


def test_a_libsodium_that_accepts_it_gives_no_key_and_says_what_to_do():
    sim = table(1, ("pass", *medley.SHARED))
    node = sim.nodes[0]
    node.honest = False
    with (
        mock.patch.object(group, "refuses_mixed_order", group.refuses_mixed_order.__wrapped__),
        mock.patch.object(group, "times", lambda scalar, point: point),
    ):
        sim.start().run(1000)
    (halted,) = node.heard(e.Halted)
    assert "Upgrade libsodium" in explained(halted.why) and node.match._log.step.position.shared.keys == {}
