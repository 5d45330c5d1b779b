"""Other installs of this checkout, each made from nothing with real dependency resolution.

Each is made once in a run. To keep them between runs, name a folder in LANRACE_TEST_BUILDS, and empty it
after changing the source.
"""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

from uv import find_uv_bin

from tests.needs import needs, needs_program, needs_root
from tests.systems.workflow import run_job

CHECKOUT = Path(__file__).parents[2]
NEWEST_PYTHON = "3.15"
WINDOWS_PYTHON = "3.13"
BUILDING_S = 600
"""The time limit of a test that may have to make its builds first."""
UV = find_uv_bin()
FIXED_ADDRESSES = ("setarch", "--addr-no-randomize")
"""Debian's Wine does not start when its heap lands, by chance, on an address that Windows needs."""
FINNISH = r"""
msgid ""
msgstr ""
"Language: fi\n"
"Content-Type: text/plain; charset=utf-8\n"

#: page.js
msgid "Nice!"
msgstr "Hyvä!"
"""
"""A catalogue for every build to carry. Reading it takes Babel's own data on the language."""


def run(*command, cwd=None, **environment):
    done = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=os.environ | {name: str(value) for name, value in environment.items()},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert done.returncode == 0, f"{command}\n{done.stdout}"
    return done.stdout


class Builds:
    def __init__(self, folder):
        self._folder = Path(folder).resolve()

    def __getitem__(self, name):
        """The folder of one build. A process that asks for it while another is making it waits."""
        needs(sys.platform == "linux", "Linux")
        import fcntl

        folder, finished = self._folder / name, self._folder / f"{name}.finished"
        self._folder.mkdir(parents=True, exist_ok=True)
        with open(self._folder / f"{name}.lock", "w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not finished.exists():
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                RECIPES[name](self, folder)
                finished.touch()
        return folder

    @property
    def wheel(self):
        return next(self["wheel"].glob("*.whl"))


def _repository(builds, folder):
    for name in ("lanrace", "protocol", "scripts", "tests", "docs"):
        shutil.copytree(CHECKOUT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "setup.cfg", "README.md", ".gitignore"):
        shutil.copy(CHECKOUT / name, folder)
    (folder / "lanrace" / "locale").mkdir(exist_ok=True)
    (folder / "lanrace" / "locale" / "fi.po").write_text(FINNISH, "utf-8")
    settings = ("-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false")
    for step in (["init"], ["add", "."], ["commit", "--message", "Everything"]):
        run(needs_program("git"), *settings, *step, cwd=folder)


def clone(builds, folder):
    run(needs_program("git"), "clone", builds["repository"], folder)
    return folder


def _wheel(builds, folder):
    run_job("wheel", checkout := clone(builds, folder / "checkout"))
    shutil.copytree(checkout / "dist", folder, dirs_exist_ok=True)


def _by_pip(builds, folder):
    run(sys.executable, "-m", "venv", folder)
    run(folder / "bin" / "pip", "install", "--no-compile", builds.wheel)


def _by_uv(builds, folder):
    url = f"git+{builds['repository'].as_uri()}"
    run(UV, "tool", "install", url, cwd=folder, UV_TOOL_DIR=folder / "tools", UV_TOOL_BIN_DIR=folder / "bin")


def _program(builds, folder):
    run_job("program", checkout := clone(builds, folder / "checkout"))
    (checkout / "dist").rename(folder / "bin")


def _lowest(builds, folder):
    run(UV, "venv", "--python", sys.executable, folder)
    project = CHECKOUT / "pyproject.toml"
    run(UV, "pip", "install", "--python", folder, "--resolution", "lowest-direct", "--requirements", project)
    run(UV, "pip", "install", "--python", folder, f"{builds.wheel}[test]")


def _newest(builds, folder):
    _conda_python(folder, NEWEST_PYTHON)
    run(UV, "pip", "install", "--python", folder, f"{builds.wheel}[test]")


def _too_old(builds, folder):
    """What macOS comes with."""
    _conda_python(folder, "3.9")
    run(UV, "pip", "install", "--python", folder, "pip==21.2.4")


def _conda_python(folder, version, *options):
    folder.rmdir()
    channel = ("--override-channels", "--channel", "conda-forge")
    create = (needs_program("micromamba"), "create", "--yes", "--prefix", folder)
    run(*create, *channel, *options, f"python={version}")


def _windows_python(builds, folder):
    _conda_python(folder, WINDOWS_PYTHON, "--platform", "win-64")
    packages = folder / "Lib" / "site-packages"
    windows = ("--python-platform", "x86_64-pc-windows-msvc", "--python-version", WINDOWS_PYTHON)
    run(UV, "pip", "install", "--target", packages, *windows, "--only-binary", ":all:", builds.wheel)
    # Wine 8 lacks the library from which Rust, and so `cryptography`, takes its random numbers.
    exports = folder / "bcryptprimitives.def"
    exports.write_text("LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
    run(
        needs_program("ld"),
        "-m",
        "i386pep",
        "--shared",
        "-e",
        "0",
        "-o",
        exports.with_suffix(".dll"),
        exports,
    )


def _wine(builds, folder):
    needs(platform.machine() == "x86_64", "an x86-64 processor, for Windows Python")
    needs_program("wine")
    needs_root()
    boot = "wineboot --init && winecfg -v win10 && wineserver --wait"
    run("unshare", "--net", *FIXED_ADDRESSES, "sh", "-c", boot, **wine_environment(folder))


def wine_environment(prefix):
    return {
        "WINEPREFIX": str(prefix),
        "WINEDEBUG": "-all,err+all",
        "WINEDLLOVERRIDES": "mscoree=;mshtml=;wbemprox=;winedbg.exe=;winemenubuilder.exe=",
    }


RECIPES = {
    "repository": _repository,
    "wheel": _wheel,
    "pip": _by_pip,
    "uv": _by_uv,
    "lowest": _lowest,
    "newest": _newest,
    "too-old": _too_old,
    "windows-python": _windows_python,
    "wine": _wine,
    "program": _program,
}
