"""Copies a game's package into its own `version_N`, so that old records open after its rules change.

python -m scripts.keep_rules lanrace.games.carts
"""

import re
import shutil
import sys
from importlib import import_module
from pathlib import Path

NOT_RULES = ("__pycache__", "version_*", "terminal", "terminal.py", "web")


def keep(package: str) -> Path:
    module = import_module(package)
    if not hasattr(module, "__path__") or not hasattr(module, "GAME"):
        sys.exit(f"{package} is not a package with a GAME.")
    folder = Path(module.__path__[0])
    kept = folder / f"version_{module.GAME.rules_version}"
    if kept.exists():
        sys.exit(f"{kept} exists. Raise the game's rules_version.")
    shutil.copytree(folder, kept, ignore=shutil.ignore_patterns(*NOT_RULES))
    own_name = re.compile(rf"\b{re.escape(package)}\b(?!\.version_)")
    for source in kept.rglob("*.py"):
        source.write_text(own_name.sub(f"{package}.{kept.name}", source.read_text("utf-8")), "utf-8")
    return kept


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    print(f"Made {keep(sys.argv[1])}. Now raise the game's rules_version.")
