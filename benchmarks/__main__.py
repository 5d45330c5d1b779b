"""Measures every speed target, and prints the table of docs/performance.md.

    sudo .venv/bin/python -m benchmarks

It needs Linux and root, since each peer is a real process on a sealed network that it makes.
"""

import os
import platform
import tempfile
from pathlib import Path

import click

from benchmarks import (
    crowd,
    engine,
    frames,
    league,
    opening,
    page,
    presses,
    races,
    screens,
    steps,
    traffic,
    wifi,
)
from benchmarks.lab import Lab
from tests.lan.network import Network

PARTS = {
    "races": races.measure_races,
    "deal": races.measure_deal,
    "crowd": crowd.measure_crowd,
    "wifi": wifi.measure_wifi,
    "presses": presses.measure_presses,
    "steps": steps.measure_steps,
    "sim": engine.measure_sim,
    "launch": screens.measure_launch,
    "idle": screens.measure_idle,
    "page": page.measure_page,
    "opening": opening.measure_opening,
    "frames": frames.measure_frames,
    "traffic": traffic.measure_traffic,
    "lift": traffic.measure_press,
    "league": league.measure_league,
}


def hardware() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    model = next(
        (line.partition(":")[2].strip() for line in lines if "model name" in line), platform.machine()
    )
    load = f"load {os.getloadavg()[0]:.1f} at the start"
    return f"{os.cpu_count()} cores of {model}, Python {platform.python_version()}, {load}"


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts: tuple[str, ...]) -> None:
    """Run these parts, or all of them. Data folders go under TMPDIR, which should be on a real disk."""
    print(f"Measured on {hardware()}.\n\n| measure | target | result | met |\n|---|---|---|---|", flush=True)
    for name in parts or PARTS:
        with tempfile.TemporaryDirectory() as folder, Network(2) as lan:
            for row in PARTS[name](Lab(lan, Path(folder))):
                print(
                    f"| {row.measure} | {row.target} | {row.result} | {'yes' if row.met else '**no**'} |",
                    flush=True,
                )


main()
