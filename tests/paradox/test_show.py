"""The pictures, lessons and moments of paradox."""

from fairtable.rules import Move
from lanrace.games.paradox.rules import LAY
from lanrace.screens.screen import SeatCard, ShownCue
from lanrace.terminal import boards
from lanrace.terminal.canvas import Canvas
from tests.paradox.positions import NAMES, NUMBER, position


def beat_of(game, card, title):
    events = game.play(Move((LAY, NUMBER[title]), (game.handle(card),)), settle=False)
    return game.presenter.tell(game.view(None), game.around(None), events)


def test_a_picture_is_spoken_whole_and_shows_what_a_tried_card_would_do():
    game = position("r4 b2", "y1")
    game.lay("r4", "Double Booking")
    panel = game.scene(0, (game.state.hands[0][0], -1)).board.panels[2]
    assert (panel.total, panel.gap, panel.tried.total, panel.tried.gap) == (4, 6, 6, 4)
    assert panel.spoken == (
        "C (Double Booking): sum exactly 10, all even. It has red +4. It needs exactly +6. "
        "C then needs exactly +4: hardly a help."
    )


def test_a_sign_is_taught_until_a_paradox_that_has_it_is_cleared():
    game = position("r-3 r1", "r1 y1", paradoxes=("Slow Clock", "Two Left Shoes", "Crossed Wires"))
    aim = (-1, NUMBER["Two Left Shoes"])

    def lessons():
        taught = set()
        for game.state.lays[1] in range(1, 7):
            scene = game.scene(1, aim, guided=True, asked=False, signals={1: ()})
            taught.add(scene.coach_touch.split()[0])
        return taught

    game.hold(1, "y9")
    assert lessons() == {"≤", "Each", "2"}
    game.state.slots[0].cleared = True
    assert lessons() == {"Each", "2"}


def test_clearing_a_zone_jumps_into_the_next_on_every_screen():
    game = position("r-3 r1", "r2", paradoxes=("Slow Clock",))
    beat = beat_of(game, "r-3", "Slow Clock")
    assert [cue.kind for cue in beat.cues] == ["lay", "clear", "jump"]
    assert (beat.cues[-1].figures, beat.cues[-1].duration_ms) == ((0, 3, 1), beat.hold_ms)
    assert beat.lines[-1] == "The car jumps to Yesterday!"
    running = tuple((ShownCue(1, cue.kind, cue.seat, cue.figures, cue.duration_ms), 100) for cue in beat.cues)
    for room in ((80, 20), (40, 19)):
        stage = boards.Stage(game.scene(None), tuple(map(SeatCard, NAMES[:2])), None, cues=running)
        boards.find("paradox").draw(canvas := Canvas(*room), stage)
        assert "The car jumps to Yesterday!" in "\n".join(canvas.text())


def test_the_falling_pile_is_cued_at_ten_cards():
    game = position("r1 r2 r3 r4 r5", "b1 b2 b3 b4 b5")
    del game.state.pile[1:]
    assert [(cue.kind, cue.figures) for cue in beat_of(game, "r1", "Slow Clock").cues][1:] == [
        ("pile-low", (10,))
    ]
