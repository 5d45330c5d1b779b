import pytest

from tests.table.party import Party


@pytest.fixture
async def party(tmp_path, monkeypatch):
    party = Party(tmp_path, monkeypatch)
    yield party
    await party.close()
