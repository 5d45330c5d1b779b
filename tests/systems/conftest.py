import os

import pytest

from tests.lan.network import Network
from tests.systems.builds import Builds


@pytest.fixture(scope="session")
def builds(tmp_path_factory):
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    return Builds(os.environ.get("LANRACE_TEST_BUILDS") or shared / "builds")


@pytest.fixture
def lan():
    with Network(3) as network:
        yield network
