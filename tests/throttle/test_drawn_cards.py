"""Follow the characters on the screen as a player would, knowing nothing of the geometry."""

import pytest

from lanrace.games.throttle.mazes import LETTERS
from lanrace.games.throttle.model import Laid
from lanrace.terminal.boards.throttle.card import draw_maze
from lanrace.terminal.boards.throttle.layout import SIZES
from lanrace.terminal.canvas import Canvas
from tests.throttle.staging import Round

UP, RIGHT, DOWN, LEFT = -1j, 1, 1j, -1
BENDS = {
    "╭": [{DOWN, RIGHT}],
    "╮": [{DOWN, LEFT}],
    "╰": [{UP, RIGHT}],
    "╯": [{UP, LEFT}],
    ".": [{DOWN, RIGHT}, {DOWN, LEFT}],
    "'": [{UP, RIGHT}, {UP, LEFT}],
}
SHAPES = "♥●▲✚■★"
LOOKS = [(size, ascii) for size in SIZES for ascii in (False, True) if not (ascii and size.tight)]


def follow(lines, left, top, size, letter):
    """The car that `letter` leads to on the card whose maze has that corner, and the places passed."""

    def char(place):
        return lines[int(place.imag)][int(place.real)]

    (row,) = (y for y in range(top, top + size.height) if letter in lines[y][left : left + size.car])
    place, heading, passed = complex(left + size.car, row), RIGHT, []
    while place.real < left + size.width - size.car:
        passed.append(place)
        assert len(passed) < 500
        here = char(place)
        if here in BENDS:
            ways = [way for bend in BENDS[here] if -heading in bend for way in bend - {-heading}]
            if len(ways) > 1:
                ways = [way for way in ways if char(place + way) == "-"]
            (heading,) = ways
        elif here in "│|" and heading in (LEFT, RIGHT):
            assert char(place - 1) == char(place + 1) in "─-", "a track under a bridge shows on both sides"
        else:
            assert here in ("─-┼" if heading in (LEFT, RIGHT) else "│|┼")
        place += heading
    return lines[int(place.imag)][int(place.real) : left + size.width].strip(" " + SHAPES), passed


def drawn(maze, size, ascii, lit_lane=None):
    canvas = Canvas(size.width, size.height, ascii=ascii)
    draw_maze(canvas, maze, size, lit_lane, 1)
    return canvas.text()


def places(lines, wanted):
    return {complex(x, y) for y, line in enumerate(lines) for x, char in enumerate(line) if wanted(char)}


@pytest.mark.parametrize(("size", "ascii"), LOOKS, ids=str)
@pytest.mark.parametrize("deck", ["yellow", "red"])
def test_every_drawn_track_arrives_where_the_rules_say_both_ways_up(deck, size, ascii):
    game = Round(deck=deck)
    for laid in (Laid(card, upside_down) for card in range(16) for upside_down in (False, True)):
        game.state.circuit = [laid]
        lines, covered = drawn(game.scene().board.mazes[0], size, ascii), set()
        for game.state.die, letter in enumerate(LETTERS):
            arrived, passed = follow(lines, 0, 0, size, letter)
            assert arrived == LETTERS[game.rules.leaders(game.state)[1]]
            covered.update(passed)
        assert covered == places(lines, lambda char: char not in " " + LETTERS + SHAPES)


@pytest.mark.parametrize(("size", "ascii"), LOOKS, ids=str)
def test_the_lit_route_is_the_track_that_the_eye_follows(size, ascii):
    for maze in Round(deck="red").scene().board.mazes:
        for lane, letter in enumerate(maze.left):
            _, passed = follow(drawn(maze, size, ascii), 0, 0, size, letter)
            assert places(drawn(maze, size, ascii, lane), lambda char: char in "━┃┏┓┗┛#") == set(passed)
