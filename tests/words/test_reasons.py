"""Every reason that `fairtable` can give has its words, and there are no words for any other."""

import ast
from pathlib import Path

import fairtable
from fairtable.net.advice import TOO_MANY_LINKS
from fairtable.reasons import because
from lanrace.words import Message
from lanrace.words.reasons import WORDS, explained


def reasons_given():
    for path in Path(fairtable.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "because":
                yield because(node.args[0].value, **{fact.arg: 7 for fact in node.keywords})


def test_each_reason_is_worded_from_its_facts():
    given = list(reasons_given())
    assert {reason.code for reason in given} | {TOO_MANY_LINKS} == WORDS.keys()
    assert all(isinstance(words := explained(reason), Message) and "{" not in words for reason in given)


def test_a_games_own_words_pass_through_and_a_strangers_are_made_safe():
    illegal = because("illegal move", why="The \x1b[2Jlowest {card} goes first.")
    assert explained(because("cheated", name="Ana", offence=illegal)) == (
        "Ana made an illegal move (The [2Jlowest {card} goes first.)."
    )
    assert explained(ValueError("No {such} game.")) == "No {such} game."
