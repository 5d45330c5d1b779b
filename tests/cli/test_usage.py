import re
import subprocess
import sys
from pathlib import Path

import click
import pytest

from lanrace import __version__
from lanrace.cli.root import root

MANUAL = Path(__file__).parents[2] / "docs" / "commands.md"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("slo", "No such command"),
        ("solo chess", "no game called 'chess'. The games are carts, throttle, paradox"),
        ("solo --deck red", "--deck is not an option of carts"),
        ("solo paradox --veterans 1", "--veterans is not an option of paradox"),
        ("solo paradox --remove 3", "cannot be '3'"),
        ("solo --track nowhere", "millpond"),
        ("solo --bots 6 --veterans 6", "12 seats at most"),
        ("solo --bots 0", "needs 2 seats"),
        ("solo --name \x07", "visible character"),
        ("solo --name \u3164", "visible character"),
        ("solo --pace nan", "not a number"),
        ("host --no-discovery --players 1 --bots 0", "needs 2 seats"),
        ("host --no-discovery --port 70000", "--port"),
        ("sim --games 0", "--games"),
        ("sim --seats hard", "2 to 12 seats, not 1.\nList them"),
        ("sim --seats hard,expert", "cannot be 'expert'"),
        ("sim throttle --seats hard,veteran-easy", "cannot be 'veteran-easy'"),
        ("sim --seats hard,veteran-easy,veteran-hard", "level"),
        ("verify", "Missing argument"),
    ],
)
def test_wrong_usage_names_the_cause(lanrace, line, cause):
    assert cause in lanrace(line).complaint(2)


@pytest.mark.parametrize("line", ["", "solo", "host --no-discovery", "join 127.0.0.1:1 --no-discovery"])
def test_with_no_terminal_there_is_a_plain_message(lanrace, line):
    assert "terminal" in lanrace(line).complaint(1)


def test_with_no_terminal_the_advice_fits_the_command(lanrace):
    assert "`lanrace solo --auto`" in lanrace("").complaint(1)
    lanrace("solo --auto --record race")
    assert "--json" in lanrace("replay race").complaint(1)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_events_that_cannot_be_written_are_reported():
    command = [sys.executable, "-m", "lanrace", "solo", "--auto", "--json"]
    with open("/dev/full", "w") as full:
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    assert done.returncode == 1
    assert done.stderr.startswith("Cannot write the events") and len(done.stderr.splitlines()) == 2


def test_version(lanrace):
    assert lanrace("--version").out == f"lanrace {__version__}\n"


def every_command(group, path=""):
    yield path, group
    for name, command in getattr(group, "commands", {}).items():
        yield from every_command(command, f"{path} {name}")


def test_every_command_and_flag_has_help_and_is_in_the_manual(lanrace):
    manual = MANUAL.read_text(encoding="utf-8")
    for path, command in every_command(root):
        assert lanrace(f"{path} --help").out.startswith(f"Usage: lanrace{path}")
        assert f"lanrace{path}" in manual
        for flag in command.get_params(click.Context(command)):
            if isinstance(flag, click.Option):
                assert flag.help and re.search(rf"{max(flag.opts, key=len)}\b", manual), flag.opts


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("ho", "host"), ("solo th", "throttle"), ("sim --work", "--workshop"), ("host --track k", "kilnhill")],
)
def test_completion(lanrace, monkeypatch, typed, offered):
    assert "_LANRACE_COMPLETE" in lanrace("completion zsh").out
    monkeypatch.setenv("_LANRACE_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", f"lanrace {typed}")
    monkeypatch.setenv("COMP_CWORD", str(len(typed.split())))
    assert lanrace("").out.split() == [f"plain,{offered}"]


def test_starting_up_imports_nothing_heavy():
    script = "import sys, lanrace.cli, lanrace.cli.table_runner; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "lanrace.cli.root" in loaded
    assert not loaded & {"aiohttp", "cryptography", "spake2", "zeroconf", "lanrace.games.carts"}


def test_a_fault_is_two_lines_and_a_report(lanrace, lanrace_home, monkeypatch):
    monkeypatch.setattr("lanrace.cli.sim.line_up", lambda *_: 1 / 0)
    told = lanrace("sim").complaint(1)
    [report] = lanrace_home.glob("reports/crash-*")
    assert str(report) in told
    assert "Traceback" in report.read_text()


def test_a_damaged_store_is_a_plain_message(lanrace, lanrace_home):
    (lanrace_home / "lanrace.db").write_text("not a database, at any rate")
    assert "is damaged" in lanrace("history").complaint(1)
