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
    forget_languages()
    yield
    forget_languages()


def forget_languages():
    """Each page's catalogue lists the languages that there were when it was first asked for."""
    language.language.cache_clear()
    languages.page_catalogue.cache_clear()
