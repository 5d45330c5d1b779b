import pytest

from lanrace.store import Home
from tests.cli.conftest import lanrace
from tests.table.conftest import party

__all__ = ["lanrace", "party"]


@pytest.fixture
def home():
    with Home() as home:
        yield home
