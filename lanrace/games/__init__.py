"""The games, found by name and rules version. Each is a module with a `GAME`, imported when first needed.

Earlier rules are the `GAME` of a submodule named for their version, such as `carts.version_1`.
"""

from collections.abc import Mapping
from importlib import import_module
from types import ModuleType
from typing import Any

from lanrace.games import plugins
from lanrace.games.contract import BadSetup, Game
from lanrace.games.cups import Cup
from lanrace.games.medley import medleys_of
from lanrace.words import _, sentences

REGISTRY = {
    "carts": "lanrace.games.carts",
    "throttle": "lanrace.games.throttle",
    "paradox": "lanrace.games.paradox",
    "doodle": "lanrace.games.doodle",
}
"""The module of each game that comes with lanrace, by name. The first is the default."""


def find(name: str, rules_version: int | None = None) -> Game[Any]:
    """A game at exactly those rules, or else at its latest. Raises `BadSetup` if this copy lacks them."""
    module = _module_of(name)
    game: Game[Any] = import_module(module).GAME
    if rules_version is None or rules_version == game.rules_version:
        return game
    both = _(
        "That is version {theirs} of {game}, and this is {ours}.",
        theirs=rules_version,
        game=game.title,
        ours=game.rules_version,
    )
    if rules_version > game.rules_version:
        raise BadSetup(
            sentences(
                both, _("Upgrade lanrace.") if name in REGISTRY else _("Upgrade the package of that game.")
            )
        )
    if earlier := import_if_present(f"{module}.version_{rules_version}"):
        game = earlier.GAME
    if game.rules_version != rules_version:
        raise BadSetup(sentences(both, _("Those earlier rules are not installed here.")))
    return game


def playable() -> Mapping[str, Game[Any]]:
    """Every game that loads, by name: lanrace's own, then plug-ins. Only the first call imports anything."""
    return {name: find(name) for name in (*REGISTRY, *outside())}


def all_cups() -> Mapping[str, Cup]:
    """By name. Where two games offer one name, the earlier keeps it."""
    found: dict[str, Cup] = {}
    own = [cup for name in REGISTRY for cup in find(name).cups]
    for cup in (*own, *medleys_of(tuple(REGISTRY)), *(cup for name in outside() for cup in find(name).cups)):
        found.setdefault(cup.name, cup)
    return found


def find_cup(name: str) -> Cup:
    if name not in (cups := all_cups()):
        raise BadSetup(
            _("There is no cup called {name}. The cups are {cups}.", name=repr(name), cups=", ".join(cups))
        )
    return cups[name]


def skipped() -> tuple[str, ...]:
    """A sentence for each plug-in that failed to load."""
    return tuple(sentence for name, sentence in _plugins().failures)


def outside() -> Mapping[str, plugins.Plugin]:
    """Each plug-in that loads, by its game's name."""
    return _plugins().loaded


def import_if_present(module: str) -> ModuleType | None:
    """None if there is no such module. One that is there and fails to import still raises."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        if error.name != module:
            raise
        return None


def _module_of(name: str) -> str:
    """Plug-ins are looked for only if the game is not one of lanrace's own."""
    if name in REGISTRY:
        return REGISTRY[name]
    if name in outside():
        return outside()[name].module
    if sentence := dict(_plugins().failures).get(name):
        raise BadSetup(sentence)
    games = ", ".join((*REGISTRY, *outside()))
    raise BadSetup(_("There is no game called {name}. The games are {games}.", name=repr(name), games=games))


def _plugins() -> plugins.Plugins:
    return plugins.installed(frozenset(REGISTRY))
