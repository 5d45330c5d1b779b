"""Write the template that translations start from: `python -m scripts.extract_words FILE.pot`."""

import sys
from collections.abc import Iterator
from pathlib import Path

import tomli
from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

import lanrace

PACKAGE = Path(lanrace.__file__).parent
KEYWORDS = {"_": (1,), "_n": (1, 2), "_p": ((1, "c"), 2)}
METHODS = {".py": "python", ".js": "javascript"}
DATA_KEYS = ("name", "blurb")
"""In a game's TOML files, the keys whose text a player reads. The game passes each through `from_data`."""


def template() -> Catalog:
    catalogue = Catalog(project="lanrace", version=lanrace.__version__, charset="utf-8")
    for path in sorted(PACKAGE.rglob("*.*")):
        where = [(path.relative_to(PACKAGE.parent).as_posix(), None)]
        if path.suffix in METHODS:
            found = extract_from_file(
                METHODS[path.suffix], path, KEYWORDS, options={"parse_template_string": True}
            )
            for _, sentence, _, context in found:
                catalogue.add(sentence, locations=where, context=context)
        elif path.suffix == ".toml":
            for text in _texts(tomli.loads(path.read_text("utf-8-sig"))):
                catalogue.add(text, locations=where)
    return catalogue


def _texts(data: object, key: str = "") -> Iterator[str]:
    if isinstance(data, dict):
        for inner, value in data.items():
            yield from _texts(value, inner)
    elif isinstance(data, list):
        for value in data:
            yield from _texts(value, key)
    elif isinstance(data, str) and data and key in DATA_KEYS:
        yield data


if __name__ == "__main__":
    with Path(sys.argv[1]).open("wb") as file:
        write_po(file, template(), sort_by_file=True, include_lineno=False)
