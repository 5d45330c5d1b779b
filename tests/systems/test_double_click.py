"""The stand-alone program with no arguments, and `--browser` with no terminal."""

import os
import subprocess
import sys
from contextlib import asynccontextmanager

import pytest

from lanrace.cli import browser_only
from lanrace.screens.screen import Screen
from tests.lan.machines import wait_until
from tests.lan.players import Player
from tests.systems.builds import BUILDING_S
from tests.systems.phone import phone
from tests.terminal import staging


@asynccontextmanager
async def in_browser(host, folder, *command):
    """Runs a command with no terminal, and gives the page that it opens in the browser."""
    browser, opened = folder / "browser", folder / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1 $LD_LIBRARY_PATH" > {opened}.new && mv {opened}.new {opened}\n')
    browser.chmod(0o755)
    environment = os.environ | {"BROWSER": str(browser), "LD_LIBRARY_PATH": "/usual"}
    process = host.start(command, env=environment, cwd=folder, stdin=subprocess.DEVNULL)
    try:
        wait_until(opened.exists)
        url, libraries = opened.read_text().split()
        assert libraries == "/usual"
        async with phone(host, url) as page:
            yield page
    finally:
        process.terminate()
        process.wait(60)


@pytest.mark.slow
@pytest.mark.timeout(BUILDING_S)
async def test_a_double_click_opens_a_table_in_the_browser(builds, lan, tmp_path):
    async with in_browser(lan[1], tmp_path, builds["program"] / "bin" / "lanrace") as page:
        lobby = (await page.screen())["lobby"]
        assert lobby["yours"] and lobby["addresses"][0].startswith(lan[1].address)


@pytest.mark.slow
async def test_with_no_terminal_the_browser_goes_to_the_only_table_nearby(lan, tmp_path):
    Player("Ann", lan[2], tmp_path).sit("host", "--players", 3).wait_for("table")
    async with in_browser(lan[1], tmp_path, sys.executable, "-m", "lanrace", "--browser") as page:
        screen = await page.screen(lambda screen: len(screen["lobby"]["people"]) == 2)
        assert screen["lobby"]["table"] == "Ann's table"


async def test_with_no_window_to_close_it_ends_once_no_page_is_open(monkeypatch):
    monkeypatch.setattr(browser_only, "UNATTENDED_S", 0)
    table = staging.StagedTable(Screen(staging.lobby()))
    assert "No page is open" in await browser_only.until_left(table, [staging.StagedPhones()])
