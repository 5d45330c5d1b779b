"""Bring every catalogue up to date with the sources: `python -m scripts.update_translations [NEW_CODE]`.

New sentences are added with no translation, and those that are gone are dropped.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import read_po, write_po

from lanrace.words.languages import FOLDER, is_on_the_page
from scripts.extract_words import template

HEADER = "# lanrace in {language}. A model made this translation, and corrections are welcome."


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def write(path: Path, catalogue: Catalog) -> None:
    with path.open("wb") as file:
        write_po(file, catalogue, width=0, sort_by_file=True, include_lineno=False, ignore_obsolete=True)


def updated(path: Path, source: Catalog) -> Catalog:
    if path.exists():
        catalogue = read(path)
    else:
        header = HEADER.format(language=path.stem)
        catalogue = Catalog(path.stem, header_comment=header, project="lanrace", fuzzy=False)
    catalogue.update(source, no_fuzzy_matching=True, update_creation_date=False)
    return catalogue


def faults(catalogue: Catalog, source: Catalog) -> Iterator[str]:
    """Each translation that is missing, stale or malformed."""
    for entry in source:
        if entry.id and (why := _fault(catalogue, entry)):
            yield f"{why}: {entry.id!r}"
    for entry in catalogue:
        if entry.id and source.get(_forms(entry.id)[0], entry.context) is None:
            yield f"stale, as no source has it: {entry.id!r}"


def _fault(catalogue: Catalog, wanted: Message) -> str:
    english = _forms(wanted.id)
    entry = catalogue.get(english[0], wanted.context)
    if entry is None or not all(forms := _forms(entry.string or "")):
        return "missing"
    if entry.fuzzy or _forms(entry.id) != english or is_on_the_page(entry) != is_on_the_page(wanted):
        return "stale"
    if len(forms) != (catalogue.num_plurals if wanted.pluralizable else 1):
        return "malformed, as its number of plural forms is wrong"
    try:
        given = [_placeholders(form) for form in forms]
    except ValueError:
        return "malformed, as its braces do not match"
    known = set().union(*map(_placeholders, english))
    spare = {"{count}"} if wanted.pluralizable else set()
    if any(each - spare != known - spare for each in given) or not known <= given[-1]:
        return "malformed, as its placeholders differ"
    return ""


def _forms(text: str | tuple[str, ...] | list[str]) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text)


def _placeholders(pattern: str) -> set[str]:
    parts = Formatter().parse(pattern)
    return {f"{{{name}{':' + spec if spec else ''}}}" for _, name, spec, _ in parts if name is not None}


def main(*new: str) -> None:
    source = template()
    FOLDER.mkdir(exist_ok=True)
    for path in sorted({*FOLDER.glob("*.po"), *(FOLDER / f"{code}.po" for code in new)}):
        write(path, catalogue := updated(path, source))
        print(f"{path.name}: {len(list(faults(catalogue, source)))} to translate or mend")


if __name__ == "__main__":
    main(*sys.argv[1:])
