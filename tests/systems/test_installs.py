"""Each way to install, outside the checkout and with dependencies as they resolve today."""

import re
import subprocess

import pytest

from tests.lan.players import Player, finish
from tests.systems.builds import BUILDING_S, CHECKOUT, UV, run
from tests.systems.phone import lift_a_card, phone

pytestmark = [pytest.mark.slow, pytest.mark.timeout(BUILDING_S)]

TOO_OLD = "lanrace needs Python 3.11 or later"
LIBRARY_TESTS = (
    "tests/test_names.py",
    "tests/carts/test_tracks.py",
    "tests/core/test_vectors.py",
    "tests/core/test_frames.py",
    "tests/net/test_handshake.py",
    "tests/net/test_lock.py",
    "tests/net/test_mdns.py",
    "tests/net/test_vectors.py",
    "tests/cli/test_usage.py",
    "tests/league/test_league.py",
    "tests/terminal/test_race.py",
    "tests/web/test_server.py",
    "tests/words/test_messages.py",
)
"""Between them they use every dependency."""


def installed(builds, name, host, folder):
    program = ["env", "--chdir", folder, builds[name] / "bin" / "lanrace"]
    return Player(name, host, folder, program)


@pytest.mark.parametrize("name", ["program", "pip", "uv"])
async def test_it_finishes_a_game_serves_the_page_and_verifies_the_record(builds, lan, tmp_path, name):
    player, other = installed(builds, name, lan[1], tmp_path), Player("Other", lan[2], tmp_path)
    player.sit("host", "paradox", "--players", 2, "--grace", 120).wait_for("table")
    other.sit("join")
    finish([player, other], complete=True)

    table = player.sit("host", "carts", "--phones", "--players", 2).wait_for("table")
    try:
        async with phone(lan[3], table["url"], "fi-FI") as page:
            assert (await page.reply("words"))["catalogue"]["forms"] == {"Nice!": ["Hyvä!"]}
            await lift_a_card(page)
    finally:
        player.process.popen.terminate()  # A kill would leave the program's inner process running.
    player.process.exit_status()


def test_uvx_tries_it_without_installing(builds, tmp_path):
    said = run(UV, "tool", "run", "--from", builds.wheel, "lanrace", "solo", "--auto", cwd=tmp_path)
    assert "Fair:" in said


def test_too_old_a_python_is_told_so_in_one_sentence(builds):
    python = builds["too-old"] / "bin" / "python"
    pip, directly = (
        subprocess.run(
            [python, "-B", "-m", *command], cwd=builds["repository"], capture_output=True, text=True
        )
        for command in (["pip", "install", "-q", "-e", "."], ["lanrace"])
    )
    assert directly.returncode == 1 and re.fullmatch(f"{TOO_OLD}.*\n", directly.stderr)
    assert pip.returncode == 1 and re.search(rf"\(1 lines\):\s+{TOO_OLD}", pip.stderr), pip.stderr


@pytest.mark.parametrize("name", ["lowest", "newest"])
def test_the_lowest_libraries_and_the_newest_python_pass_the_tests_that_use_them(builds, name):
    pytest_there = (builds[name] / "bin" / "python", "-m", "pytest", "-p", "no:cacheprovider")
    assert " passed" in run(*pytest_there, *LIBRARY_TESTS, cwd=CHECKOUT)


@pytest.mark.parametrize("game", ["carts", "throttle", "paradox"])
def test_the_lowest_libraries_and_the_newest_python_share_a_table(builds, lan, tmp_path, game):
    lowest, newest = (installed(builds, name, lan[n], tmp_path) for n, name in ((1, "lowest"), (2, "newest")))
    lowest.sit("host", game, "--players", 2, "--grace", 120, "--code", "a few words").wait_for("table")
    newest.sit("join", "--code", "a few words")
    finish([lowest, newest], complete=True)
