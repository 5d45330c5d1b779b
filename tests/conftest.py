import gc
import os

import pytest

from lanrace.cli import GC_THRESHOLD
from lanrace.table.records.club import HomeClub
from lanrace.terminal.language import language
from tests import shorthand

shorthand.install()


def pytest_xdist_auto_num_workers():
    """Many tests wait on other processes, so one worker more keeps the cores busy."""
    return (os.cpu_count() or 1) + 1


def pytest_collection_finish():
    """Collect garbage as seldom as the `lanrace` command does, and never among the tests themselves."""
    gc.freeze()
    gc.set_threshold(GC_THRESHOLD)


@pytest.fixture(autouse=True)
def keep_compiled_code(monkeypatch):
    """Hundreds of processes start in a run, and each would spend a second compiling the same code."""
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)


@pytest.fixture(autouse=True)
def lanrace_home(tmp_path_factory, monkeypatch):
    """No test reads or writes the data folder of whoever runs it."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("LANRACE_HOME", str(folder))
    monkeypatch.delenv("LANRACE_INTERFACE", raising=False)
    return folder


@pytest.fixture(autouse=True)
def read_english(monkeypatch):
    """Whatever the language of whoever runs the tests."""
    monkeypatch.setenv("LANGUAGE", "en")
    language.cache_clear()


@pytest.fixture(autouse=True)
def leave_the_desktop_alone(monkeypatch):
    """wakepy's own switch for tests: it reports success and asks nothing of the machine."""
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "yes")


@pytest.fixture(autouse=True)
def everyone_knows_the_rules(request, monkeypatch):
    """Whoever starts a game is then ready for it. A test that is marked `newcomers` has the real history."""
    if not request.node.get_closest_marker("newcomers"):
        monkeypatch.setattr(HomeClub, "has_played", lambda *_: True)
