"""Doodle at a terminal, by mouse and by keys."""

import re

import pytest

from lanrace.games.drawings import Stroke, read_drawing
from lanrace.table.records.replay import Replay
from tests.terminal.conftest import brisk, home
from tests.terminal.racing import alone

__all__ = ["brisk", "home"]

BRAILLE = re.compile("[\u2801-\u28ff]")


@pytest.mark.parametrize("columns", [80, 40])
async def test_a_round_is_drawn_with_mouse_and_arrows_and_guessed_with_keys(home, columns):
    async with alone(home, columns, game="doodle", values={"rounds": "1"}) as term:
        await term.until("Draw this")
        await term.press("enter")
        await term.until("Draw something first.")
        await term.press(
            "2", "w", "space", "right", "right", "down", "space", "up", "space", "left", "u", "6"
        )
        await term.send("\x1b[<0;2;2M\x1b[<32;9;2M\x1b[<32;9;23M\x1b[<0;9;20m\x1b[<35;5;5M")
        assert len(BRAILLE.findall(term.text)) > 20
        await term.press("enter")
        await term.until("What is drawing 1 of 2?")
        assert BRAILLE.search(term.text)
        await term.press("3", "n", "n")
        await term.click(" 8 ")
        await term.press("enter")
        await term.until("Fair:")
        await term.click("Gallery")
        await term.until(lambda: "right guess" in term.text and BRAILLE.search(term.text))
        [drawing] = [each.drawing for each in Replay(term.table.record()).result.gallery if each.seat == 0]
    by_keys, by_mouse = read_drawing(drawing)
    assert by_keys == Stroke(((128, 128), (144, 128), (144, 136)), ink=1, wide=True)
    (left, top), (right, _), (_, bottom) = by_mouse.points
    assert by_mouse.ink == 5 and max(left, top) < 16 < right < 80 and bottom > 240
