"""Other releases of the package, built as wheels. They borrow the tests' own dependencies."""

import io
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from tests.needs import needs, needs_program

CHECKOUT = Path(__file__).parents[2]
FIRST_RELEASE = "6f1172e"
_SOURCES = ("lanrace", "protocol", "pyproject.toml", "README.md")


def first_release(folder):
    """The command line that starts release 0.1.0, as it is in git."""
    git = [needs_program("git"), "-C", CHECKOUT]
    archive = subprocess.run([*git, "archive", "--format=zip", FIRST_RELEASE, *_SOURCES], capture_output=True)
    needs(archive.returncode == 0, f"a clone deep enough to hold commit {FIRST_RELEASE}")
    zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(folder / "source")
    return _install(folder, "0.1.0")


def later_release(folder, number, additions=None):
    """The same for this checkout under another number. `additions` are lines to append, by file."""
    source = folder / "source"
    source.mkdir(parents=True)
    for name in _SOURCES:
        if (CHECKOUT / name).is_dir():
            shutil.copytree(CHECKOUT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(CHECKOUT / name, source)
    (source / "lanrace" / "__init__.py").write_text(f'__version__ = "{number}"\n')
    for name, lines in (additions or {}).items():
        with (source / name).open("a") as file:
            file.write(lines)
    return _install(folder, number)


def _install(folder, number):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder]
    subprocess.run(build, cwd=folder / "source", check=True, capture_output=True)
    (wheel,) = folder.glob(f"lanrace-{number}-*.whl")
    with zipfile.ZipFile(wheel) as files:
        files.extractall(folder / "site")
    program = ["env", f"PYTHONPATH={folder / 'site'}", sys.executable, "-P", "-m", "lanrace"]
    assert subprocess.check_output([*program, "--version"], text=True) == f"lanrace {number}\n"
    return program
