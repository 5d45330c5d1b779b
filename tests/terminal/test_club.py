"""From the home screen to the league, the history, tracks, cups and challenges."""

import re
import subprocess
import sys
from types import SimpleNamespace

import pytest

from lanrace import games
from lanrace.screens.club import Division, HeadToHead, LeagueRecord, Rating
from lanrace.table.api.settings import Player, Setup
from lanrace.table.connect import opening
from lanrace.table.records.shelf import own_folder
from lanrace.terminal.display import Display
from lanrace.terminal.pages.navigator import Navigator
from lanrace.terminal.run import run_home
from tests.terminal.driver import terminal


@pytest.fixture(autouse=True)
def known(home):
    home.remember("name", "Ana")


async def test_a_past_game_is_replayed_from_the_history(environment):
    async with terminal(run_home(environment)) as term:
        await term.press("h")
        await term.until("No games yet.")
        await term.press("escape")
        setup = Setup(values={"track": "market-dash", "laps": "1"}, players=1)
        table = await opening.solo(environment.home, Player("Ana", auto=True), setup)
        await table.finished()
        await table.close()
        await term.until("► H  History")
        await term.press("enter")
        await term.until("Market Dash")
        await term.press("enter", "enter")
        await term.until("Replay ·")
        await term.press("end", "2")
        assert term.shows("Places by round")


async def test_the_league_tells_each_side_of_a_rivalry(environment):
    ratings = (Rating("Ana", 8, 5, 1200, person="a"), Rating("Ben", 8, 3, 900, person="b"))
    record = LeagueRecord("Hill", "Lap", "Ben", "6 rounds", "2026-12-29")
    league = [Division("carts", "Cart race", ratings, (HeadToHead("Ana", "Ben", 5, 3),), (record,))]

    async def run():
        async def flow():
            navigator = Navigator(
                display, SimpleNamespace(league=lambda: league, notes=lambda most: ()), print
            )
            navigator.open(("league",))
            await navigator.all_closed()

        display = Display(environment)
        await display.run(flow())

    async with terminal(run()) as term:
        assert re.search(r"Ben +[█░]+ +5-3", term.text) and term.text.count("6 rounds") == 1
        await term.click("2 Ben")
        assert re.search(r"Ana +[█░]+ +3-5", term.text) and term.shows("Set by Ben")


async def test_the_shelf_draws_tracks_names_a_faulty_file_and_leads_to_a_lobby(environment):
    (folder := own_folder(environment.home.folder)).mkdir()
    (folder / "mine.toml").write_text("name = ")
    async with terminal(run_home(environment)) as term:
        await term.press("t")
        await term.click("✗ mine.toml")
        await term.press("enter")
        assert term.shows("mine.toml:") and term.shows("Mend this file first.")
        await term.click("Long Common")
        assert re.search("[\u2801-\u28ff]{9}", term.text)
        await term.click("► Long Common")
        await term.click("Alone, with bots")
        await term.until("Track Long Common")


async def test_a_cup_and_the_track_of_the_day_are_reached_by_arrows(environment):
    async with terminal(run_home(environment)) as term:
        await term.press("right")
        assert re.search("► [GH]  ", term.text)
        await term.press("left")
        await term.pick("Track of the day")
        await term.until(lambda: re.search(r"Track +\d{4}-\d\d-\d\d", term.text))
        await term.press("q")
        for label in ("Play a cup", "Grand Prix", "Alone"):
            await term.until(label)
            await term.pick(label)
        await term.until("Grand Prix · Game 1 of 4")


async def test_only_an_open_challenge_starts_and_its_goals_are_in_the_menu(environment):
    async with terminal(run_home(environment)) as term:
        await term.press("s")
        await term.until("A star: ")
        await term.press("down", "enter")
        assert term.shows("Earn a star in the challenge before")
        await term.press("up", "enter")
        await term.until("Pick 1 card")
        await term.press("escape")
        assert all(term.shows(goal.words) for goal in games.find("carts").challenges[0].goals)


async def test_playing_alone_starts_from_the_last_settings(environment):
    table = await opening.solo(environment.home, Player("Ana"), Setup(values={"track": "kilnhill"}))
    table.start()
    await table.close(for_good=True)
    async with terminal(run_home(environment)) as term:
        await term.press("p")
        await term.until("Track Kilnhill Twists")


def test_the_home_screen_loads_neither_the_club_nor_a_game():
    code = "import sys, lanrace.cli, lanrace.terminal.run; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"lanrace.terminal.pages", "lanrace.games.carts", "openskill"} & {*loaded}
