import pytest

from fairtable.rules import Choose, Move
from fairtable.stream import Stream
from lanrace.games.paradox.rules import BURN, LAY, TURN_UP
from lanrace.games.playout import Playout
from lanrace.words import as_json
from tests.paradox.positions import NUMBER, Game, position

CLOCK, WIRES, BOOKING = NUMBER["Slow Clock"], NUMBER["Crossed Wires"], NUMBER["Double Booking"]


def type_keys(game, *keys, seat=0):
    """The last press and the scene after it."""
    draft = ()
    for key in keys:
        [action] = [action for action in game.scene(seat, draft).actions if key in action.keys]
        pressed = game.press(action.id, seat, draft)
        draft = pressed.draft
    return pressed, game.scene(seat, draft)


def test_card_letter_and_enter_lay():
    game = position("r5 b-3 y2")
    pressed, scene = type_keys(game, "1", "a")
    assert (pressed.move, scene.prompt, scene.preview) == (None, "Lay blue -3 on A?", ("That clears it.",))
    assert [panel.tone for panel in scene.board.panels] == ["clears", "helps", "barred"]
    assert type_keys(game, "1", "a", "enter")[0].move == Move((LAY, CLOCK), (game.handle("b-3"),))


def test_a_needed_colour_counts_as_help_though_the_sum_comes_no_nearer():
    game = position("y4 b9", paradoxes=("Robot Pharaoh",))
    game.lay("y4", "Robot Pharaoh")
    game.state.seat = 0
    assert game.scene(draft=(game.handle("b9"), -1)).board.panels[0].tone == "helps"


def test_blank_cards_picture_the_count_and_colours_still_to_come():
    game = position("r1 r3", paradoxes=("Stray Shadow", "Crossed Wires", "Runaway Calendar"))
    game.lay("r1", "Stray Shadow")
    blanks = [panel.blanks for panel in game.scene().board.panels]
    assert blanks == [("blue", "yellow", ""), ("red", "blue"), ("",) * 4]


def test_the_preview_warns_of_a_step_back():
    assert type_keys(position("r5"), "1", "a")[1].preview == ("A then needs -8 or less: a step back.",)


@pytest.mark.parametrize(
    ("keys", "refusal"),
    [
        (["enter"], "Pick a card first."),
        (["1", "enter"], "Pick a paradox to lay it on."),
        (["1", "c"], "C (Double Booking) takes only even cards."),
        (["1", "left", "enter"], "C (Double Booking) takes only even cards."),
    ],
)
def test_a_refusal_says_why(keys, refusal):
    pressed, _ = type_keys(position("r5"), *keys)
    assert (pressed.move, pressed.refusal) == (None, refusal)


def test_turning_up_is_confirmed_and_then_the_spare_is_placed():
    game = position("r5")
    assert type_keys(game, "t")[0].move is None
    assert type_keys(game, "t", "enter")[0].move == Move((TURN_UP,))
    game.turn_up()
    assert type_keys(game, "6")[0].move == Move((5,))


def test_burning_is_offered_only_when_no_card_of_the_hand_fits():
    game = position("r1 r2", paradoxes=("Double Booking",))
    game.clear(*range(3, 9))
    assert game.press("burn", draft=(game.handle("r1"), -1)).move is None
    game.hold(0, "r1 r3")
    assert type_keys(game, "2", "enter")[0].move == Move((BURN,), (game.handle("r3"),))


def test_a_flag_goes_up_and_down_out_of_turn():
    game = position("r1", "r2")
    assert type_keys(game, "b", seat=1)[0].signal == (WIRES,)
    assert type_keys(game, "right", "right", "space", seat=1)[0].signal == (WIRES,)
    assert game.press(f"flag:{WIRES}", seat=1, signals={1: (WIRES, CLOCK)}).signal == (CLOCK,)
    assert game.scene(0, signals={1: (WIRES,)}).board.panels[1].flags == (1,)


def test_lowering_the_last_flag_overrides_the_logged_one():
    game = position("r1", "r2")
    game.state.flags[1] = (WIRES,)
    signal = game.press(f"flag:{WIRES}", seat=1).signal
    assert signal
    assert game.scene(0, signals={1: signal}).board.panels[1].flags == ()


def test_a_resting_players_bot_flags_from_the_hand():
    game = position("r1", "y-9")
    game.state.phase = "flags"
    assert game.presenter.automatic(game.view(1), game.around(1, bots=(1,))) == Move((CLOCK,))


def test_a_flag_keeps_the_half_made_choice_and_tells_nothing_of_it():
    game = position("r2")
    draft = (game.handle("r2"), BOOKING)
    pressed = game.press(f"flag:{CLOCK}", draft=draft)
    assert (pressed.draft, pressed.signal) == (draft, (CLOCK,))


def test_live_flags_are_logged_unasked_whatever_junk_they_hold():
    game = position("r1", "r2")
    assert game.presenter.automatic(game.view(0), game.around(0)) is None
    game.state.phase = "flags"
    junk = {1: (WIRES, -1, 1 << 62, WIRES, NUMBER["Cave Disco"], CLOCK), 9: (1,)}
    assert game.presenter.automatic(game.view(1), game.around(1, signals=junk)) == Move((CLOCK, WIRES))


def test_a_bots_seat_shows_its_logged_flags_not_its_players_old_ones():
    game = position("r1", "r2")
    game.state.flags[1] = (CLOCK,)
    assert game.scene(0, signals={1: (WIRES,)}, bots=(1,)).board.players[1].flags == ("A",)


def test_logging_flags_changes_nothing_on_a_screen():
    game = position("r1", "r2", "r3")
    game.state.phase = "flags"
    waiting = [game.scene(seat, asked=False) for seat in range(3)]
    assert [game.scene(seat) for seat in range(3)] == waiting
    game.settle()
    assert [game.scene(seat, asked=False) for seat in range(3)] == waiting


def test_a_cleared_paradox_keeps_its_place_on_the_board():
    game = position("r-3")
    game.lay("r-3", "Slow Clock")
    assert [(p.letter, p.cleared) for p in game.scene().board.panels] == [
        ("A", True),
        ("B", False),
        ("C", False),
    ]


def test_people_get_time_to_flag_only_before_a_bots_turn():
    game = position("r1 r2", "r3", pile=False)
    events = game.play(Move((LAY, WIRES), (game.handle("r1"),)), settle=False)
    person, bot = (game.presenter.tell(game.view(0), game.around(bots=bots), events) for bots in ((), (1,)))
    assert person.lines == ("Ann lays red +1 on B (Crossed Wires). It needs a blue.",)
    assert bot.hold_ms >= person.hold_ms + 1000


def test_the_coach_suggests_a_lay_and_then_a_flag():
    game = position("r-3 y9", "b-9")
    assert "Try red -3 on A." in game.scene(0, guided=True).coach
    assert "You can clear A" in game.scene(1, guided=True).coach
    assert not game.scene(0).coach


def test_random_presses_play_a_whole_game_with_only_legal_moves():
    game, monkey = Game(seats=6), Stream(b"4")
    Playout.__init__(game, game.rules, monkey)

    def decide(view):
        move, draft = game.presenter.automatic(view, game.around(view.seat)), ()
        while move is None:
            actions = game.scene(view.seat, draft, guided=True).actions
            keys = [key for action in actions for key in action.keys]
            assert len(set(keys)) == len(keys) and not {"m", "?", "/", ">"} & set(keys)
            ids = [action.id for action in actions if action.enabled or not monkey.below(4)]
            pressed = game.press(monkey.pick([*ids, "flag:x", "card:", ""]), view.seat, draft)
            move, draft = pressed.move, pressed.draft
        return move

    events = []
    while events is not None:
        for seat in (0, None):
            assert as_json(game.scene(seat, guided=True))
            beat = game.presenter.tell(game.view(seat), game.around(seat), events)
        if not isinstance(game.rules.ask(game.state), Choose):
            assert not any(game.press(action.id).move for action in game.scene().actions)
        events = game.step(decide)
    assert "Everybody" in beat.lines[-1]


def test_a_card_can_be_tried_between_turns_but_not_laid():
    game = position("r1", "b-3")
    pressed, scene = type_keys(game, "1", seat=1)
    assert pressed.lasting and [panel.tone for panel in scene.board.panels] == ["clears", "helps", "barred"]
    pressed, _ = type_keys(game, "1", "right", "enter", seat=1)
    assert pressed.move is None and "Wait for your turn" in pressed.refusal


@pytest.mark.parametrize("has_card", [True, False])
def test_between_turns_a_touch_on_a_paradox_or_its_road_card_never_flags(has_card):
    game = position("r1", "b-3")
    draft = type_keys(game, "1", seat=1)[0].draft if has_card else ()
    board = game.scene(1, draft).board
    for action in (board.panels[0].action, board.roads[0].shortcut):
        pressed = game.press(action, 1, draft)
        assert (pressed.signal, pressed.move, pressed.refusal) == (None, None, "")
        assert game.scene(1, pressed.draft).preview == (
            "That clears it." if has_card else "A (Slow Clock): sum -3 or less.",
        )
    assert game.press(board.panels[0].flag_action, 1, draft).signal == (CLOCK,)


def test_between_turns_a_letter_aims_a_tried_card_and_space_flags():
    game = position("r1", "b-3")
    pressed, scene = type_keys(game, "1", "a", seat=1)
    assert (pressed.signal, scene.preview) == (None, ("That clears it.",))
    assert type_keys(game, "1", "a", "space", seat=1)[0].signal == (CLOCK,)
    assert type_keys(game, "a", seat=1)[0].signal == (CLOCK,)


def test_a_timer_lays_an_aimed_card_but_not_one_that_was_only_tried():
    game = position("b-3 r1", "b-4")

    def drafted(draft, seat=0):
        return game.presenter.drafted_move(game.view(seat), game.around(seat), draft)

    assert drafted(type_keys(game, "1", "a")[0].draft) == Move((LAY, CLOCK), (game.handle("b-3"),))
    assert drafted(()) is drafted(type_keys(game, "2")[0].draft) is None
    tried = type_keys(game, "1", "a", seat=1)[0].draft
    game.lay("r1", "Crossed Wires")
    assert (game.scene(1, tried).prompt, drafted(tried, 1)) == ("Lay blue -4 on A?", None)


def test_a_move_played_for_someone_is_put_in_words():
    game = position("b-3")
    move = Move((LAY, CLOCK), (game.handle("b-3"),))
    assert game.presenter.move_words(game.view(0), move) == "You laid blue -3 on A (Slow Clock)."


def test_the_example_clears_its_paradox_with_the_last_card():
    [picture] = [topic.picture for topic in Game().presenter.help() if topic.picture]
    assert [(step.total, step.gap, step.cleared) for step in picture.steps] == [
        (12, -2, False),
        (10, None, True),
    ]
