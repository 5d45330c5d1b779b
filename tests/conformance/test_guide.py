"""The game of docs/adding-a-game.md, played by two people over a real table."""

import asyncio

from lanrace.store import Home
from lanrace.table.api.settings import Network, Player, Setup
from lanrace.table.connect import opening
from lanrace.table.records.replay import Replay
from lanrace.terminal import boards
from lanrace.terminal.canvas import Canvas

LOOPBACK = Network(port=0, interface="127.0.0.1", discovery=False)


async def press_buttons(table):
    """Play to the result."""
    changed = asyncio.Event()
    table.subscribe(changed.set)
    while not (screen := table.local.screen()).result:
        if screen.playing and screen.playing.scene.actions:
            table.local.press(screen.playing.scene.actions[-1].id)
        elif screen.playing and screen.playing.can_skip:
            table.local.skip()
        await changed.wait()
        changed.clear()


async def test_the_guides_game_plays_over_a_real_table(guide_game):
    setup = Setup("highest", {"tricks": "5"}, rivals={"bot": 1}, players=2)
    with Home() as here, Home() as there:
        host = await opening.host(here, Player("Ann"), setup, LOOPBACK)
        guest = await opening.join(there, Player("Bob"), host.listing.address, LOOPBACK)
        try:
            async with asyncio.timeout(60):
                await asyncio.gather(press_buttons(host), press_buttons(guest))
                endings = await asyncio.gather(host.finished(), guest.finished())
            replay = Replay(guest.record())
        finally:
            await asyncio.gather(host.close(), guest.close())

    assert all(ending.ok for ending in endings)
    assert [event["event"] for event in replay.events] == ["start", *["trick"] * 5, "end", "verdict"]
    assert replay.events[-1]["complete"]
    last, canvas = replay.playing(len(replay.moments) - 1), Canvas(40, 3)
    boards.find("highest").draw(canvas, boards.Stage(last.scene, last.seats, None))
    assert [line.count("*") for line in canvas.text()] == last.scene.board
