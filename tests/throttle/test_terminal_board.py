import re
from dataclasses import replace

import pytest

from lanrace.games.throttle.mazes import CARS, LETTERS
from lanrace.screens.screen import SeatCard
from lanrace.terminal.boards import Stage
from lanrace.terminal.boards import throttle as board
from lanrace.terminal.boards.throttle.layout import SIZES
from lanrace.terminal.canvas import Canvas
from tests.throttle.staging import Round
from tests.throttle.test_drawn_cards import follow

ROOMS = [(40, 19), (80, 20), (140, 36)]


def draw(game, room=(80, 20), *, seat=0, ascii=False, names=None, **changes):
    seats = tuple(SeatCard(name, "bot" * (number > 0)) for number, name in enumerate(names or game.names))
    stage = replace(Stage(game.scene(seat), seats, seat, race_ms=8000), **changes)
    columns, rows = board.wants(stage, *room)
    assert columns <= room[0] and rows <= room[1]
    canvas = Canvas(columns, rows, ascii=ascii)
    board.draw(canvas, stage)
    return canvas


def text(canvas):
    return "\n".join(canvas.text())


def cards_on(canvas):
    """Each card's left column, top row and size, by its number, read from the headings."""
    found = {}
    for y, line in enumerate(canvas.text()):
        for heading in re.finditer(r"(\d) of \d", line):
            left = right = heading.start()
            while left and canvas.rows[y][left - 1][1]:
                left -= 1
            while right < canvas.width and canvas.rows[y][right][1]:
                right += 1
            found[int(heading[1])] = left, y + 1, next(size for size in SIZES if size.width == right - left)
    return found


def presses(canvas):
    return {canvas.pressed_at(x, y) for x in range(canvas.width) for y in range(canvas.height)} - {None}


@pytest.mark.parametrize("ascii", [False, True])
@pytest.mark.parametrize("cards", range(3, 8))
@pytest.mark.parametrize("room", ROOMS)
def test_a_player_can_trace_the_screen_from_the_die_to_the_winner(room, cards, ascii):
    game = Round(6, cards=cards, deck="red")
    page = 0
    canvas = draw(game, room, ascii=ascii)
    (leader,) = re.findall(r"Die +\W(\w) ", text(canvas))
    for number in range(1, cards + 1):
        if number not in cards_on(canvas):
            page += 1
            canvas = draw(game, room, ascii=ascii, page=page)
        leader, _ = follow(canvas.text(), *cards_on(canvas)[number], leader)
    assert CARS[LETTERS.index(leader)] == game.winner
    fit = {40: 1, 80: 3, 140: 7} if ascii else {40: 3, 80: 6, 140: 7}
    assert (page == 0) == (cards <= fit[room[0]])
    assert presses(canvas) >= {*CARS, "pass"}
    assert all(name in text(canvas) for name in game.names) and text(canvas).count("[bot]") == 5
    assert text(canvas).isascii() == ascii


def test_a_long_circuit_wraps_where_there_is_room():
    cards = cards_on(draw(Round(cards=7), (140, 36)))
    assert len(cards) == 7 and len({top for _, top, _ in cards.values()}) == 2


def test_a_click_on_the_last_card_shown_turns_the_page():
    turned = []
    canvas = draw(Round(cards=5), (40, 19), turn_to=turned.append)
    left, top, _ = cards_on(canvas)[3]
    canvas.pressed_at(left + 2, top + 2)()
    assert turned == [1]


@pytest.mark.parametrize(("seat", "reveal_ms"), [(0, 3000), (1, 5000), (None, 5000)])
def test_cards_and_die_appear_together_at_this_seats_time(seat, reveal_ms):
    games = [Round(seed=seed, head_start="2") for seed in (1, 2)]
    games[1].state.roller, games[1].state.die = games[0].state.roller, (games[0].state.die + 1) % 6
    redraws = []
    before = [draw(game, seat=seat, race_ms=reveal_ms - 1, redraw_in=redraws.append).rows for game in games]
    assert before[0] == before[1] and set(redraws) == {1}
    after = text(draw(games[0], seat=seat, race_ms=reveal_ms))
    assert CARS[games[0].state.die] in after.splitlines()[0] and "╭" in after and "+2s" in after


def test_a_snatched_car_vanishes():
    game = Round()
    game.state.die = CARS.index("red")
    assert "purple" in text(draw(game))
    game.grab(5000, {1: "purple"})
    assert "purple" not in text(draw(game))
    assert re.search(r"Ben \[bot\] +✚P ", text(draw(game))) and "2.00 s" in text(draw(game))


def test_the_route_is_traced_card_by_card_before_the_verdict():
    game = Round()
    game.grab(5000, {0: game.winner, 1: "pass", 2: "pass"})
    screens = [text(draw(game, shown_ms=ms)) for ms in (0, 400, 1200, 2400)]
    lit = [len(re.findall("[━┃┏┓┗┛]", screen)) for screen in screens]
    assert lit[0] == 0 and lit == sorted(set(lit))
    assert [screen.count("→") for screen in screens] == [0, 0, 1, 3]
    assert "You win" not in screens[-1]
    game.finish()
    assert "You win a card!" in text(draw(game)) and "★·· Ada" in text(draw(game))


@pytest.mark.parametrize("room", [*ROOMS, (20, 5), (1, 1)])
def test_odd_names_and_tiny_rooms_leave_the_cards_alone(room):
    game = Round(4)
    names = ("\x1b[2J<b>", "漢字" * 12, "🏎️" * 20, "W" * 24)
    assert draw(game, room, names=names).text()[:13] == draw(game, room).text()[:13]
    game.win(1)
    assert "\x1b" not in text(draw(game, room, names=names))


@pytest.mark.parametrize("rows", range(board.LEAST_ROWS, 19))
def test_six_seats_all_show_in_a_short_and_narrow_room(rows):
    game = Round(6)
    canvas = draw(game, (40, rows))
    assert game.names[0] in text(canvas) and text(canvas).count("bot") == 5
    assert len(cards_on(canvas)) == 3 and presses(canvas) >= {*CARS, "pass"}
