"""The terminal's side of an evening with others: the briefing, the organiser, questions and notices."""

from dataclasses import replace as change

import pytest
from msgspec.structs import replace

from lanrace.screens import commands as c
from lanrace.screens.screen import Line, Question, Screen
from lanrace.terminal.run import run_home, run_table
from tests.terminal import staging
from tests.terminal.driver import SIZES, terminal
from tests.terminal.test_looks import ODD_NAMES, first, plan, showing

ANN_ASKS = Question("7", "Someone on a phone says that they are Grandpa Joe. Give them that seat?")


pytestmark = pytest.mark.usefixtures("wall")


def playing(**changes):
    screen = plan()
    return replace(screen, playing=replace(screen.playing, **changes))


async def show(term, screen):
    term.table.show(screen)
    await term.send("\x0c")


@pytest.mark.parametrize("size", [(40, 20), *SIZES])
async def test_a_briefing_shows_every_rule_and_term_and_who_is_ready(environment, wall, size):
    briefing = staging.briefing()
    async with showing(environment, Screen(staging.lobby(), briefing=briefing), *size) as term:
        wall.ms += 1000
        unseen = {*briefing.rules, *briefing.terms}
        for _ in range(20):
            unseen = {sentence for sentence in unseen if not term.shows(sentence)}
            assert all(map(term.shows, ("○ Ana", "✓ Ben", "✓ Rusty", "Enter Ready")))
            if "▼ more" in term.text:
                await term.press("down")
        assert not unseen


async def test_the_last_key_of_a_game_agrees_to_no_terms(environment, wall):
    async with showing(environment, plan()) as term:
        await show(term, replace(plan(), briefing=staging.briefing()))
        await term.press("enter")
        assert not term.table.calls and term.shows("you watch. 30 s left")
        wall.ms += 10_000
        await term.press("n", "enter")
        assert term.table.calls == [c.Ready()] and term.shows("you watch. 20 s left")


@pytest.mark.parametrize("size", [(40, 20), (80, 24)])
async def test_ready_and_the_clock_stay_in_view_over_the_rules(environment, wall, size):
    async with showing(environment, Screen(staging.lobby(), briefing=staging.briefing()), *size) as term:
        await term.press("?")
        wall.ms += 10_000
        await term.press("down")
        assert all(map(term.shows, ("Esc Close", "20 s left", "Enter Ready")))
        await term.press("enter")
        assert term.table.calls == [c.SetReading(True), c.Ready()]
        await term.press("escape")
        assert term.table.calls[2:] == [c.SetReading(False)]


async def test_the_organiser_starts_now_or_calls_off(environment, wall):
    briefing = staging.briefing(can_ready=False, can_start=True)
    async with showing(environment, Screen(staging.lobby(), briefing=briefing)) as term:
        wall.ms += 1000
        await term.choose("Start now")
        await term.press("c")
        assert term.table.calls == [c.StartNow(), c.CallOff()]


async def test_every_page_names_the_organiser(environment):
    lobby = staging.lobby(yours=False)
    async with showing(environment, Screen(lobby)) as term:
        assert term.shows("Waiting for Ana to start") and term.shows("Ana organiser, you")
        for screen in (
            Screen(lobby, briefing=staging.briefing()),
            first(staging.race(), lambda board: board.chalk and board.round > 1),
            Screen(lobby, None, staging.result()),
        ):
            await show(term, screen)
            assert term.shows("Organiser: Ana")


async def test_the_organiser_hands_on_and_removes_in_a_game_too(environment):
    ana, ben, joe, mia = staging.lobby().people
    lobby = staging.lobby(people=(ana, ben, replace(joe, present=False), mia))
    async with showing(environment, replace(plan(), lobby=lobby)) as term:
        await term.press("escape", "w")
        assert term.shows("Grandpa Joe away, phone")
        await term.pick("Grandpa Joe")
        assert not term.shows("Make them the organiser")
        await term.pick("Remove")
        await term.press("y")
        await term.pick("Ben")
        await term.pick("Make them the organiser")
        assert term.table.calls == [c.Remove(joe.id), c.HandOn(ben.id)]


@pytest.mark.parametrize("size", [(40, 20), (80, 24)])
async def test_a_pause_offers_every_way_on(environment, size):
    stuck = playing(pause="Ben paused, and is away.", can_unpause=True, can_branch=True, can_end=True)
    async with showing(environment, stuck, *size) as term:
        assert term.shows("Ben paused, and is away.")
        await term.press("enter", "b")
        assert term.shows("goes on as a branch")
        await term.press("y")
        await term.click("E End the game")
        await term.pick("Yes")
        assert term.table.calls == [c.Pause(False), c.Branch(), c.EndGame()]


async def test_a_watcher_retakes_a_seat_or_ends_an_empty_game(environment):
    watching = replace(plan().playing.scene, actions=())
    async with showing(
        environment, playing(seat=None, scene=watching, can_retake=True, can_end=True)
    ) as term:
        assert term.shows("R Take my seat back")
        await term.press("r", "e", "y")
        assert term.table.calls == [c.Retake(), c.EndGame()]


@pytest.mark.parametrize("size", [(40, 20), (80, 24)])
async def test_a_question_waits_without_taking_the_keys(environment, size):
    async with showing(environment, replace(plan(), questions=(ANN_ASKS,)), *size) as term:
        assert term.shows("Grandpa Joe. Give")
        await term.press("y", "enter")
        assert list(map(type, term.table.calls)) == [c.Press]
        await term.choose("Answer")
        await term.pick("Yes")
        await term.press("!", "n")
        assert term.table.calls[1:] == [c.Answer("7", True), c.Answer("7", False)]
        await term.press("!")
        await show(term, plan())
        assert not term.shows("Allow this?") and not term.shows("Answer")


async def test_what_happened_to_you_stays_in_view_through_any_key(environment, wall):
    def in_view():
        return "Time ran out" in term.lines[-1]

    screen = replace(plan(), log=())
    async with showing(environment, screen) as term:
        await term.press("?")
        await show(term, replace(screen, log=(Line(0, "Time ran out: you played 1 and 2.", notice=True),)))
        wall.ms += 4999
        await term.press("down", "é")
        assert in_view() and term.shows("no key here")
        wall.ms += 1
        await term.press("down")
        assert not in_view()
        await show(term, replace(screen, log=(Line(1, "Time ran out again.", notice=True),)))
        await term.click("Time ran out", last=True)
        assert not in_view()


async def test_the_last_result_opens_again_with_its_ending_and_who_did_not_sign(environment):
    async with showing(environment, Screen(staging.lobby(has_result=True))) as term:
        await term.press("r")
        assert term.table.calls == [c.ReopenResult()]
        result = staging.result(ending="coin nut tuba moth", unsigned=(2,), about_words="Compare these.")
        await show(term, Screen(staging.lobby(), None, result))
        assert term.shows("Ending: coin nut tuba moth") and term.shows("Compare these.")
        assert ["Grandpa Joe" in line for line in term.lines if "did not sign" in line] == [True]


async def test_names_stay_text_in_a_briefing_and_a_question(environment):
    screen = Screen(
        staging.lobby(ODD_NAMES[:4]),
        briefing=staging.briefing(ODD_NAMES),
        questions=(Question("1", ODD_NAMES[0]),),
    )
    async with showing(environment, screen) as term:
        assert term.shows("<b>{x}</b>") and "\x1b]0;x" not in term.written


@pytest.fixture
def browser(environment):
    browser = staging.StagedPhones()

    async def serve(table):
        return browser

    browser.environment = change(environment, serve_browser=serve)
    return browser


async def test_in_the_browser_the_terminal_shows_the_link_and_the_table_but_no_card(browser):
    table = staging.StagedTable(plan())
    async with terminal(run_table(change(browser.environment, browser=True), table)) as term:
        await term.until("If no page opens")
        assert browser.own_url in term.text and term.shows("Playing: Millpond") and term.shows("Grandpa Joe")
        await term.press("1", "enter")
        assert not table.calls and not term.shows("Gear")
        browser.connected = 1
        browser.changed()
        await term.until("You are playing in the browser")
        table.show(replace(plan(), closed="Ben removed you."))
        assert await term.ended() == "Ben removed you."
    assert table.calls == [("close", False)] and browser.closed


async def test_the_home_screen_offers_the_browser(browser):
    browser.environment.home.remember("name", "Ana")
    async with terminal(run_home(browser.environment)) as term:
        await term.pick("Play in the browser")
        await term.pick("Play alone")
        await term.until(browser.own_url)
        await term.press("q")
        await term.until("Tables nearby")
        assert browser.closed
