"""Cups, ballots, colours, handicaps and the pages of a result, on staged screens."""

import re

import pytest
from msgspec.structs import replace

from lanrace.games.story import Award, Chart, Lesson, Trace
from lanrace.screens import commands as c
from lanrace.screens.colours import seat_colours
from lanrace.screens.cup import Ballot, BallotChoice, CupAward, CupTable, Standing
from lanrace.screens.pages import Figure
from lanrace.screens.screen import Offer, Rival, Screen, SeatCard, Star, TitleCard
from lanrace.terminal import table_page
from lanrace.terminal.canvas import Canvas
from lanrace.terminal.pages.chart import draw_chart
from tests.terminal import staging
from tests.terminal.driver import SIZES
from tests.terminal.test_looks import ODD_NAMES, plan, showing

CUPS = (TitleCard("grand-prix", "Grand Prix", "Four races."), TitleCard("medley", "Medley", "Every game."))
LESSON = Lesson("Round 3", "gear 4", "gear 2", "It would not have skidded.")


@pytest.fixture(autouse=True)
def listening(monkeypatch):
    monkeypatch.setattr(table_page, "_DEAF_MS", -1)


def cup(names=staging.NAMES, **changes):
    standings = tuple(
        Standing(name, n + 1, 20 - 3 * n, (11 - 3 * n, 9 if n else None), colour=n)
        for n, name in enumerate(names)
    )
    staged = CupTable("grand-prix", "Grand Prix", "Game 3 of 4", ("Hill", "Dale"), standings, "Moor, in fog.")
    return replace(staged, **changes)


def ended(names=staging.NAMES, **changes):
    awards = (CupAward("Steadiest", names[2], "was always third"),)
    return cup(names, **{"over": True, "headline": "The cup is won!", "awards": awards} | changes)


def after_a_leg(table, names=staging.NAMES, **changes):
    chart = Chart("Places by round", "Round", tuple(Trace((6 - n, n + 1), n) for n in range(6)))
    awards = (Award("Best comeback", 1, "came from 5th"),)
    result = staging.result(names, in_cup=True, chart=chart, awards=awards, review=(LESSON,))
    return Screen(staging.lobby(names[:4], cup=table, cups=CUPS), None, replace(result, **changes))


async def test_enter_leads_through_the_standings_to_the_lobby(environment):
    async with showing(environment, after_a_leg(cup())) as term:
        await term.press("enter")
        assert re.search(r"1st +Ana +11 +- +20", term.text) and term.shows("Next: Moor, in fog.")
        assert not term.table.calls
        await term.press("enter")
        assert term.table.calls == [c.DismissResult()]


@pytest.mark.parametrize("size", SIZES)
async def test_a_cup_ends_on_its_podium_and_every_page_keeps_names_as_text(environment, size):
    async with showing(environment, after_a_leg(ended(ODD_NAMES), ODD_NAMES), *size) as term:
        await term.press("enter")
        assert all(map(term.shows, ("The cup is won!", "★ 1st ★", "20 points", "Steadiest", "6th WWW")))
        await term.press("escape")
        for tab, words in (("Standings", "Points"), ("Story", "came from 5th"), ("Review", LESSON.better)):
            await term.click(tab)
            assert term.shows(words)
        assert not re.search("\x1b]|\u202e", term.written)


@pytest.mark.parametrize("won", [True, False])
async def test_a_team_shares_one_step_and_gets_a_trophy_only_for_winning(environment, won):
    async with showing(environment, after_a_leg(ended(staging.NAMES[:3], won=won))) as term:
        await term.press("enter")
        assert re.search("Ana +Ben +Grandpa Joe", term.text)
        assert ("███" in term.text) == won and "1st" not in term.text


async def test_a_long_review_scrolls_to_its_end(environment):
    review = (*[LESSON] * 5, replace(LESSON, why="The last word."))
    async with showing(environment, after_a_leg(None, in_cup=False, review=review)) as term:
        await term.press("3")
        assert not term.shows("The last word.")
        await term.click("▼ more")
        assert term.shows("The last word.")


async def test_a_challenge_s_result_shows_which_stars_were_earned(environment):
    result = staging.result(stars=(Star("Win", True), Star("No skid", False)))
    async with showing(environment, Screen(staging.lobby(can_challenge=True), None, result)) as term:
        assert term.shows("★ Win") and term.shows("☆ No skid") and term.shows("C Challenges")


def test_a_chart_without_colour_marks_each_place_with_its_driver():
    canvas = Canvas(40, 5, colour=False)
    chart = Chart("Places", "Round", (Trace((3, 2, 1), 0), Trace((1, 1, 2), 1), Trace((2, 3, 3), 2)))
    draw_chart(canvas, chart, [Figure("Ana", 0, you=True), Figure("Ben", 1), Figure("Cy", 2)])
    rows = [" ".join(re.findall(r"\w+", line)) for line in canvas.text()[1:]]
    assert rows == ["1st B B A Ana", "2nd C A B Ben", "3rd A C C Cy", "1 2 3 Round"]


async def test_a_cup_under_way_is_set_aside_only_when_confirmed(environment):
    async with showing(environment, Screen(staging.lobby(cup=cup(), cups=CUPS))) as term:
        assert term.shows("Moor, in fog.") and re.search("2 Ben +17", term.text)
        await term.press("down", "down", "enter", "down", "enter")
        assert term.shows("pick it up again")
        await term.press("n")
        assert not term.table.calls
        await term.press("right", "y")
        assert term.table.calls == [c.PickCup("medley")]


async def test_a_ballot_takes_the_selection_and_is_voted_in_by_key_or_click(environment):
    choices = (BallotChoice("carts", "Cart race"), BallotChoice("paradox", "Paradox", yours=True))
    voting = cup(ballot=Ballot(choices, ("Ana",), ("Ben", "Mia"), True), next_up="")
    async with showing(environment, Screen(staging.lobby(cups=CUPS))) as term:
        await term.press("enter")
        term.table.show(Screen(staging.lobby(cup=voting, cups=CUPS)))
        await term.until("Still to vote: Ben and Mia.")
        await term.press("enter", "2")
        await term.click("Cart race")
        assert term.table.calls == [c.Start(), c.Vote("carts"), c.Vote("paradox"), c.Vote("carts")]
        assert re.search("Paradox +✓ your vote", term.text)


@pytest.mark.parametrize("yours", [True, False])
async def test_everyone_sees_a_handicap_and_the_organiser_can_take_an_offer(environment, yours):
    ana, ben, joe, _ = staging.lobby().people
    people = (
        ana,
        replace(ben, handicap="2 spare embers"),
        replace(joe, offer=Offer("help", "1", "Joe is new.")),
    )
    async with showing(environment, Screen(staging.lobby(people=people, yours=yours))) as term:
        assert term.shows("+ 2 spare embers") and term.shows("Handicap for Grandpa Joe?") == yours
        if yours:
            await term.click("Handicap for")
            assert term.table.calls == [c.SetOption("help", "1", joe.id)]


async def test_a_colour_is_chosen_and_an_added_bot_starts_at_the_game_s_level(environment):
    async with showing(environment, Screen(staging.lobby(rivals=(), rival_level="easy"))) as term:
        await term.press("c")
        await term.click("purple")
        await term.pick("Settings")
        await term.pick("Bots")
        await term.press("down", "enter")
        assert term.table.calls == [c.SetColour(4), c.SetRivals((Rival("bot", "easy"),))]


def test_seats_are_drawn_in_their_own_colours_which_all_differ():
    assert seat_colours([1, None, None, 0]) == [1, 3, 2, 0]
    canvas = Canvas(2, 1)
    part = canvas.for_seats([SeatCard("Ana", colour=4), SeatCard("Ben")]).part(0, 0, 2, 1)
    part.put(part.put(0, 0, "A", "on-seat0 bold"), 0, "B", "seat1")
    assert canvas.rows[0] == [("A", "on-purple bold"), ("B", "seat1")]


async def test_a_silent_laptop_is_counted_down_and_the_menu_offers_brisk_moves(environment, wall):
    screen = plan()
    playing = replace(screen.playing, awaited="Ben is silent. A bot takes over", awaited_ms=12_000)
    async with showing(environment, replace(screen, playing=playing)) as term:
        assert term.shows("A bot takes over in 12 s.")
        wall.ms += 3000
        await term.until("A bot takes over in 9 s.")
        await term.press("escape", "f")
        assert term.table.calls == [c.SetBrisk(True)]
