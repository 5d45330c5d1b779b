"""The npm packages that check the page."""

import subprocess
from pathlib import Path

from tests.needs import needs_program

ROOT = Path(__file__).parents[2]
MODULES = ROOT / "node_modules"


def install():
    if not MODULES.exists():
        subprocess.run([needs_program("npm"), "install", "--no-audit", "--no-fund"], cwd=ROOT, check=True)
