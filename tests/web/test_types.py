"""The page's types follow the Python structs, and the check for old TVs finds what they lack."""

import subprocess

import pytest

from scripts.page.make_types import TYPES, declarations
from tests.needs import needs_program
from tests.web.node_tools import ROOT, install


def test_the_pages_types_are_those_of_the_structs():
    stale = [name for name, text in declarations().items() if (TYPES / name).read_text("utf-8") != text]
    assert stale == [], "Run `python -m scripts.page.make_types`."


@pytest.mark.slow
def test_the_tv_check_names_what_chromium_85_lacks(tmp_path):
    install()
    (tmp_path / "a.js").write_text("[1].at(-1);\n[1].find(Boolean);\nstructuredClone(1);\nawait 1;\n")
    (tmp_path / "a.css").write_text(
        "a:has(b) { inset: 0; gap: 1px; width: 1cqw; }\n@container (width > 1px) { a { top: 0; } }\n"
        "@supports (rotate: 1deg) { a { rotate: 1deg; } }\n"
    )
    command = [needs_program("node"), "scripts/page/check-tv.js", tmp_path]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    lacks = {line.partition(" lacks ")[2] for line in done.stderr.splitlines()}
    scripts = {"at()", "structuredClone()", "await outside a function"}
    assert (done.returncode, lacks) == (
        1,
        scripts | {":has", "inset", "the unit cqw", "@container", "FeatureRange"},
    )


@pytest.mark.slow
def test_a_tracks_picture_has_the_pages_art():
    command = [needs_program("node"), "scripts/page/export-art.js"]
    exported = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    kept = (ROOT / "lanrace/games/carts/picture/art.json").read_text("utf-8")
    assert kept == exported, "Run the command at the top of scripts/page/export-art.js."
