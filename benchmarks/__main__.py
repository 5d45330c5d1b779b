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
LONGEST_PART_S = 600


def hardware() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    model = next(
        (line.partition(":")[2].strip() for line in lines if "model name" in line), platform.machine()
    )
    load = f"load {os.getloadavg()[0]:.1f} at the start"
    return f"{os.cpu_count()} cores of {model}, Python {platform.python_version()}, {load}"


def show(row: Row) -> None:
    print(f"| {row.measure} | {row.target} | {row.result} | {'yes' if row.met else '**no**'} |", flush=True)


def measure(name: str, folder: str) -> None:
    with Network(2) as lan:
        for row in pkgutil.resolve_name(f"benchmarks.{PARTS[name]}")(Lab(lan, Path(folder))):
            show(row)


def runs_to_its_end(name: str) -> bool:
    """Each part has a process of its own, so one that fails or hangs costs only its own rows."""
    began_s = time.monotonic()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        part = multiprocessing.get_context("fork").Process(target=measure, args=(name, folder))
        part.start()
        part.join(LONGEST_PART_S)
        part.kill()
        part.join()
    print(f"{name} took {time.monotonic() - began_s:.0f} s", file=sys.stderr)
    return part.exitcode == 0


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts: tuple[str, ...]) -> None:
    """Run these parts, or all of them. Data folders go under TMPDIR, which should be on a real disk."""
    print(f"Measured on {hardware()}.\n\n| measure | target | result | met |\n|---|---|---|---|", flush=True)
    failed = [name for name in parts or PARTS if not runs_to_its_end(name)]
    for name in failed:
        show(Row(f"the part `{name}`", "runs to its end", "it failed, or took too long", met=False))
    sys.exit(bool(failed))


main()
