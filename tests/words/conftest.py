import pytest

from lanrace.terminal import language
from lanrace.words import languages
from tests.table.conftest import party  # noqa: F401
from tests.words.made_up import LANGUAGE, write_catalogue


@pytest.fixture
def made_up(tmp_path, monkeypatch):
    """The made-up language is installed, and is the terminal's."""
    write_catalogue(tmp_path)
    monkeypatch.setattr(languages, "FOLDER", tmp_path)
    monkeypatch.setenv("LANGUAGE", LANGUAGE)
    language.language.cache_clear()
    yield
    language.language.cache_clear()
