"""The languages that there are: English, and one for each `.po` catalogue in `lanrace/locale`."""

import gettext
import io
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

if TYPE_CHECKING:
    from babel.messages.catalog import Catalog, Message

ENGLISH = "en"
FOLDER = Path(__file__).parents[1] / "locale"
CONTEXT_MARK = "\x04"
"""What gettext puts between a context and its sentence."""


class PageCatalogue(Struct, frozen=True):
    """The translations of what the page's scripts say."""

    language: str
    forms: dict[str, tuple[str, ...]] = {}
    """By the English singular: the translation, or each of its plural forms."""
    plurals: tuple[int, ...] = ()
    """Which form each count below 200 takes. A larger count is like 100 plus its last two digits."""
    languages: tuple[str, ...] = ()
    """Those that the page can switch to."""


def all_languages() -> tuple[str, ...]:
    return ENGLISH, *sorted(path.stem for path in FOLDER.glob("*.po"))


def best_language(wanted: Iterable[str]) -> str:
    """The first that there is of tags such as `pt-BR` or `de_AT.UTF-8`, with or without their region."""
    there_are = {language.lower(): language for language in all_languages()}
    for tag in wanted:
        exact = tag.partition(".")[0].replace("-", "_").lower()
        if found := there_are.get(exact) or there_are.get(exact.partition("_")[0]):
            return found
    return ENGLISH


@cache
def translations(language: str) -> gettext.NullTranslations:
    from babel.messages.mofile import write_mo

    compiled = io.BytesIO()
    write_mo(compiled, _catalogue(language))
    compiled.seek(0)
    found = gettext.GNUTranslations(compiled)
    # Older versions of Babel leave the rule for plurals out, unless the file names a language that they know.
    found.plural = gettext.c2py(_catalogue(language).plural_expr)  # type: ignore[attr-defined]
    return found


@cache
def page_catalogue(language: str) -> PageCatalogue:
    """It takes a moment the first time, after which wording a screen in that language does not."""
    if language == ENGLISH:
        return PageCatalogue(language, languages=all_languages())
    translations(language)
    catalogue, forms = _catalogue(language), {}
    for entry in catalogue:
        strings = (entry.string,) if isinstance(entry.string, str) else tuple(entry.string or ("",))
        if all(strings) and not entry.fuzzy and is_on_the_page(entry):
            singular = entry.id if isinstance(entry.id, str) else entry.id[0]
            forms[entry.context + CONTEXT_MARK + singular if entry.context else singular] = strings
    plurals = tuple(map(gettext.c2py(catalogue.plural_expr), range(200)))
    return PageCatalogue(language, forms, plurals, all_languages())


def is_on_the_page(entry: "Message") -> bool:
    return any(file.endswith(".js") for file, _ in entry.locations)


@cache
def _catalogue(language: str) -> "Catalog":
    from babel.messages.pofile import read_po  # Only here, so that a launch in English does not wait for it.

    with (FOLDER / f"{language}.po").open("rb") as file:
        return read_po(file)
