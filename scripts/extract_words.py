"""Finds every sentence in the sources, as the template that translations start from."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

import tomli
from babel.messages.catalog import Catalog

import lanrace

PACKAGE = Path(lanrace.__file__).parent
LITERALS = {"_": 1, "_n": 2, "_p": 2, "_later": 1, "N_": 1}
"""The functions that mark a sentence, and how many of their arguments are written out as text."""
DATA_KEYS = ("name", "blurb")
"""In a game's TOML files, the keys whose text a player reads. The game passes each through `from_data`."""
SCRIPT_CALL = re.compile(r"(?<![\w.$])(_[np]?)\(")
_SCRIPT_STRING = r"""\s*("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')\s*"""

Marked = tuple[int, str, list[str] | None]
"""A call's line, its function, and its text, or None if that is not written out whole."""


def template() -> Catalog:
    """Babel's own extractors would drop a sentence whose arguments hold an f-string or another sentence."""
    catalogue = Catalog(project="lanrace", version=lanrace.__version__, charset="utf-8")
    for path in sorted(path for path in PACKAGE.rglob("*.*") if path.suffix in READERS):
        where = [(path.relative_to(PACKAGE.parent).as_posix(), None)]
        for _, function, texts in READERS[path.suffix](path.read_text("utf-8-sig")):
            if texts and function == "_p":
                catalogue.add(texts[1], locations=where, context=texts[0])
            elif texts:
                catalogue.add(tuple(texts) if function == "_n" else texts[0], locations=where)
    return catalogue


def calls_in(tree: ast.AST) -> Iterator[tuple[str, ast.Call]]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in LITERALS:
            yield node.func.id, node


def in_python(source: str) -> Iterator[Marked]:
    for function, call in calls_in(ast.parse(source)):
        texts = [
            str(each.value) for each in call.args[: LITERALS[function]] if isinstance(each, ast.Constant)
        ]
        yield call.lineno, function, texts if len(texts) == LITERALS[function] else None


def in_script(source: str) -> Iterator[Marked]:
    for call in SCRIPT_CALL.finditer(source):
        found = re.compile(",".join([_SCRIPT_STRING] * LITERALS[call[1]]) + "[,)]").match(source, call.end())
        texts = [ast.literal_eval(text) for text in found.groups()] if found else None
        yield source.count("\n", 0, call.start()) + 1, call[1], texts


def in_data(source: str) -> Iterator[Marked]:
    return ((0, "N_", [text]) for text in _texts(tomli.loads(source)))


READERS = {".py": in_python, ".js": in_script, ".toml": in_data}


def _texts(data: object, key: str = "") -> Iterator[str]:
    if isinstance(data, dict):
        for inner, value in data.items():
            yield from _texts(value, inner)
    elif isinstance(data, list):
        for value in data:
            yield from _texts(value, key)
    elif isinstance(data, str) and data and key in DATA_KEYS:
        yield data
