"""People who race by their screens alone, with `free-only` on, and take no time to think."""

import asyncio
import time

from benchmarks.presses import next_press
from lanrace.screens import commands as c

DRAW_EVERY_S = 0.02


async def watch_rounds(table, people, rounds):
    """When the screens here first asked something of them in each round."""
    changed, asked_s = asyncio.Event(), {}
    table.subscribe(changed.set)
    while len(asked_s) <= rounds and not table.local.screen().result:
        for person in people:
            while (playing := person.screen().playing) and playing.question is not None:
                asked_s.setdefault(playing.scene.board.round, time.monotonic())
                person.do(c.Press(next_press(playing, free_only=True)))
        await changed.wait()
        await asyncio.sleep(DRAW_EVERY_S)
        changed.clear()
    return list(asked_s.values())
