"""Every sentence in the sources is written so that it can be extracted and translated."""

import ast
import re
from pathlib import Path
from string import Formatter

import pytest

from scripts.extract_words import PACKAGE

LITERALS = {"_": 1, "_n": 2, "_p": 2}
"""How many arguments of each function must be written out."""
MAKERS = ("words/message.py", "terminal/language.py", "web/static/words.js")
SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.GeneratorExp, ast.ListComp, ast.DictComp)
JS_STRING = r"""\s*(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')\s*"""


def python_faults(source):
    tree = ast.parse(source)
    for call in calls_in(tree):
        written = call.args[: LITERALS[call.func.id]]
        if not all(isinstance(each, ast.Constant) for each in written):
            yield call.lineno, "the sentence is not written out whole"
            continue
        patterns = [each.value for each in written[call.func.id == "_p" :]]
        wanted = {
            name for pattern in patterns for _, name, _, _ in Formatter().parse(pattern) if name is not None
        }
        given = {keyword.arg for keyword in call.keywords}
        if None not in given and wanted - {"count"} != given - {"count"}:
            yield call.lineno, "its placeholders and its arguments differ"
    for scope in (n for n in ast.walk(tree) if isinstance(n, SCOPES)):
        if any(call.func.id == "_" for call in calls_in(scope)) and rebinds_underscore(scope):
            yield scope.lineno, "`_` is both a variable and the function"


def calls_in(tree):
    return [n for n in ast.walk(tree) if isinstance(n, ast.Call) and getattr(n.func, "id", "") in LITERALS]


def rebinds_underscore(node):
    if isinstance(node, ast.Name):
        return node.id == "_" and isinstance(node.ctx, ast.Store)
    inner = (child for child in ast.iter_child_nodes(node) if not isinstance(child, SCOPES))
    return (isinstance(node, ast.arg) and node.arg == "_") or any(map(rebinds_underscore, inner))


def script_faults(source):
    for call in re.finditer(r"(?<![\w.$])(_[np]?)\(", source):
        if not re.compile(",".join([JS_STRING] * LITERALS[call[1]]) + "[,)]").match(source, call.end()):
            yield source.count("\n", 0, call.start()) + 1, "the sentence is not written out whole"


def test_every_sentence_is_whole_and_has_its_arguments():
    checks = {".py": python_faults, ".js": script_faults}
    paths = [p for p in PACKAGE.rglob("*.*") if p.suffix in checks and not p.as_posix().endswith(MAKERS)]
    assert Path(PACKAGE, "games/throttle/words.py") in paths
    faults = [f"{p}:{line}: {why}" for p in paths for line, why in checks[p.suffix](p.read_text("utf-8"))]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(
    "source",
    [
        '_(f"{name} wins.")',
        '_("Round " + number)',
        '_n("A card", word + "s", 2)',
        '_("{name} wins.", who=name)',
        'def f():\n a, _ = g()\n return _("Go")',
    ],
)
def test_a_joined_sentence_is_found(source):
    assert len(list(python_faults(source))) == 1


@pytest.mark.parametrize("source", ["_(`${name} wins.`)", '_("Round " + n)', '_n("A card", many, 2)'])
def test_a_joined_sentence_is_found_in_a_script(source):
    assert len(list(script_faults(source))) == 1
