import pytest
from msgspec.structs import replace

from fairtable.rules import Move
from lanrace.games.paradox.decks import PARADOXES
from lanrace.games.paradox.words import asks, needs_words
from lanrace.screens.screen import SeatCard
from lanrace.terminal import boards
from lanrace.terminal.canvas import Canvas
from tests.paradox.positions import NAMES, NUMBER, Game, position

ROOMS = [(40, 19), (80, 20), (80, 17), (140, 36)]


def drawn(game, room=(80, 20), draft=(), seat=0, names=NAMES, **looks):
    seats = tuple(SeatCard(name, "bot" * (n > 0)) for n, name in enumerate(names[: len(game.state.hands)]))
    board, stage = boards.find("paradox"), boards.Stage(game.scene(seat, draft), seats, seat)
    canvas = Canvas(*board.wants(stage, *room), **looks)
    board.draw(canvas, stage)
    return canvas


def presses(canvas):
    return {canvas.pressed_at(x, y) for x in range(canvas.width) for y in range(canvas.height)} - {None}


def words_of(canvas, action):
    """The text of all the cells that press an action, line by line."""
    cells = [
        "".join(cell for x, (cell, _) in enumerate(row) if canvas.pressed_at(x, y) == action)
        for y, row in enumerate(canvas.rows)
    ]
    return " ".join(" ".join(cells).replace("│", " ").split())


@pytest.mark.parametrize("room", ROOMS)
def test_every_paradox_shows_its_words_and_its_needs_whole(room):
    for paradox in PARADOXES:
        game = position("r1 r2 r3 r4 r5", paradoxes=(paradox.title,))
        shown = words_of(drawn(game, room), f"aim:{NUMBER[paradox.title]}")
        drawn_large = room == ROOMS[-1] and bool(paradox.compare)
        assert all(ask.words in shown.lower() for ask in asks(paradox)[drawn_large:])
        assert f"Needs {needs_words(paradox.needs())}" in shown


@pytest.mark.parametrize("room", ROOMS)
def test_every_card_paradox_and_flag_can_be_clicked_with_six_flags_up(room):
    game = position(
        *["r1 r2 r3 r4 r5"] * 6, paradoxes=("Pirate Astronaut", "Mirror Twins", "Sinking Sundial")
    )
    game.state.flags = [tuple(slot.paradox for slot in game.state.open_slots)] * 6
    canvas = drawn(game, room)
    offered = {a.id for a in game.scene().actions if a.place == "board" and not a.id.startswith("step")}
    assert presses(canvas) == offered
    for slot in game.state.open_slots:
        named = words_of(canvas, f"aim:{slot.paradox}")
        assert "6 flags" in words_of(canvas, f"flag:{slot.paradox}") or "Flo [bot] can help" in named


@pytest.mark.parametrize("room", ROOMS[:2])
def test_ascii_without_colour_still_tells_colours_and_comparisons(room):
    game = position("r-1 b4", "y7 y8")
    game.lay("r-1", "Slow Clock")
    text = "\n".join(drawn(game, room, seat=1, ascii=True, colour=False).text())
    assert text.isascii()
    assert "Sum -3 or less" in text and "red -1" in text and "yellow" in text


@pytest.mark.parametrize("room", ROOMS[:2])
def test_with_every_paradox_turned_up_the_arrows_reach_each(room):
    game = position("r1")
    while game.state.next_face_down:
        game.play(Move((8,))) if game.state.phase == "place" else game.turn_up()
    game.state.seat = 0
    draft, reached = (), set()
    for _ in PARADOXES:
        draft = game.press("step:1", draft=draft).draft
        reached |= presses(drawn(game, room, draft))
    assert {f"aim:{number}" for number in range(46)} <= reached


@pytest.mark.parametrize("room", ROOMS)
def test_long_and_wide_names_leave_the_bot_mark(room):
    names = ("Ann", "長い名前の持ち主さんです", "x" * 24, "🎉" * 12, "\x1b[2J", "Flo")
    assert "".join(drawn(Game(seats=6), room, names=names).text()).count("[bot]") == 5


def test_a_flag_names_who_raised_it():
    game = position("r1", "r2")
    game.state.flags = [(NUMBER["Slow Clock"],), (NUMBER["Crossed Wires"],)]
    canvas = drawn(game)
    assert "you can help" in words_of(canvas, f"aim:{NUMBER['Slow Clock']}")
    assert "[A lower]" in words_of(canvas, f"flag:{NUMBER['Slow Clock']}")
    assert "Bob [bot] can help" in words_of(canvas, f"aim:{NUMBER['Crossed Wires']}")


@pytest.mark.parametrize("room", ROOMS)
def test_the_twist_a_doubled_card_and_a_hint_are_drawn(room):
    game = position("r-2 b1", twist="volcano", hints="stars")
    canvas = drawn(game, room)
    assert "Red cards count double" in canvas.text()[0]
    red, blue = (words_of(canvas, f"card:{game.handle(card)}") for card in ("r-2", "b1"))
    assert "red ×2" in red and "★" in red
    assert "×2" not in blue and "★" not in blue


def test_a_watcher_can_follow_a_whole_game_and_press_nothing():
    game = Game(seats=3, seed=1)
    while game.bots_step("easy") is not None:
        if game.state.phase in ("turn", "over"):
            canvas = drawn(game, (40, 19), seat=None)
            assert f"{game.state.cards_left} card" in "".join(canvas.text())
    assert not presses(canvas)


@pytest.mark.parametrize("room", ROOMS)
def test_card_backs_riffle_over_an_empty_table_and_come_to_rest(room):
    scene = position("r1 r2", "b1 b2").scene()
    scene, seats = replace(scene, board=replace(scene.board, panels=())), tuple(map(SeatCard, NAMES))

    def at(age_ms):
        canvas, asked = Canvas(*room), []
        stage = boards.Stage(scene, seats, 0, since_ms=lambda token: age_ms, redraw_in=asked.append)
        boards.find("paradox").draw(canvas, stage)
        return "\n".join(canvas.text()), bool(asked)

    (stacked, goes_on), (parted, _), (at_rest, still_goes_on) = at(0), at(600), at(60_000)
    assert parted.count("▒") > stacked.count("▒") > 0
    assert goes_on and not still_goes_on and at_rest == stacked
