"""Throttle and paradox to their ends at a real table, by keys and by mouse."""

import re

import pytest

from lanrace.games.throttle.mazes import CARS, LETTERS
from lanrace.terminal.boards.throttle.layout import SIZES
from tests.table.party import log
from tests.terminal.racing import alone
from tests.throttle.test_drawn_cards import follow


def traced(term):
    """The winning car, found by following the characters on the screen."""
    (leader,) = re.findall(r"Die +\W(\w) ", term.text)
    for heading in re.finditer(r"═+ \d of 3 ═+", term.lines[2]):
        size = next(size for size in SIZES if size.width == len(heading[0]))
        leader, _ = follow(term.lines, heading.start(), 3, size, leader)
    return leader


@pytest.mark.parametrize(("columns", "mouse"), [(80, False), (40, True)])
async def test_throttle_is_won_by_tracing_the_screen(home, clock, columns, mouse):
    async def snatch(letter):
        y = next(y for y, line in enumerate(term.lines) if "Pass" in line)
        await (term.click_at(term.lines[y].index(f" {letter} "), y) if mouse else term.press(letter.lower()))

    async with alone(home, columns, game="throttle", rivals={"bot": 5}, guided=True) as term:
        await term.until("Die  ? ")
        await term.until(lambda: term.table.local.screen().playing.race is not None)
        await term.press("escape", "c", "escape")
        await term.until(lambda: "Menu" not in term.lines[4] and "Esc Back" not in term.text)
        for won in range(3):
            await term.until(lambda won=won: f"{'★' * won}{'·' * (3 - won)} Ana" in term.text)
            await term.until("rolls")
            await snatch("R")
            assert term.shows("False start")
            clock.ms += 3500
            await term.press("\x0c")
            assert term.text.count("[bot]") == 5
            winner = traced(term)
            await snatch(winner)
            snatched = f"Ana snatches {CARS[LETTERS.index(winner)]} in 0.50 s."
            await term.until(lambda snatched=snatched: snatched in log(term.table.local))
        await term.until("Fair:")
        assert term.shows("You win!") and term.shows("3 cards, best 0.50 s")


def label_of(term, letter):
    """Where a paradox's letter stands, below the road."""
    found = ((re.search(f" {letter} ", term.lines[y][:104]), y) for y in range(4, len(term.lines)))
    return next((label.start() + 1, y) for label, y in found if label)


PARADOX_PROMPT = re.compile(r"Your turn\. Pick|Nothing fits|No card fits|Place the extra|^ Result", re.M)


@pytest.mark.parametrize(("columns", "mouse"), [(40, False), (140, True)])
async def test_paradox_is_played_to_its_end(home, wall, columns, mouse):
    def offered(verb):
        actions = term.table.local.screen().playing.scene.actions
        return [action for action in actions if action.id.startswith(verb) and action.enabled]

    async def use(key, words):
        await (term.click(words, last=True) if mouse else term.press(key))

    async def lay():
        for place in range(1, len(offered("card:")) + 1):
            await use(str(place), f"─ {place} ─")
            if aims := offered("aim:"):
                letter = aims[0].label.split()[2]
                if not term.shows(f" on {letter}?"):
                    await (term.click_at(*label_of(term, letter)) if mouse else term.press(letter.lower()))
                assert re.search(rf"Lay \w+ [-+]\d on {letter}\?", term.text)
                return await use("enter", "Enter Lay")
            assert term.shows("fits nowhere")
        raise AssertionError(f"No card fits in\n{term.text}")

    async def turn_up():
        await use("t", "T Turn up")
        assert term.shows("Turn up the next paradox?")
        await use("enter", "Enter Confirm")

    laid = turns = 0
    async with alone(home, columns, 24 if columns == 40 else 40, game="paradox", rivals={"bot": 5}) as term:
        while (prompt := (await term.until(lambda: PARADOX_PROMPT.search(term.text)))[0]) != " Result":
            if prompt == "Place the extra":
                await use("9", "9 Road 9")
            elif prompt == "Nothing fits":
                await use("1", "─ 1 ─")
                await use("x", "X Burn")
            elif prompt == "No card fits" or not turns:
                await turn_up()
            else:
                await lay()
                laid += 1
            turns += 1
        await term.until("✓ checked")
        assert term.shows("Everyone wins!") or term.shows("The table lost")
        assert laid and re.search(rf"Ana\b.*\s+laid {laid} cards?, cleared \d", term.text)
        while not term.shows("Fair:"):  # In a narrow window it is below the six seats.
            await term.click("▼ more")
        await term.click("R Replay")
        await term.until("Replay · Paradox")
        await term.press("down", "right")
        assert len(re.findall(r"Ana +((?:\w+ ?[-+]\d +){4,5})", term.text)) == 1
