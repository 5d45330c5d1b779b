"""The wheel on Windows Python under Wine, at a table with Linux."""

import socket
import struct
import subprocess
from urllib.parse import urlsplit

import pytest

from tests.lan.players import Player, finish
from tests.systems.builds import BUILDING_S, CHECKOUT, FIXED_ADDRESSES, wine_environment
from tests.systems.phone import lift_a_card, phone

pytestmark = [pytest.mark.slow, pytest.mark.timeout(BUILDING_S)]

LONG_GRACE = ("--grace", 120)
# Wine cannot hand a program a file as its output. The program dies with the shell.
THROUGH_PIPES = 'set -o pipefail; setpriv --pdeathsig KILL wine "$@" </dev/null 2> >(cat >&2) | cat'


@pytest.fixture
def windows(builds, lan, tmp_path):
    """Wine's server makes the sockets, so each network gets a server, and for that a prefix, of its own."""
    python, prefix = builds["windows-python"], tmp_path / "wine"
    prefix.mkdir()
    for part in builds["wine"].iterdir():
        if part.is_dir():
            (prefix / part.name).symlink_to(part)
        elif part.name != "wineserver":
            (prefix / part.name).write_bytes(part.read_bytes())
    settings = wine_environment(prefix) | {"WINEPATH": f"Z:{python};Z:{python}/Library/bin"}
    variables = (f"{name}={value}" for name, value in settings.items())
    env = [*FIXED_ADDRESSES, "env", "--chdir", tmp_path, *variables]
    boot = "wineserver --persistent && wineboot"
    assert lan[1].start([*env, "sh", "-c", boot], stdout=subprocess.DEVNULL).wait() == 0
    program = [*env, "bash", "-c", THROUGH_PIPES, "wine", python / "python.exe", "-m", "lanrace"]
    yield Player("Winnie", lan[1], tmp_path, program)
    lan[1].run(*env, "wineserver", "--kill")


@pytest.fixture
def linux(lan, tmp_path):
    return Player("Linus", lan[2], tmp_path)


def reset(address):
    host, port = address.rsplit(":", 1)
    with socket.create_connection((host, int(port)), timeout=60) as connection:
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))


@pytest.mark.parametrize(("game", "windows_opens"), [("carts", True), ("throttle", False), ("paradox", True)])
def test_each_game_ends_in_the_same_state_as_on_linux(windows, linux, game, windows_opens):
    opener, joiner = (windows, linux) if windows_opens else (linux, windows)
    opener.sit("host", game, "--players", 2, *LONG_GRACE).wait_for("table")
    joiner.sit("join")
    finish([opener, joiner], complete=True)
    assert "Windows" in next(windows.folder.glob("home/**/log-*.txt")).read_text()


async def test_both_ports_outlive_reset_connections_and_a_phone_plays(lan, windows, linux):
    table = windows.sit("host", "--phones", "--players", 3, *LONG_GRACE).wait_for("table")
    with lan[3].inside():
        for _ in range(200):
            reset(table["address"])
            reset(urlsplit(table["url"]).netloc)
    linux.sit("join", table["address"])
    async with phone(lan[2], table["url"]) as page:
        await lift_a_card(page)
    assert {seat["name"] for seat in linux.wait_for("start")["seats"]} == {"Winnie", "Linus", "Phoebe"}


def test_a_killed_game_is_resumed(windows, linux):
    linux.sit("host", "--players", 2, "--pace", 0.1, *LONG_GRACE).wait_for("table")
    windows.sit("join", "--pace", 0.1).wait_for("step", step=8)
    windows.process.popen.kill()
    windows.process.popen.wait()
    assert not windows.events("end")
    windows.sit("resume")
    finish([linux, windows], complete=True)


AS_PYINSTALLER_STARTS_IT = """
import atexit, ctypes, json, runpy, sys
kernel, folder = ctypes.windll.kernel32, ctypes.create_unicode_buffer(999)
def tell():
    kernel.GetDllDirectoryW(len(folder), folder)
    print(json.dumps({"event": "libraries", "folder": folder.value}))
kernel.SetDllDirectoryW(sys.prefix)
tell()
atexit.register(tell)
del sys.argv[0]
runpy.run_path(sys.argv[0])
"""


def test_the_stand_alone_program_keeps_its_libraries_from_the_programs_that_it_starts(windows, tmp_path):
    (starter := tmp_path / "starter.py").write_text(AS_PYINSTALLER_STARTS_IT)
    windows.program[-2:] = [starter, CHECKOUT / "scripts" / "program_entry.py"]
    process = windows.run("solo", "--auto")
    assert process.exit_status() == 0
    assert [bool(event["folder"]) for event in process.events("libraries")] == [True, False]


TELLING_OF_FOLDERS = """
import json, sys
from lanrace.cli import main
def tell(event, arguments):
    if event == "os.mkdir":
        print(json.dumps({"event": "folder", "path": str(arguments[0]), "mode": arguments[1]}))
sys.addaudithook(tell)
main(sys.argv[1:])
"""


def test_no_folder_is_made_for_its_owner_alone(windows, tmp_path):
    """After one elevated run, Windows would keep the user's own programs out of such a folder."""
    (starter := tmp_path / "starter.py").write_text(TELLING_OF_FOLDERS)
    windows.program[-2:] = [starter]
    process = windows.run("solo", "--auto")
    assert process.exit_status() == 0
    modes = {event["mode"] for event in process.events("folder") if "home" in event["path"]}
    assert modes == {0o777}
