"""The bound on relay time in the specification rests on how far apart a real table's beats are."""

import asyncio
from itertools import pairwise

from tests.evening.evening import simulated
from tests.evening.guests import in_game


@simulated
async def test_beats_keep_their_pace_whatever_else_wakes_a_laptop(evening):
    ann, _ = await in_game(evening, "AB", grace_s=20)
    match, times_s = ann.node.games.own.match, []
    beat = match._beat
    match._beat = lambda: (times_s.append(evening.now_s), beat())
    for _ in range(100):
        await asyncio.sleep(evening.random.uniform(0, 0.6))
        ann.shell.wake()
    assert max(after - before for before, after in pairwise(times_s)) < 0.61
