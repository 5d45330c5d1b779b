"""Every sentence in the sources is written so that it can be extracted and translated."""

import ast
from string import Formatter

import pytest

from scripts.extract_words import PACKAGE, calls_in, in_python, in_script, template

MAKERS = ("words/message.py", "terminal/language.py", "web/static/words.js")
SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.GeneratorExp, ast.ListComp, ast.DictComp)
JOINED = "the sentence is not written out whole"


def python_faults(source):
    yield from ((line, JOINED) for line, _, texts in in_python(source) if texts is None)
    for function, call in calls_in(tree := ast.parse(source)):
        texts = call.args[function == "_p" :][: 1 + (function == "_n")]
        given = {keyword.arg for keyword in call.keywords}
        if (
            function in ("_", "_n", "_p")
            and None not in given
            and all(isinstance(t, ast.Constant) for t in texts)
        ):
            wanted = {part[1] for text in texts for part in Formatter().parse(text.value)} - {None}
            if wanted - {"count"} != given - {"count"}:
                yield call.lineno, "its placeholders and its arguments differ"
    for scope in (node for node in ast.walk(tree) if isinstance(node, SCOPES)):
        if rebinds_underscore(scope) and any(function == "_" for function, _ in calls_in(scope)):
            yield scope.lineno, "`_` is both a variable and the function"


def rebinds_underscore(node):
    if isinstance(node, ast.Name):
        return node.id == "_" and isinstance(node.ctx, ast.Store)
    inner = (child for child in ast.iter_child_nodes(node) if not isinstance(child, SCOPES))
    return (isinstance(node, ast.arg) and node.arg == "_") or any(map(rebinds_underscore, inner))


def script_faults(source):
    return ((line, JOINED) for line, _, texts in in_script(source) if texts is None)


def test_the_template_has_the_sentences_of_python_scripts_and_data():
    catalogue = template()
    assert all(text in catalogue for text in ("{seconds} s", "Later cards", "Millpond Loop", "{count} card"))
    assert catalogue.get("red", context="a car")


def test_every_sentence_is_whole_and_has_its_arguments():
    checks = {".py": python_faults, ".js": script_faults}
    paths = [p for p in PACKAGE.rglob("*.*") if p.suffix in checks and not p.as_posix().endswith(MAKERS)]
    assert PACKAGE / "games/throttle/words.py" in paths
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
