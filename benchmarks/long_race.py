"""What one of twelve guests is sent on the longest track. The table's clock is wound on, to save an hour."""

import asyncio
import random

from msgspec.structs import replace

from benchmarks.presses import next_press
from benchmarks.traffic import GUESTS, PING_S
from lanrace.cli.output import emit
from lanrace.screens import commands as c
from lanrace.store import Home
from lanrace.table.api.settings import Player, Setup
from lanrace.table.connect import opening
from lanrace.web.edits import EditWriter
from lanrace.web.messages import PongReply
from lanrace.web.seal import PADDING_BYTES, TAG_BYTES
from lanrace.web.visits import LOG_LINES
from lanrace.words import as_data, as_json

TRACK = "county-round"
STEP_MS = 100


def sealed_bytes(reply):
    size = len(as_json(reply))
    return size + -size % PADDING_BYTES + TAG_BYTES


async def race(home):
    table = await opening.solo(home, Player("Ann"), Setup(values={"track": TRACK}, rivals={}))
    guests = [table.local, *(table.seat_phone(f"Guest {n}") for n in range(1, GUESTS))]
    shell, wound_ms, dice, phone = table._shell, 0, random.Random(1), guests[GUESTS // 2]
    real_ms = shell.now_ms
    shell.now_ms = lambda: real_ms() + wound_ms
    table.local.do(c.Start())
    for guest in guests:
        guest.do(c.Ready())
    sent, heard_ms, before, appearance, edits = 0, 0, None, None, EditWriter()
    while not ((session := shell.sessions.current) and session.has_result):
        shown = session and session.shown
        if asked := [each for each in guests if shown and shown.asking(shown.seat_of(each._visitor))]:
            guest = dice.choice(asked)
            guest.do(c.Press(next_press(guest.screen().playing, free_only=True)))
        wound_ms += STEP_MS
        shell.settle()
        if appearance != (appearance := phone.appearance):
            screen = phone.screen()
            if (now := as_data(replace(screen, log=screen.log[-LOG_LINES:]))) != before:
                sent, heard_ms, before = sent + sealed_bytes(edits.edit(before, now)), wound_ms, now
        if wound_ms - heard_ms >= 1000 * PING_S:
            sent, heard_ms = sent + sealed_bytes(PongReply()), wound_ms
        await asyncio.sleep(0)
    await table.close(for_good=True)
    return {"bytes": sent, "rounds": screen.playing.scene.board.round}


if __name__ == "__main__":
    with Home() as home:
        emit({"event": "totals", **asyncio.run(race(home))})
