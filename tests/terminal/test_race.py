"""Whole races at a real table, seen only through the rendered screen."""

import re

import pytest

from tests.terminal.driver import SIZES
from tests.terminal.racing import alone, answer, asked, drive


@pytest.mark.parametrize(("size", "mouse"), list(zip(SIZES, (True, False, True), strict=True)))
async def test_a_race_to_the_flag(home, size, mouse):
    plans = []

    def watch(prompt):
        assert re.search(r"Bend in \d+, limit \(\d\)|Finish in \d+|Over the line", term.text)
        if prompt.startswith("Ready"):
            plans.append(term.text)

    async with alone(home, *size) as term:
        await drive(term, mouse=mouse, watch=watch)
        await term.until("Fair:")
        assert re.search(r"(1st|2nd|3rd|4th) .* Ana .*✓ checked", term.text)
        assert term.shows(term.table.local.screen().result.fingerprint)
        await term.click("Play on")
        await term.until("S Start")
    assert len(plans) >= 4
    for text in plans:
        for part in ("Gear", "Boiler", "Deck", "Lap 1/1", "you", "Speed", "┏"):
            assert part in text
        assert len(re.findall(r"\[vet(eran)?\]", text)) == 3


async def test_the_draft_by_mouse_and_then_the_sky(home):
    async with alone(home, values={"workshop": "on", "sky": "on"}, rivals={"bot": 1}) as term:
        for pick in (1, 2, 3):
            await term.until(f"({pick} of 3)")
            card = term.table.local.screen().playing.scene.board.market[0]
            await term.click(card.name)
            assert term.shows(card.words)
            await term.click("Space Take")
        await term.until("Pick 1 card")
        sky = term.table.local.screen().playing.scene.board.sky
        await term.press("f")
        assert term.shows(f"{sky.name}: {sky.words}")
        assert term.text.count(")*") >= 3


async def test_the_dial_shows_a_shift_and_a_refusal_says_why(home):
    async with alone(home) as term:
        await term.until("Pick 1 card")
        assert re.search(r"now +free +1♦ +-", term.text)
        await term.press("G", "g")
        assert term.shows("[3]") and re.search(r"♦ ♦ ♦ ♦ ♦ ◇ (\+  6 \+1| 6) -1", term.text)
        await term.press("space")
        assert term.shows(term.table.local.screen().playing.refusal or "a refusal")
        await term.click("L-")
        assert term.shows("Pick 2 cards")


async def test_resizing_keeps_the_half_made_plan(home):
    async with alone(home) as term:
        await term.until("Pick 1 card")
        await term.press("1")
        for size in [(30, 10), (140, 40), (40, 24), (200, 60), (80, 20)]:
            await term.resize(*size)
            assert term.shows("Make this window larger" if size == (30, 10) else "Ready? Set off.")
        await term.click("Space Set off")
        await term.until(lambda: not term.shows("Ready? Set off."))


async def test_help_pause_break_and_giving_up(home):
    async with alone(home) as term:
        await term.until("Pick 1 card")
        await term.press("?")
        assert term.shows("T for Stoke") and term.shows("Ctrl-C")
        await term.press("end")
        assert term.shows("100%")
        await term.press("escape", "escape", "p")
        await term.until("Ana paused the table.")
        await term.press("1")
        assert term.shows("Pick 1 card")
        await term.click("Carry on")
        await term.until(lambda: not term.shows("Paused"))
        await term.press("escape", "p", "escape", "b")
        await term.until("Your bot is playing for you")
        assert re.search(r"Ana \[", term.text)
        await term.press("escape", "g", "y")
        assert await term.ended() == ""


async def test_quitting_restores_the_terminal_and_keeps_the_seat(home):
    async with alone(home) as term:
        await term.until("Pick 1 card")
    assert "lanrace resume" in await term.ended()
    for mode in ("1049", "1000", "2004"):
        assert term.written.rindex(f"\x1b[?{mode}l") > term.written.rindex(f"\x1b[?{mode}h")


async def test_the_bell_calls_a_turn_unless_muted(home):
    async with alone(home) as term:
        await term.until("Pick 1 card")
        await drive(term, watch=lambda _: term.shows("round 2"))
        assert "\a" in term.written
        await term.press("m")
        term.written = ""
        await drive(term, watch=lambda _: term.shows("round 3"))
        assert "\a" not in term.written
    assert home.preference("muted") == "on"


async def test_a_replay_steps_both_ways_with_every_hand(home):
    def place():
        return int(re.search(r"[●─] +(\d+)/\d+", term.text)[1])

    async with alone(home, rivals={"bot": 2}) as term:
        await term.until("Pick 1 card")
        dealt = [card.name for card in term.table.local.screen().playing.scene.board.own.hand]
        await answer(term, await asked(term))
        term.table.local.rest()
        await term.until("Fair:")
        await asked(term)
        await term.click("Replay")
        await term.until(" 0/")
        while not term.shows("round 1"):
            await term.press("right")
        hands = [line[19:].split() for line in term.lines if re.match(r" (Ana|\w+ \[bot\]) ", line)]
        assert hands[0] == dealt and [len(hand) for hand in hands] == [7, 7, 7]
        first = place()
        await term.press("down")
        assert place() == first + 10
        await term.press("up", "v")
        assert place() == first and term.shows("Boiler")
        await term.press("end")
        assert term.shows("Replay · result") and term.shows("Fair:")
