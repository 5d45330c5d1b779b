"""Twelve long names in a small window, the race's moments, simple controls, and a result told in stages."""

from functools import cache
from itertools import islice

import pytest

from lanrace.screens.avatars import AVATARS
from lanrace.screens.screen import Screen, ShownCue
from lanrace.terminal import table_page
from tests.terminal import staging
from tests.terminal.racing import alone
from tests.terminal.test_looks import drawn, first, showing

NAMES = tuple(f"{first}artholomew Featherstone" for first in "BCDFGHJKLMNP")


@cache
def opening():
    return list(islice(staging.race(NAMES, workshop="on"), 90))


def moving():
    return first(opening(), lambda board: board.step == "move" and board.motion and board.moving)


async def test_twelve_carts_and_a_whole_hand_fit_the_least_window(environment):
    async with showing(environment, first(opening(), lambda board: board.chalk), 80, 24) as term:
        assert all(term.shows(name[:4]) for name in NAMES)
        assert all(term.text.count(avatar.emoji) >= 2 for avatar in AVATARS[:12])
        assert all(map(term.shows, ("key 1", "key 7", "Boiler", "Set off")))


@pytest.mark.parametrize("size", [(80, 19), (40, 19)])
def test_the_whole_market_shows_with_whoever_is_picking(size):
    screen = first(opening(), lambda board: board.market)
    board, text = screen.playing.scene.board, "\n".join(drawn(screen, *size).text())
    assert all(card.name in text for card in board.market) and f"►{AVATARS[board.moving].emoji}" in text


@pytest.mark.parametrize(
    ("kind", "figures", "words"),
    [
        ("stoke", (3, 9), "stokes: +3"),
        ("wake", (2,), "≈≈≈"),
        ("overtake", (2, 5), "up to 2nd"),
        ("near-miss", (6, 4), "only just"),
        ("skid", (9, 4), "skids!"),
        ("last-lap", (2,), "Last lap!"),
        ("finish", (12,), "12th"),
        ("win", (), "wins!"),
    ],
)
def test_each_moment_is_told(kind, figures, words):
    assert words in drawn(moving(), cues=((ShownCue(1, kind, 0, figures, 900), 0),)).text()[0]


def test_the_lights_come_on_in_turn():
    cue = ShownCue(1, "lights", None, (), 1600)
    lines = [drawn(moving(), cues=((cue, age_ms),)).text()[0] for age_ms in (0, 400, 800, 1200)]
    assert [(line.count("●"), "Go!" in line) for line in lines] == [
        (1, False),
        (2, False),
        (3, False),
        (3, True),
    ]


async def test_a_result_is_told_from_last_to_first_until_a_key_is_pressed(environment, wall, monkeypatch):
    monkeypatch.setattr(table_page, "_STAGING_MS", 3000)
    async with showing(
        environment, Screen(staging.lobby(NAMES), None, staging.result(NAMES)), 80, 24
    ) as term:
        wall.ms = 1500
        await term.until("7th")
        assert term.shows("12th") and not any(map(term.shows, ("6th", "wins!", "★")))
        await term.press("enter")
        await term.until("wins!")
        assert not term.table.calls


async def test_simple_controls_are_kept_for_the_next_race_and_switched_off_in_the_menu(home):
    async with alone(home, rivals={"veteran": 1}) as term:
        await term.until("Pick 1 card")
        await term.click("Simple controls")
        await term.until("How far will you go?")
        await term.click("Daring")
        await term.until("round 2")
    async with alone(home, rivals={"veteran": 1}) as term:
        await term.until("How far will you go?")
        await term.press("escape")
        await term.click("Simple controls")
        await term.press("escape")
        await term.until("Pick 1 card")
