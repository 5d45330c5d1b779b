"""Someone who races by the screen alone, with `free-only` on, and takes no time to think."""

import asyncio
import time

from benchmarks.presses import next_press
from lanrace.screens import commands as c

DRAW_EVERY_S = 0.02


async def watch_rounds(table, rounds):
    """When this screen first asked something of them in each round."""
    me, changed, asked_s = table.local, asyncio.Event(), {}
    table.subscribe(changed.set)
    while len(asked_s) <= rounds and not me.screen().result:
        while (playing := me.screen().playing) and playing.question is not None:
            asked_s.setdefault(playing.scene.board.round, time.monotonic())
            me.do(c.Press(next_press(playing, free_only=True)))
        await changed.wait()
        await asyncio.sleep(DRAW_EVERY_S)
        changed.clear()
    return list(asked_s.values())
