import pytest


@pytest.fixture(autouse=True)
def leave_the_desktop_alone(monkeypatch):
    """wakepy's own switch for tests: it reports success and asks nothing of the machine."""
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "yes")
