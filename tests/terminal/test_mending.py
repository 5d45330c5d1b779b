"""A household keeps its league true from the terminal, and the terminal's door asks who someone is."""

import threading

import pytest

from fairtable.record import MAGIC
from lanrace.store import kept_league
from lanrace.table.api.settings import Player, Setup
from lanrace.table.connect import opening
from lanrace.table.records.club import HomeClub
from lanrace.table.records.own_person import add_person
from lanrace.terminal.run import run_home, run_table
from tests.terminal.driver import terminal


@pytest.fixture
async def club(home):
    """Anne has played one game, and Ana is at the keyboard."""
    setup = Setup(values={"track": "market-dash", "laps": "1"}, rivals={"bot": 1}, players=1)
    table = await opening.solo(home, Player("Anne", auto=True), setup)
    await table.finished()
    await table.close()
    home.remember("name", "Ana")
    (club := HomeClub(home)).own.called("Ana")
    return club


def games_by_name(club):
    return {person.label: person.games for person in club.people()}


@pytest.mark.parametrize("at_a_table", [False, True])
async def test_people_are_renamed_and_merged_and_each_change_is_undone(environment, club, at_a_table):
    table = await opening.solo(environment.home, Player("Ana"), Setup()) if at_a_table else None
    async with terminal(run_table(environment, table) if table else run_home(environment)) as term:
        await term.press("g")
        await term.until("P People")
        await term.press("p")
        await term.pick("Anne")
        await term.press("r")
        await term.until("What should Anne be called?")
        await term.press("backspace", "ie", "enter")
        await term.until("Renamed Anne to Annie")
        await term.pick("Annie")
        await term.press("m", "enter", "n")
        assert games_by_name(club) == {"Ana": 0, "Annie": 1}
        await term.press("enter", "y")
        assert games_by_name(club) == {"Ana": 1} and term.shows("Merged Annie into Ana")
        await term.press("u", "enter", "enter")
        assert games_by_name(club) == {"Ana": 0, "Anne": 1} and not term.shows("Undo a change")


async def test_a_long_history_s_league_is_waited_for_and_then_shows(environment, club, monkeypatch):
    go_on, read = threading.Event(), environment.home.league.read
    monkeypatch.setattr(kept_league, "SHORT_HISTORY", 0)
    monkeypatch.setattr(environment.home.league, "read", lambda: go_on.wait(30) and read())
    table = await opening.solo(environment.home, Player("Ana"), Setup())
    async with terminal(run_table(environment, table)) as term:
        await term.press("g")
        await term.until("One moment")
        go_on.set()
        await term.until("P People")
        await term.press("p")
        await term.until("Anne")


async def test_a_result_is_given_away_and_a_game_struck_out(environment, club):
    async with terminal(run_home(environment)) as term:
        await term.press("h")
        await term.until("Enter Open")
        await term.press("enter")
        await term.pick("Give Anne's result")
        await term.press("enter", "y")
        assert games_by_name(club) == {"Ana": 1, "Anne": 0}
        await term.pick("Give Ana's result")
        await term.pick("Someone new")
        await term.until("What is their name?")
        await term.press("Zed", "enter")
        await term.until("Give Zed's result")
        await term.press("x", "y")
        assert term.shows("No games yet") and not club.history()
        await term.press("u", "enter")
        assert len(club.history()) == 1


async def test_a_record_is_saved_and_replaces_no_other_file(environment, club, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("mine")
    async with terminal(run_home(environment)) as term:
        await term.press("h")
        await term.until("Enter Open")
        await term.press("enter")
        for path, answer in ((notes, "Cannot write"), (tmp_path / "kept.lanrace", "Saved as")):
            await term.press("s")
            await term.until("To which file?")
            await term.press("ctrl-u", f"\x1b[200~{path}\x1b[201~", "enter")
            await term.until(answer)
        assert not term.shows("Cannot write")
    saved = path.read_bytes()
    assert (
        notes.read_text() == "mine" and saved.startswith(MAGIC) and saved == club.record(club.history()[0].id)
    )


@pytest.mark.parametrize(("typed", "same"), [("Sam", True), ("S\u0430m", True), ("sam", False)])
async def test_a_regular_s_name_is_asked_about_once(environment, typed, same):
    club = HomeClub(environment.home)
    sam = club.regular(add_person(environment.home, "Sam").hex())
    async with terminal(run_home(environment)) as term:
        await term.press("n")
        await term.until("What should the others call you?")
        await term.press(typed, "enter")
        await term.until("Are you the Sam who played before?")
        await term.pick("Yes, I am Sam" if same else "No, I am someone else")
        await term.until("Tables nearby")
        await term.press("n")
        await term.until("What should the others call you?")
        await term.press("enter")
        await term.until("Tables nearby")
    assert (club.own.called(typed).id == sam.id) == same
