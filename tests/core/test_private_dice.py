"""A private die can be read only by its seat, is opened later, and cannot be loaded or changed."""

from collections import Counter
from unittest import mock

import pytest
from msgspec import Struct, structs

from fairtable import effects as e
from fairtable import rules as r
from fairtable.deal import parts as p
from fairtable.deal.seed import Seed
from fairtable.reasons import because
from fairtable.stream import Stream
from lanrace.games.playout import Playout
from tests.core.bare_table import BareTable
from tests.core.cheats import Cheat
from tests.core.simulator import Simulator, make_terms
from tests.core.storm import storm
from tests.core.tables import run_to, verdict

DICE, SIDES = 3, 4


class Shown(r.Event):
    seat: int
    face: int


class State(Struct):
    rounds: int
    cups: list[list[int]] = []
    called: bool = False


class Cups:
    """Each seat rolls three dice and shows one. Then a second is opened, and the third never is."""

    state_type = State

    def __init__(self, seats, rounds=2):
        self.seats, self.rounds = tuple(range(seats)), rounds

    def start(self):
        return State(self.rounds)

    def ask(self, state):
        if not state.cups:
            return r.Roll(tuple((seat, DICE) for seat in self.seats), SIDES) if state.rounds else None
        return r.Open(tuple(cup[0] for cup in state.cups)) if state.called else r.Choose(self.seats)

    def check(self, state, seat, play):
        if len(play.cards) != 1:
            raise r.Illegal("Show one die.")

    def apply(self, state, answer):
        if isinstance(answer, r.Hidden):
            state.cups = [list(cup) for cup in answer.decks]
            return []
        if isinstance(answer, r.Opened):
            state.rounds, state.cups, state.called = state.rounds - 1, [], False
            return [Shown(seat, face) for seat, face in enumerate(answer.faces)]
        for seat, play in answer.plays.items():
            state.cups[seat].remove(play.cards[0])
        state.called = True
        return [Shown(seat, play.faces[0]) for seat, play in answer.plays.items()]

    def hand(self, state, seat):
        return state.cups[seat] if state.cups else []

    def forfeit(self, state, seat):
        return []

    def at_rest(self, state):
        return not state.called

    def outcome(self, state):
        return r.Outcome(self.seats)

    def bot(self, view, level, stream):
        return r.Move(cards=(min(view.hand),))


class CupsWithHiddenBots(Cups):
    hidden_bot = Cups.bot


def bare(owners, rules):
    return BareTable(make_terms(0, owners, max_steps=1024), rules, rules.bot)


def test_only_its_own_machine_reads_a_die_and_it_opens_as_it_was_read():
    game = bare([0, 1, 2, None], CupsWithHiddenBots(4, rounds=1))
    game.play_until(lambda: game.need.kind == "choose")
    cups = game.state.cups
    readers = [[peer for peer in range(3) if game.seed(peer).faces(game.position, cup)] for cup in cups]
    assert readers == [[0], [1], [2], [0]]
    faces = [list(game.view(seat).hand.values()) for seat in range(4)]
    game.play_until()
    assert game.events == [Shown(seat, faces[seat][die]) for die in (0, 1) for seat in range(4)]


def test_a_seat_cannot_read_its_dice_before_they_are_cast():
    game = bare([0, 1], Cups(2))
    game.play_until(lambda: game.need.kind == "cut")
    assert game.state.cups and not game.view(0).hand


def test_dice_that_are_all_sealed_on_the_highest_side_are_still_fair():
    game = bare([0, None], Cups(2, rounds=100))
    with mock.patch.object(Seed, "_order", lambda self, number, faces: [SIDES]):
        game.play_until()
    for seat in range(2):
        counts = Counter(event.face for event in game.events if event.seat == seat)
        assert sorted(counts) == [1, 2, 3, 4] and all(30 <= count <= 70 for count in counts.values())


def test_dice_that_are_never_opened_do_not_pile_up():
    game = bare([0, None], Cups(2, rounds=5))
    game.play_until()
    assert len(game.position.decks) == 2


def test_a_peer_that_shows_another_side_is_named():
    def scheme(cheat, purpose, ballot, seat, payload):
        if not isinstance(payload, p.Choice):
            return False
        (opening,) = payload.openings
        other = structs.replace(opening, face=opening.face % SIDES + 1)
        return cheat.say(purpose, ballot, seat, structs.replace(payload, openings=(other,)))

    sim = Simulator(0, make_terms(0, [0, 1, 2]), Cups(3))
    Cheat(sim, 1, scheme)
    for node in sim.start().finish():
        assert node.heard(e.Caught) == [e.Caught(1, because("other card shown"))]


def test_a_stand_in_gets_new_dice_for_those_that_nobody_can_open():
    sim = Simulator(0, make_terms(0, [0, 1, 2]), Cups(3)).start()
    run_to(sim, "show", sim.nodes[2])
    sim.nodes[2].stop()
    for node in sim.finish():
        assert sum(len(frame.events) for frame in node.heard(e.Frame)) == 12 and verdict(node).ok


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("rules", [Cups(4, 4), CupsWithHiddenBots(4, 4)], ids=["open bots", "hidden bots"])
def test_a_game_of_dice_verifies_whatever_the_network_does(rules, seed):
    assert verdict(storm(Simulator(seed, make_terms(seed, [0, 1, 2, None]), rules))).ok


def test_a_playout_rolls_dice_too():
    rules, stream = Cups(2, rounds=20), Stream(b"dice")
    steps = Playout(rules, stream).steps(lambda view: rules.bot(view, "easy", stream))
    assert {event.face for events in steps for event in events} == {1, 2, 3, 4}
