"""The package that docs/adding-a-game.md builds, made straight from its page."""

import re
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def blocks(text, language):
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def guide_files():
    page = (DOCS / "adding-a-game.md").read_text("utf-8")
    *game, board = blocks(page, "python")
    return {
        "pyproject.toml": blocks(page, "toml")[0],
        "lanrace_highest/__init__.py": "\n".join(game),
        "lanrace_highest/terminal.py": board,
        "lanrace_highest/web/highest.js": blocks(page, "js")[0],
        "lanrace_highest/web/highest.css": blocks(page, "css")[0],
    }


def second_rules():
    """The files that change when the lowest card comes to score, with the first rules kept."""
    first = guide_files()["lanrace_highest/__init__.py"]
    second = first.replace("max(faces)", "min(faces)").replace('card.", 1,', 'card.", 2,')
    return {"lanrace_highest/__init__.py": second, "lanrace_highest/version_1.py": first}


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
