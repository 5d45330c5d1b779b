import re
import sys
from pathlib import Path
from types import ModuleType

import pytest

from lanrace.games import REGISTRY, playable
from tests.conformance.setups import setups_of

GUIDE = Path(__file__).parents[2] / "docs" / "adding-a-game.md"
PLUGINS = Path(__file__).parents[1] / "plugins"
KEPT_PLUGINS = ("bluff", "same")


@pytest.fixture
def guide_game(monkeypatch):
    """Make the guide's game and its terminal board part of lanrace, straight from its page."""
    *game, board = re.findall(r"```python\n(.*?)```", GUIDE.read_text(encoding="utf-8"), re.DOTALL)
    for name, source in (
        ("lanrace.games.highest", "\n".join(game)),
        ("lanrace.terminal.boards.highest", board),
    ):
        module = ModuleType(name)
        monkeypatch.setitem(sys.modules, name, module)
        exec(compile(source, GUIDE.name, "exec"), vars(module))
    monkeypatch.setitem(REGISTRY, "highest", "lanrace.games.highest")


@pytest.fixture(
    params=[(name, size) for name in (*playable(), "guide", *KEPT_PLUGINS) for size in ("few", "many")],
    ids="-".join,
)
def setup(request, monkeypatch):
    name, size = request.param
    if name == "guide":
        request.getfixturevalue("guide_game")
        name = "highest"
    elif name in KEPT_PLUGINS:
        monkeypatch.syspath_prepend(PLUGINS / f"lanrace-{name}")
        monkeypatch.setitem(REGISTRY, name, f"lanrace_{name}")
    return setups_of(name)[size == "many"]
