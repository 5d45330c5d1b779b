"""The guide's game, installed by pip and played by real processes, at a terminal and in Chromium."""

import asyncio
import re
import subprocess
import sys

import pytest

from tests.cli.test_install import OFFLINE
from tests.versions.packages import guide_files, write_files

pytestmark = pytest.mark.slow

BUTTON = re.compile(r"Lay (\d)")


@pytest.fixture
def installed(tmp_path, monkeypatch):
    source, site = tmp_path / "lanrace-highest", tmp_path / "site"
    write_files(source, guide_files())
    subprocess.run([sys.executable, "-m", "pip", "install", *OFFLINE, "--target", site, source], check=True)
    source.rename(tmp_path / "gone")
    monkeypatch.setenv("PYTHONPATH", str(site))


async def test_the_guides_package_plays_at_a_terminal_and_on_a_phone(installed, evening):
    async def play_at_the_terminal():
        """The last card of the three lays itself."""
        for left in (3, 2):
            screen = await evening.terminal_shows(lambda text, left=left: len(BUTTON.findall(text)) == left)
            evening.type(BUTTON.findall(screen)[0])
        await evening.terminal_shows(lambda text: "Fair:" in text)

    await evening.host("highest", "--players", "2", "--timer", "0")
    phone = await evening.guest("Phone")
    evening.join_at_a_terminal()
    await asyncio.gather(phone.get_ready(), evening.get_the_terminal_ready())
    row = phone.page.locator(".board.highest p", has_text="Terminal")
    await row.wait_for()
    assert await row.evaluate("row => row.computedStyleMap().get('font-size').value") == 24
    await asyncio.gather(phone.play_to_the_end(), play_at_the_terminal())
    await evening.download_and_verify(phone)
    assert phone.errors == []
