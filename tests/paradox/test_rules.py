from copy import deepcopy

import pytest

from fairtable.rules import Choose, Illegal, Move
from lanrace.games.paradox import state as s
from lanrace.games.paradox.decks import FLUX
from lanrace.games.paradox.rules import BURN, LAY, TURN_UP
from tests.paradox.positions import NUMBER, Game, position


def face_up(game):
    return [slot.road for slot in game.state.open_slots]


def face_down(game):
    return [slot.road for slot in game.state.slots if slot.paradox == s.FACE_DOWN]


def last_paradox(*hands, title="Slow Clock", pile=True):
    game = position(*hands, paradoxes=(title,), pile=pile)
    game.clear(*range(3, 9))
    return game


@pytest.mark.parametrize("remove", [0, 2, 4, 6])
def test_set_up(remove):
    game = Game(seats=6, remove=remove)
    assert [len(hand) for hand in game.state.hands] == [5] * 6
    assert len(game.state.pile) == 54 - 30 - remove
    assert face_up(game) == [0, 1, 2]
    assert face_down(game) == [3, 4, 5, 6, 7, 8]


def test_first_seat_paradoxes_and_removed_handles_all_go_by_lot():
    states = [Game(seats=3, remove=2, seed=seed).state for seed in range(20)]
    assert {state.seat for state in states} == {0, 1, 2}
    assert len({state.slots[0].paradox for state in states}) > 10
    assert len({frozenset(state.pile).union(*state.hands) for state in states}) > 10


def test_a_lay_draws_back_to_five_and_passes_the_turn():
    game = position("r1 r2 r3 r4 r5")
    pile = len(game.state.pile)
    game.lay("r1", "Crossed Wires")
    assert (len(game.state.hands[0]), len(game.state.pile), game.state.seat) == (5, pile - 1, 1)


def test_a_card_may_be_laid_where_it_does_harm():
    game = position("r9")
    game.lay("r9", "Slow Clock")
    assert game.rules.needs(game.state.slots[0]).gap == -12


def test_an_odd_card_is_refused_by_an_even_paradox():
    with pytest.raises(Illegal, match="Double Booking takes only even cards"):
        position("r9").lay("r9", "Double Booking")


@pytest.mark.parametrize(
    ("action", "card_count"),
    [
        ((), 0),
        ((LAY,), 1),
        ((LAY, -1), 1),
        ((LAY, NUMBER["Cave Disco"]), 1),
        ((LAY, 0), 0),
        ((LAY, 0), 2),
        ((LAY, 0, 0), 1),
        ((TURN_UP,), 1),
        ((TURN_UP, 4), 0),
        ((BURN,), 1),
        ((7,), 1),
    ],
)
def test_an_illegal_turn_is_refused_and_changes_nothing(action, card_count):
    game = position("r1 r2")
    before = deepcopy(game.state)
    with pytest.raises(Illegal):
        game.play(Move(action, tuple(game.state.hands[0][:card_count])))
    assert game.state == before


def test_a_cleared_paradox_takes_no_more_cards():
    game = position("r-3", "r-4")
    game.lay("r-3", "Slow Clock")
    with pytest.raises(Illegal, match="not open"):
        game.lay("r-4", "Slow Clock")


def test_the_car_waits_for_the_nearest_paradox_then_passes_all_that_are_cleared():
    game = position("r-3", "r-4 b1", paradoxes=("Slow Clock", "Crossed Wires", "Double Booking"))
    game.clear(1)
    assert game.state.car == 0
    assert s.Drive(2) in game.lay("r-3", "Slow Clock")
    assert face_up(game) == [2]


def test_turning_up_shows_the_nearest_and_costs_a_spare_beyond_it():
    game = position("r1 r2 r3 r4 r5")
    pile = len(game.state.pile)
    game.turn_up()
    assert face_up(game) == [0, 1, 2, 3]
    assert game.rules.ask(game.state) == Choose((0,))
    for road in (-1, 2, 3, 9):
        with pytest.raises(Illegal, match="road cards 5 to 9"):
            game.play(Move((road,)))
    game.play(Move((4,)))
    assert face_down(game) == [4, 4, 5, 6, 7, 8]
    assert (len(game.state.hands[0]), len(game.state.pile), game.state.seat) == (5, pile, 1)


def test_the_oldest_under_a_road_card_turns_up_first():
    game = position("r1")
    oldest = game.state.slots[4]
    game.turn_up()
    game.play(Move((4,)))
    game.turn_up()
    assert oldest.open
    assert face_down(game)[0] == 4


def test_with_no_road_card_beyond_the_spare_goes_under_the_last_unasked():
    game = position("r1")
    game.clear(*range(3, 8))
    assert s.Place(0, 8) in game.turn_up()
    assert (face_down(game), game.state.seat) == ([8], 1)


def test_with_no_spare_left_turning_up_is_free_until_nothing_is_face_down():
    game = position("r1")
    while face_down(game):
        game.play(Move((8,))) if game.state.phase == "place" else game.turn_up()
    assert sorted(slot.paradox for slot in game.state.slots) == list(range(46))
    assert len({slot.letter for slot in game.state.slots}) == 46
    with pytest.raises(Illegal, match="No paradox is left"):
        game.turn_up()


def test_a_clear_zone_turns_up_all_of_the_next_with_added_ones():
    game = position("r-3", paradoxes=("Slow Clock",))
    game.state.slots.insert(5, s.Slot(4))
    game.lay("r-3", "Slow Clock")
    assert (face_up(game), face_down(game)) == ([3, 4, 4, 5], [6, 7, 8])


def test_a_zone_that_is_cleared_early_turns_up_the_next_too():
    game = position("r-3", paradoxes=("Crossed Wires",))
    game.state.slots[5].paradox = NUMBER["Slow Clock"]
    game.clear(3, 4)
    game.lay("r-3", "Slow Clock")
    assert (face_up(game), game.state.car) == ([0, 6, 7, 8], 0)


def test_the_next_zone_turns_up_when_the_pile_is_empty():
    game = position("r-3", paradoxes=("Slow Clock",), pile=False)
    game.lay("r-3", "Slow Clock")
    assert face_up(game) == [3, 4, 5]


def test_a_card_is_burnt_only_with_nothing_to_turn_up_and_nowhere_to_lay():
    early = position("r1", paradoxes=("Double Booking",))
    with pytest.raises(Illegal, match="burnt only"):
        early.play(Move((BURN,), (early.handle("r1"),)))
    game = last_paradox("r1 r2", title="Double Booking")
    with pytest.raises(Illegal, match="burnt only"):
        game.play(Move((BURN,), (game.handle("r2"),)))
    game.hold(0, "r1 r3 r5 r7 r9")
    assert s.Burn(0, "red", 1) in game.play(Move((BURN,), (game.handle("r1"),)))
    assert (len(game.state.hands[0]), game.state.seat) == (5, 1)


def test_an_empty_hand_is_skipped():
    game = position("r1 r2 r3", "", "y1", pile=False)
    seats = []
    for card in ("r1", "y1", "r2"):
        game.lay(card, "Crossed Wires")
        seats.append(game.state.seat)
    assert seats == [2, 0, 0]


@pytest.mark.parametrize(("card", "won"), [("r-3", True), ("r-2", False)])
def test_the_last_card_wins_or_loses(card, won):
    game = last_paradox(card, "", pile=False)
    game.lay(card, "Slow Clock")
    assert game.rules.ask(game.state) is None
    assert game.rules.outcome(game.state).won is won


def test_the_last_card_clears_a_zone_but_not_the_road():
    game = position("r-3", "", paradoxes=("Slow Clock",), pile=False)
    game.lay("r-3", "Slow Clock")
    assert game.rules.ask(game.state) is None
    assert game.rules.outcome(game.state).won is False


def test_the_others_log_flags_before_each_turn_and_a_cleared_paradox_drops_them():
    game = position("r1 r2", "r-3 r5", "", "y1", pile=False)
    game.play(Move((LAY, NUMBER["Crossed Wires"]), (game.handle("r1"),)), settle=False)
    assert game.rules.ask(game.state) == Choose((0, 3), counts=False)
    both = (NUMBER["Slow Clock"], NUMBER["Crossed Wires"])
    for junk in (both[::-1], (0, 0), (-1,), (NUMBER["Cave Disco"],)):
        with pytest.raises(Illegal):
            game.turn_over(0, Move(junk))
    with pytest.raises(Illegal):
        game.turn_over(0, Move((), (game.state.hands[0][0],)))
    game.step(lambda view: Move(both))
    assert game.state.flags == [both, (), (), both]
    game.play(Move((LAY, both[0]), (game.handle("r-3"),)), settle=False)
    assert game.state.flags == [both[1:], (), (), both[1:]]


@pytest.mark.parametrize("level", ["random", "easy", "medium", "hard"])
@pytest.mark.parametrize("seats", [2, 3, 6])
def test_invariants_hold_to_the_end(level, seats):
    for seed in range(4):
        game = Game(seats, remove=2 * seed, seed=seed)
        state, car = game.state, 0
        for _ in range(500):
            if game.bots_step(level) is None:
                break
            hidden = [*state.pile, *(card for card, _ in state.drawn), *(c for h in state.hands for c in h)]
            faces = [game.faces[card] for card in hidden] + state.burnt
            faces += [face for slot in state.slots for face in slot.laid]
            assert len(set(faces)) == len(faces) == len(FLUX) - 2 * seed
            assert all(
                game.rules.needs(slot).met == slot.cleared for slot in state.slots if slot.paradox >= 0
            )
            assert state.car >= car
            car = state.car
            if state.phase == "turn":
                assert state.open_slots and state.hands[state.seat]
                assert not state.pile or {len(hand) for hand in state.hands} == {5}
                assert all(road // 3 > car // 3 for road in face_down(game))
        assert state.phase == "over"
