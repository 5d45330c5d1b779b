"""Games that other installed packages offer through the entry point group `lanrace.games`."""

import re
from dataclasses import dataclass
from functools import cache
from importlib import import_module

from lanrace.games.contract import Game

GROUP = "lanrace.games"
NAME = re.compile(r"[a-z][a-z0-9-]{0,23}")
"""Fits `Terms.game`, and a web address."""


@dataclass(frozen=True)
class Plugins:
    modules: dict[str, str]
    """The module of each game that loads, by the game's name."""
    failures: tuple[tuple[str, str], ...]
    """The name of each other one, and a sentence that says why it is skipped."""


class Unfit(Exception):
    """A plug-in was imported, but is not what the entry point promised."""


@cache
def installed(taken: frozenset[str]) -> Plugins:
    """Import every plug-in, once. None may have a name in `taken`."""
    from importlib.metadata import entry_points  # Slow to import, and most commands need no plug-in.

    modules: dict[str, str] = {}
    failures = []
    for entry in sorted(entry_points(group=GROUP), key=lambda entry: (entry.name, entry.value)):
        try:
            if entry.name in taken or entry.name in modules:
                raise Unfit("another game has that name")
            _check(entry.name, entry.value)
            modules[entry.name] = entry.value
        except (Exception, SystemExit) as error:  # Importing runs the plug-in's own code.
            cause = str(error) if isinstance(error, Unfit) else f"{type(error).__name__}: {error}"
            package = entry.dist.name if entry.dist else entry.value
            sentence = f"Skipped the game {entry.name!r} of the package {package}: {cause.rstrip('.')}."
            failures.append((entry.name, " ".join(sentence.split())))
    return Plugins(modules, tuple(failures))


def _check(name: str, module: str) -> None:
    if not NAME.fullmatch(name):
        raise Unfit("a name is a small letter, then up to 23 small letters, digits or hyphens")
    if ":" in module:
        raise Unfit(f"the entry point must name only a module, as in {module.partition(':')[0]!r}")
    game = getattr(import_module(module), "GAME", None)
    if not isinstance(game, Game):
        raise Unfit(f"{module} has no `GAME` that is a `Game`")
    if game.name != name:
        raise Unfit(f"its `GAME` is called {game.name!r}")
