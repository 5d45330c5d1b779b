"""How much longer the league and the history take with 10,000 games than with 100."""

import asyncio
import gc
import os
import resource
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import AsyncExitStack
from dataclasses import replace
from typing import NamedTuple

from benchmarks.histories import READING, RECORD, REGULARS, Household, fill_old_folder
from benchmarks.lab import Row
from lanrace.cli import GC_THRESHOLD
from lanrace.screens.commands import Merge
from lanrace.screens.directory import OpenPage
from lanrace.store import Home
from lanrace.table.api.settings import Player, Setup
from lanrace.table.connect.entering import open_table

FEW, SOME, MANY = 100, 1000, 10_000
LAUNCHES = 5
GAMES_A_REGULAR = 3


class Took(NamedTuple):
    wall_s: float
    cpu_s: float


def command(folder, *words):
    """From typing it to its last line."""

    def cpu_s():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    env, began = {**os.environ, "LANRACE_HOME": str(folder)}, Took(time.monotonic(), cpu_s())
    env.pop("PYTHONDONTWRITEBYTECODE", None)  # Compiling would swamp both sides of a ratio.
    subprocess.run([sys.executable, "-m", "lanrace", *words], env=env, capture_output=True, check=True)
    return Took(time.monotonic() - began.wall_s, cpu_s() - began.cpu_s)


class Evening:
    """A real table on a household's data folder."""

    def __init__(self, household, table):
        self._household, self._table = household, table
        self._changed = asyncio.Event()
        table.subscribe(self._changed.set)

    async def page(self, *address):
        source = OpenPage(address)
        while source.page(self._table.local.screen(), self._table.club).sections[0].id == "waiting":
            self._changed.clear()
            await self._changed.wait()

    async def door(self, name):
        self._table.club.regulars()
        [regular] = self._table.namesakes(name)
        self._table.seat_phone(name, person=regular.id).screen()

    async def game(self):
        self._table.club.keep_played(RECORD, replace(READING, past=next(self._household.games)), {})
        await self.page("league")

    async def merge(self):
        """How long until the league shows it, and the longest that the loop was held up meanwhile."""
        began_s, longest_s = time.monotonic(), 0
        self._table.local.do(Merge(*REGULARS[:2]))
        page = asyncio.create_task(self.page("league"))
        while not page.done():
            before_s = time.process_time()
            await asyncio.sleep(0.001)
            longest_s = max(longest_s, time.process_time() - before_s)
        return time.monotonic() - began_s, longest_s


async def at_tables(households, cpu_s):
    """Adds to `cpu_s`, and returns what a merge cost in the last household."""

    async def timed(job, size, work):
        began_s = time.process_time()
        await work
        cpu_s[job][size].append(time.process_time() - began_s)

    async with AsyncExitStack() as stack:
        evenings = {}
        for size, household in households.items():
            home = stack.enter_context(Home(household.folder))
            table = await open_table(home, Player("Host"), Setup(), None)
            stack.push_async_callback(table.close)
            evenings[size] = Evening(household, table)
            await evenings[size].page("league")
        for name in REGULARS:
            for size, evening in evenings.items():
                await timed("the door", size, evening.door(name))
                for _ in range(GAMES_A_REGULAR):
                    await timed("the league after each game", size, evening.game())
                await timed("the league's page", size, evening.page("league"))
                await timed("the history's page", size, evening.page("history"))
        return await evenings[MANY].merge()


def measure_league(lab):
    households = {size: Household(lab.folder / f"of-{size}", size) for size in (FEW, MANY)}
    first = {size: command(household.folder, "league") for size, household in households.items()}
    cpu_s = defaultdict(lambda: defaultdict(list))
    for name in ["league", "history"] * LAUNCHES:
        for size, household in households.items():
            household.play()
            cpu_s[f"`lanrace {name}`"][size].append(command(household.folder, name).cpu_s)
    usual = gc.get_threshold()
    gc.set_threshold(GC_THRESHOLD)
    merge_s, held_s = asyncio.run(at_tables(households, cpu_s))
    gc.set_threshold(*usual)
    for job, by_size in cpu_s.items():
        few_ms, many_ms = (1000 * statistics.median(by_size[size]) for size in (FEW, MANY))
        result = f"{many_ms / few_ms:.2f} times: {many_ms:.1f} ms, against {few_ms:.1f}"
        if job.endswith("page"):  # A longer history has more people and records to list.
            yield Row(f"{job} with {MANY:,} games", "under 50 ms", result, many_ms < 50)
        else:
            target = f"within twice its time with {FEW}"
            yield Row(f"{job} with {MANY:,} games", target, result, many_ms <= 2 * few_ms)
    result = (
        f"{1000 * held_s:.0f} ms, while it takes {merge_s:.1f} s ({first[MANY].cpu_s:.1f} s as a command)"
    )
    measure = f"longest that a table is held up while {MANY:,} games are rated from nothing"
    yield Row(measure, "under 100 ms", result, held_s < 0.1)
    yield from _with_some(lab, households[MANY].folder)


def _with_some(lab, many):
    some, old, file = Household(lab.folder / "some", SOME).folder, lab.folder / "old", lab.folder / "export"
    first_s, *later_s = (command(some, "league").wall_s for _ in range(1 + LAUNCHES))
    opens_s = statistics.median(later_s)
    fill_old_folder(old, SOME)
    migrated_s = command(old, "league").wall_s
    once = f"{first_s:.2f} with none rated before; {migrated_s:.2f} to migrate as many from 0.1.0"
    result = f"{opens_s:.2f} s ({once})"
    yield Row(f"`lanrace league` with {SOME:,} games", "under 0.5 s", result, opens_s < 0.5)
    took_s = {}
    for size, folder in ((SOME, some), (MANY, many)):
        exported, imported = (
            command(folder, "export", file),
            command(lab.folder / f"new-{size}", "import", file),
        )
        took_s[size] = exported.cpu_s, imported.cpu_s
    for name, some_s, many_s in zip(("export", "import"), took_s[SOME], took_s[MANY], strict=True):
        result = f"{many_s / some_s:.1f} times: {some_s:.2f} to {many_s:.2f} s"
        yield Row(
            f"`lanrace {name}`, from {SOME:,} to {MANY:,} games", "linear", result, many_s / some_s <= 12.5
        )
