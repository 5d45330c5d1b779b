"""Text and drawings: their limits, and the bytes that are refused."""

import random

import pytest

from fairtable.rules import Illegal
from lanrace.games.drawings import Stroke, fitted, read_drawing, write_drawing
from lanrace.games.inputs import DrawingInput, TextInput
from lanrace.games.teams import Team, ranked, team_outcome
from lanrace.table.present.results import team_headline
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.sketch import draw_sketch

NO_DRAWINGS = [
    b"\0",
    b"\0\0",
    b"\0\2\1\1",
    b"\x10\1\1\1",
    b"\0\1\1\1\0",
    b"<svg onload=alert(1)>",
    b"\0\1\2\3" * 513,
]


def wandering(dice, points):
    x, y, line = 128, 128, []
    for _ in range(points):
        x, y = (min(max(at + dice.randint(-9, 9), 0), 255) for at in (x, y))
        line.append((x, y))
    return Stroke(tuple(line), dice.randrange(8), dice.random() < 0.5)


@pytest.mark.parametrize("data", NO_DRAWINGS, ids=range(len(NO_DRAWINGS)))
def test_bytes_that_are_no_drawing_are_refused(data):
    with pytest.raises(Illegal, match="not a drawing"):
        DrawingInput().read(data)


def test_a_long_line_is_carried_in_parts_that_join():
    line = wandering(random.Random(0), 600)
    parts = read_drawing(write_drawing([line]))
    assert (*parts[0].points, *parts[1].points[1:], *parts[2].points[1:]) == line.points
    assert {part[1:] for part in parts} == {line[1:]}


def test_a_busy_drawing_is_simplified_and_keeps_every_stroke():
    dice = random.Random(1)
    strokes = [wandering(dice, 60) for _ in range(40)]
    data = fitted(strokes, 2048)
    assert 1024 < len(data) <= 2048
    assert [(s.points[0], s.points[-1], s[1:]) for s in read_drawing(data)] == [
        (s.points[0], s.points[-1], s[1:]) for s in strokes
    ]


def test_of_more_strokes_than_can_fit_the_largest_stay():
    outline = Stroke(((0, 0), (255, 0), (255, 255)))
    data = fitted([*(Stroke(((n % 256, n // 8),)) for n in range(900)), outline], 2048)
    assert len(data) == 2048 and read_drawing(data)[-1] == outline


@pytest.mark.parametrize("text", ["\x1b[2J", "a\nb", "\u202eevil", "\0", "\x9b", "a" * 41])
def test_text_that_could_upset_a_screen_is_tidied_by_its_own_laptop_and_refused_from_another(text):
    with pytest.raises(Illegal):
        TextInput().read(text.encode())
    assert TextInput().read(TextInput().take(text)) != text


@pytest.mark.parametrize("data", [b"\xff", b"\xed\xa0\x80"])
def test_bytes_that_are_no_text_are_refused(data):
    with pytest.raises(Illegal, match="not a line of text"):
        TextInput().read(data)


@pytest.mark.parametrize(
    "make", [lambda: TextInput(201), lambda: DrawingInput(2801), lambda: DrawingInput(63)]
)
def test_a_game_cannot_ask_for_more_than_screens_carry(make):
    with pytest.raises(ValueError, match="takes"):
        make()


def test_a_drawing_stays_on_its_paper_in_a_terminal():
    canvas = Canvas(12, 6)
    draw_sketch(canvas.part(2, 1, 8, 4), write_drawing([Stroke(((0, 0), (255, 0), (255, 255)), wide=True)]))
    assert canvas.text() == [" " * 12, "  ⠉⠉⠉⠉⠉⠉⠉⢹  ", *["         ⢸  "] * 3, " " * 12]


def test_teams_are_ranked_together_and_equal_ones_share_a_place():
    teams = [Team("Owls", (0, 3), 1), Team("Foxes", (1, 4), 5), Team("Bees", (2,), 1)]
    assert ranked(teams) == [(1, 4), (0, 3, 2)] and team_outcome(teams).places == (1, 4, 0, 3, 2)
    assert [team_headline(teams, seat) for seat in (4, 0)] == ["Your team wins!", "Foxes wins"]
    assert team_headline(teams[::2], 0) == "Owls and Bees share the win"
