"""The games. Each is a package with a `GAME`, imported when it is first needed."""

from importlib import import_module
from typing import Any

from lanrace.games.contract import BadSetup, Game

REGISTRY = {
    "carts": "lanrace.games.carts",
    "throttle": "lanrace.games.throttle",
    "paradox": "lanrace.games.paradox",
}
"""Each game's module, by name. The first is the default."""


def find(name: str) -> Game[Any]:
    if name not in REGISTRY:
        raise BadSetup(f"There is no game called {name!r}. The games are {', '.join(REGISTRY)}.")
    game: Game[Any] = import_module(REGISTRY[name]).GAME
    return game
