import re

import pytest

from fairtable.rules import Move
from fairtable.stream import Stream
from lanrace.games.paradox.rules import LAY
from tests.paradox.positions import NUMBER, Game, position

CLOCK = NUMBER["Slow Clock"]


def starred(game, seat=0):
    return [(card.colour, card.value) for card in game.scene(seat).board.hand if card.starred]


def test_stars_mark_the_cards_that_clear_and_such_a_card_aims_itself():
    game = position("r-3 b-9 y5 r2", hints="stars")
    assert starred(game) == [("blue", -9), ("red", -3)]
    draft = game.press(f"card:{game.handle('r-3')}").draft
    assert game.press("confirm", draft=draft).move == Move((LAY, CLOCK), (game.handle("r-3"),))


def test_only_the_seat_with_the_handicap_gets_hints():
    game = position("r-3 y5", "b-9", hints="none,full")
    assert (starred(game), game.scene().coach) == ([], "")
    game.lay("y5", "Slow Clock")
    assert starred(game, 1) == [("blue", -9)]
    assert game.scene(1).coach_touch == "Tap the card with the star."


def test_any_other_card_aims_itself_where_it_helps_most():
    game = position("r-3 y8", hints="full", paradoxes=("Slow Clock", "Runaway Calendar"))
    assert game.press(f"card:{game.handle('y8')}").draft[1] == NUMBER["Runaway Calendar"]


def test_flags_go_up_by_themselves():
    game = position("r1", "b-9", hints="none,stars")
    assert game.press(f"flag:{CLOCK}", 1).refusal == "Your flags go up by themselves."
    game.state.phase = "flags"
    stray = {1: (NUMBER["Crossed Wires"],)}
    game.step(lambda view: game.presenter.automatic(view, game.around(1, signals=stray)))
    assert game.scene(0, signals=stray).board.players[1].flags == ("A",)


def test_a_hint_is_the_same_whatever_the_others_hold():
    game = Game(3, hints="full,full,full")
    seat = game.state.seat
    before = game.scene(seat)
    hidden = [handle for handle in range(len(game.faces)) if handle not in game.state.hands[seat]]
    for handle, face in zip(hidden, Stream(b"").shuffled([game.faces[h] for h in hidden]), strict=True):
        game.faces[handle] = face
    assert game.scene(seat) == before


@pytest.mark.parametrize("twist", ["sunny", "hop"])
def test_doing_just_what_the_hints_say_plays_a_whole_game(twist):
    game, said = Game(hints="full,full", twist=twist, seed=3), set()

    def obey(view):
        move, draft = game.presenter.automatic(view, game.around(view.seat)), ()
        while move is None:
            scene = game.scene(view.seat, draft)
            said.add(scene.coach)
            key = re.search(r"[Pp]ress (\w+)", scene.coach)[1].lower()
            action = next(a for a in scene.actions if key in a.keys)
            pressed = game.press(action.id, view.seat, draft)
            assert not pressed.refusal
            move, draft = pressed.move, pressed.draft
        return move

    while game.step(obey) is not None:
        pass
    assert "Good! Now press Enter." in said


def test_hints_lead_through_turning_up_when_no_card_fits():
    game = position("r1 r3", paradoxes=("Double Booking",), hints="full")
    assert game.scene().coach_touch == "Tap Turn up."
    assert game.scene(draft=game.press("turn-up").draft).coach_touch == "Tap Confirm."
    game.turn_up()
    assert game.scene().coach_touch == "Tap Road 9."
