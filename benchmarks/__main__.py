"""Measures every speed target, and prints the table of docs/performance.md.

    sudo .venv/bin/python -m benchmarks

It needs Linux and root, since each peer is a real process on a sealed network that it makes.
"""

import multiprocessing
import os
import pkgutil
import platform
import sys
import tempfile
import time
from pathlib import Path

import click

from benchmarks.lab import Lab, Row
from tests.lan.network import Network

PARTS = {
    "plans": "races:measure_plans",
    "races": "races:measure_races",
    "deal": "races:measure_deal",
    "crowd": "crowd:measure_crowd",
    "wifi": "wifi:measure_wifi",
    "presses": "presses:measure_presses",
    "steps": "steps:measure_steps",
    "sim": "engine:measure_sim",
    "launch": "screens:measure_launch",
    "idle": "screens:measure_idle",
    "page": "page:measure_page",
    "opening": "opening:measure_opening",
    "frames": "frames:measure_frames",
    "traffic": "traffic:measure_traffic",
    "lift": "traffic:measure_press",
    "league": "league:measure_league",
}
COUNTING = ("traffic", "presses", "steps", "crowd")
"""These count things and time nothing, so they run side by side."""
LONGEST_PART_S = 600


def hardware() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    model = next(
        (line.partition(":")[2].strip() for line in lines if "model name" in line), platform.machine()
    )
    load = f"load {os.getloadavg()[0]:.1f} at the start"
    return f"{os.cpu_count()} cores of {model}, Python {platform.python_version()}, {load}"


def line_of(row: Row) -> str:
    return f"| {row.measure} | {row.target} | {row.result} | {'yes' if row.met else '**no**'} |\n"


def measure(name: str, folder: Path) -> None:
    began_s = time.monotonic()
    with Network(2) as lan, (folder / "rows").open("a") as rows:
        for row in pkgutil.resolve_name(f"benchmarks.{PARTS[name]}")(Lab(lan, folder)):
            print(line_of(row), end="", file=rows, flush=True)
    print(f"{name} took {time.monotonic() - began_s:.0f} s", file=sys.stderr)


def run_together(names: list[str]) -> bool:
    """Each part has a process of its own, so one that fails or hangs costs only its own remaining rows."""
    until_s, parts = time.monotonic() + LONGEST_PART_S, {}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        for name in names:
            (folder := Path(scratch, name)).mkdir()
            (folder / "rows").touch()
            parts[name] = multiprocessing.get_context("fork").Process(target=measure, args=(name, folder))
            parts[name].start()
        for name, part in parts.items():
            part.join(max(until_s - time.monotonic(), 0))
            part.kill()
            part.join()
            failure = Row(f"the part `{name}`", "runs to its end", "it failed, or took too long", met=False)
            rows = Path(scratch, name, "rows").read_text() + (line_of(failure) if part.exitcode else "")
            print(rows, end="", flush=True)
    return not any(part.exitcode for part in parts.values())


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts: tuple[str, ...]) -> None:
    """Run these parts, or all of them. Data folders go under TMPDIR, which should be on a real disk."""
    print(f"Measured on {hardware()}.\n\n| measure | target | result | met |\n|---|---|---|---|", flush=True)
    names = list(dict.fromkeys(parts or PARTS))
    batches = [*([name] for name in names if name not in COUNTING), [n for n in names if n in COUNTING]]
    have_ended = [run_together(batch) for batch in batches]
    sys.exit(not all(have_ended))


main()
