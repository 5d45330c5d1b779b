import pytest

from tests.core.storm import shared_signature_checks


@pytest.fixture(autouse=True)
def _check_each_signature_once():
    with shared_signature_checks():
        yield
