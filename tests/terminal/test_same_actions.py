"""The terminal offers exactly the actions of each page. The browser is held to the same pages."""

import asyncio

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import DummyInput
from prompt_toolkit.output import DummyOutput

from lanrace.screens import commands as c
from lanrace.screens import settings
from lanrace.screens.pages import Action, Row
from lanrace.screens.screen import Screen
from lanrace.terminal.display import Display
from lanrace.terminal.joined_table import JoinedTable
from lanrace.terminal.pages.navigator import Navigator
from lanrace.terminal.table_page import TablePage
from tests.pages_walk import every_page, offered_by
from tests.terminal import staging
from tests.terminal.test_looks import showing
from tests.web.staged_club import MadeUpClub, moments

SIZE = 100, 42


def does_something(action):
    return action.do or action.opens


class Clicker:
    """Clicks everything on one page, and then everything new that each click brought up."""

    def __init__(self, environment, monkeypatch):
        self._display, self._pressed = Display(environment), set()
        monkeypatch.setattr(Navigator, "run", lambda _, action: self._pressed.add(action))
        monkeypatch.setattr(Display, "errand", lambda _, work: work.close())

    def offered(self, screen, address):
        self._pressed.clear()
        first = self._spots_after(screen, address)
        for spot in first:
            for then in (self._spots_after(screen, address, spot) - first) | {spot}:
                self._spots_after(screen, address, spot, then)
        return set(filter(does_something, self._pressed))

    def _spots_after(self, screen, address, *clicks):
        display, table = self._display, staging.StagedTable(screen)
        table.club, table.screen = MadeUpClub(), lambda: screen
        display.pages.clear()
        display.open(page := TablePage(display, JoinedTable(display, table, None)))
        if address:
            page._navigator.open(address)
        opened = display.pages[-1]
        for x, y, _ in clicks:
            display.paint(*SIZE, True)
            display.click(x, y)
            if opened not in display.pages:
                return set()
        shown = type(display.pages[-1])
        areas = display.paint(*SIZE, True)._clicks
        return {(xs[len(xs) // 2], ys[0], shown) for xs, ys, _ in areas if xs and ys and ys[0]}


def one_of_each_kind():
    """For each set of actions, one screen and address that offers it."""
    found = {}
    for moment in moments().values():
        for address, (page, _) in every_page(moment.screen, MadeUpClub()).items():
            offered = frozenset(filter(does_something, offered_by(page)))
            shape = frozenset((tuple(map(type, each.do)), each.opens[:1]) for each in offered)
            found.setdefault((address[:1], shape), (moment.screen, address, offered))
    return found.values()


@pytest.mark.slow
async def test_every_page_offers_all_its_actions_and_no_others(environment, monkeypatch):
    with create_app_session(DummyInput(), DummyOutput()):
        clicker, seen = Clicker(environment, monkeypatch), set()
        for screen, address, offered in one_of_each_kind():
            assert clicker.offered(screen, address) == offered, address
            seen.add(address[:1])
            await asyncio.sleep(0)
    assert seen >= {
        (),
        ("menu",),
        ("person",),
        ("league",),
        ("give",),
        ("tracks",),
        ("podium",),
        ("changes",),
    }


async def test_a_new_lobby_setting_needs_no_code_in_the_terminal(environment, monkeypatch):
    choices = Action("calm", chosen=True), Action("stormy", (c.SetOption("weather", "stormy"),))
    weather, usual = Row("Weather", "weather", "calm", choices=choices), settings.table_settings
    monkeypatch.setattr(settings, "table_settings", lambda screen: [*usual(screen), weather])
    async with showing(environment, Screen(staging.lobby())) as term:
        await term.click("Settings")
        assert term.shows("Weather ◄ calm ►")
        await term.click("Weather")
        assert term.table.calls == [c.SetOption("weather", "stormy")]
