"""Arrows and Enter are enough for everything, and a key that means nothing says so."""

import re

import pytest
from msgspec.structs import replace

from lanrace.games.presenting import Action
from lanrace.games.throttle.mazes import CARS, LETTERS
from lanrace.screens import commands as c
from lanrace.terminal.run import run_home
from tests.table.party import log
from tests.terminal.driver import terminal
from tests.terminal.racing import PROMPT, alone
from tests.terminal.test_looks import plan, showing
from tests.terminal.test_other_games import PARADOX_PROMPT, traced

RESTING_CARD = "╭.*╯"


async def test_from_the_home_screen_through_a_race_and_its_replay_and_out(environment):
    environment.home.remember("name", "Ana")
    async with terminal(run_home(environment)) as term:
        await term.pick("Play alone")
        await term.until("S Start")
        await term.press("enter")
        while (prompt := (await term.until(lambda: PROMPT.search(term.text)))[0]) != " Result":
            if prompt in ("Gear 1: pick", "Pick 1 card") and term.shows("free"):
                await term.press("up")
            if any(map(str.isdigit, prompt)):
                await term.choose(RESTING_CARD)
            elif prompt.startswith("Your turn"):
                await term.choose("Done")
            else:
                assert not prompt.startswith("Ready") or not term.pointed
                await term.press("enter")
        await term.until("Fair:")
        while not term.pointed:  # A result ignores keys for a moment.
            await term.press("right")
        await term.choose("Replay")
        await term.until(" 0/")
        await term.press("enter")
        await term.pick("Seeds and verdict")
        assert term.shows("Ana ✓ checked")
        await term.press("enter", "enter")
        await term.pick("Leave the replay")
        await term.choose("Play on")
        await term.until("S Start")
        await term.choose("Menu", "left")
        await term.pick("Leave the table")
        await term.until("Tables nearby")
        await term.pick("Quit")
        assert await term.ended() == ""


async def test_throttle_is_won(home, clock):
    async with alone(home, game="throttle", rivals={"bot": 1}) as term:
        for won in range(3):
            await term.until(lambda won=won: f"{'★' * won}{'·' * (3 - won)} Ana" in term.text)
            await term.until("rolls")
            await term.until(lambda: term.table.local.screen().playing.race is not None)
            await term.press("right")
            clock.ms += 3500
            await term.press("right")
            car = CARS[LETTERS.index(traced(term))]
            await term.choose(car)
            await term.until(lambda car=car: f"Ana snatches {car} in 0.50 s." in log(term.table.local))
        await term.until("You win!")


async def test_paradox_is_played_to_its_end(home, wall):
    def scene():
        return term.table.local.screen().playing.scene

    async def pick_up(card):
        await term.choose(rf"^╭.* {re.escape(f'{card.value:+d}')} .*{card.colour}.*╯$")

    async def lay():
        for card in scene().board.hand:
            await pick_up(card)
            if not term.shows("fits nowhere"):
                while not any(action.primary and action.enabled for action in scene().actions):
                    await term.press("down")
                return await term.press("enter")
        raise AssertionError(f"No card fits in\n{term.text}")

    laid = 0
    async with alone(home, game="paradox", rivals={"bot": 5}) as term:
        while (prompt := (await term.until(lambda: PARADOX_PROMPT.search(term.text)))[0]) != " Result":
            if prompt == "Place the extra":
                await term.choose("Road 9")
            elif prompt == "Nothing fits":
                await pick_up(scene().board.hand[0])
                await term.press("enter")
            elif prompt == "No card fits":
                await term.choose("Turn up")
                await term.press("enter")
            else:
                await lay()
                laid += 1
        await term.until("Fair:")
        assert laid and term.shows(f"laid {laid} card")


async def test_the_cursor_reaches_what_is_not_drawn_and_leaves_a_game_its_own_arrows(environment):
    screen = plan()
    actions = (Action("west", "West", ("left",), "board"), Action("dig", "Dig here", ("x",), "board"))
    playing = replace(screen.playing, game="undrawn", scene=replace(screen.playing.scene, actions=actions))
    async with showing(environment, replace(screen, playing=playing)) as term:
        await term.press("left")
        await term.choose("Dig here", "down")
        assert [press.action for press in term.table.calls] == ["west", "dig"]


@pytest.mark.parametrize(
    ("key", "hint"),
    [("é", "digits and Latin letters"), ("п", "digits and Latin letters"), ("z", "Z does nothing")],
)
async def test_a_key_that_means_nothing_gets_a_hint(environment, key, hint):
    async with showing(environment, plan()) as term:
        await term.press(key)
        assert term.shows(hint) and term.shows("arrows") and not term.table.calls
        await term.press("1")
        assert not term.shows(hint) and term.table.calls == [c.Press("card:0", 0)]
    async with terminal(run_home(environment)) as term:
        await term.press(key)
        assert term.shows(hint)


async def test_a_person_s_own_menu_can_be_left(home):
    async with alone(home, game="throttle", players=None) as term:
        await term.pick("Ana")
        assert term.shows("Head start")
        await term.press("down")
        await term.choose("Back")
        assert not term.shows("Head start")


async def test_a_menu_of_nothing_but_settings_can_be_left(home):
    async with alone(home, game="throttle", players=None) as term:
        await term.pick("Settings")
        await term.pick("Back")
        assert not term.shows("Esc Back")
