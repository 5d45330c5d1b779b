from dataclasses import replace
from types import SimpleNamespace

import pytest

from lanrace.store import Home
from lanrace.table.api.settings import Network
from lanrace.table.play.playback import Playback
from lanrace.table.shell.loop import Shell
from lanrace.terminal import display, game_view, race_clock, table_page, window
from lanrace.terminal.environment import Environment


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    """No waiting for animation, and the bell in place of the machine's speakers."""
    add = Playback.add
    monkeypatch.setattr(Playback, "add", lambda playback, shot: add(playback, replace(shot, hold_ms=0)))
    monkeypatch.setattr(window, "_REDRAW_INTERVAL_S", None)
    monkeypatch.setattr(table_page, "_STAGING_MS", 0)
    monkeypatch.setenv("SSH_CONNECTION", "")


@pytest.fixture
def home(tmp_path):
    with Home(tmp_path / "ana") as home:
        yield home


@pytest.fixture
def environment(home):
    return Environment(home, Network(port=0, interface="127.0.0.1", discovery=False))


@pytest.fixture
def clock(monkeypatch):
    """Time stands still for the table and the screen, so that a slow machine loses no race."""
    clock = SimpleNamespace(ms=1000)
    monkeypatch.setattr(Shell, "now_ms", lambda _: clock.ms)
    monkeypatch.setattr(race_clock, "now_ms", lambda: clock.ms)
    return clock


@pytest.fixture
def wall(monkeypatch):
    """The pages' clock, which moves only when a test moves it."""
    wall = SimpleNamespace(ms=0)
    for module in (display, game_view, table_page):
        monkeypatch.setattr(module, "now_ms", lambda: wall.ms)
    return wall
