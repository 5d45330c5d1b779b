"""Builds lanrace as one file that needs no Python, for the system that this runs on.

    uv run --isolated --no-editable --extra program scripts/build_program.py [FOLDER]

The file goes to FOLDER, by default `dist`.
"""

import sys
import tempfile
from collections.abc import Iterator
from importlib.metadata import distributions
from pathlib import Path

import PyInstaller.__main__

UNSIGNED = {
    "darwin": "macOS blocks a downloaded copy. Choose System Settings > Privacy & Security > Open Anyway.",
    "win32": "Windows warns of a downloaded copy. Choose More info, then Run anyway.",
}
"""What to tell whoever is given the program, which is not signed."""


def mypyc_modules() -> Iterator[str]:
    """PyInstaller cannot see what compiled code imports, and mypyc names its shared part by a hash."""
    for package in distributions():
        compiled = [path for path in package.files or () if path.suffix in (".so", ".pyd")]
        if any("__mypyc" in path.name for path in compiled):
            yield from (".".join(path.parts).removesuffix("".join(path.suffixes)) for path in compiled)


def build(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        PyInstaller.__main__.run(
            [
                str(Path(__file__).with_name("program_entry.py")),
                "--name=lanrace",
                "--onefile",
                "--noconfirm",
                "--log-level=WARN",
                f"--distpath={folder}",
                f"--workpath={scratch}",
                f"--specpath={scratch}",
                # Games are imported by name, and zeroconf's modules by compiled code.
                "--collect-all=lanrace",
                "--collect-submodules=zeroconf",
                *(f"--hidden-import={name}" for name in mypyc_modules()),
                "--collect-data=confusable_homoglyphs",
                "--copy-metadata=lanrace",
            ]
        )


if __name__ == "__main__":
    build(Path(sys.argv[1] if sys.argv[1:] else "dist").resolve())
    if advice := UNSIGNED.get(sys.platform):
        print(advice)
