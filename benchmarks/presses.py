"""What a round of the cart race asks of six guests or twelve, who know only what their screens show.

They sit at one real table, whose clock is wound on whenever nobody has anything to press.
"""

import asyncio
import collections

from benchmarks.lab import Row
from lanrace.cli.output import emit
from lanrace.screens import commands as c
from lanrace.store import Home
from lanrace.table.api.settings import Player, Setup
from lanrace.table.connect import opening

GEAR = 2
RACES = 3
STEP_MS = 250


def next_press(playing, free_only):
    """A driver who keeps to gear 2, plays low cards near a bend and high ones elsewhere, and never stokes."""
    board = playing.scene.board
    offered = {action.id: action for action in playing.scene.actions if action.enabled}
    if offered["free-only"].selected != free_only:  # A table remembers how each person left it.
        return "free-only"
    if "done" in offered:
        return next((id for id in ("extra", "wake") if id in offered and offered[id].cost == "free"), "done")
    if f"gear:{GEAR}" in offered and not offered[f"gear:{GEAR}"].selected:
        return f"gear:{GEAR}"
    if "go" in offered:
        return "go"
    cards = [card.action for card in board.own.hand if card.usable and not card.lifted]
    return cards[0 if board.next_bend and board.next_bend.distance <= 4 * GEAR else -1]


async def race(home, count, free_only):
    """Counts of the rounds, the stops for one player's turn, the presses and the rounds that carts drove."""
    table = await opening.solo(home, Player("Ann"), Setup(rivals={}, timer_s=0))
    guests = [table.local, *(table.seat_phone(f"Guest {n}") for n in range(1, count))]
    shell, wound_ms = table._shell, 0
    real_ms = shell.now_ms
    shell.now_ms = lambda: real_ms() + wound_ms
    table.local.do(c.Start())
    for guest in guests:
        guest.do(c.Ready())
    presses, stops, driven = 0, set(), set()
    while not table.local.screen().result:
        for guest in guests:
            while (playing := guest.screen().playing) and playing.question is not None:
                board = playing.scene.board
                driven.add((playing.seat, board.round))
                if board.step == "move":
                    stops.add(playing.question)
                guest.do(c.Press(next_press(playing, free_only)))
                presses += 1
        wound_ms += STEP_MS
        shell.settle()
        await asyncio.sleep(0)
    await table.close(for_good=True)
    return {
        "rounds": max(n for _, n in driven),
        "stops": len(stops),
        "presses": presses,
        "driven": len(driven),
    }


async def main():
    with Home() as home:
        for count, free_only in ((6, True), (6, False), (12, True)):
            totals = collections.Counter()
            for _ in range(RACES):
                totals.update(await race(home, count, free_only))
            emit({"event": "totals", **totals})


def measure_presses(lab):
    guests = lab.talker("benchmarks.presses")
    on, off, twelve = (guests.until("totals") for _ in range(3))
    for measure, counted, per, most in (
        ("stops for one player in a round of six", "stops", "rounds", 1),
        (f"a guest's presses in a round in gear {GEAR}", "presses", "driven", 3.5),
    ):
        result = f"{on[counted] / on[per]:.2f}, against {off[counted] / off[per]:.2f} with it off"
        yield Row(f"{measure}, with Free only", f"at most {most}", result, on[counted] / on[per] <= most)
        figure = twelve[counted] / twelve[per]
        yield Row("the same with twelve guests", f"at most {most}", f"{figure:.2f}", figure <= most)


if __name__ == "__main__":
    asyncio.run(main())
