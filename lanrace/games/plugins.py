"""Games that other installed packages offer through the entry point group `lanrace.games`.

An entry point has the game's name, and names a module with a `GAME`. If that is a package, it may also hold
`terminal.py` and `web/`, which draw the game, and `version_N`, with its earlier rules.
"""

import pkgutil
import re
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from fairtable.terms import MAX_SEATS
from lanrace.games.contract import Game, Option
from lanrace.words import _

GROUP = "lanrace.games"
NAME = re.compile(r"[a-z][a-z0-9-]{0,23}")
"""Fits `Terms.game`, a flag and a web address."""


@dataclass(frozen=True)
class Plugin:
    module: str
    web_files: dict[str, Path]
    """`NAME.js`, `NAME.css` and all under `NAME/`, by their paths inside its folder `web`."""


@dataclass(frozen=True)
class Plugins:
    loaded: dict[str, Plugin]
    """By the game's name."""
    failures: tuple[tuple[str, str], ...]
    """The name of each other one, and a sentence that says why it is skipped."""


class Unfit(Exception):
    """A plug-in was imported, but is not what the entry point promised."""


@cache
def installed(taken: frozenset[str]) -> Plugins:
    """Import every plug-in, once. None may have a name in `taken`."""
    from importlib.metadata import entry_points  # Slow to import, and most commands need no plug-in.

    loaded: dict[str, Plugin] = {}
    failures = []
    for entry in sorted(entry_points(group=GROUP), key=lambda entry: (entry.name, entry.value)):
        try:
            if entry.name in taken or entry.name in loaded:
                raise Unfit("another game has that name")
            loaded[entry.name] = _load(entry.name, entry.value)
        except (Exception, SystemExit) as error:  # Importing runs the plug-in's own code.
            package = entry.dist.name if entry.dist else entry.value
            sentence = _(
                "Skipped the game {game} of the package {package}: {detail}.",
                game=repr(entry.name),
                package=package,
                detail=cause_of(error),
            )
            failures.append((entry.name, sentence))
    return Plugins(loaded, tuple(failures))


def cause_of(error: BaseException) -> str:
    """On one line, with no full stop."""
    cause = str(error) if isinstance(error, Unfit) else f"{type(error).__name__}: {error}"
    return " ".join(cause.split()).rstrip(".")


def _load(name: str, module: str) -> Plugin:
    _check_name(name)
    if ":" in module:
        raise Unfit(f"the entry point must name only a module, as in {module.partition(':')[0]!r}")
    _game_in(module, name)
    folders = list(getattr(import_module(module), "__path__", ()))
    for found in pkgutil.iter_modules(folders):
        if kept := re.fullmatch(r"version_(\d+)", found.name):
            version = _game_in(f"{module}.{found.name}", name).rules_version
            if version != int(kept[1]):
                raise Unfit(f"{module}.{found.name} holds version {version} of the rules")
    return Plugin(module, _web_files(Path(folders[0], "web"), name) if folders else {})


def _game_in(module: str, name: str) -> Game[Any]:
    """Checks what lobbies and flags read of every game, so that one game cannot break the others."""
    game = getattr(import_module(module), "GAME", None)
    if not isinstance(game, Game):
        raise Unfit(f"{module} has no `GAME` that is a `Game`")
    if game.name != name:
        raise Unfit(f"the `GAME` of {module} is called {game.name!r}")
    if not all(isinstance(text, str) for text in (game.title, game.blurb, *game.brief)):
        raise Unfit("its title, blurb and brief must be text")
    if not all(type(n) is int and 1 <= n < 1 << 16 for n in (game.rules_version, game.bot_version)):
        raise Unfit("its versions must be whole numbers from 1 to 65535")
    if not 1 <= game.min_seats <= game.max_seats <= MAX_SEATS:
        raise Unfit(f"a game has 1 to {MAX_SEATS} seats")
    if not isinstance(game.options, tuple | list) or not all(isinstance(o, Option) for o in game.options):
        raise Unfit("its options must be a tuple of `Option`")
    for option in game.options:
        if not all(isinstance(choice.value, str) for choice in option.choices):
            raise Unfit(f"the choices of {option.name!r} must have text for values")
    for flag in (*(option.name for option in game.options), *game.own_kinds.keys()):
        _check_name(flag)
    return game


def _check_name(name: str) -> None:
    if not NAME.fullmatch(name):
        raise Unfit(f"{name!r} must be a small letter, then up to 23 small letters, digits or hyphens")


def _web_files(folder: Path, name: str) -> dict[str, Path]:
    script, styles = folder / f"{name}.js", folder / f"{name}.css"
    if not script.is_file():
        return {}
    if not styles.is_file():
        raise Unfit(f"web/{script.name} needs web/{styles.name} beside it, even if empty")
    files = (script, styles, *filter(Path.is_file, (folder / name).rglob("*")))
    return {path.relative_to(folder).as_posix(): path for path in files}
