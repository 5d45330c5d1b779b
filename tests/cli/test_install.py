"""The package as players get it. To stay offline, it borrows the tests' own dependencies."""

import json
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]
OFFLINE = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation"]


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.fixture
def source(tmp_path):
    folder = tmp_path / "source"
    for name in ("lanrace", "protocol"):
        shutil.copytree(CHECKOUT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(CHECKOUT / name, folder)
    return folder


def install_and_race(requirement, source, tmp_path):
    home = tmp_path / "venv"
    venv.create(home, symlinks=sys.platform != "win32")
    paths = {
        name: Path(path)
        for name, path in sysconfig.get_paths("venv", {"base": home, "platbase": home}).items()
    }
    (paths["purelib"] / "borrowed.pth").write_text(str(Path(pytest.__file__).parents[1]))
    python, lanrace = paths["scripts"] / "python", paths["scripts"] / "lanrace"
    run(
        python,
        "-m",
        "pip",
        "install",
        "--ignore-installed",
        "--no-compile",
        *OFFLINE,
        requirement,
        cwd=tmp_path,
    )
    source.rename(tmp_path / "gone")

    found = run(
        python, "-c", "import lanrace, fairtable; print(lanrace.__file__, fairtable.__file__)", cwd=home
    )
    assert found.count(str(home)) == 2
    race = run(lanrace, "solo", "--track", "millpond", "--auto", "--json", cwd=home)
    verdict = json.loads(race.splitlines()[-1])
    assert (verdict["event"], verdict["ok"], verdict["complete"]) == ("verdict", True, True)


def test_the_wheel_holds_everything_and_plays_a_race(source, tmp_path):
    run(sys.executable, "-m", "pip", "wheel", *OFFLINE, source, cwd=tmp_path)
    [wheel] = tmp_path.glob("*.whl")
    wanted = {
        path.relative_to(package.parent).as_posix()
        for package in (source / "lanrace", source / "protocol" / "fairtable")
        for path in package.rglob("*")
        if path.is_file() and path.suffix != ".pyc"
    }
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == wanted
    install_and_race(wheel, source, tmp_path)
