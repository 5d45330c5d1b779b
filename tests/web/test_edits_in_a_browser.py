"""The page's script turns the laptop's edits back into the screens that they were made from."""

import json
from itertools import product

import pytest

from lanrace.web.edits import EditWriter
from tests.web.stage import Stage

pytestmark = pytest.mark.asyncio(loop_scope="module")

ACTIONS = [{"id": f"card:{n}", "keys": [str(n)], "on": n % 3 == 0} for n in range(800)]
SHAPES = [
    *(
        None,
        True,
        False,
        -4,
        2.5,
        12,
        13,
        "",
        "(a$)",
        [],
        [[], [7]],
        {"10": 3, "9": "a"},
        {"10": 4, "9": "a"},
    ),
    *({"é": 5, "😀": 6, "ｚ": 7}, {"é": 5, "😀": 8, "ｚ": 7}),
    *(ACTIONS, ACTIONS[:30], ACTIONS[2:33], ACTIONS[30::-1], ACTIONS[:3] + ACTIONS[9:12]),
]
APPLY = """async (text) => {
  const { edited } = await import("/static/edits.js");
  const slots = new Map();
  return JSON.stringify(JSON.parse(text).map(([old, edit]) => edited(old, edit, slots)));
}"""


async def test_the_page_applies_an_edit_between_any_two_shapes(chromium):
    stage, pairs = await Stage.open(chromium), list(product(SHAPES, repeat=2))
    edit = EditWriter().edit
    applied = await stage.page.evaluate(APPLY, json.dumps([(old, edit(old, new)) for old, new in pairs]))
    assert json.loads(applied) == [new for _, new in pairs]
